"""The record in Redis of who waits for which search, and which solver holds it.

RQ carries a search's name to a solver. All else is here, so a delivery may be lost or come twice:

    ticket:ID      hash: a job's state, and its outcomes as they come in
    ended:ID       list: appears when the job ends, for waiters to block on
    search:NAME    hash: the question, its tries, and the solver that holds it
    tickets:NAME   hash: the tickets to the search, and how many items of each it answers
    waiting:QUEUE  sorted set: searches without a solver, by arrival
    leases         sorted set: searches with a solver, by when that counts as dead
    workers        sorted set: kibitz-worker processes, by when they count as dead
    tally          hash: what solvers have counted
"""

import json
import logging
import secrets
import time
from collections import Counter
from importlib import resources
from typing import Any, NamedTuple, cast

from rq import Queue
from rq.job import Job as RqJob
from rq.serializers import JSONSerializer

from kibitz.control import Progress
from kibitz_worker import logs
from kibitz_worker.jobs import MAX_JOBS_PER_SEARCH, QUEUES, Job, Order, batch_progress
from kibitz_worker.outcome import Outcome
from kibitz_worker.problems import ProblemError, queue_full
from kibitz_worker.redis import PREFIX
from kibitz_worker.redis.connection import LONGEST_BLOCK_S, Connection
from kibitz_worker.runner import RunResult
from kibitz_worker.settings import Settings

LEASE_S = 5
MAX_TRIES = 3
TASK = "kibitz_worker.shared.solver.solve"
"""Stored in every RQ job, so the function must keep this name."""

_SOLVER_LOST = Outcome.of_problem(
    ProblemError(500, "solver_lost", f"the solver died on this question {MAX_TRIES} times")
)
_log = logging.getLogger("kibitz.jobs")


class Claim(NamedTuple):
    """A search that one solver holds for as long as it renews its lease."""

    search: str
    solver: str
    question: bytes
    request_id: str
    queue: str
    waited_s: float


def rq_name(queue: str) -> str:
    return f"{PREFIX}{queue}".replace(":", "-")


