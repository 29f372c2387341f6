"""Why a card can never move, in a player's words: what it needs, and where those cards are.

That it never moves is already proved. It follows that nothing it needs is ever ready at the right
moment, so that much may be said of any need that has no plainer cause.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from kibitz.advice.cause.reach import Reach
from kibitz.cards import DECK, Card, card_of, rank_of, suit_of
from kibitz.game import Game
from kibitz.texts import name, names, paragraph, say, say_count

# Why a needed card is no help, the plainest first.
_FATES = ("under", "unturned", "in_stock", "not_in_time")


class _Knot(NamedTuple):
    card: Card
    column: int
    seats: list[Card]
    lower: Card | None  # One of its suit that has to go up before it.
    fates: dict[Card, str]


def knot_of(
    game: Game, blockers: Sequence[Card], never_turned: Collection[Card], reach: Reach
) -> tuple[dict[str, Any], str]:
    """The params and the text for the blocker whose trouble is easiest to see."""
    talon = {*game.position.stock, *game.position.waste}
    needed = [card for each in blockers for card in _seats(game, each) + _lower(game, each)]
    in_stock = reach.never_in_play([card for card in dict.fromkeys(needed) if card in talon])
    knots = [_knot(game, card, never_turned, in_stock) for card in blockers]
    knot = min(knots, key=lambda knot: _obscurity(game, knot))
    cards = {fate: [card for card in knot.fates if knot.fates[card] == fate] for fate in _FATES}
    params = {"card": knot.card, "index": knot.column, "needs": list(knot.fates), **cards}
    sentences = [_fate_text(fate, these) for fate, these in cards.items() if these]
    if game.rules.enters_empty_column(knot.card):
        sentences.insert(0, say("No column can be emptied for it."))
    return params, paragraph(_heading(game, knot), _needs_text(game, knot), *sentences)


def _seats(game: Game, card: Card) -> list[Card]:
    return [parent for parent in DECK if game.rules.fits(card, parent)]


def _lower(game: Game, card: Card) -> list[Card]:
    """The cards that have to go up before it, the highest first."""
    suit = suit_of(card)
    return [
        card_of(rank, suit) for rank in range(rank_of(card) - 1, game.position.height(suit), -1)
    ]


def _knot(
    game: Game, card: Card, never_turned: Collection[Card], in_stock: Collection[Card]
) -> _Knot:
    piles = [down + up for down, up in game.position.tableau]
    column = next(index for index, pile in enumerate(piles) if card in pile)
    under = piles[column][: piles[column].index(card)]

    def fate(needed: Card) -> int:
        return (needed in under, needed in never_turned, needed in in_stock, True).index(True)

    seats, lower = _seats(game, card), min(_lower(game, card), key=fate, default=None)
    fates = {needed: _FATES[fate(needed)] for needed in (*seats, lower) if needed}
    return _Knot(card, column, seats, lower, fates)


def _obscurity(game: Game, knot: _Knot) -> tuple[int, ...]:
    fates = [_FATES.index(fate) for fate in knot.fates.values()]
    # A want of an empty column is never plain to see, nor is that of being uncovered.
    fates += [len(_FATES) - 1] * (game.rules.enters_empty_column(knot.card) + (not knot.lower))
    is_face_down = knot.card in game.position.tableau[knot.column].down
    return fates.count(len(_FATES) - 1), max(fates), sum(fates), is_face_down


def _heading(game: Game, knot: _Knot) -> str:
    words = {"card": name(knot.card), "column": knot.column + 1}
    if knot.card in game.position.tableau[knot.column].down:
        return say("{card}, face down in column {column}, can never move.", **words)
    return say("{card} in column {column} can never move.", **words)


def _needs_text(game: Game, knot: _Knot) -> str:
    if not knot.seats:
        move = say("It needs an empty column.")
    elif game.rules.enters_empty_column(knot.card):
        move = say("It needs an empty column, or {seats} to lie on.", seats=names(knot.seats, "or"))
    else:
        move = say("It needs {seats} to lie on.", seats=names(knot.seats, "or"))
    if knot.lower:
        return paragraph(move, say("To go up, it needs {card} home.", card=name(knot.lower)))
    return paragraph(move, say("To go up, it needs to be uncovered."))


def _fate_text(fate: str, cards: Sequence[Card]) -> str:
    count, words = len(cards), {"cards": names(cards)}
    if fate == "under":
        return say_count("{cards} lies under it.", "{cards} lie under it.", count, **words)
    if fate == "unturned":
        return say_count(
            "{cards} is never turned.",
            "{cards} are never turned.",
            count,
            **words,
        )
    if fate == "in_stock":
        return say_count(
            "{cards} can never be played from the stock.",
            "{cards} can never be played from the stock.",
            count,
            **words,
        )
    return say_count(
        "{cards} is never ready at the right moment.",
        "{cards} are never ready at the right moment.",
        count,
        **words,
    )
