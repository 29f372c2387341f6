"""Admission control: how many requests of each sort may take long at once in one process.

Each sort has its own limit, so none can take the threads that another needs.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kibitz_worker.jobs import QUEUES
from kibitz_worker.problems import UnavailableError
from kibitz_worker.settings import Settings

# A batch can hold tens of megabytes of answers, and a download is the reading of such a job.
_LIMITS = {"batch": 8, "download": 32, "deal": 32}


class OverloadedError(UnavailableError):
    """This process has too much to do."""

    def __init__(self) -> None:
        super().__init__("overloaded", "the server is too busy; try again shortly")


def admission_limits(settings: Settings) -> dict[str, int]:
    """The limit of each sort. The server needs more threads than all of these together."""
    return dict.fromkeys(QUEUES, settings.max_waiting) | _LIMITS


class Admission:
    """Counts the requests of each sort that are under way."""

    def __init__(self, settings: Settings) -> None:
        limits = admission_limits(settings)
        self._free = {sort: threading.Semaphore(limit) for sort, limit in limits.items()}

    @contextmanager
    def admit(self, sort: str) -> Iterator[None]:
        """Count a request for as long as the block lasts, or raise OverloadedError at once."""
        if not self._free[sort].acquire(blocking=False):
            raise OverloadedError
        try:
            yield
        finally:
            self._free[sort].release()
