"""A deck of 52 cards, and the way it is dealt."""

from itertools import islice
from typing import Any

from kibitz.cards import DECK, UNKNOWN
from kibitz.errors import InvalidPositionError, quote
from kibitz.formats.fields import pick
from kibitz.formats.piles import pile_cards
from kibitz.position import Position
from kibitz.validity import COLUMNS

ASK_FOR_DEALT = (
    "a bare list does not say how its cards are dealt, and games differ: send "
    '{"deck": [52 cards], "dealt": "rows"}, or "dealt": "columns"'
)


def read(fields: dict[Any, Any]) -> Position:
    """The deal in a decoded JSON object that has "deck" and "dealt"."""
    deck, dealt = pick(fields, ("deck", "dealt"), "a deck")
    cards = pile_cards(deck, "in the deck")
    if len(cards) != len(DECK):
        missing = [card for card in DECK if card not in cards]
        named = f" ({missing[0]} is missing)" if len(missing) == 1 and UNKNOWN not in cards else ""
        raise InvalidPositionError(f"the deck has {len(cards)} cards; it needs 52{named}")
    if dealt is None:
        raise InvalidPositionError(ASK_FOR_DEALT)
    way = dealt.strip().lower() if isinstance(dealt, str) else None
    if way == "rows":
        return Position.deal(cards)
    if way != "columns":
        raise InvalidPositionError(f'"dealt" must be "rows" or "columns", not {quote(dealt)}')
    rest = iter(cards)
    columns = [(list(islice(rest, size)), ()) for size in range(1, COLUMNS + 1)]
    return Position(columns, reversed(list(rest)))
