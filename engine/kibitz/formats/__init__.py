"""Reading positions, in every way they are written. The formats are told apart without a flag."""

import re
from itertools import chain, pairwise

from kibitz.errors import InvalidPositionError, quote
from kibitz.formats import (
    board,
    deal_number,
    deck,
    digits,
    json_text,
    kpatience,
    one_line,
    pysol,
    solvitaire,
)
from kibitz.formats.card_text import count_cards, has_cards, is_all_cards
from kibitz.formats.fields import by_plain_name
from kibitz.formats.text import decode, is_long_save, tidy_lines
from kibitz.position import Position
from kibitz.rules import STANDARD, Rules
from kibitz.validity import COLUMNS

__all__ = ["read_position", "split_title"]

_FORMATS = (
    "write the one-line form (columns stock waste foundations), JSON, PySol text, a KPatience "
    "save, 156 digits or a deal number such as greenfelt:815"
)
_LABEL = re.compile(r"\A(deal|deck|game|position)\s*[:=]\s*(?=\S)", re.IGNORECASE | re.ASCII)


def read_position(source: object, rules: Rules = STANDARD) -> Position:
    """Read text, bytes in any usual encoding, or decoded JSON. `rules` say which runs are valid."""
    if isinstance(source, str):
        return one_line.read_canonical(source, rules) or _read_text(source, rules)
    if isinstance(source, Position):
        return source
    if isinstance(source, bytes | bytearray):
        return read_position(decode(source), rules)
    return _read_json(source, rules)


def split_title(text: str) -> tuple[list[str], list[str]]:
    """The title lines and the position's lines, tidied. A title may name a deal."""
    if is_long_save(text):
        return [], [text]
    lines = tidy_lines(text)
    bare = list(map(_unlabelled, lines))
    # Start at the first cards, else at digits in short rows, else at the last deal number.
    starts = chain(
        (at for at, line in enumerate(lines) if _holds_cards(line)),
        (at for at, rows in enumerate(pairwise(bare)) if all(map(digits.matches, rows))),
        (at for at in reversed(range(len(bare))) if deal_number.is_reference(bare[at])),
    )
    start = next(starts, 0)
    return lines[:start], lines[start:]


def _unlabelled(line: str) -> str:
    """Without an opening such as "Deal:"."""
    return _LABEL.sub("", line)


def _holds_cards(line: str) -> bool:
    """Generous, so that a damaged position is reported rather than taken for a title."""
    return (
        json_text.opens(line)
        or kpatience.opens(line)
        or pysol.is_labelled(line)
        or digits.has_many(line)
        or one_line.has_columns(line)
        or has_cards(line)
    )


def _read_text(text: str, rules: Rules) -> Position:
    titles, lines = split_title(text)
    if not lines:
        raise InvalidPositionError(f"the position is empty: {_FORMATS}")
    lines[0] = _unlabelled(lines[0])
    position = _read_lines(lines, rules)
    if position is None:
        raise InvalidPositionError(_why_unread([*titles, *lines], " ".join(lines)))
    for title in dict.fromkeys(titles):
        deal_number.check_title(title, position)
    return position


def _read_lines(lines: list[str], rules: Rules) -> Position | None:
    """None if they are in none of the formats."""
    if json_text.opens(lines[0]):
        return _read_json(json_text.load("\n".join(lines)), rules)
    if kpatience.opens(lines[0]):
        return kpatience.load("\n".join(lines)).position(rules)
    if pysol.has_talon(lines):
        return pysol.read(lines, rules)
    if deal_number.is_reference(lines[0]) and lines[1:]:
        raise deal_number.not_that_deal(lines[0])
    whole = " ".join(lines)
    if deal_number.matches(whole):
        return deal_number.read(whole)
    if digits.matches(whole):
        return digits.read(whole)
    return one_line.read(lines, rules) if one_line.matches(lines) else None


def _why_unread(all_lines: list[str], body: str) -> str:
    if is_all_cards(body) and count_cards(body) == count_cards(" ".join(all_lines)):
        return deck.ASK_FOR_DEALT
    if any(map(pysol.is_labelled, all_lines)):
        return f"it is not PySol text, which has a Talon line and no free cells: {_FORMATS}"
    if len(all_lines) >= COLUMNS and count_cards(" ".join(all_lines)) >= COLUMNS:
        return f"the text looks like a board as a program prints it, which is not read: {_FORMATS}"
    return f"{quote(body)} is not a position: {_FORMATS}"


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
