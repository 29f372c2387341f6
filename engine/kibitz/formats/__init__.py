"""Reading positions, in every way they are written. The formats are told apart without a flag."""

from contextlib import suppress

from kibitz.errors import InvalidPositionError, quote
from kibitz.formats import board, deal_number, deck, digits, json_text, one_line, pysol, solvitaire
from kibitz.formats.card_text import has_cards, is_all_cards
from kibitz.formats.fields import by_plain_name
from kibitz.formats.text import check_size, decode, tidy_lines
from kibitz.position import Position
from kibitz.rules import STANDARD, Rules

__all__ = ["read_position", "without_title"]

_FORMATS = (
    "write the one-line form (columns stock waste foundations), JSON, PySol text, "
    "156 digits or a deal number such as greenfelt:815"
)


def read_position(source: object, rules: Rules = STANDARD) -> Position:
    """Read text, bytes in any usual encoding, or decoded JSON. `rules` say which runs are valid."""
    if isinstance(source, str):
        check_size(source)
        return one_line.read_canonical(source, rules) or _read_text(source, rules)
    if isinstance(source, Position):
        return source
    if isinstance(source, bytes | bytearray):
        return read_position(decode(source), rules)
    return _read_json(source, rules)


def without_title(lines: list[str]) -> list[str]:
    """Drop the opening lines that hold no part of a position, unless that is all of them."""
    return next((lines[at:] for at, line in enumerate(lines) if _holds_data(line)), lines)


def _holds_data(line: str) -> bool:
    """Generous, so that a damaged position is reported rather than taken for a title."""
    return (
        json_text.opens(line)
        or pysol.is_labelled(line)
        or deal_number.has_known_source(line)
        or digits.has_many(line)
        or one_line.has_columns(line)
        or has_cards(line)
    )


def _read_text(text: str, rules: Rules) -> Position:
    lines = without_title(tidy_lines(text))
    if not lines:
        raise InvalidPositionError(f"the position is empty: {_FORMATS}")
    if deal_number.has_known_source(lines[0]):
        return _read_numbered(lines[0], lines[1:], rules)
    return _read_lines(lines, rules)


def _read_numbered(name: str, rest: list[str], rules: Rules) -> Position:
    """A deal number may be the title of that very deal."""
    position = deal_number.read(name)
    with suppress(InvalidPositionError):
        if not rest or _read_lines(without_title(rest), rules) == position:
            return position
    raise InvalidPositionError(
        f"the text below {quote(name)} is not that deal: send the number or a position, not both"
    )


def _read_lines(lines: list[str], rules: Rules) -> Position:
    if json_text.opens(lines[0]):
        return _read_json(json_text.load("\n".join(lines)), rules)
    if any(map(pysol.is_labelled, lines)):
        return pysol.read(lines, rules)
    whole = " ".join(lines)
    if deal_number.matches(whole):
        return deal_number.read(whole)
    if digits.matches(whole):
        return digits.read(whole)
    if "/" in whole and _holds_data(whole):
        return one_line.read(lines, rules)
    if is_all_cards(whole):
        raise InvalidPositionError(deck.ASK_FOR_DEALT)
    raise InvalidPositionError(f"{quote(whole)} is not a position: {_FORMATS}")


def _read_json(value: object, rules: Rules) -> Position:
    if isinstance(value, list | tuple):
        if value and isinstance(value[0], list | tuple):
            raise InvalidPositionError('a list of piles is not a position: send {"tableau": ...}')
        raise InvalidPositionError(deck.ASK_FOR_DEALT)
    if not isinstance(value, dict):
        advice = "send digits as text, in quotes" if type(value) in (int, float) else _FORMATS
        raise InvalidPositionError(f"{quote(value)} is not a position: {advice}")
    names = by_plain_name(value, "the position").keys()
    if "tableaupiles" in names:
        return solvitaire.read(value, rules)
    if names & {"deck", "dealt"} and "tableau" not in names:
        return deck.read(value)
    return board.read(value, rules)
