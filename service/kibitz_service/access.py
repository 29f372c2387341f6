"""Who may ask, and how often: API keys and rate limits."""

import hashlib
import hmac
import ipaddress
import math
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from kibitz_worker.problems import ProblemError, UnavailableError
from kibitz_worker.redis import V1_PREFIX
from kibitz_worker.redis.connection import Connection
from kibitz_worker.settings import Network, Settings


class Access:
    """Decides whether a request is let in."""

    def __init__(self, settings: Settings, connection: Connection | None) -> None:
        self._keys = [_digest(key) for key in settings.api_keys]
        self._rates = settings.rate_limit
        self._proxies = settings.trusted_proxies
        self._connection = connection
        self._local = FixedWindowRateLimiter(MemoryStorage()) if self._rates else None
        if connection and self._rates:
            # The counters have kept their format, so old and new servers count together.
            pool = connection.redis.connection_pool
            storage = RedisStorage("redis://", connection_pool=pool, key_prefix=f"{V1_PREFIX}rate")
            self._shared = FixedWindowRateLimiter(storage)

    def refusal(self, environ: WSGIEnvironment) -> ProblemError | None:
        """Keys guard the API and the metrics, and rate limits the API. Preflights pass."""
        path = environ["PATH_INFO"].lstrip("/")
        is_api = path.startswith("v1/")
        if environ["REQUEST_METHOD"] == "OPTIONS" or not (is_api or path == "metrics"):
            return None
        key = self._known_key(environ.get("HTTP_AUTHORIZATION", "")) if self._keys else None
        if is_api and self._rates:
            caller = key.hex()[:32] if key else client_address(environ, self._proxies)
            if refused := self._count(caller):
                return refused
        if self._keys and not key:
            return ProblemError(401, "unauthorized", "send an API key as Authorization: Bearer KEY")
        return None

    def forwarded_prefix(self, environ: WSGIEnvironment) -> str:
        """The path under which a trusted proxy shows us, if it has cut that off the request."""
        prefix: str = environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/")
        if not (prefix and re.fullmatch(r"(/[A-Za-z0-9._~-]+)+", prefix)):
            return ""
        peer = _address(environ.get("REMOTE_ADDR", ""))
        return prefix if peer and any(peer in network for network in self._proxies) else ""

    def _known_key(self, header: str) -> bytes | None:
        """Compares digests, and all of them, so that the time taken says nothing of any key."""
        scheme, _, token = header.strip().partition(" ")
        offered = _digest(token.strip())
        matches = sum(hmac.compare_digest(offered, key) for key in self._keys)
        return offered if matches and scheme.lower() == "bearer" else None

    def _count(self, caller: str) -> ProblemError | None:
        if self._connection:
            with suppress(UnavailableError), self._connection.guard():
                return self._count_in(self._shared, caller)
        # While Redis fails, each process counts alone.
        assert self._local
        return self._count_in(self._local, caller)

    def _count_in(self, limiter: FixedWindowRateLimiter, caller: str) -> ProblemError | None:
        for rate in self._rates:
            if not limiter.hit(rate, caller):
                left_s = limiter.get_window_stats(rate, caller).reset_time - time.time()
                detail = f"over the rate limit of {rate}"
                return ProblemError(429, "rate_limited", detail, (), max(1, math.ceil(left_s)))
        return None


def client_address(environ: WSGIEnvironment, proxies: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy: anything before it could be made up."""
    hops = [*environ.get("HTTP_X_FORWARDED_FOR", "").split(","), environ.get("REMOTE_ADDR", "")]
    client = "unknown"
    for hop in reversed(hops):
        if not (address := _address(hop)):
            break
        # One IPv6 subscriber has a whole /64 to pick from.
        client = str(address) if address.version == 4 else f"{int(address) >> 64:x}::"
        if not any(address in network for network in proxies):
            break
    return client


def _address(hop: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(_without_port(hop.strip()))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
