"""Jobs and queues, and what a back end does with them.

A search answers one question. A job is one caller's wait for searches: one, or many for a batch.
Equal questions in flight share a search, which stops when no job needs it.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from kibitz import Question
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS, REPORT_TIME_LIMIT_MS
from kibitz.control import Progress
from kibitz_worker.cache import AnswerCache, answer_keys
from kibitz_worker.outcome import Outcome, to_json

Status = Literal["queued", "running", "done", "failed", "cancelled"]
Item: TypeAlias = Question | Outcome
"""A question to search, or what is already known in its place."""

QUEUES = ("hint", "interactive", "background")
"""A search cannot be paused, so each queue has solvers of its own."""
MAX_JOBS_PER_SEARCH = 1000


def queue_for(question: Question) -> str:
    """The queue of a question that is asked by itself. Batches go to the background."""
    usual_ms = REPORT_TIME_LIMIT_MS if question.kind == "report" else DEFAULT_TIME_LIMIT_MS
    if question.time_limit_ms > usual_ms:
        return "background"
    return "hint" if question.kind == "hint" else "interactive"


@dataclass(frozen=True, slots=True)
class Order:
    """What a new job asks for. `slots` names a search or a known outcome for each item.

    `awaited` says that a request waits for the job, and that nobody is given its id.
    """

    job_id: str
    queue: str
    batch: bool
    awaited: bool
    slots: list[str]
    searches: dict[str, Question]
    known: dict[str, Outcome]

    @staticmethod
    def of(items: Sequence[Item], *, batch: bool, awaited: bool) -> "Order":
        """An order with a new id. At least one item must be a question."""
        questions = (item for item in items if isinstance(item, Question))
        queue = "background" if batch else queue_for(next(questions))
        order = Order(secrets.token_urlsafe(21), queue, batch, awaited, [], {}, {})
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
    def ended(job_id: str, found: Sequence[Outcome | None], *, batch: bool) -> "Job":
        """The job that ended with these outcomes. If any is missing, it was cancelled."""
        done = sum(outcome is not None for outcome in found)
        status: Status = "done" if done == len(found) else "cancelled"
        if not batch and found[0] and found[0].sort == "problem":
            status = "failed"
        return Job(job_id, status, batch_progress(done, len(found)) if batch else {}, batch, found)

    @property
    def is_open(self) -> bool:
        """Can its status still change?"""
        return self.status in ("queued", "running")

    @property
    def outcome(self) -> Outcome | None:
        """What the request would have got had it waited."""
        if self.status not in ("done", "failed"):
            return None
        found = [outcome for outcome in self.outcomes if outcome]
        return batch_outcome(found) if self.batch else found[0]

    def serialized(self) -> Outcome:
        """The body of /v1/jobs/ID."""
        head = to_json({"id": self.id, "status": self.status, "progress": self.progress})
        if not (outcome := self.outcome):
            return Outcome("one_off", head)
        name = b"error" if self.status == "failed" else b"result"
        return Outcome("one_off", b'%s,"%s":' % (head[:-1], name), *outcome.pieces, b"}")


def batch_progress(done: int, total: int) -> Progress:
    """A batch job's `progress`."""
    return {"done": done, "total": total}


def batch_outcome(outcomes: Sequence[Outcome]) -> Outcome:
    """A batch's body, from the outcomes of its items."""
    pieces = [piece for outcome in outcomes for piece in (b",", *outcome.pieces)]
    return Outcome("one_off", b'{"results":[', *pieces[1:], b"]}")


class Backend(Protocol):
    """A cache, the queues and their solvers. Any method may raise UnavailableError."""

    @property
    def cache(self) -> AnswerCache:
        """Where answers are kept for reuse."""

    def start(self) -> None:
        """Start the back end's threads. Call it once, in the process that will serve."""

    def submit(self, order: Order) -> None:
        """Take all of the order, or raise and run none of it."""

    def wait(self, job_id: str, seconds: float) -> bool:
        """Block until the job has ended or the time is up. Has it ended?"""

    def read(self, job_id: str) -> Job | None:
        """The job as it is now, or None if there is none."""

    def cancel(self, job_id: str, *, forget: bool = False) -> Job | None:
        """End the job if it is open, and return it.

        With `forget`, it comes with the outcomes that it has, and nobody can read it again.
        """

    def check(self) -> None:
        """Raise the reason why a search would not be taken and run now."""

    def depths(self) -> Mapping[str, int]:
        """How many searches wait in each queue."""

    def counts(self) -> Mapping[str, float]:
        """The sums of all that solvers have counted: see `kibitz_worker.counters`."""

    def close(self) -> None:
        """Stop the back end's threads."""
