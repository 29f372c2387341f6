"""The fields of a JSON object, whichever way their names are cased."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from kibitz.errors import InvalidPositionError, quote

MAX_FIELDS = 64
_LONGEST_NAME = 64


def _plain(name: str) -> str:
    """The same for faceUp, face_up and "Face Up"."""
    return name[:_LONGEST_NAME].lower().replace("_", "").replace("-", "").replace(" ", "")


def by_plain_name(fields: dict[Any, Any], what: str) -> dict[str, object]:
    """The fields under lower-case names without separators. `what` is for messages."""
    if len(fields) > MAX_FIELDS:
        raise InvalidPositionError(f"{what} has {len(fields)} fields; the limit is {MAX_FIELDS}")
    plain: dict[str, object] = {}
    for name, value in fields.items():
        if not isinstance(name, str):
            raise InvalidPositionError(f"{what} has a field named {quote(name)}: names are text")
        if _plain(name) in plain:
            raise InvalidPositionError(f"{what} gives {quote(name)} twice")
        plain[_plain(name)] = value
    return plain


def pick(fields: dict[Any, Any], names: Sequence[str], what: str) -> list[object]:
    """The named fields' values, None where left out. Any other field is refused."""
    plain = by_plain_name(fields, what)
    known = [_plain(name) for name in names]
    for name in fields:
        if _plain(name) not in known:
            nearest = get_close_matches(_plain(name), names, n=1)
            advice = f'did you mean "{nearest[0]}"?' if nearest else f"it takes {', '.join(names)}"
            raise InvalidPositionError(f"{what} has no field {quote(name)}: {advice}")
    return [plain.get(name) for name in known]
