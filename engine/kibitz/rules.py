"""The rules in which Klondike games differ, and the one list of their fields.

Hashes, job payloads, command-line flags and HTTP schemas are all made from `RULE_FIELDS`, so a new
rule cannot be forgotten in one of them.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from kibitz.errors import InvalidFieldError, quote

MAX_DRAW = 7
MAX_REDEALS = 2**31 - 1  # Any JSON reader holds this exactly, and no game could use it up.


def is_whole(value: object, low: int, high: int) -> bool:
    """Is it an int in the range? True and False are not numbers here."""
    return type(value) is int and low <= value <= high


class RuleField(NamedTuple):
    """One field of `Rules`. A `default` of None means no limit, which is also spelt "unlimited"."""

    name: str
    default: object
    values: range | tuple[object, ...]
    help: str

    def checked(self, value: object) -> object:
        """The value as `Rules` holds it, or an InvalidFieldError that says what is allowed."""
        values, may_be_unlimited = self.values, self.default is None
        if may_be_unlimited and value in (None, "unlimited"):
            return None
        if type(value) is type(values[0]) and value in values:
            return value
        allowed = '"unlimited" or ' * may_be_unlimited + f"a whole number from {values[0]} to "
        allowed = f"{allowed}{values[-1]}" if isinstance(values, range) else "true or false"
        detail = f"{self.name} must be {allowed}, not {quote(value)}"
        raise InvalidFieldError(detail, f"/rules/{self.name}")


RULE_FIELDS = (
    RuleField("draw", ..., range(1, MAX_DRAW + 1), "Cards turned from the stock at a time."),
    RuleField("redeals_left", None, range(MAX_REDEALS + 1), "Times the waste may still be turned."),
    RuleField("foundation_to_tableau", True, (True, False), "Whether cards may be taken back."),
)


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """The rules of one game. `redeals_left` counts down; None or "unlimited" means no limit."""

    draw: int
    redeals_left: int | None
    foundation_to_tableau: bool

    def __init__(
        self,
        draw: int,
        redeals_left: int | Literal["unlimited"] | None = None,
        foundation_to_tableau: bool = True,
    ) -> None:
        values = (draw, redeals_left, foundation_to_tableau)
        for field, value in zip(RULE_FIELDS, values, strict=True):
            object.__setattr__(self, field.name, field.checked(value))

    def after_redeal(self) -> "Rules":
        """The rules with one redeal fewer left."""
        left = self.redeals_left
        return self if left is None else replace(self, redeals_left=left - 1)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, from which `Rules(**fields)` makes equal rules."""
        return {field.name: getattr(self, field.name) for field in RULE_FIELDS}
