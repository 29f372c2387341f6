"""kibitz-worker's main process: it keeps a pool of solver processes alive."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess

from kibitz_worker.logs import facts
from kibitz_worker.problems import UnavailableError
from kibitz_worker.redis import rq_worker
from kibitz_worker.redis.backend import UPKEEP_S, RedisBackend
from kibitz_worker.settings import Settings

_STOP_S = 5
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_log = logging.getLogger("kibitz.worker")


def name_prefix() -> str:
    """How the names of this machine's workers begin."""
    return f"{socket.gethostname()}/"


class Pool:
    """Has no threads, so that it can fork solvers that share its loaded core."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._backend = RedisBackend(settings)
        self._name = f"{name_prefix()}{os.getpid()}"
        self._queues = [queue for queue, size in settings.pool.items() for _ in range(size)]
        self._solvers: dict[int, BaseProcess] = {}

    def run(self) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        sizes = facts(**self._settings.pool, table_mb=self._settings.table_mb)
        _log.info("worker started", extra=sizes)
        try:
            while True:
                with suppress(UnavailableError):
                    self._backend.check_in(self._name)
                    self._replace_dead()
                self._backend.keep_up()
                time.sleep(UPKEEP_S)
        except KeyboardInterrupt:
            _log.info("worker stopping")
        finally:
            self._stop()

    def _replace_dead(self) -> None:
        for index, queue in enumerate(self._queues):
            if old := self._solvers.get(index):
                if old.is_alive():
                    continue
                _log.warning("solver ended", extra=facts(solver=old.pid, exit_code=old.exitcode))
            fork = multiprocessing.get_context("fork")
            process = fork.Process(target=_run_solver, args=(self._settings, queue), daemon=True)
            process.start()
            self._solvers[index] = process

    def _stop(self) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        for process in self._solvers.values():
            process.terminate()
        with suppress(UnavailableError):
            self._backend.check_out(self._name)
        deadline = time.monotonic() + _STOP_S
        for process in self._solvers.values():
            process.join(max(0, deadline - time.monotonic()))
            process.kill()


def _run_solver(settings: Settings, queue: str) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    if queue == "background":
        # A search cannot be paused, but the kernel can give its core to a hint.
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()
    rq_worker.serve(settings, queue)


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
