"""A card is its two letters: a rank and a suit, as in "7S"."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
UNKNOWN: Card = "XX"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in DECK}
_SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def card_of(rank: int, suit: str) -> Card:
    """The card of this rank, 1 to 13, and suit: `card_of(10, "H")` is "TH"."""
    return RANKS[rank - 1] + suit


def is_card(value: object) -> bool:
    """Is it one of the 52, in canonical spelling?"""
    return isinstance(value, str) and value in _RANK_OF


def rank_of(card: Card) -> int:
    """1 for an ace, 13 for a King."""
    return _RANK_OF[card]


def suit_of(card: Card) -> str:
    """C, D, H or S."""
    return card[1]


def is_red(card: Card) -> bool:
    """Is it a diamond or a heart?"""
    return card[1] in "DH"


def fits_on(card: Card, parent: Card) -> bool:
    """May `card` lie on `parent` in a column?"""
    return _RANK_OF[card] + 1 == _RANK_OF[parent] and is_red(card) != is_red(parent)


def pretty(card: Card) -> str:
    """The card as a player reads it: "10♥"."""
    if card == UNKNOWN:
        return "unknown card"
    return card[0].replace("T", "10") + _SUIT_SIGNS[card[1]]
