"""How many requests of each sort may take long at once, so that none can crowd out another."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kibitz_worker.problems import UnavailableError
from kibitz_worker.settings import Settings

# A batch can hold tens of megabytes of answers.
_MAX_BATCHES = 8
_MAX_DEALS = 32


class OverloadedError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("overloaded", "the server is too busy; try again shortly")


def admission_limits(settings: Settings) -> dict[str, int]:
    """The server needs more threads than all of these together."""
    waiting = settings.max_waiting
    return {
        "interactive": waiting,
        "background": waiting,
        "batch": _MAX_BATCHES,
        "deal": _MAX_DEALS,
    }


class Admission:
    def __init__(self, settings: Settings) -> None:
        counts = admission_limits(settings)
        self._free = {sort: threading.Semaphore(count) for sort, count in counts.items()}

    @contextmanager
    def admit(self, sort: str) -> Iterator[None]:
        if not self._free[sort].acquire(blocking=False):
            raise OverloadedError
        try:
            yield
        finally:
            self._free[sort].release()
