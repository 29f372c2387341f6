"""Move generation without peeking: the views that follow a view.

A *leg* frees a card, sends one home for good, or draws until an unseen card comes up. None can be
undone, so no view can come round again.
"""

import numpy as np

from kibitz.compiled import compiled, count_bits, entry, inlined, lowest_bit
from kibitz.engines.klondike.bits import ALL, and_higher_in_suit, due_home, from_the_aces, lowest
from kibitz.engines.klondike.fair.landing import least_landings
from kibitz.engines.klondike.fair.view import (
    ANY_SETTING,
    ANY_VIEW,
    HIDDEN,
    NO_HEAD,
    TURNING,
    VIEW_FIELDS,
    View,
    cards_under,
    clock_at,
    column_of,
    home_of_family,
    store,
    talon_is_free,
    with_head,
)
from kibitz.engines.klondike.movegen import MAX_MOVES, candidates, find_landings, find_tops
from kibitz.engines.klondike.pruning import safe_cards
from kibitz.engines.klondike.seats import can_go_home, has_seating, king_columns
from kibitz.engines.klondike.state import Record, Records
from kibitz.engines.klondike.talon import UNLIMITED, cursor_of, redeals_at, redeals_of, within_reach

LOOK = HIDDEN
"""The `card` of the leg that draws to the nearest unseen card."""
LEG_FIELDS = [
    *VIEW_FIELDS,
    ("card", np.int64),
    ("landing", np.int64),  # The cards home at the moment it landed.
]
LEG = np.dtype([*LEG_FIELDS, ("score", np.int64)])
MAX_LEGS = 2 * MAX_MOVES + 1  # The solver's moves, each up or to a seat, and a look.


def new_legs() -> Records:
    """Room for the legs of one view."""
    return np.empty(MAX_LEGS, LEG)


@compiled
def could_move(head: int, view: View, spare: int) -> bool:
    """Could this head move if the spare cards were at hand, to borrow and to put back?"""
    most = from_the_aces(view.freed | spare | head) & (~and_higher_in_suit(head) | head)
    return has_seating(most, view.freed | head, spare, view.heads & ~head, king_columns(view.heads))


@compiled
def _after(setting: Record, view: View, card: int, landing: int) -> View:
    _, freed, heads, talon, columns, slots, unseen, _, clock = view
    if 1 << card & heads:
        column = column_of(columns, card)
        under = cards_under(columns, column)
        heads = heads & ~(1 << card) | (TURNING if under else 0)
        columns = with_head(columns, column, HIDDEN if under else NO_HEAD, max(under - 1, 0))
    elif 1 << card & talon:
        slot = 1 << setting.slot_of[card]
        place = count_bits(slots & (slot - 1))
        redeals = redeals_at(clock, place, count_bits(slots), setting.draw)
        talon, slots = talon & ~(1 << card), slots & ~slot
        clock = clock_at(redeals, place, count_bits(slots), unseen, setting.draw)
    freed |= 1 << card
    home = home_of_family(setting, landing, freed, heads)
    return View(home, freed, heads, talon, columns, slots, unseen, 0, clock)


@compiled
def _add(setting: Record, view: View, card: int, landing: int, legs: Records, end: int) -> int:
    """Append a leg unless it is there already, and return the new end."""
    after = _after(setting, view, card, landing)
    for at in range(end):
        if legs[at].card == card and legs[at].home == after.home:
            return end
    store(legs[end], after)
    legs[end].card, legs[end].landing = card, landing
    return end + 1


@entry(ANY_SETTING, ANY_VIEW, new_legs(), 0)
def add_look(setting: Record, view: View, legs: Records, end: int) -> int:
    """Append the leg that draws to the nearest unseen card, if any comes up; return the new end."""
    size, draw, cursor = count_bits(view.slots), setting.draw, cursor_of(view.clock)
    this_pass, next_pass = within_reach(view.clock, size, draw)
    for redealt in range(2):
        rest, turned = view.slots, 0
        for place in range(size):
            slot = lowest(rest)
            rest &= rest - 1
            if redealt or place >= cursor:
                turned |= slot
            if (next_pass if redealt else this_pass) >> place & 1:
                showing = view.unseen & (slot | turned if setting.sees_all_drawn else slot)
                if showing:
                    store(legs[end], view)
                    redeals = redeals_of(view.clock)
                    redeals -= redealt if redeals != UNLIMITED else 0
                    legs[end].clock = clock_at(redeals, place + 1, size, view.unseen, draw)
                    legs[end].card, legs[end].landing = LOOK, view.home
                    legs[end].showing = showing
                    return end + 1
    return end


