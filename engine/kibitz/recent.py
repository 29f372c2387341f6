"""Memories of recent results, shared by all threads. A result must depend on its key alone."""

from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Keeps the `size` values that were last used, for as long as the process lives."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[object, Value] = LRUCache(size)
        self._lock = Lock()
        _MEMORIES.append(self)

    def get(self, key: object) -> Value | None:
        """The value for this key, or None."""
        with self._lock:
            return self._values.get(key)

    def put(self, key: object, value: Value) -> None:
        """Keep the value, in place of the one that was used longest ago if need be."""
        with self._lock:
            self._values[key] = value


_MEMORIES: list[Recent[Any]] = []


def forget_all() -> None:
    """Make the process as new. That costs time, and must change no answer."""
    for memory in _MEMORIES:
        with memory._lock:
            memory._values.clear()
