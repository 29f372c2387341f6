"""Rough guesses at which talon cards can be brought up, and which cards they could help to move.

They are inputs of the net, which learns how far to trust them. No verdict rests on one.
"""

import numpy as np

from kibitz.compiled import compiled, count_bits, inlined, lowest_bit
from kibitz.engines.klondike.bits import any_twin, children, due_home, from_the_aces, lowest
from kibitz.engines.klondike.fair.view import View
from kibitz.engines.klondike.seats import can_sit
from kibitz.engines.klondike.state import Record
from kibitz.engines.klondike.talon import TALON_SIZE, cursor_of, redeals_of, within_reach

REACH = np.dtype(
    [
        ("talon", np.int64, TALON_SIZE + 1),  # By place: the set of its card, empty if unseen.
        ("ease", np.int64, 4),  # The cards that could move with more and more of the talon's help.
    ]
)

# How a talon card can be reached: by drawing; by playing the card that covers it; by a play that
# shifts the next pass; not yet, as the lowest card of its draw or another; or never by drawing.
ACCESSES = 8
_THIS_PASS, _NEXT_PASS, _EITHER_PASS, _UNCOVERED, _SHIFTED, _BURIED, _LOWEST, _PASSED = range(8)

LEFT_OVER = np.array([[n % (draw or 1) for n in range(TALON_SIZE + 1)] for draw in range(8)])
"""By draw, a number of cards modulo the draw. Looking it up is faster than dividing."""


@compiled
def _could_play(view: View, spare: int) -> int:
    """Roughly, the cards that could move after any of the spare cards have."""
    seated, up = view.freed & ~view.home, from_the_aces(view.freed | spare)
    sitting = can_sit(seated, view.heads)
    if spare:
        sitting |= can_sit(seated & ~up, view.heads)
    before = 0
    while sitting != before:
        before = sitting
        sitting |= children(any_twin(sitting & (spare | view.home)))
    return sitting | up | due_home(up if spare else view.home)


@inlined
def hardship(reach: Record, card: int) -> int:
    """From 0, if the card could move now, to 4, if no help from the talon would do."""
    ease = reach.ease
    easy = bool(card & ease[0]) + bool(card & ease[1]) + bool(card & ease[2])
    return 4 - easy - bool(card & ease[3])


@inlined
def find_reach(setting: Record, view: View, reach: Record) -> tuple[int, int]:
    """Fill in `reach.talon` and `reach.ease`, and return two sets of talon cards.

    They are those that come up when the card covering them is played, and the *near* ones: these,
    those that drawing brings up, and those that a play would shift into the next pass.
    """
    size, draw, talon = count_bits(view.slots), setting.draw, reach.talon
    this_pass, next_pass = within_reach(view.clock, size, draw)
    rest, now = view.slots, 0
    for place in range(size):
        talon[place] = 0 if lowest(rest) & view.unseen else 1 << setting.talon[lowest_bit(rest)]
        now |= talon[place] & -((this_pass | next_pass) >> place & 1)
        rest &= rest - 1
    talon[size] = 0
    playable = _could_play(view, now)
    uncovered = shifted = shifts = 0
    for place in range(size - 1, -1, -1):
        uncovered |= talon[place] if talon[place + 1] & playable & (now | uncovered) else 0
    for place in range(size if next_pass and draw > 1 else 0):
        shifted |= talon[place] if shifts >= LEFT_OVER[draw, place + 1] else 0
        shifts += bool(talon[place] & playable & (now | uncovered | shifted))
    near = now | uncovered | shifted
    reach.ease[0], reach.ease[1] = _could_play(view, 0), playable
    reach.ease[2] = playable if near == now else _could_play(view, near)
    reach.ease[3] = reach.ease[2] if near == view.talon else _could_play(view, view.talon)
    return uncovered, near


@inlined
def access(view: View, draw: int, place: int, card: int, uncovered: int, near: int) -> int:
    """One of ACCESSES, for a talon card and the sets from `find_reach`."""
    this_pass, next_pass = within_reach(view.clock, count_bits(view.slots), draw)
    if this_pass >> place & 1:
        return _EITHER_PASS if next_pass >> place & 1 else _THIS_PASS
    if card & near:
        return (
            _NEXT_PASS if next_pass >> place & 1 else _UNCOVERED if card & uncovered else _SHIFTED
        )
    if not redeals_of(view.clock) and place < cursor_of(view.clock):
        return _PASSED
    return _LOWEST if LEFT_OVER[draw, place + 1] == 1 else _BURIED
