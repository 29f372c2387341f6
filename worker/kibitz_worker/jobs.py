"""Jobs, and what a back end does with them.

A job is one caller's wait for the searches for its questions: one, or many for a batch.
Equal questions in flight share a search, which stops when no job needs it.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from kibitz import Question
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS
from kibitz.control import Progress
from kibitz_worker.cache import AnswerCache, answer_keys
from kibitz_worker.outcome import Outcome, to_json

Status = Literal["queued", "running", "done", "failed", "cancelled"]
Item: TypeAlias = Question | Outcome
"""A question to search, or what is already known in its place."""

QUEUES = ("interactive", "background")
MAX_JOBS_PER_SEARCH = 1000


def queue_for(question: Question) -> str:
    return "background" if question.time_limit_ms > DEFAULT_TIME_LIMIT_MS else "interactive"


@dataclass(frozen=True, slots=True)
class Order:
    """What a new job asks for. `slots` names a search or a known outcome for each item."""

    job_id: str
    queue: str
    batch: bool
    slots: list[str]
    searches: dict[str, Question]
    known: dict[str, Outcome]

    @staticmethod
    def of(items: Sequence[Item], *, batch: bool) -> "Order":
        questions = (item for item in items if isinstance(item, Question))
        queue = "background" if batch else queue_for(next(questions))
        order = Order(secrets.token_urlsafe(18), queue, batch, [], {}, {})
        for index, item in enumerate(items):
            if isinstance(item, Question):
                # Named by its queue too, or a hint could join a search that waits in a batch.
                slot = f"{queue}:{answer_keys(item)[1]}"
                order.searches[slot] = item
            else:
                slot = str(index)
                order.known[slot] = item
            order.slots.append(slot)
        return order


@dataclass(frozen=True, slots=True)
class Job:
    """A job at one moment. `outcomes` is filled once it has ended, None where none came."""

    id: str
    status: Status
    progress: Progress
    batch: bool = False
    outcomes: Sequence[Outcome | None] = ()

    @staticmethod
    def ended(
        job_id: str, slots: Sequence[str], outcomes: Mapping[str, Outcome], *, batch: bool
    ) -> "Job":
        """Only a cancel ends a job before all its outcomes are in."""
        found = [outcomes.get(slot) for slot in slots]
        done = sum(outcome is not None for outcome in found)
        status: Status = "done" if done == len(found) else "cancelled"
        if not batch and found[0] and found[0].sort == "problem":
            status = "failed"
        return Job(job_id, status, batch_progress(done, len(found)) if batch else {}, batch, found)

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def outcome(self) -> Outcome | None:
        """What the request would have got had it waited."""
        if self.status not in ("done", "failed"):
            return None
        found = [outcome for outcome in self.outcomes if outcome]
        return batch_outcome(found) if self.batch else found[0]

    def to_json(self) -> bytes:
        head = to_json({"id": self.id, "status": self.status, "progress": self.progress})
        if not (outcome := self.outcome):
            return head
        name = b"error" if self.status == "failed" else b"result"
        return b'%s,"%s":%s}' % (head[:-1], name, outcome.body)


def batch_progress(done: int, total: int) -> Progress:
    return {"done": done, "total": total}


def batch_outcome(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome("one_off", b'{"results":[%s]}' % b",".join(each.body for each in outcomes))


class Backend(Protocol):
    """A cache, a queue and its solvers. Any method may raise UnavailableError."""

    @property
    def cache(self) -> AnswerCache: ...

    def submit(self, order: Order) -> None:
        """Take all of the order, which has at least one search, or none of it."""

    def wait(self, job_id: str, seconds: float) -> bool:
        """Block until the job has ended or the time is up. Has it ended?"""

    def read(self, job_id: str) -> Job | None: ...

    def cancel(self, job_id: str, *, forget: bool = False) -> Job | None:
        """End the job if it is open, and return it. With `forget`, nobody can read it again."""

    def check(self) -> None:
        """Raise the reason why a search would not be taken and run now."""

    def depths(self) -> dict[str, int]:
        """How many searches wait in each queue."""

    def counts(self) -> Mapping[str, float]:
        """The sums of all that solvers have counted: see `kibitz_worker.counters`."""

    def close(self) -> None: ...
