"""The WSGI layer before Flask: a request id, access, repeats, shedding, the log and metrics."""

import logging
import re
import secrets
import time
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from kibitz_service.access import Access
from kibitz_service.context import Context
from kibitz_service.repeats import Key, Recording, Repeats, key_of
from kibitz_service.responses import HIT
from kibitz_worker import logs
from kibitz_worker.admission import OverloadedError

_REFUSAL = "kibitz.refusal"
_ROUTE = "kibitz.route"
_REQUEST_ID = re.compile(r"[A-Za-z0-9._:-]{1,128}")
_PROBES = frozenset(("/healthz", "/readyz", "/metrics"))
_log = logging.getLogger("kibitz.http")
_PROMPT_S = 0.05
_LINGER_S = 1.0

waited_s: ContextVar[float] = ContextVar("waited_s", default=0.0)
"""How long this request waited for its turn. The server sets it."""


class Shedder:
    """A burst is let through. Only a backlog that stands for `shed_after_ms` is cut."""

    def __init__(self, shed_after_ms: int) -> None:
        self._patience_s = shed_after_ms / 1000
        self._late_since: float | None = None
        self._shed_until = 0.0

    def admits(self) -> bool:
        if waited_s.get() < _PROMPT_S:
            self._late_since = None
            return True
        now = time.monotonic()
        late_since = self._late_since = self._late_since or now
        if now < self._shed_until or now - late_since > self._patience_s:
            self._shed_until = now + _LINGER_S
            return False
        return True


class Middleware:
    def __init__(self, app: WSGIApplication, access: Access, context: Context) -> None:
        self._app = app
        self._access = access
        self._repeats = Repeats(context.settings.cache_mb)
        self._refusals = Repeats(1)
        self._shedder = Shedder(context.settings.shed_after_ms)
        self._metrics = context.metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        offered = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = offered if _REQUEST_ID.fullmatch(offered) else secrets.token_hex(8)
        logs.request_id.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            self._record(environ, status[:3], headers, time.perf_counter() - started)
            own = [("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers + own, *more)

        if refusal := self._access.refusal(environ):
            environ[_REFUSAL] = refusal
        elif key := key_of(environ):
            response = self._repeats.find(key) or self._answer(key, environ)
            start(response.status, response.headers)
            return [response.body]
        return self._app(environ, start)

    def _answer(self, key: Key, environ: WSGIEnvironment) -> Recording:
        if not self._shedder.admits():
            return self._shed(environ)
        response = Recording.of(self._app, environ)
        if ("Cache-Status", HIT) in response.headers:
            self._repeats.keep(key, response)
        return response

    def _shed(self, environ: WSGIEnvironment) -> Recording:
        """Shedding must cost next to nothing, so Flask writes one 503 for each origin."""
        key = (environ.get("HTTP_ORIGIN", ""),)
        if not (response := self._refusals.find(key)):
            response = Recording.of(self._app, environ | {_REFUSAL: OverloadedError()})
            self._refusals.keep(key, response)
        return response

    def _record(
        self, environ: WSGIEnvironment, status: str, headers: list[tuple[str, str]], seconds: float
    ) -> None:
        # The route, not the path: a job's id is a secret. Only a question can pass Flask by.
        route, method = environ.get(_ROUTE) or environ["PATH_INFO"], environ["REQUEST_METHOD"]
        self._metrics.count_request(route, method, status, seconds)
        about = {"method": method, "route": route, "status": int(status)}
        for name, value in headers:
            if name == "Cache-Status":
                about["cache"] = "hit" if value == HIT else "miss"
                self._metrics.count_lookup(about["cache"])
        level = logging.DEBUG if route in _PROBES else logging.INFO
        _log.log(level, "request", extra=logs.facts(**about, ms=round(seconds * 1000, 2)))


def enter_flask() -> None:
    """Runs before each view. A refusal is raised here, so that it gets CORS headers too."""
    request.environ[_ROUTE] = request.url_rule.rule if request.url_rule else "other"
    if refusal := request.environ.get(_REFUSAL):
        raise refusal
