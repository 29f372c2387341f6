"""The back end without Redis: a pool of threads (the core releases the GIL) and an LRU."""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from cachetools import TTLCache

from kibitz import Control, Question
from kibitz.control import Progress
from kibitz_worker import logs
from kibitz_worker.cache import ENTRY_OVERHEAD, MemoryCache
from kibitz_worker.jobs import MAX_JOBS_PER_SEARCH, QUEUES, Job, Order, batch_progress
from kibitz_worker.outcome import Outcome
from kibitz_worker.problems import queue_full
from kibitz_worker.runner import RunResult, run_queued
from kibitz_worker.settings import Settings

_ENDED_JOBS_BYTES = 256 * 2**20


@dataclass(slots=True)
class _Search:
    question: Question
    request_id: str
    queued_at: float = field(default_factory=time.monotonic)
    job_ids: set[str] = field(default_factory=set)
    control: Control | None = None
    progress: Progress = field(default_factory=dict)

    def note(self, progress: Progress) -> None:
        self.progress = progress


@dataclass(slots=True)
class _OpenJob:
    order: Order
    outcomes: dict[str, Outcome]
    started: bool = False
    ended: threading.Event = field(default_factory=threading.Event)


class EmbeddedBackend:
    """A `Backend` in this process alone."""

    def __init__(self, settings: Settings) -> None:
        self.cache = MemoryCache(settings.cache_mb)
        self._settings = settings
        self._lock = threading.Lock()
        self._searches: dict[str, _Search] = {}
        # Dicts keep their order, so each is a queue that a cancel can reach into.
        self._queues: dict[str, dict[str, _Search]] = {queue: {} for queue in QUEUES}
        self._arrivals = {queue: threading.Condition(self._lock) for queue in QUEUES}
        self._open: dict[str, _OpenJob] = {}
        self._ended: TTLCache[str, Job] = TTLCache(
            _ENDED_JOBS_BYTES, settings.job_ttl_s, getsizeof=_size_of
        )
        self._counts: dict[str, float] = defaultdict(float)
        self._closed = False
        self._solvers = [
            threading.Thread(target=self._solve, args=(queue,), name=queue, daemon=True)
            for queue, size in settings.pool.items()
            for _ in range(size)
        ]

    def start(self) -> None:
        for solver in self._solvers:
            solver.start()

    def submit(self, order: Order) -> None:
        with self._lock:
            waiting = self._queues[order.queue]
            shared = [self._searches[name] for name in order.searches if name in self._searches]
            new = len(order.searches) - len(shared)
            if (new and len(waiting) + new > self._settings.max_depth(order.queue)) or any(
                len(search.job_ids) >= MAX_JOBS_PER_SEARCH for search in shared
            ):
                raise queue_full(order.queue)
            started = any(search.control for search in shared)
            self._open[order.job_id] = _OpenJob(order, dict(order.known), started)
            for name, question in order.searches.items():
                if name not in self._searches:
                    waiting[name] = self._searches[name] = _Search(question, logs.request_id.get())
                self._searches[name].job_ids.add(order.job_id)
            self._arrivals[order.queue].notify(new)

    def wait(self, job_id: str, seconds: float) -> bool:
        with self._lock:
            held = self._open.get(job_id)
        return held.ended.wait(seconds) if held else True

    def read(self, job_id: str) -> Job | None:
        with self._lock:
            if not (held := self._open.get(job_id)):
                return self._ended.get(job_id)
            slots = held.order.slots
            if held.order.batch:
                progress = batch_progress(sum(slot in held.outcomes for slot in slots), len(slots))
            else:
                progress = self._searches[slots[0]].progress
            return Job(job_id, "running" if held.started else "queued", progress)

    def cancel(self, job_id: str, *, forget: bool = False) -> Job | None:
        with self._lock:
            if held := self._open.get(job_id):
                for name in held.order.searches.keys() - held.outcomes.keys():
                    self._leave(name, held.order)
                self._end(held)
            return self._ended.pop(job_id, None) if forget else self._ended.get(job_id)

    def check(self) -> None:
        """The solvers live and die with this process."""

    def depths(self) -> dict[str, int]:
        return {queue: len(waiting) for queue, waiting in self._queues.items()}

    def counts(self) -> Mapping[str, float]:
        with self._lock:
            return dict(self._counts)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            job_ids = list(self._open)
            for arrival in self._arrivals.values():
                arrival.notify_all()
        for job_id in job_ids:
            self.cancel(job_id)
        for solver in filter(threading.Thread.is_alive, self._solvers):
            solver.join()

    def _leave(self, name: str, order: Order) -> None:
        search = self._searches[name]
        search.job_ids.remove(order.job_id)
        if not search.job_ids:
            del self._searches[name]
            if search.control:
                search.control.cancel()
            else:
                del self._queues[order.queue][name]

    def _end(self, held: _OpenJob) -> None:
        order = held.order
        del self._open[order.job_id]
        job = Job.ended(order.job_id, [*map(held.outcomes.get, order.slots)], batch=order.batch)
        self._ended[order.job_id] = job
        held.ended.set()

    def _solve(self, queue: str) -> None:
        waiting, table_mb = self._queues[queue], self._settings.table_mb_for(queue)
        while True:
            with self._lock:
                self._arrivals[queue].wait_for(lambda: waiting or self._closed)
                if self._closed:
                    return
                name = next(iter(waiting))
                search = waiting.pop(name)
                search.control = Control(memory_mb=table_mb, on_progress=search.note)
                for job_id in search.job_ids:
                    self._open[job_id].started = True
            logs.request_id.set(search.request_id)
            waited_s = time.monotonic() - search.queued_at
            result = run_queued(search.question, search.control, self.cache, queue, waited_s)
            with self._lock:
                self._finish(name, search, result)

    def _finish(self, name: str, search: _Search, result: RunResult) -> None:
        for counter, amount in result.counts.items():
            self._counts[counter] += amount
        if not (search.job_ids and result.outcome):
            return
        del self._searches[name]
        for job_id in search.job_ids:
            held = self._open[job_id]
            held.outcomes[name] = result.outcome
            if len(held.outcomes) == len(held.order.searches) + len(held.order.known):
                self._end(held)


def _size_of(job: Job) -> int:
    size = ENTRY_OVERHEAD + sum(outcome.size for outcome in job.outcomes if outcome)
    return min(size, _ENDED_JOBS_BYTES)