class Ledger:
    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._connection = connection
        self._settings = settings
        source = resources.files(__package__).joinpath("ledger.lua").read_text("utf-8")
        self._script = connection.redis.register_script(source)
        self._queues = {
            queue: Queue(rq_name(queue), connection.redis, serializer=JSONSerializer)
            for queue in QUEUES
        }
        self._constants = {
            "prefix": PREFIX,
            "lease_s": LEASE_S,
            "rq_job": RqJob.redis_job_namespace_prefix,
            "rq_queues": {name: queue.key for name, queue in self._queues.items()},
        }

    def submit(self, order: Order) -> None:
        items = Counter(order.slots)
        deliveries = self._step(
            "submit",
            *order.known.values(),
            ticket=order.job_id,
            queue=order.queue,
            batch=order.batch,
            slots=order.slots,
            known=list(order.known),
            searches=[
                {
                    "name": name,
                    "question": json.dumps(question.to_dict()),
                    "time_limit_ms": question.time_limit_ms,
                    "items": items[name],
                }
                for name, question in order.searches.items()
            ],
            request_id=logs.request_id.get(),
            ttl=self._settings.job_ttl_s,
            max_depth=self._settings.max_depth(order.queue),
            max_tickets=MAX_JOBS_PER_SEARCH,
        )
        if deliveries is None:
            raise queue_full(order.queue)
        self._deliver(deliveries)

    def wait(self, ticket: str, seconds: float) -> bool:
        signal, deadline = f"{PREFIX}ended:{ticket}", time.monotonic() + seconds
        while (left := deadline - time.monotonic()) >= 0.001:
            with self._connection.guard():
                # Moved onto itself, the signal stays for any other waiter.
                block_s: Any = min(left, LONGEST_BLOCK_S)
                if self._connection.blocking.blmove(signal, signal, block_s):
                    return True
        return False

    def read(self, ticket: str) -> Job | None:
        return _job(ticket, self._step("read", ticket=ticket))

    def cancel(self, ticket: str, *, forget: bool = False) -> Job | None:
        return _job(ticket, self._step("cancel", ticket=ticket, forget=forget))

    def claim(self, search: str) -> Claim | None:
        """None if the search was cancelled, or another solver has it."""
        solver = secrets.token_hex(8)
        if not (found := self._step("claim", search=search, solver=solver)):
            return None
        question, request_id, queue, waited_s = found
        return Claim(search, solver, question, request_id.decode(), queue.decode(), float(waited_s))

    def renew(self, claim: Claim, progress: Progress) -> bool:
        """Is the search still wanted of this solver?"""
        held = {"search": claim.search, "solver": claim.solver}
        return bool(self._step("renew", **held, progress=json.dumps(progress)))

    def release(self, claim: Claim, result: RunResult) -> None:
        """End the search with its outcome or, if it has none, hand it back."""
        outcomes = [result.outcome] if result.outcome else []
        held = {"search": claim.search, "solver": claim.solver}
        self._deliver(self._step("release", *outcomes, **held, counts=result.counts), first=True)

    def rescue(self) -> None:
        """Queue again the searches whose solver died, or fail them after too many tries."""
        deliveries = self._step("rescue", _SOLVER_LOST, max_tries=MAX_TRIES, lost_counter="lost")
        if deliveries:
            _log.warning("lost searches are queued again", extra=logs.facts(count=len(deliveries)))
        self._deliver(deliveries, first=True)

    def check_in(self, worker: str) -> None:
        self._step("check_in", worker=worker)

    def check_out(self, worker: str) -> None:
        with self._connection.guard():
            self._connection.redis.zrem(f"{PREFIX}workers", worker)

    def workers(self) -> list[str]:
        """The live workers. It raises if Redis would not take a job."""
        return [name.decode() for name in self._step("workers")]

    def depths(self) -> dict[str, int]:
        with self._connection.guard():
            return {
                queue: self._connection.redis.zcard(f"{PREFIX}waiting:{queue}") for queue in QUEUES
            }

    def counts(self) -> dict[str, float]:
        with self._connection.guard():
            sums = cast(dict[bytes, bytes], self._connection.redis.hgetall(f"{PREFIX}tally"))
        return {name.decode(): float(amount) for name, amount in sums.items()}

    def _step(self, step: str, *outcomes: Outcome, **arguments: object) -> Any:
        packed = json.dumps({**self._constants, "nonce": secrets.token_hex(12), **arguments})
        with self._connection.guard():
            return self._script(args=[step, packed, *(outcome.pack() for outcome in outcomes)])

    def _deliver(self, deliveries: list[list[bytes]], *, first: bool = False) -> None:
        if not deliveries:
            return
        with self._connection.guard(), self._connection.redis.pipeline() as pipeline:
            for search, queue, time_limit_ms, delivery in deliveries:
                self._queues[queue.decode()].enqueue_call(
                    TASK,
                    (search.decode(),),
                    job_id=delivery.decode(),
                    timeout=int(time_limit_ms) // 1000 + 60,
                    result_ttl=0,
                    failure_ttl=60,
                    at_front=first,
                    pipeline=pipeline,
                )
            pipeline.execute()


def _job(ticket: str, flat: list[bytes]) -> Job | None:
    fields = {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
    if not fields:
        return None
    if fields["state"] == b"ended":
        outcomes = {
            name.removeprefix("outcome:"): Outcome.unpack(value)
            for name, value in fields.items()
            if name.startswith("outcome:")
        }
        return Job.ended(ticket, json.loads(fields["slots"]), outcomes, batch="only" not in fields)
    if "progress" in fields:
        progress = json.loads(fields["progress"])
    else:
        progress = batch_progress(int(fields["total"]) - int(fields["left"]), int(fields["total"]))
    return Job(ticket, "running" if fields["state"] == b"running" else "queued", progress)
