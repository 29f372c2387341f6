"""gunicorn's threaded worker, made to hold up under overload and slow clients."""

import re
import selectors
import socket
import struct
import time
from collections import deque
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any

from gunicorn.http import errors
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers.gthread import ThreadWorker
from werkzeug.test import create_environ, run_wsgi_app

from kibitz_service import middleware
from kibitz_service.balance import Share
from kibitz_worker.problems import ProblemError

_MOST_AT_WORK = 2  # One can use the processor while the other waits for Redis.
_TURN_S = 0.02
_GLANCE_S = 0.002
_IDLE_SHARE = 0.25
_STALL_S = 10
_LINGER_S = 2.0
_HEAD_BYTES = 128 * 1024
_HEAD_WAIT_S = 0.05
_NOT_HTTP = ProblemError(400, "bad_request", "this is not valid HTTP")
_NOT_UNDER_PREFIX = ProblemError(404, "not_found", "this path does not start with SCRIPT_NAME")
_PROBLEMS = {
    errors.LimitRequestLine: ProblemError(414, "url_too_long", "the URL is over 8 KiB: use POST"),
    errors.LimitRequestHeaders: ProblemError(431, "headers_too_large", "the headers are too large"),
    errors.ConfigurationProblem: _NOT_UNDER_PREFIX,
}
_ECHOED = re.compile(rb"\n(origin|x-request-id):[ \t]*([!-~]{1,300})[ \t]*\r?(?=\n)", re.IGNORECASE)

_received: ContextVar[bytearray] = ContextVar("received")
"""The start of the request that this thread is reading."""


class _RememberingReader(SocketUnreader):  # type: ignore[misc]
    """gunicorn keeps nothing of a request that it cannot parse, and the reply needs its Origin."""

    def chunk(self, size_hint: int | None = None) -> bytes:
        data: bytes = super().chunk(size_hint)
        received = _received.get()
        received += data[: _HEAD_BYTES - len(received)]
        return data


class HttpWorker(ThreadWorker):  # type: ignore[misc]
    """There are hundreds of threads, for requests that wait. If they all ran at once, they would
    spend the CPU fighting for the GIL. So requests stand in line, and only two start at a time.
    They make room once they outlast their turn or leave the processor idle, as then they wait.

    A connection that has sent nothing yet, or is closing, takes neither a thread nor a turn.
    """

    share: Share  # The server sets it before it forks.

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._line: deque[Any] = deque()
        self._turn_ends: dict[Any, float] = {}
        self._silent: dict[Any, float] = {}
        self._closing: dict[Any, float] = {}
        self._glance = (time.monotonic(), time.process_time())

    def accept(self, listener: socket.socket) -> None:
        if self.share.should_accept():
            super().accept(listener)

    def enqueue_req(self, conn: Any) -> None:
        if conn.initialized or conn.data_ready:
            conn.arrived_at = time.monotonic()
            self._line.append(conn)
        else:
            self._silent[conn] = time.monotonic() + self.cfg.keepalive
            self.poller.register(conn.sock, selectors.EVENT_READ, partial(self._speaks, conn))

    def finish_request(self, conn: Any, future: Any) -> None:
        self._turn_ends.pop(conn, None)
        if future.cancelled() or future.exception() or future.result():
            super().finish_request(conn, future)
            return
        # Closing at once could cut off the reply, so we wait for the client to close. gunicorn
        # would do that here on the main loop, with everybody else waiting too.
        try:
            conn.sock.setblocking(False)
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self._closing[conn] = time.monotonic() + _LINGER_S
            self.poller.register(conn.sock, selectors.EVENT_READ, partial(self._drain, conn))

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        super().wait_for_and_dispatch_events(min(timeout, _GLANCE_S) if self._line else timeout)
        now = time.monotonic()
        if self._line and self._has_been_idle(now):
            self._turn_ends.clear()
        self._turn_ends = {conn: end for conn, end in self._turn_ends.items() if end > now}
        while self._line and len(self._turn_ends) < _MOST_AT_WORK:
            conn = self._line.popleft()
            self._turn_ends[conn] = now + _TURN_S
            super().enqueue_req(conn)
        self.share.publish(len(self._line), self.nr_conns - len(self._closing))
        self._drop_overdue(self._closing, now)
        self._drop_overdue(
            self._silent, now if self.alive else now + self.cfg.keepalive - _LINGER_S
        )

    def handle(self, conn: Any) -> object:
        middleware.waited_s.set(time.monotonic() - conn.arrived_at)
        _received.set(bytearray())
        if not conn.initialized:
            # Or a client that stalls in mid-request would keep its thread for ever.
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                with suppress(OSError):
                    conn.sock.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _STALL_S, 0))
            conn.init()
            conn.parser.unreader = _RememberingReader(conn.sock)
        return super().handle(conn)

    def handle_request(self, req: Any, conn: Any) -> object:
        if self.share.should_hand_over():
            req.force_close()
        return super().handle_request(req, conn)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """A request that gunicorn cannot parse is refused by the application, like any other."""
        if not isinstance(exc, errors.ParseException):
            super().handle_error(req, client, addr, exc)
            return
        echoed = {name.decode(): it.decode() for name, it in _ECHOED.findall(_head_from(client))}
        environ = create_environ("/unreadable", headers=echoed)
        environ[middleware.REFUSAL] = _PROBLEMS.get(type(exc), _NOT_HTTP)
        chunks, status, headers = run_wsgi_app(self.wsgi, environ)
        headers["Connection"] = "close"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status}\r\n{headers}".encode() + b"".join(chunks))

    def _has_been_idle(self, now: float) -> bool:
        then, used_then = self._glance
        if now - then < _GLANCE_S:
            return False
        self._glance = now, (used := time.process_time())
        return used - used_then < _IDLE_SHARE * (now - then)

    def _speaks(self, conn: Any, sock: socket.socket) -> None:
        self.poller.unregister(sock)
        del self._silent[conn]
        conn.data_ready = True
        self.enqueue_req(conn)

    def _drain(self, conn: Any, sock: socket.socket) -> None:
        with suppress(OSError):
            if sock.recv(65536):
                return
        self.poller.unregister(sock)
        del self._closing[conn]
        self._close(conn)

    def _drop_overdue(self, deadlines: dict[Any, float], now: float) -> None:
        while deadlines and deadlines[conn := next(iter(deadlines))] <= now:
            self.poller.unregister(conn.sock)
            del deadlines[conn]
            self._close(conn)

    def _close(self, conn: Any) -> None:
        self.nr_conns -= 1
        conn.close()


def _head_from(client: socket.socket) -> bytes:
    """The request line and headers, reading on for a moment from where gunicorn gave up."""
    received, deadline = _received.get(), time.monotonic() + _HEAD_WAIT_S
    with suppress(OSError):
        while b"\r\n\r\n" not in received and len(received) < _HEAD_BYTES:
            client.settimeout(max(0, deadline - time.monotonic()))
            if not (data := client.recv(65536)):
                break
            received += data
    return bytes(received).partition(b"\r\n\r\n")[0] + b"\r\n"
