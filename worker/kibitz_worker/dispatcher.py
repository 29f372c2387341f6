"""Decides where a question goes: to the cache, to a quick search, then to the queue."""

import dataclasses
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from kibitz import InvalidFieldError, KibitzError, Question
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS
from kibitz_worker.admission import Admission, OverloadedError
from kibitz_worker.busy import unsearched
from kibitz_worker.jobs import Backend, Item, Job, Order, batch_outcome, batch_progress, queue_for
from kibitz_worker.outcome import Outcome, to_json
from kibitz_worker.problems import ProblemError, UnavailableError, refusal
from kibitz_worker.runner import Observer, QuickSearch, fits_in
from kibitz_worker.settings import Settings

MAX_WAIT_S = 30
"""The most search that a request may wait for."""
_DELIVERY_S = 1.0
# What a batch keeps back of its time for each item, in case no solver reaches it.
_LEFT_OVER_S = 0.002


class Reply(NamedTuple):
    """An answer for the caller, and whether it came from the cache."""

    outcome: Outcome
    hit: bool = False


class Dispatcher:
    """`answer` and `answer_batch` always answer. `start` and `start_batch` may return a job."""

    def __init__(self, settings: Settings, backend: Backend, observer: Observer) -> None:
        self.backend = backend
        self._settings = settings
        self._quick = QuickSearch(settings, backend.cache, observer)
        self.admission = Admission(settings)

    def answer(self, question: Question) -> Reply:
        """Wait for the answer. If no solver is free in time, it says `busy`."""
        check_can_wait(question)
        if reply := self._at_once(question, quick=True):
            return reply
        with self.admission.admit(queue_for(question)):
            job_id = self._submit([question], batch=False, awaited=True).id
            try:
                if not self.backend.wait(job_id, self._settings.queue_wait_ms / 1000):
                    job = self.backend.read(job_id)
                    if job and job.status == "running":
                        # A hint's clock is never shorter than the default.
                        limit_ms = max(question.time_limit_ms, DEFAULT_TIME_LIMIT_MS)
                        self.backend.wait(job_id, limit_ms / 1000 + _DELIVERY_S)
            finally:
                job = self.backend.cancel(job_id, forget=True)
            if job and job.outcome:
                return Reply(job.outcome)
            if fits_in(question, max(1, moment_ms := self._settings.quick_search_ms)):
                return Reply(self._quick.stand_in(question, moment_ms))
            return Reply(Outcome("one_off", to_json(unsearched(question).to_dict())))

    def start(self, question: Question, wait_s: float) -> Reply | Job:
        """The answer if it is cached or comes within `wait_s`, else a job."""
        if reply := self._at_once(question, quick=wait_s > 0):
            return reply
        return self.linger(self._submit([question], batch=False, awaited=False), wait_s)

    def answer_batch(self, items: Sequence[Item], arrived_at: float) -> Reply:
        """Answer within MAX_WAIT_S of `arrived_at`, a `time.monotonic()`. Admit the caller first.

        Items that no solver reaches get a millisecond each while time lasts, and then no search.
        """
        items = self._look_up(items)
        if reply := _all_known(items):
            return reply
        deadline, items = arrived_at + MAX_WAIT_S, _share_time(items)
        kept_back_s = _LEFT_OVER_S * sum(isinstance(item, Question) for item in items)
        job_id, spares = self._submit(items, batch=True, awaited=True).id, None
        try:
            if not self.backend.wait(job_id, deadline - MAX_WAIT_S / 3 - time.monotonic()):
                # Made in good time, since on a busy machine even these take seconds.
                spares = [_spare(item, at) for at, item in enumerate(items)]
                self.backend.wait(job_id, deadline - kept_back_s - time.monotonic())
        finally:
            job = self.backend.cancel(job_id, forget=True)
        found = job.outcomes if job and job.batch else [None] * len(items)
        outcomes = [
            found[at]
            or self._last_try(item, deadline - kept_back_s / 2)
            or (spares[at] if spares else _spare(item, at))
            for at, item in enumerate(items)
        ]
        return Reply(batch_outcome(outcomes))

    def start_batch(self, items: Sequence[Item]) -> Reply | Job:
        """The answer if all of it is cached, else a job. Admit the caller first."""
        asked_s = sum(item.time_limit_ms for item in items if isinstance(item, Question)) / 1000
        if asked_s > self._settings.max_batch_search_s:
            raise InvalidFieldError(
                f"the time limits of a batch may add up to {self._settings.max_batch_search_s} s, "
                f"not {asked_s:g} s",
                "/requests",
            )
        items = self._look_up(items)
        return _all_known(items) or self._submit(items, batch=True, awaited=False)

    def job(self, job_id: str, wait_s: float = 0) -> Job | None:
        """Read a job, after waiting up to `wait_s` for its end if there is room to wait."""
        job = self.backend.read(job_id)
        if job and job.is_open and wait_s:
            with suppress(OverloadedError), self.admission.admit("background"):
                self.backend.wait(job_id, wait_s)
                return self.backend.read(job_id)
        return job

    def linger(self, job: Job, wait_s: float) -> Reply | Job:
        """The new job's answer if that comes in time, else the job."""
        if not wait_s:
            return job
        # The job is accepted, so the caller must get its id whatever fails now.
        with suppress(UnavailableError):
            job = self.job(job.id, wait_s) or job
            if job.outcome:
                self.backend.cancel(job.id, forget=True)
        return Reply(job.outcome) if job.outcome else job

    def _at_once(self, question: Question, *, quick: bool) -> Reply | None:
        if cached := self.backend.cache.find([question])[0]:
            return Reply(cached, hit=True)
        outcome = self._quick.answer(question) if quick else None
        return Reply(outcome) if outcome else None

    def _look_up(self, items: Sequence[Item]) -> list[Item]:
        found = iter(self.backend.cache.find([it for it in items if isinstance(it, Question)]))
        return [(next(found) or item) if isinstance(item, Question) else item for item in items]

    def _submit(self, items: Sequence[Item], *, batch: bool, awaited: bool) -> Job:
        order = Order.of(items, batch=batch, awaited=awaited)
        self.backend.submit(order)
        progress = batch_progress(len(order.known), len(items)) if batch else {}
        return Job(order.job_id, "queued", progress)

    def _last_try(self, item: Item, until: float) -> Outcome | None:
        if isinstance(item, Question) and fits_in(item, 1) and time.monotonic() < until:
            with suppress(KibitzError):
                return self._quick.stand_in(item, 1)
        return None


