"""From a request's bytes to checked fields, or to a problem that names the cause."""

from collections.abc import Iterator, Mapping
from json import JSONDecodeError
from typing import Any, NoReturn, cast

from flask import Request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from kibitz.errors import KibitzError, quote
from kibitz.formats import json_text
from kibitz_service.schemas.strict import Strict
from kibitz_worker.problems import Fault, ProblemError

MAX_BODY_BYTES = 2 * 2**20


class Parser(FlaskParser):
    """Reads a body as JSON whatever its Content-Type, since `curl -d` calls it a form."""

    DEFAULT_UNKNOWN_BY_LOCATION: dict[str, Any] = {}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        """The body, which must be a JSON object."""
        body = _decode(_read_body(req))
        if not isinstance(body, dict):
            raise field_problem({"_schema": [f"must be a JSON object, not {quote(body)}"]})
        return body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        """The query's fields, with the types that they would have in JSON."""
        values = {}
        for name, texts in req.args.lists():
            if len(texts) > 1:
                raise field_problem({name: ["is given more than once"]})
            field = schema.fields.get(name)
            values[name] = field.from_text(texts[0]) if isinstance(field, Strict) else texts[0]
        return values

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        """Refuse the request with a problem that points at each wrong field."""
        [messages] = error.messages_dict.values()
        raise field_problem(cast(dict[str, Any], messages))


def field_problem(messages: Mapping[str, Any]) -> ProblemError:
    """The 422 for marshmallow's nested messages, with a JSON pointer to each field at fault."""
    faults = list(_faults(messages, "", "the request"))
    return ProblemError(422, "invalid_field", "; ".join(fault.detail for fault in faults), faults)


def _faults(messages: Mapping[str, Any] | list[str], pointer: str, name: str) -> Iterator[Fault]:
    if isinstance(messages, list):
        yield Fault(pointer, f"{name} {messages[0]}")
        return
    for key, inner in messages.items():
        if key == "_schema":
            yield from _faults(inner, pointer, name)
        else:
            step = key.replace("~", "~0").replace("/", "~1")
            yield from _faults(
                inner, f"{pointer}/{step}", key if key.isidentifier() else quote(key)
            )


def _read_body(request: Request) -> bytes:
    too_large = ProblemError(413, "body_too_large", "the body may be at most 2 MiB")
    cut_off = ProblemError(400, "bad_request", "the body did not arrive whole")
    promised = request.content_length or 0
    if promised > MAX_BODY_BYTES:
        raise too_large
    try:
        body = request.stream.read(MAX_BODY_BYTES + 1)
    except (OSError, ParseException):
        raise cut_off from None
    if len(body) > MAX_BODY_BYTES:
        raise too_large
    if len(body) < promised:
        raise cut_off
    return body


def _decode(body: bytes) -> object:
    try:
        return json_text.load(body)
    except KibitzError as error:
        at = error.__cause__
        where = f" (line {at.lineno}, column {at.colno})" if isinstance(at, JSONDecodeError) else ""
        raise ProblemError(400, "invalid_json", error.detail + where) from None
