"""The one JSON reader, for positions, request files and HTTP bodies. It guesses nothing."""

import json
import re
from typing import NoReturn

from kibitz.errors import InvalidPositionError, quote

MAX_NESTING = 16

_TOO_DEEP = f"the JSON may be nested at most {MAX_NESTING} levels deep"
# Neither a title such as "[Klondike]" nor a row of empty piles such as "[] []" opens a list.
_OPENING = re.compile(r"""\{|\[\s*(\]?$|["'{\[]|\d+\s*,)""")


def opens(line: str) -> bool:
    """Does JSON start on this line?"""
    return bool(_OPENING.match(line))


def load(text: str | bytes) -> object:
    """The value that the text holds, or an InvalidPositionError that names the fault.

    A syntax error is its `__cause__`, for callers who can give a line and a column.
    """
    try:
        value = json.loads(
            text, object_pairs_hook=_without_repeats, parse_float=_number, parse_constant=_refuse
        )
    except json.JSONDecodeError as error:
        raise InvalidPositionError(_syntax_fault(error)) from error
    except RecursionError:
        raise InvalidPositionError(_TOO_DEEP) from None
    except UnicodeDecodeError:
        raise InvalidPositionError("the JSON is not UTF-8") from None
    except InvalidPositionError:
        raise
    except ValueError:
        raise InvalidPositionError("a number in the JSON has too many digits") from None
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [each for each in level if isinstance(each, dict | list)]
        if not containers:
            return value
        level = [
            it for each in containers for it in (each.values() if type(each) is dict else each)
        ]
    raise InvalidPositionError(_TOO_DEEP)


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the JSON is empty"
    rest = error.doc[error.pos :]
    is_stray_comma = rest[:1] in ("]", "}") and error.doc[: error.pos].rstrip().endswith(",")
    why = "a comma after the last item" if is_stray_comma else error.msg.removesuffix(" at")
    broken = f"the JSON is broken ({why})"
    fault = "more text follows the JSON" if error.msg == "Extra data" else broken
    return f"{fault}, at {quote(rest) if rest else 'its end'}"


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Keeping either value of a repeated name would be a guess."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidPositionError(f"the JSON gives {quote(name)} twice in one object")
        fields[name] = value
    return fields


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some languages write every 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _refuse(constant: str) -> NoReturn:
    raise InvalidPositionError(f"{constant} is not a JSON value")
