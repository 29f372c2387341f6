"""The answer cache: serialized answers, kept by everything they depend on."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence

from cachetools import TLRUCache

from kibitz import Answer, Question, version
from kibitz_worker.outcome import Outcome

_LIFETIME_S = 7 * 24 * 3600
# What the clock decided may only reflect a busy machine, so it is soon searched again.
_CLOCKED_LIFETIME_S = 300
ENTRY_OVERHEAD = 600
"""About what an entry's key and bookkeeping take, in bytes."""


def answer_keys(question: Question) -> tuple[str, str]:
    """Where to find an answer that holds for any time limit, and one for this limit only."""
    key = f"{version.SOLVER_VERSION}:{question.digest}"
    return key, f"{key}:{question.time_limit_ms}"


class AnswerCache(ABC):
    """Never raises: a cache that cannot be reached has no entries."""

    def __init__(self, size_mb: int) -> None:
        self.capacity = size_mb * 2**20

    def find(self, questions: Sequence[Question]) -> list[Outcome | None]:
        """The kept answer to each question, or None."""
        if not self.capacity or not questions:
            return [None] * len(questions)
        found = self._read([key for question in questions for key in answer_keys(question)])
        return [final or timed for final, timed in zip(found[::2], found[1::2], strict=True)]

    def keep(self, question: Question, answer: Answer, outcome: Outcome, *, clocked: bool) -> None:
        """Keep `answer`, serialized as `outcome`. `clocked`: the time limit ended its search."""
        if outcome.size + ENTRY_OVERHEAD <= self.capacity:
            final, timed = answer_keys(question)
            key = final if answer.reuse == "any_limit" else timed
            self._write(key, outcome, _CLOCKED_LIFETIME_S if clocked else _LIFETIME_S)

    @abstractmethod
    def _read(self, keys: list[str]) -> list[Outcome | None]: ...

    @abstractmethod
    def _write(self, key: str, outcome: Outcome, lifetime_s: int) -> None: ...


class MemoryCache(AnswerCache):
    """The cache of an embedded server. The least recently used answers make way."""

    def __init__(self, size_mb: int) -> None:
        super().__init__(size_mb)
        self._lock = threading.Lock()
        self._entries: TLRUCache[str, tuple[bytes, int]] = TLRUCache(
            self.capacity,
            ttu=lambda _key, entry, now: now + entry[1],
            getsizeof=lambda entry: len(entry[0]) + ENTRY_OVERHEAD,
        )

    def _read(self, keys: list[str]) -> list[Outcome | None]:
        with self._lock:
            entries = [self._entries.get(key) for key in keys]
        return [Outcome("reusable", entry[0]) if entry else None for entry in entries]

    def _write(self, key: str, outcome: Outcome, lifetime_s: int) -> None:
        with self._lock:
            self._entries[key] = outcome.body, lifetime_s
