"""A position, written as other programs write it."""

import json

from kibitz import Position
from kibitz.cards import DECK, RANKS, SUITS, rank_of
from tests.labelled import rows

OPENING = Position.parse(rows("deal-numbers")[0]["position"])
MIDGAME = Position.parse(
    "-/KCQD/4H3D:3C/6C7CTC:QH/9S8H5C9H:9C/6HQCTH3SJH:TS/5D8S8D8C:6D5S4D "
    "JS2CKH9DJC7DTD4C3H2H KS6S2D4SQSJDKD7H5H7S ACADAH2S"
)


def home(position, suit):
    return [card for card in DECK if card[1] == suit and rank_of(card) <= position.height(suit)]


def deck_by_rows(position):
    piles = [down + up for down, up in position.tableau]
    return [pile[row] for row in range(7) for pile in piles[row:]] + list(position.stock[::-1])


def as_json(position):
    return json.dumps(position.to_dict(), indent=1)


def as_card_objects(position, flag="faceUp"):
    names = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

    def cards(pile, face_up):
        return [{"value": rank_of(card), "suit": names[card[1]], flag: face_up} for card in pile]

    return json.dumps(
        {
            "tableau": [cards(down, False) + cards(up, True) for down, up in position.tableau],
            "stock": cards(position.stock, False),
            "waste": cards(position.waste, True),
            "foundations": [cards(home(position, suit), True) for suit in "SHDC"],
        }
    )


def as_pysol(position):
    heights = " ".join(f"{suit}-{'0A23456789TJQK'[position.height(suit)]}" for suit in "HCDS")
    waste, stock = " ".join(position.waste[::-1]), " ".join(position.stock[::-1])
    columns = (
        " ".join([":", *(f"<{card}>" for card in down), *up]) for down, up in position.tableau
    )
    return "\n".join([f"Foundations: {heights}", f"Talon: {waste} ==> {stock} <==", *columns])


def as_pysol_deal(position):
    columns = as_pysol(position).replace("\n: ", "\n").splitlines()[2:]
    return "\n".join([f"Talon: {' '.join(position.stock[::-1])}", *columns])


def as_solvitaire(position, nested=False):
    def cards(pile, face_up=True):
        return [
            card[0].replace("T", "10") + (card[1] if face_up else card[1].lower()) for card in pile
        ]

    piles = [cards(home(position, suit)) for suit in SUITS]
    flat = [card for pile in piles for card in pile]
    return json.dumps(
        {
            "tableau piles": [cards(down, False) + cards(up) for down, up in position.tableau],
            "stock": cards(position.stock),
            "waste": cards(position.waste),
            **({"foundation": piles} if nested else {"foundations": flat}),
        }
    )


def as_lonelybot(position):
    return as_solvitaire(position, nested=True)


def as_digits(position):
    cards = deck_by_rows(position)
    return "".join(f"{rank_of(card):02}{SUITS.index(card[1]) + 1}" for card in cards)


def as_deck_by_rows(position):
    return json.dumps({"deck": deck_by_rows(position), "dealt": "rows"})


def as_deck_by_columns(position):
    cards = [card for down, up in position.tableau for card in down + up]
    return json.dumps({"deck": [*cards, *position.stock[::-1]], "dealt": "columns"})


def _kpat_places(position):
    piles = {"talon": (position.stock, ()), "pile": ((), position.waste)}
    piles |= {f"play{at}": column for at, column in enumerate(position.tableau)}
    for at, suit in enumerate("SHCD"):
        piles[f"target{at}"] = ((), [rank + suit for rank in RANKS[: position.height(suit)]])
    return {
        card: (name, at, "face-up" if card in up else "face-down")
        for name, (down, up) in piles.items()
        for at, card in enumerate((*down, *up))
    }


def as_kpatience(*positions, draw=3):
    """A save with a state for each position, which lists only the cards that changed."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    lines += [f'<kpat-game game-type="klondike" game-type-options="{draw}" deal-number="1">']
    before = {}
    for position in positions:
        lines.append("\t<state>")
        for card, (pile, at, face) in (now := _kpat_places(position)).items():
            rank, suit = rank_of(card), SUITS.index(card[1])
            number = (4 * (rank - 1) + suit) << 16 | suit << 8 | rank
            if before.get(card) != (pile, at, face):
                lines.append(f'\t\t<move pile="{pile}" position="{at}">')
                lines += [f'\t\t\t<card id="{number:07}" turn="{face}"/>', "\t\t</move>"]
        lines.append("\t</state>")
        before = now
    return "\n".join([*lines, "</kpat-game>"])


ANY_POSITION = [str, as_json, as_card_objects, as_pysol, as_solvitaire, as_lonelybot]
OPENINGS_ONLY = [as_pysol_deal, as_digits, as_deck_by_rows, as_deck_by_columns]

SAMPLES = {
    **{f"{write.__name__}-midgame": (write(MIDGAME), MIDGAME) for write in ANY_POSITION},
    **{write.__name__: (write(OPENING), OPENING) for write in ANY_POSITION + OPENINGS_ONLY},
    "deal_number": ("greenfelt:815", OPENING),
}
