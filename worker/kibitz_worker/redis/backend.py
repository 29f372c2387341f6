"""The shared back end, as the service sees it."""

import threading
from contextlib import suppress

from kibitz_worker.problems import UnavailableError
from kibitz_worker.redis.cache import RedisCache
from kibitz_worker.redis.connection import Connection, RedisFullError
from kibitz_worker.redis.ledger import Ledger
from kibitz_worker.settings import Settings

UPKEEP_S = 1.0


class RedisBackend(Ledger):
    def __init__(self, settings: Settings) -> None:
        self.connection = Connection(settings)
        super().__init__(self.connection, settings)
        self.cache = RedisCache(self.connection, settings.cache_mb)
        self._closed = threading.Event()

    def check(self) -> None:
        if not self.workers():
            raise UnavailableError("no_workers", "no kibitz-worker is running on this Redis")

    def keep_up(self) -> None:
        """One round of upkeep. Every process does it, so that any survivor rescues the jobs."""
        with suppress(UnavailableError):
            try:
                self.workers()
            except RedisFullError:
                self.cache.give_way()
            else:
                self.rescue()

    def start_upkeep(self) -> None:
        def repeat() -> None:
            while not self._closed.wait(UPKEEP_S):
                self.keep_up()

        threading.Thread(target=repeat, name="upkeep", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
