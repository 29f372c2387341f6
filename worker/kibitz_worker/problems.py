"""Errors as callers get them: RFC 9457 problem details with a stable code."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

from kibitz import KibitzError

# Python has RFC 9110's names for these only from 3.13 on.
_TITLES = {413: "Content Too Large", 414: "URI Too Long", 422: "Unprocessable Content"}


class Fault(NamedTuple):
    """What is wrong with one field of a request."""

    pointer: str
    detail: str


class ProblemError(Exception):
    """Raised anywhere in a request, it becomes the response."""

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        faults: Sequence[Fault] = (),
        retry_after_s: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.faults = faults
        self.retry_after_s = retry_after_s

    def to_dict(self, under: str = "") -> dict[str, Any]:
        """The body. `under` points at the part of the request that the faults are in."""
        return {
            "type": "about:blank",
            "title": _TITLES.get(self.status) or HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            "errors": [{"pointer": under + at, "detail": detail} for at, detail in self.faults],
        }


class UnavailableError(ProblemError):
    """Nothing is wrong with the request: it will work later."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(503, code, detail, retry_after_s=1)


def refusal(error: KibitzError) -> ProblemError:
    """The 422 for input that the engine refused."""
    return ProblemError(422, error.code, error.detail, [Fault(error.pointer, error.detail)])


def internal_error() -> ProblemError:
    """The 500 that tells the caller nothing of the server."""
    return ProblemError(500, "internal_error", "Kibitz failed; its log has the cause")


def queue_full(queue: str) -> UnavailableError:
    """The 503 for a queue that holds as many searches as it may."""
    return UnavailableError("queue_full", f"the {queue} queue is full; try again shortly")
