"""One solver process: an RQ worker that does not fork, so the compiled core stays loaded."""

import json
import logging
import threading
import time
from contextlib import suppress
from contextvars import ContextVar
from types import FrameType

from redis import RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer

from kibitz import Control, Question
from kibitz.control import Progress
from kibitz_worker import logs
from kibitz_worker.outcome import Outcome
from kibitz_worker.problems import UnavailableError, internal_error
from kibitz_worker.redis.backend import RedisBackend
from kibitz_worker.redis.connection import connect
from kibitz_worker.redis.ledger import Claim, rq_name
from kibitz_worker.runner import RunResult, run_queued
from kibitz_worker.settings import Settings

# A cancel is noticed when the lease is next renewed.
_RENEW_S = 0.05
_RELEASE_TRIES = 60
_log = logging.getLogger("kibitz.solver")


class Solver(SimpleWorker):
    max_connection_wait_time = 1.0

    def __init__(self, settings: Settings, queue: str) -> None:
        # RQ blocks for its worker_ttl less 15 s, and sets the socket's timeout to suit.
        super().__init__(
            [rq_name(queue)], connection=connect(settings), serializer=JSONSerializer, worker_ttl=20
        )
        self._backend = RedisBackend(settings)
        self._table_mb = settings.table_mb
        self._control: Control | None = None
        self._progress: Progress = {}

    def subscribe(self) -> None:
        """RQ's commands cannot stop compiled code, so no thread listens for them."""

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """Hand the search back rather than finish it: it may have minutes to go."""
        already_stopping, self._stop_requested = self._stop_requested, True
        if self._control:
            self._control.cancel()
        elif self.get_state() != "busy" and not already_stopping:
            raise StopRequested

    def solve(self, search: str) -> None:
        self._progress = {}
        self._control = control = Control(memory_mb=self._table_mb, on_progress=self._note)
        if self._stop_requested:
            control.cancel()
        try:
            # If Redis fails here, the upkeep delivers the search again.
            with suppress(UnavailableError):
                if claim := self._backend.claim(search):
                    logs.request_id.set(claim.request_id)
                    self._release(claim, self._run(claim, control))
        finally:
            self._control = None
            logs.request_id.set("")

    def _note(self, progress: Progress) -> None:
        self._progress = progress

    def _run(self, claim: Claim, control: Control) -> RunResult:
        try:
            question = Question.from_dict(json.loads(claim.question))
        except (ValueError, TypeError, KeyError):
            _log.exception("this release cannot read the question")
            return RunResult(Outcome.of_problem(internal_error()), {})
        ended = threading.Event()
        threading.Thread(target=self._hold, args=(claim, control, ended), daemon=True).start()
        try:
            return run_queued(question, control, self._backend.cache, claim.queue, claim.waited_s)
        finally:
            ended.set()

    def _hold(self, claim: Claim, control: Control, ended: threading.Event) -> None:
        while not ended.wait(_RENEW_S):
            with suppress(UnavailableError):
                if not self._backend.renew(claim, self._progress):
                    control.cancel()

    def _release(self, claim: Claim, result: RunResult) -> None:
        """An answer is worth keeping through a short outage."""
        for _ in range(_RELEASE_TRIES):
            try:
                return self._backend.release(claim, result)
            except UnavailableError:
                if self._stop_requested or not result.outcome:
                    break
                time.sleep(0.5)
        return None


_solver: ContextVar[Solver] = ContextVar("solver")


def solve(search: str) -> None:
    """The function that RQ jobs name."""
    _solver.get().solve(search)


def serve(settings: Settings, queue: str) -> None:
    """Work until told to stop or until Redis fails; the pool then starts another solver."""
    try:
        _solver.set(Solver(settings, queue))
        _solver.get().work(logging_level="WARNING")
    except RedisError as error:
        _log.warning("the solver stops, as Redis failed: %s", error)
    except StopRequested:
        pass
