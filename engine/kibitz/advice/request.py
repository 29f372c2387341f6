"""From a request's fields to a `Question`, for the command line and the service alike."""

import inspect
from collections.abc import Mapping
from typing import Any

from kibitz.advice.question import Kind, Question
from kibitz.rules import PRESET_FIELD, RULE_FIELDS, Rules

RULE_NAMES = tuple(field.name for field in (*RULE_FIELDS, PRESET_FIELD))
REQUEST_NAMES = tuple(name for name in inspect.signature(Question.of).parameters if name != "kind")


def rules_of(fields: Mapping[str, Any]) -> Rules:
    """The rules under `rules`, as a body has them, or among the fields, as flags and queries do."""
    given = fields.get("rules", fields)
    return Rules(**{name: given[name] for name in RULE_NAMES if name in given})


def question_of(kind: Kind, fields: Mapping[str, Any]) -> Question:
    """The question that the fields ask. The caller has refused any name that a request lacks."""
    options = {name: fields[name] for name in fields if name not in ("rules", *RULE_NAMES)}
    return Question.of(kind, options.pop("position", None), rules_of(fields), **options)
