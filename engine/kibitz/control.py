"""The caller's hold on a running search: its deadline, its memory, a cancel flag and progress."""

import math
import time
from collections.abc import Callable
from typing import Any, TypeAlias

from kibitz.errors import InvalidFieldError, quote
from kibitz.rules import is_whole

DEFAULT_MEMORY_MB = 512
MAX_MEMORY_MB = 2**20

Progress: TypeAlias = dict[str, Any]


class Control:
    """Watches and stops a search. The core looks at it every few milliseconds.

    It serves one question at a time, and may be used again: each question clears `interrupted`,
    `out_of_time` and `out_of_memory`. `nodes` adds up over all of them, and a cancel is for good.

    `stop_after_ms` ends the search early without changing its node budget. If `interrupted` is
    still false afterwards, the answer is the one that the full time limit would have given.
    `on_progress` is called from the searching thread with JSON values, at most ten times a second.
    """

    def __init__(
        self,
        *,
        stop_after_ms: float | None = None,
        memory_mb: int = DEFAULT_MEMORY_MB,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        if not is_whole(memory_mb, 1, MAX_MEMORY_MB):
            raise InvalidFieldError(
                f"memory_mb must be a whole number from 1 to {MAX_MEMORY_MB}, "
                f"not {quote(memory_mb)}"
            )
        self.memory_mb = memory_mb
        self.cancelled = False
        self.interrupted = False
        """True once a cancel or `stop_after_ms` has ended a search."""
        self.out_of_time = False
        """True once the question's own time limit has ended a search."""
        self.out_of_memory = False
        """True once a table has filled `memory_mb`. The search goes on, but more slowly."""
        self.nodes = 0
        self._stop_after_ms = math.inf if stop_after_ms is None else stop_after_ms
        self._on_progress = on_progress
        self._progress: Progress = {}
        self._started = self._reported = time.monotonic()
        self._deadline = self._early_stop = math.inf

    def start(self, time_limit_ms: float) -> None:
        """Start the clock for a new question, and forget how the last one ended."""
        self.interrupted = self.out_of_time = self.out_of_memory = False
        self._progress = {}
        self._started = self._reported = time.monotonic()
        self._deadline = self._started + time_limit_ms / 1000
        stops_early = self._stop_after_ms < time_limit_ms
        self._early_stop = self._started + self._stop_after_ms / 1000 if stops_early else math.inf

    def cancel(self) -> None:
        """Stop the search, from any thread. It answers with what it has."""
        self.cancelled = True

    @property
    def elapsed_ms(self) -> float:
        """The time since the question started."""
        return (time.monotonic() - self._started) * 1000

    @property
    def stopped(self) -> bool:
        """Did the clock or the caller end a search, rather than its own budget?"""
        return self.interrupted or self.out_of_time

    def should_stop(self) -> bool:
        """Ask only when there is more to search: a yes is recorded as having cut the search."""
        now = time.monotonic()
        if self.cancelled or now >= self._early_stop:
            self.interrupted = True
        elif now >= self._deadline:
            self.out_of_time = True
        elif self._on_progress and now - self._reported >= 0.1:
            self._reported = now
            elapsed_ms = round(self.elapsed_ms)
            self._on_progress({"elapsed_ms": elapsed_ms, "nodes": self.nodes, **self._progress})
        return self.stopped

    def note(self, **progress: object) -> None:
        """Add to what the next progress reports say."""
        self._progress.update(progress)
