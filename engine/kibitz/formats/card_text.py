"""Cards written in a row, as in "7S8H" or "7♠, 8♥"."""

import re

from kibitz.cards import DECK, Card
from kibitz.errors import InvalidPositionError, quote
from kibitz.formats.text import tidy
from kibitz.spelling import KNIGHTS, card_named

_RANK, _SUIT = "(?:1[0-3]|[0-9ATJQK])", "[CDHS♠-♧]"
_CARD = rf"(?>{_RANK}{_SUIT}|{_SUIT}{_RANK}|XX|\?\?|[\U0001F0A0-\U0001F0DF])"
_ONE_CARD = re.compile(_CARD)
_GAP = re.compile(r"[\s,;]+")
_SEVERAL_CARDS = re.compile(rf"(?:{_CARD}[\s,;:/<>-]{{0,4}}){{5}}")
_ONLY_CARDS = re.compile(rf"(?:[\s,;:<>]*+{_CARD})++[\s,;:<>]*+")
_AMONG_WORDS = re.compile(rf"(?<![A-Z0-9])(?:{_CARD})++(?![A-Z0-9])")


def read_card(name: str, place: str) -> Card:
    """`place` is for messages, as in "in column 3"."""
    if card := card_named(name):
        return card
    if name in KNIGHTS:
        raise InvalidPositionError(
            f"{name} {place} is a Knight, which Unicode puts between the Jack and the Queen"
        )
    raise InvalidPositionError(
        f"{quote(name)} {place} is not a card: write a rank and a suit, as in 7S, TH or 10♥"
    )


def read_cards(text: str, place: str) -> list[Card]:
    """Cards run together or parted by spaces or commas; "-" is none."""
    text = tidy(text).upper()
    cards: list[Card] = []
    for word in _GAP.split("" if text == "-" else text):
        at = 0
        while at < len(word):
            match = _ONE_CARD.match(word, at)
            name = match[0] if match else word[at : at + 2]
            cards.append(read_card(name, place))
            at += len(name)
            if len(cards) > 2 * len(DECK):
                raise InvalidPositionError(f"there are far too many cards {place}; a deck has 52")
    return cards


def is_all_cards(text: str) -> bool:
    """Is there nothing but cards and the signs that part them?"""
    return bool(_ONLY_CARDS.fullmatch(text.upper()))


def has_cards(text: str) -> bool:
    """Is it cards alone, or more cards in a row than a title would name?"""
    return is_all_cards(text) or bool(_SEVERAL_CARDS.search(text.upper()))


def count_cards(text: str) -> int:
    """How many different cards the text names, among whatever else it holds."""
    rows = _AMONG_WORDS.findall(text.upper())
    return len({card for row in rows for card in _ONE_CARD.findall(row)})
