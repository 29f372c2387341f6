"""Spreads connections over the server's processes.

They all listen on one socket, and the first to wake or to start would take a whole burst. A proxy
keeps its connections for hours, so one process would then do all the work.
"""

import time
from collections.abc import Iterable
from multiprocessing import RawArray
from typing import Any

_PAUSE_S = 0.0005
_PATIENCE_S = 0.02  # After this the other processes are taken to be hung or dead.
_HAND_OVER_EVERY_S = 0.05


class Loads:
    """The load of each process, in memory that they share. Make it before they are forked."""

    def __init__(self, processes: int) -> None:
        self.in_line: Any = RawArray("i", processes)
        self.connections: Any = RawArray("i", processes)

    def new_share(self, taken: Iterable["Share"]) -> "Share":
        """For a new process, given the shares of those that live."""
        free = set(range(len(self.in_line))) - {share.index for share in taken}
        return Share(self, min(free, default=0))


class Share:
    """One process's part in the balance."""

    def __init__(self, loads: Loads, index: int) -> None:
        self._loads, self.index = loads, index
        self._left_since: float | None = None
        self._was_asked = False
        self._next_hand_over = 0.0

    def publish(self, in_line: int, connections: int) -> None:
        """Call this once in each round of the process's main loop."""
        self._loads.in_line[self.index] = in_line
        self._loads.connections[self.index] = connections
        if not self._was_asked:
            self._left_since = None
        self._was_asked = False

    def should_accept(self) -> bool:
        """A connection is waiting. If another process has less to do, give that one a moment."""
        self._was_asked = True
        loads = list(zip(self._loads.in_line, self._loads.connections, strict=True))
        if loads[self.index] <= min(loads):
            return True
        now = time.monotonic()
        self._left_since = self._left_since or now
        if now - self._left_since > _PATIENCE_S:
            return True
        time.sleep(_PAUSE_S)
        return False

    def should_hand_over(self) -> bool:
        """Should this reply close its connection, so that the client opens one elsewhere?"""
        loads, now = self._loads, time.monotonic()
        if not loads.in_line[self.index] or now < self._next_hand_over:
            return False
        if loads.connections[self.index] <= 2 * min(loads.connections) + 1:
            return False
        self._next_hand_over = now + _HAND_OVER_EVERY_S
        return True
