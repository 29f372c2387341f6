"""The JSON form: tableau, stock, waste and foundations."""

from typing import Any

from kibitz.cards import Card
from kibitz.errors import InvalidPositionError
from kibitz.formats import one_line
from kibitz.formats.fields import pick
from kibitz.formats.foundations import read_foundations
from kibitz.formats.piles import column_of, pile_cards, read_list, read_pile
from kibitz.position import Column, Position
from kibitz.rules import Rules


def read(fields: dict[Any, Any], rules: Rules) -> Position:
    """The position in a decoded JSON object."""
    names = ("tableau", "stock", "waste", "foundations")
    tableau, stock, waste, foundations = pick(fields, names, "the position")
    if tableau is None:
        raise InvalidPositionError('the position needs a "tableau": a list of 7 columns')
    columns = read_list(tableau, "for the tableau")
    return Position(
        [_read_column(column, number) for number, column in enumerate(columns, 1)],
        _read_stock(stock),
        pile_cards(waste, "in the waste"),
        read_foundations(foundations),
        rules=rules,
    )


def _read_column(column: object, number: int) -> Column:
    if isinstance(column, str):
        return one_line.read_column(column, number)
    if isinstance(column, dict):
        down, up = pick(column, ("down", "up"), f"column {number}")
        return Column(_read_half(down, False, number), _read_half(up, True, number))
    pile = read_pile(column, f"in column {number}")
    for card, face_up in pile:
        if face_up is None and len(pile) > 1:
            raise InvalidPositionError(
                f"column {number} does not say whether {card} is face up: write the column as "
                '{"down": [...], "up": [...]}, or give each card "faceUp"'
            )
    return column_of(pile, number)


def _read_half(value: object, face_up: bool, number: int) -> tuple[Card, ...]:
    pile = read_pile(value, f"in column {number}")
    listed, other = ("up", "down") if face_up else ("down", "up")
    for laid in pile:
        if laid.face_up not in (None, face_up):
            raise InvalidPositionError(
                f'{laid.card} is marked face {other}, but column {number} lists it as "{listed}"'
            )
    return tuple(laid.card for laid in pile)


def _read_stock(value: object) -> list[Card]:
    pile = read_pile(value, "in the stock")
    if {True, False} <= {face_up for _, face_up in pile}:
        raise InvalidPositionError(
            'the stock has face-up and face-down cards: put those already drawn in "waste"'
        )
    return [card for card, _ in pile]
