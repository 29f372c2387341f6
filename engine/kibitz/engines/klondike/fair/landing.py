"""Which cards really go up before a leg is played.

The search lands a card with as many cards home as can be. A person sends up only those that must.
"""

from kibitz.compiled import compiled, count_bits, entry, inlined, leading_zeros
from kibitz.engines.klondike.bits import KINGS, next_in_suit
from kibitz.engines.klondike.fair.view import ANY_VIEW, View
from kibitz.engines.klondike.pruning import safe_cards
from kibitz.engines.klondike.seats import king_columns, short_pairs


@inlined
def _can_land(view: View, card: int, home: int) -> bool:
    """Is there a seat for every card that is not home, both before the card moves and after?"""
    before, after = view.freed & ~home, (view.freed | card) & ~home
    if short_pairs(before, view.heads) or short_pairs(after, view.heads & ~card):
        return False
    return count_bits(after & KINGS) <= king_columns(view.heads)


@compiled
def _trim(view: View, card: int, landing: int, kept: int) -> int:
    """Drop what can be dropped from the top of the foundations, except for the kept cards."""
    rest = landing & ~kept
    while rest:
        top = 1 << 63 - leading_zeros(rest)
        rest &= ~top
        if not next_in_suit(top) & landing and _can_land(view, card, landing & ~top):
            landing &= ~top
            rest = landing & ~kept
    return landing


@inlined
def least_landings(view: View, card: int, landing: int, home: int) -> tuple[int, int]:
    """The landing with as little as can be beyond `home` and the safe cards.

    In the first, a card that goes up still does. In the second it takes a seat if it can.
    """
    kept = home | safe_cards(landing)
    return _trim(view, card, landing, kept | card), _trim(view, card, landing, kept)


@entry(ANY_VIEW, 0, 0, 0)
def nearest_landing(view: View, card: int, landing: int, home: int) -> int:
    """A landing as good as this one, near the cards that are really `home`. Safe cards go up.

    Each move towards it leaves it the nearest, so hints that are asked afresh go the same way.
    """
    up, seated = least_landings(view, card, landing, home)
    return up if count_bits(up & ~card) < count_bits(seated & ~card) else seated
