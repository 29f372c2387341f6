"""The OpenAPI description: the parts that routes share, and the document as YAML."""

import json
from collections.abc import Callable
from typing import Any

import flask_smorest
import yaml
from flask import Flask
from marshmallow import Schema

import kibitz
from kibitz.formats.json_text import MAX_NESTING
from kibitz_service.openapi import examples
from kibitz_service.parsing import Parser
from kibitz_service.responses import HIT, JSON, MISS, PROBLEM_JSON
from kibitz_service.schemas.answers import JobSchema, ProblemSchema, PurposeSchema
from kibitz_worker.dispatcher import MAX_WAIT_S

_DESCRIPTION = (
    "Hints, winning lines and winnability proofs for Klondike solitaire. "
    "A card is a rank (`A23456789TJQK`) and a suit (`CDHS`), and `XX` is a card that you do not "
    "know. Every pile is written bottom to top. Ignore fields that you do not know: more may come."
)


def header(description: str, **schema: object) -> dict[str, Any]:
    """The description of a header or a path parameter that holds text."""
    return {"description": description, "schema": {"type": "string", **schema}}


CACHE_STATUS = {"Cache-Status": header("Whether the cache had the answer.", enum=[HIT, MISS])}
CACHEABLE = {
    "ETag": header("Send it back as If-None-Match to get 304."),
    "Cache-Control": header("How long the answer may be kept."),
}
_RETRY_AFTER = {"Retry-After": header("Seconds to wait before asking again.")}

# By status: the response's name, what it means, and its headers or example.
_PROBLEMS: dict[int, tuple[str, str, dict[str, Any]]] = {
    400: ("BadRequest", f"The body is not JSON, or nests over {MAX_NESTING} levels deep.", {}),
    401: ("Unauthorized", "The server has API keys, and the request has none of them.", {}),
    404: ("NotFound", "There is no such thing, or it has expired.", {}),
    413: ("TooLarge", "The body is over 2 MiB.", {}),
    414: ("UrlTooLong", "The URL is over 8 KiB: use POST.", {}),
    422: ("Invalid", "A field, the position or a move is wrong.", {"example": examples.INVALID}),
    429: ("RateLimited", "The caller is over the rate limit.", {"headers": _RETRY_AFTER}),
    500: ("Failed", "Kibitz failed, or is not set up for this. See `detail` or its log.", {}),
    503: (
        "Unavailable",
        "The server is too busy, or its Redis fails.",
        {"headers": _RETRY_AFTER, "example": examples.UNAVAILABLE},
    ),
}
_OTHERS = {202: "Accepted", 304: "NotModified"}
API_ERRORS = (401, 429, 500, 503)


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """A group of routes whose requests our own `Parser` reads."""

    ARGUMENTS_PARSER = Parser()

    def operation(self, name: str, *statuses: int, **more: object) -> Callable[[Any], Any]:
        """Name the operation, and list the statuses it has besides 200."""
        responses = {
            status: _OTHERS.get(status) or _PROBLEMS[status][0] for status in sorted(statuses)
        }
        return self.doc(operationId=name, responses=responses, **more)  # type: ignore[no-any-return]


class Api(flask_smorest.Api):  # type: ignore[misc]
    """The whole description, with the responses and parameters that routes refer to by name."""

    DEFAULT_ERROR_RESPONSE_NAME = None
    ERROR_SCHEMA = ProblemSchema

    def __init__(self, app: Flask) -> None:
        options = {
            "title": "Kibitz",
            "version": kibitz.__version__,
            "openapi_version": "3.0.3",
            "info": {"description": _DESCRIPTION},
            "security": [{}, {"apiKey": []}],
        }
        super().__init__(app, spec_kwargs=options)
        components = self.spec.components
        components.schema("Purpose", schema=PurposeSchema)  # only ever named in a $ref
        components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
        prefer = header(
            "`respond-async` asks for a job instead of waiting. With `wait=N` too, the answer "
            f"still comes directly if it is ready within N seconds, {MAX_WAIT_S} at most."
        )
        components.parameter("Prefer", "header", prefer | {"example": "respond-async, wait=5"})
        for name, description, more in _PROBLEMS.values():
            components.response(name, _response(description, PROBLEM_JSON, ProblemSchema, **more))
        headers = {"Location": header("Where to read the job."), **_RETRY_AFTER}
        accepted = _response("The job.", JSON, JobSchema, headers, examples.QUEUED_JOB)
        components.response("Accepted", accepted)
        components.response("NotModified", {"description": "If-None-Match names this answer."})

    def _register_error_handlers(self) -> None:
        """Errors are problem details here: see `responses.handle_errors`."""

    def _register_pagination_header(self) -> None:
        """Nothing is paged, and it would add a schema to the document."""

    def to_yaml(self) -> str:
        """The text of openapi.yaml."""
        # Through JSON, so that a value used twice is written twice rather than as an alias.
        document = json.loads(json.dumps(self.spec.to_dict()))
        for path in document["paths"].values():
            for operation in filter(lambda part: "responses" in part, path.values()):
                operation["responses"] = dict(sorted(operation["responses"].items()))
        document = {"openapi": document.pop("openapi"), **document}
        return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)


def _response(
    description: str,
    media_type: str,
    schema: type[Schema],
    headers: dict[str, Any] | None = None,
    example: object = None,
) -> dict[str, Any]:
    content = {"schema": schema, **({"example": example} if example else {})}
    response = {"description": description, "content": {media_type: content}}
    return {**response, "headers": dict(headers)} if headers else response
