"""The text of PySol and Freecell Solver: a Talon line, then a line for each column."""

import re
from itertools import pairwise

from kibitz.cards import Card, is_card
from kibitz.errors import InvalidPositionError, quote
from kibitz.formats.card_text import read_cards
from kibitz.formats.foundations import read_foundations, top_of_suit
from kibitz.formats.piles import Laid, column_of, read_suit
from kibitz.position import Column, Position
from kibitz.rules import Rules
from kibitz.validity import COLUMNS, MAX_TALON

_LABELLED = re.compile(r"(talon|foundation|freecell)s?\s*:(.*)", re.IGNORECASE | re.ASCII)
_FACE_DOWN = re.compile("<([^<>]*)>")
_HEIGHT = re.compile(r"([^\s,-]+)-([^\s,-]+)")


def is_labelled(line: str) -> bool:
    """Is it a Talon, Foundations or Freecells line?"""
    return bool(_LABELLED.match(line))


def has_talon(lines: list[str]) -> bool:
    """Is there a Talon line, which other programs' boards do not have?"""
    return any(is_labelled(line) and line[0] in "Tt" for line in lines)


def read(lines: list[str], rules: Rules) -> Position:
    """The position in tidied lines, for which `has_talon` holds."""
    labelled: dict[str, str] = {}
    columns: list[str] = []
    for line in lines:
        if not (match := _LABELLED.match(line)):
            columns.append(line)
        elif (label := match[1].lower()) in labelled:
            raise InvalidPositionError(f"the text has two {label} lines: send one position")
        else:
            labelled[label] = match[2].strip()
    if labelled.get("freecell"):
        raise InvalidPositionError("Klondike in PySol text has no free cells")
    if len(columns) > COLUMNS:
        raise InvalidPositionError(
            f"the text has {len(columns)} lines for {COLUMNS} columns: "
            f"{quote(columns[COLUMNS])} is left over"
        )
    if len(columns) < COLUMNS:
        raise InvalidPositionError(
            f"the text has {len(columns)} columns; it needs {COLUMNS}, one a line, "
            "with a colon alone for an empty one"
        )
    tableau = [_read_column(line, number) for number, line in enumerate(columns, 1)]
    stock, waste = _read_talon(labelled["talon"])
    if len(stock) == MAX_TALON and _is_unmarked_deal(tableau, rules):
        tableau = [Column(down=up) for _, up in tableau]  # Position turns each top card.
    foundations = _read_foundations(labelled.get("foundation", ""))
    return Position(tableau, stock, waste, foundations, rules=rules)


def _is_unmarked_deal(tableau: list[Column], rules: Rules) -> bool:
    """Has it a new deal's shape, no card in <>, and cards that cannot all be face up?"""
    has_shape = all(not down and len(up) == size for size, (down, up) in enumerate(tableau, 1))
    pairs = (pair for _, up in tableau for pair in pairwise(up))
    return has_shape and not all(
        is_card(card) and is_card(parent) and rules.fits(card, parent) for parent, card in pairs
    )


def _read_column(line: str, number: int) -> Column:
    # The split gives face-up and face-down parts by turns.
    parts = _FACE_DOWN.split(line.removeprefix(":"))
    pile = [
        Laid(card, index % 2 == 0)
        for index, part in enumerate(parts)
        for card in read_cards(part, f"in column {number}")
    ]
    return column_of(pile, number)


def _read_talon(text: str) -> tuple[list[Card], list[Card]]:
    """Either "stock" or "waste ==> stock <==", each pile top first."""
    waste, arrow, stock = text.rpartition("==>")
    stock, _, rest = stock.partition("<==") if arrow else (stock, "", "")
    if rest:
        raise InvalidPositionError(f"{quote(rest.strip())} follows the <== that ends the talon")
    return read_cards(stock, "in the stock")[::-1], read_cards(waste, "in the waste")[::-1]


def _read_foundations(text: str) -> list[Card]:
    """As in "H-0 C-2 D-A", where 0 is an empty pile and never a ten."""
    text = "-".join(part.strip() for part in text.split("-"))
    words = text.replace(",", " ").split()
    heights = [match for word in words if (match := _HEIGHT.fullmatch(word))]
    if not heights:
        return read_foundations(text)
    suits = [read_suit(height[1], "on the foundations") for height in heights]
    if len(set(suits)) != len(words):
        raise InvalidPositionError(
            f"the foundations {quote(text)} must give each suit once, as in H-0 C-2 D-A S-0"
        )
    pairs = zip(suits, heights, strict=True)
    return [top for suit, height in pairs for top in top_of_suit(suit, height[2])]
