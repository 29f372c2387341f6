"""The connection to Redis, which fails fast and recovers by itself."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis, exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from kibitz_worker.problems import UnavailableError
from kibitz_worker.settings import Settings

LONGEST_BLOCK_S = 0.5
_REST_S = 1.0
_log = logging.getLogger("kibitz.redis")


class RedisFullError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("redis_full", "Redis is out of memory")


def connect(settings: Settings, block_s: float = 0) -> Redis:
    """`block_s` is the longest that a command may rightly keep the caller waiting."""
    assert settings.redis_url
    timeout_s = settings.redis_timeout_ms / 1000
    return Redis.from_url(
        settings.redis_url,
        socket_timeout=timeout_s + block_s,
        socket_connect_timeout=timeout_s,
        # One for each thread. The default would make a busy server look like a failed Redis.
        max_connections=2**16,
        retry=Retry(NoBackoff(), 0),
    )


class Connection:
    """After a failure, one caller a second tries Redis again and the rest are refused at once."""

    def __init__(self, settings: Settings) -> None:
        self.redis = connect(settings)
        # Redis looks at its blocked clients only ten times a second.
        self.blocking = connect(settings, LONGEST_BLOCK_S + 0.1)
        self._failure = ""
        self._rest_until = 0.0

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Put every use of Redis inside this. It turns each failure into an UnavailableError."""
        failure = self._failure
        if failure:
            if time.monotonic() < self._rest_until:
                raise UnavailableError("redis_unavailable", failure)
            self._rest_until = time.monotonic() + _REST_S
        try:
            yield
        except exceptions.RedisError as error:
            raise self._explain(error) from error
        if failure:
            self._recover()

    def _recover(self) -> None:
        if self._failure:
            self._failure = ""
            _log.warning("Redis is back")

    def _explain(self, error: exceptions.RedisError) -> UnavailableError:
        if isinstance(error, exceptions.ResponseError):
            self._recover()
            # Inside a script or a transaction the error comes wrapped, without its own class.
            if "maxmemory" in str(error):
                return RedisFullError()
            _log.error("Redis refused a command: %s", error)
            return UnavailableError("redis_unavailable", "Redis refused a command")
        if isinstance(error, exceptions.TimeoutError):
            failure = "Redis does not answer in time"
        elif isinstance(error, exceptions.AuthenticationError):
            failure = "Redis refused the password"
        elif isinstance(error, exceptions.BusyLoadingError):
            failure = "Redis is loading its data"
        else:
            failure = "Redis cannot be reached"
        if failure != self._failure:
            _log.error("%s: %s", failure, error)
        self._failure, self._rest_until = failure, time.monotonic() + _REST_S
        return UnavailableError("redis_unavailable", failure)
