"""From an argument, a file or a line of a batch, and the flags, to a question."""

import os
import re
import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

import click

from kibitz.advice.question import Kind, Question
from kibitz.errors import InvalidFieldError, InvalidPositionError
from kibitz.formats import json_text, without_title
from kibitz.formats.fields import pick
from kibitz.formats.text import MAX_BYTES, decode, tidy_lines
from kibitz.rules import Rules

Fields: TypeAlias = dict[str, Any]
"""A request's fields with its rules among them; None is a field that was not given."""

_RULES = ("draw", "redeals_left", "foundation_to_tableau")
_REQUEST = ("position", "rules", "history", "peek", "time_limit_ms", "goal", "scoring")
# What no position looks like: a name with an extension, or a path of a few parts.
_FILE_NAME = re.compile(r"[^\n{]*\.[A-Za-z]\w*|[^\s:/]*(/[^\s:/]*){1,5}")


def read_input(words: Sequence[str]) -> str:
    """The text that the arguments give or name. An unquoted position comes as several words."""
    argument = " ".join(words)
    if argument in ("", "-"):
        if not sys.stdin or (not argument and sys.stdin.isatty()):
            raise click.UsageError("give a position, a deal number or a file")
        return decode(sys.stdin.buffer.read(MAX_BYTES + 1))
    if os.path.exists(argument) or _FILE_NAME.fullmatch(argument):
        with open(argument, "rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    return argument


def fields_in(text: str) -> Fields:
    """The text is a position, a request's body, or an answer whose position and rules are taken."""
    lines = without_title(tidy_lines(text)) if "{" in text else []
    body = json_text.load("\n".join(lines)) if lines and json_text.opens(lines[0]) else text
    if not isinstance(body, dict) or "position" not in body:
        return {"position": body}
    if "position_hash" in body or "board" in body:
        body = {"position": body["position"], "rules": body.get("rules")}
    fields = _named(body, _REQUEST, "the request", "")
    rules = fields.pop("rules")
    if rules is None:
        return fields
    if not isinstance(rules, dict):
        raise InvalidFieldError('rules must be an object, such as {"draw": 3}', "/rules")
    if rules.get("redeals_left", 0) is None:
        rules["redeals_left"] = "unlimited"
    return fields | _named(rules, _RULES, "rules", "/rules")


def overlaid(below: Fields, above: Fields) -> Fields:
    """The fields that are given, from `above` where both give one."""
    pairs = (*below.items(), *above.items())
    return {name: value for name, value in pairs if value is not None}


def rules_of(fields: Fields) -> Rules:
    if fields.get("draw") is None:
        raise InvalidFieldError(
            "say how many cards a draw turns, as in --draw 3: a guess would give wrong verdicts",
            "/rules/draw",
        )
    return Rules(**{name: fields[name] for name in _RULES if fields.get(name) is not None})


def question_of(kind: Kind, fields: Fields) -> Question:
    options = {name: value for name, value in fields.items() if name not in _RULES}
    return Question.of(kind, options.pop("position", None), rules_of(fields), **options)


def _named(body: Fields, names: Sequence[str], what: str, pointer: str) -> Fields:
    try:
        return dict(zip(names, pick(body, names, what), strict=True))
    except InvalidPositionError as error:
        raise InvalidFieldError(error.detail, pointer) from None