def _spare(item: Item, index: int) -> Outcome:
    """What a batch says of an item that gets no search."""
    if isinstance(item, Outcome):
        return item
    try:
        return Outcome("one_off", to_json(unsearched(item).to_dict()))
    except KibitzError as error:
        return Outcome.of_problem(refusal(error), f"/requests/{index}")
    except ProblemError as problem:
        return Outcome.of_problem(problem)


def check_can_wait(question: Question) -> None:
    """Refuse a time limit that is too long for a request to wait for."""
    if question.time_limit_ms > MAX_WAIT_S * 1000:
        raise InvalidFieldError(
            f"time_limit_ms above {MAX_WAIT_S * 1000} needs the header Prefer: respond-async",
            "/time_limit_ms",
        )


def _share_time(items: Sequence[Item]) -> list[Item]:
    """No question may take all of a batch's time. Most need little, so the usual limit stands."""
    count = sum(isinstance(item, Question) for item in items)
    # One item alone must end before the batch stops waiting for it.
    longest_ms = int((MAX_WAIT_S - _DELIVERY_S) * 1000)
    share_ms = max(DEFAULT_TIME_LIMIT_MS, min(MAX_WAIT_S * 1000 // count, longest_ms))
    return [
        dataclasses.replace(item, time_limit_ms=share_ms)
        if isinstance(item, Question) and item.time_limit_ms > share_ms
        else item
        for item in items
    ]


def _all_known(items: Sequence[Item]) -> Reply | None:
    known = [item for item in items if isinstance(item, Outcome)]
    if len(known) < len(items):
        return None
    return Reply(batch_outcome(known), hit=any(each.sort == "reusable" for each in known))
