"""A memory of results that depend on their keys alone, shared by all threads."""

from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Keeps the `size` values that were last used. A key must hold all that its value read."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[object, Value] = LRUCache(size)
        self._lock = Lock()

    def get(self, key: object) -> Value | None:
        """The value kept for this key, if any."""
        with self._lock:
            return self._values.get(key)

    def put(self, key: object, value: Value) -> None:
        """Keep a value, in place of the least recently used if there is no room."""
        with self._lock:
            self._values[key] = value

    def clear(self) -> None:
        """Forget every value."""
        with self._lock:
            self._values.clear()
