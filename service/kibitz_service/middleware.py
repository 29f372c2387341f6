"""What every request passes before Flask: its id, access, load shedding, the log and metrics."""

import logging
import re
import secrets
import threading
import time
from collections.abc import Iterable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from werkzeug.test import create_environ, run_wsgi_app

from kibitz.advice.question import KINDS
from kibitz_service.access import Access
from kibitz_service.context import Context
from kibitz_service.responses import HIT
from kibitz_worker import logs
from kibitz_worker.admission import OverloadedError

REFUSAL = "kibitz.refusal"
"""A ProblemError under this name in the WSGI environment is answered in place of the request."""
waited_s: ContextVar[float] = ContextVar("waited_s", default=0.0)
"""How long this request waited for its turn. The server sets it."""

_ROUTE = "kibitz.route"
_REQUEST_ID = re.compile(r"[A-Za-z0-9._:-]{1,128}")
_PROBES = frozenset(("/healthz", "/readyz", "/metrics"))
_QUESTIONS = frozenset(f"/v1/{kind}" for kind in KINDS)
_PROMPT_S = 0.05
_LINGER_S = 1.0
_log = logging.getLogger("kibitz.http")


class Shedder:
    """Says when questions come faster than this process can even read them.

    A burst is let through. Only a backlog that stands for `shed_after_ms` is cut.
    """

    def __init__(self, shed_after_ms: int) -> None:
        self._patience_s = shed_after_ms / 1000
        self._late_since: float | None = None
        self._shed_until = 0.0

    def admits(self, waited_s: float, now: float) -> bool:
        """Should a question that has waited this long for its turn be answered?"""
        if waited_s < _PROMPT_S:
            self._late_since = None
            return True
        late_since = self._late_since = self._late_since or now
        if now < self._shed_until or now - late_since > self._patience_s:
            self._shed_until = now + _LINGER_S
            return False
        return True


class Middleware:
    """Wraps the Flask application."""

    def __init__(self, app: WSGIApplication, access: Access, context: Context) -> None:
        self._app = app
        self._access = access
        self._shedder = Shedder(context.settings.shed_after_ms)
        self._context = context
        self._first_request = threading.Lock()
        # Shedding must cost next to nothing, so Flask writes one 503 for each origin.
        self._overloaded = lru_cache(64)(self._write_overloaded)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        # Not sooner: a server may fork after it has made the application, and threads do not.
        if self._first_request.acquire(blocking=False):
            self._context.dispatcher.backend.start()
        offered = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = offered if _REQUEST_ID.fullmatch(offered) else secrets.token_hex(8)
        logs.request_id.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            self._record(environ, status[:3], headers, time.perf_counter() - started)
            own = [("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers + own, *more)

        if prefix := self._access.forwarded_prefix(environ):
            environ["SCRIPT_NAME"] = prefix + environ.get("SCRIPT_NAME", "")
        if refusal := environ.get(REFUSAL) or self._access.refusal(environ):
            environ[REFUSAL] = refusal
        elif _is_question(environ) and not self._shedder.admits(waited_s.get(), started):
            status, headers, body = self._overloaded(environ.get("HTTP_ORIGIN"))
            start(status, headers)
            return [body]
        return self._app(environ, start)

    def _write_overloaded(self, origin: str | None) -> tuple[str, list[tuple[str, str]], bytes]:
        environ = create_environ(headers={"Origin": origin} if origin else None)
        chunks, status, headers = run_wsgi_app(self._app, environ | {REFUSAL: OverloadedError()})
        return status, headers.to_wsgi_list(), b"".join(chunks)

    def _record(
        self, environ: WSGIEnvironment, status: str, headers: list[tuple[str, str]], seconds: float
    ) -> None:
        # The route, not the path: a job's id is a secret. Only a shed question passes Flask by.
        route, method = environ.get(_ROUTE) or environ["PATH_INFO"], environ["REQUEST_METHOD"]
        self._context.metrics.count_request(route, method, status, seconds)
        about = {"method": method, "route": route, "status": int(status)}
        for name, value in headers:
            if name == "Cache-Status":
                about["cache"] = "hit" if value == HIT else "miss"
                self._context.metrics.count_lookup(about["cache"])
        level = logging.DEBUG if route in _PROBES else logging.INFO
        _log.log(level, "request", extra=logs.facts(**about, ms=round(seconds * 1000, 2)))


def _is_question(environ: WSGIEnvironment) -> bool:
    return environ["PATH_INFO"] in _QUESTIONS and environ["REQUEST_METHOD"] in ("GET", "POST")


def enter_flask() -> None:
    """Runs before each view. A refusal is raised here, so that it gets CORS headers too."""
    request.environ[_ROUTE] = request.url_rule.rule if request.url_rule else "other"
    if refusal := request.environ.get(REFUSAL):
        raise refusal