@inlined
def _at_hand(setting: Record, view: View, cards: int) -> int:
    """Those of the cards that are heads, or known ones that drawing brings up."""
    this_pass, next_pass = within_reach(view.clock, count_bits(view.slots), setting.draw)
    found, rest = cards & view.heads & ALL, cards & view.talon
    while rest:
        place = count_bits(view.slots & (1 << setting.slot_of[lowest_bit(rest)]) - 1)
        found |= lowest(rest) & -((this_pass | next_pass) >> place & 1)
        rest &= rest - 1
    return found


@inlined
def _safe_card(setting: Record, view: View, home: int) -> int:
    """Sending a safe card up closes no line of play, whatever the hidden cards turn out to be."""
    from_talon = due_home(home) & view.talon if talon_is_free(setting, view) else 0
    return lowest((can_go_home(home, view.freed, view.heads) | from_talon) & safe_cards(home))


@entry(ANY_SETTING, ANY_VIEW, 0, new_legs())
def find_legs(setting: Record, view: View, allowed: int, legs: Records) -> int:
    """Fill `legs` with those of the allowed cards, or the one safe leg, and count them."""
    seatings, take_back, freed, heads = setting.seatings, setting.take_back, view.freed, view.heads
    end = 0
    for top in range(find_tops(seatings, take_back, view.home, freed, heads)):
        home = seatings.tops[top]
        safe = _safe_card(setting, view, home)
        if safe:
            return _add(setting, view, lowest_bit(safe), home | safe, legs, 0)

        movable = _at_hand(setting, view, candidates(take_back, home, freed, heads) & allowed)
        movable |= 0 if take_back else can_go_home(home, freed, heads) & allowed & ALL
        while movable:
            card, bit = lowest_bit(movable), lowest(movable)
            movable &= movable - 1
            for index in range(find_landings(seatings, take_back, bit, home, freed, heads)):
                end = _add(setting, view, card, seatings.landings[index], legs, end)
    return add_look(setting, view, legs, end) if view.unseen else end


@inlined
def _leaves_by_itself(setting: Record, view: View) -> int:
    """The top waste card, if the host's game sends it home at once."""
    cursor, rest = cursor_of(view.clock), view.slots
    if not 0 < cursor <= setting.most_waste:
        return 0
    for _ in range(cursor - 1):
        rest &= rest - 1
    top = 0 if lowest(rest) & view.unseen else 1 << setting.talon[lowest_bit(rest)]
    return top & due_home(view.home) & safe_cards(view.home)


@compiled
def find_thrifty_legs(setting: Record, view: View, allowed: int, legs: Records) -> int:
    """As `find_legs`, for a survey. No proof may use these legs.

    A seated card that cannot come back goes up only for another's sake. It can go up later just as
    well, and a leg for each would multiply the views. If either of two would do, one is tried.
    """
    leaving = _leaves_by_itself(setting, view)
    if leaving:
        return _add(setting, view, lowest_bit(leaving), view.home | leaving, legs, 0)
    if setting.take_back:
        return find_legs(setting, view, allowed, legs)
    seatings, gone, freed, heads = setting.seatings, view.home, view.freed, view.heads
    safe = _safe_card(setting, view, gone)
    if safe:
        return _add(setting, view, lowest_bit(safe), gone | safe, legs, 0)
    end = 0
    for top in range(find_tops(seatings, 1, gone, freed, heads)):
        home = seatings.tops[top]
        wanted = 0 if gone & ~home else candidates(1, home, freed, heads)
        movable = _at_hand(setting, view, wanted & allowed)
        while movable:
            card, bit = lowest_bit(movable), lowest(movable)
            movable &= movable - 1
            for index in range(find_landings(seatings, 1, bit, home, freed, heads)):
                if not gone & ~seatings.landings[index]:
                    up, seated = least_landings(view, bit, seatings.landings[index], gone)
                    end = _add(setting, view, card, seated, legs, end)
                    if seated & ~up:
                        end = _add(setting, view, card, up, legs, end)
    return add_look(setting, view, legs, end) if view.unseen else end
