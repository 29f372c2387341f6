"""gunicorn's threaded worker, made to hold up under overload."""

import socket
import struct
import time
from collections import deque
from contextlib import suppress
from typing import Any

from gunicorn.http import errors
from gunicorn.workers.gthread import ThreadWorker

from kibitz_service import middleware
from kibitz_service.responses import PROBLEM_JSON
from kibitz_worker.outcome import to_json
from kibitz_worker.problems import ProblemError

_MOST_AT_WORK = 8
_TURN_S = 0.02
_STALL_S = 10
_NOT_HTTP = ProblemError(400, "bad_request", "this is not valid HTTP")
_TOO_LONG = {
    errors.LimitRequestLine: ProblemError(414, "url_too_long", "the URL is over 8 KiB: use POST"),
    errors.LimitRequestHeaders: ProblemError(431, "headers_too_large", "the headers are too large"),
}


class HttpWorker(ThreadWorker):  # type: ignore[misc]
    """There are hundreds of threads, for requests that wait. If they all ran at once, they would
    spend the CPU fighting for the GIL. So requests stand in line, and only a few start at a time;
    one that outlasts its turn is taken to be waiting, and makes room.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._line: deque[Any] = deque()
        self._turn_ends: dict[Any, float] = {}

    def enqueue_req(self, conn: Any) -> None:
        conn.arrived_at = time.monotonic()
        self._line.append(conn)

    def finish_request(self, conn: Any, future: object) -> None:
        self._turn_ends.pop(conn, None)
        super().finish_request(conn, future)

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        super().wait_for_and_dispatch_events(min(timeout, _TURN_S / 4) if self._line else timeout)
        now = time.monotonic()
        self._turn_ends = {conn: end for conn, end in self._turn_ends.items() if end > now}
        while self._line and len(self._turn_ends) < _MOST_AT_WORK:
            conn = self._line.popleft()
            self._turn_ends[conn] = now + _TURN_S
            super().enqueue_req(conn)

    def handle(self, conn: Any) -> object:
        middleware.waited_s.set(time.monotonic() - conn.arrived_at)
        if not conn.initialized:
            # Or a client that stalls in mid-request would keep its thread for ever.
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                with suppress(OSError):
                    conn.sock.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _STALL_S, 0))
        return super().handle(conn)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """A request that never reaches Flask gets a problem too, not gunicorn's HTML."""
        if not isinstance(exc, errors.ParseException):
            super().handle_error(req, client, addr, exc)
            return
        fields = _TOO_LONG.get(type(exc), _NOT_HTTP).to_dict()
        body = to_json(fields)
        head = (
            f"HTTP/1.1 {fields['status']} {fields['title']}\r\nConnection: close\r\n"
            f"Content-Type: {PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
