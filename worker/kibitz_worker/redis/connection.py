"""The connection to Redis, which fails fast, names the cause and recovers by itself."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import resources
from typing import Any

from redis import Redis, exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry
from redis.sentinel import MasterNotFoundError

from kibitz_worker.problems import UnavailableError
from kibitz_worker.redis import PREFIX, V1_PREFIX
from kibitz_worker.redis.url import client_for
from kibitz_worker.settings import Settings

LONGEST_BLOCK_S = 0.5
_REST_S = 1.0
_REPLICA = "Redis is a read-only replica"
_ACL = "Redis's ACL must let this user run scripts on the keys ~kibitz:* and ~rq:*"
# Inside a script or a transaction an error comes wrapped, without its own class.
_REFUSALS = {
    "read only": _REPLICA,
    "read-only": _REPLICA,
    "instance state changed": _REPLICA,
    "link with master is down": _REPLICA,
    "permission": _ACL,
    "can't access": _ACL,
    "can't run this command": _ACL,
    "db index": "Redis has no database with the number in KIBITZ_REDIS_URL",
}
_FAILURES = {
    exceptions.TimeoutError: "Redis does not answer in time",
    exceptions.AuthenticationError: "Redis refused the password",
    exceptions.BusyLoadingError: "Redis is loading its data",
    MasterNotFoundError: "no Sentinel knows a primary by the name in KIBITZ_REDIS_URL",
}
_log = logging.getLogger("kibitz.redis")


class RedisFullError(UnavailableError):
    """Redis has no room for this now."""

    def __init__(self, more: str = "") -> None:
        super().__init__("redis_full", f"Redis is out of memory{more and ': '}{more}")


def connect(settings: Settings, block_s: float = 0) -> Redis:
    """A new client. `block_s` is the longest that a command may rightly keep it waiting."""
    assert settings.redis_url
    timeout_s = settings.redis_timeout_ms / 1000
    return client_for(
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

    def script(self, name: str) -> Callable[[Sequence[str], Sequence[Any]], Any]:
        """A function that runs this Lua file, under the guard, on keys and arguments."""
        files = resources.files(__package__)
        sources = (files.joinpath(file).read_text("utf-8") for file in ("memory.lua", name))
        head = f"local PREFIX, V1_PREFIX = '{PREFIX}', '{V1_PREFIX}'\n"
        source, pool = head + "".join(sources), self.redis.connection_pool
        digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

        def run(keys: Sequence[str], arguments: Sequence[Any]) -> Any:
            with self.guard():
                # Straight on a connection: the client's own way costs more than Redis's work.
                connection: Any = pool.get_connection()
                try:
                    connection.send_command("EVALSHA", digest, len(keys), *keys, *arguments)
                    return connection.read_response()
                except exceptions.NoScriptError:
                    connection.send_command("EVAL", source, len(keys), *keys, *arguments)
                    return connection.read_response()
                finally:
                    pool.release(connection)

        return run

    def refuse_while_resting(self) -> None:
        """Raise the last failure if it is too soon to try Redis again."""
        if (failure := self._failure) and time.monotonic() < self._rest_until:
            raise UnavailableError("redis_unavailable", failure)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Put every use of Redis inside this. It turns each failure into an UnavailableError."""
        failure = self._failure
        if failure:
            self.refuse_while_resting()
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
            said = str(error).lower()
            failure = next((cause for words, cause in _REFUSALS.items() if words in said), "")
            if not failure:
                self._recover()
                if "maxmemory" in said:
                    return RedisFullError()
                _log.error("Redis refused a command: %s", error)
                return UnavailableError("redis_unavailable", "Redis refused a command")
        else:
            causes = (cause for kind, cause in _FAILURES.items() if isinstance(error, kind))
            failure = next(causes, "Redis cannot be reached")
        # After a failover the address leads elsewhere, but open connections stay where they were.
        for client in (self.redis, self.blocking):
            client.connection_pool.disconnect(inuse_connections=False)
        if failure != self._failure:
            _log.error("%s: %s", failure, error)
        self._failure, self._rest_until = failure, time.monotonic() + _REST_S
        return UnavailableError("redis_unavailable", failure)
