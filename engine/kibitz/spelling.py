"""The ways people spell a card. Moves and positions both accept all of them."""

import re

from kibitz.cards import RANKS, SUITS, UNKNOWN, Card, card_of

# Not Unicode's own normalisation, which takes quadratic time over a long row of accents.
_PLAIN = {
    # Byte-order and direction marks, zero-width characters, emoji selectors, DOS's end of file.
    **dict.fromkeys([0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F)], ""),
    **dict.fromkeys([*range(0x2060, 0x206A), 0xAD, 0xFE0E, 0xFE0F, 0x1A], ""),
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **{0xFEE0 + code: chr(code) for code in range(ord("!"), ord("~") + 1)},  # full width
}

_RANK_WORDS = ("ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
_RANK_OF = {
    name: rank
    for names in (RANKS, map(str, range(1, 14)), (*_RANK_WORDS, "JACK", "QUEEN", "KING"))
    for rank, name in enumerate(names, 1)
}
_SUIT_WORDS = ("CLUB", "DIAMOND", "HEART", "SPADE")
_SUIT_OF = {
    name: suit
    for names in (SUITS, "♣♦♥♠", "♧♢♡♤", _SUIT_WORDS, [word + "S" for word in _SUIT_WORDS])
    for suit, name in zip(SUITS, names, strict=True)
}

# Unicode's playing cards: a row of sixteen for each suit, with a Knight after the Jack.
_CARD_BACK = 0x1F0A0
_KNIGHT = 12
_PICTURES = {
    chr(_CARD_BACK + 16 * row + rank + (rank >= _KNIGHT)): card_of(rank, suit)
    for row, suit in enumerate("SHDC")
    for rank in range(1, 14)
}
KNIGHTS = {chr(_CARD_BACK + 16 * row + _KNIGHT) for row in range(4)}

_CARD_OF = {
    spelling: card_of(rank, suit)
    for rank_name, rank in (_RANK_OF | {"0": 10}).items()
    for suit_name, suit in _SUIT_OF.items()
    if len(rank_name) <= 2 and len(suit_name) == 1
    for spelling in (rank_name + suit_name, suit_name + rank_name)
} | {**_PICTURES, UNKNOWN: UNKNOWN, "??": UNKNOWN, "##": UNKNOWN, chr(_CARD_BACK): UNKNOWN}
_IN_WORDS = re.compile(r"[\s_-]+(?:OF[\s_-]+)?")


def plain(text: str) -> str:
    """Undo what editors and keyboards do: invisible characters, wide letters, long dashes."""
    return (text if text.isascii() and "\x1a" not in text else text.translate(_PLAIN)).strip()


def rank_named(name: str) -> int | None:
    """1 to 13 for a name such as "A", "10" or "queen", or else None."""
    return _RANK_OF.get(plain(name).upper())


def suit_named(name: str) -> str | None:
    """C, D, H or S for a letter, a sign or a word, or else None."""
    return _SUIT_OF.get(plain(name).upper())


def card_named(name: str) -> Card | None:
    """The card that the text spells ("10♥", "th", "ten of hearts"), XX included, or None."""
    if card := _CARD_OF.get(name):
        return card
    text = plain(name).upper()
    words = _IN_WORDS.split(text, maxsplit=2)
    if len(words) == 2:
        for rank, suit in (words, words[::-1]):
            if rank in _RANK_OF and suit in _SUIT_OF:
                return card_of(_RANK_OF[rank], _SUIT_OF[suit])
    return _CARD_OF.get(text)
