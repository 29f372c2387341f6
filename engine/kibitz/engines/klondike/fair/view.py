"""What a player can see of a game. Hidden cards have no place in it, so none can leak.

Card sets, heads and seats are those of `bits` and `seats`; the clock is that of `talon`.
"""

from typing import NamedTuple

import numpy as np

from kibitz.compiled import count_bits, entry, inlined, lowest_bit
from kibitz.engines.klondike.bits import ALL, KINGS
from kibitz.engines.klondike.movegen import SEATINGS, find_tops, fullest_home
from kibitz.engines.klondike.state import Record
from kibitz.engines.klondike.talon import (
    UNLIMITED,
    cursor_of,
    is_unlimited,
    merged_clock,
    new_clock,
    redeals_of,
)

HIDDEN = 60
"""In place of a card's number. As a head it holds its column, but is no seat."""
NO_HEAD = 63
TURNING = 1 << HIDDEN


class View(NamedTuple):
    """A position as the player sees it. It means something only with its SETTING."""

    home: int  # Where cards may be taken back, the most that can be home.
    freed: int
    heads: int  # With TURNING while a card is about to be turned.
    talon: int  # The known cards in the stock and waste.
    columns: int  # Read with `head_of` and `cards_under`.
    slots: int  # Which places of the first talon still hold their card,
    unseen: int  # which of those hold a hidden one,
    showing: int  # and which of those are about to be seen.
    clock: int


VIEW_FIELDS = [(name, np.int64) for name in View._fields]
ANY_VIEW = View(*[0] * len(View._fields))

SETTING = np.dtype(
    [
        ("draw", np.int64),
        ("take_back", np.int64),
        ("most_cards", np.int64),
        ("sees_all_drawn", np.int64),  # Or only the card that a draw leaves on top.
        # While the waste is no larger than this, a safe top card goes up by itself.
        ("most_waste", np.int64),
        ("known_down", np.int64),  # The face-down cards that the player was told.
        ("down", np.int64, (7, 6)),  # By column, from the bottom: a card or HIDDEN.
        ("talon", np.int64, 24),  # By slot; not to be read while the slot is unseen.
        ("slot_of", np.int8, 64),  # By card, for those in a view's `talon`.
        ("seatings", SEATINGS),
    ]
)
ANY_SETTING = np.zeros(1, SETTING)[0]


@inlined
def load(record: Record) -> View:
    """The view in a record that has VIEW_FIELDS."""
    return View(
        record.home,
        record.freed,
        record.heads,
        record.talon,
        record.columns,
        record.slots,
        record.unseen,
        record.showing,
        record.clock,
    )


@inlined
def store(record: Record, view: View) -> None:
    """Write the view to a record that has VIEW_FIELDS."""
    record.home, record.freed, record.heads, record.talon, record.columns = view[:5]
    record.slots, record.unseen, record.showing, record.clock = view[5:]


@inlined
def hidden_cards(view: View) -> int:
    """The face-down cards and the unseen ones of the talon."""
    return ALL & ~(view.freed | view.heads | view.talon)


@inlined
def is_pending(view: View) -> bool:
    """Is a card about to be seen?"""
    return bool(view.heads & TURNING | view.showing)


@inlined
def talon_is_free(setting: Record, view: View) -> bool:
    """Can any talon card be played at any time?"""
    return bool(setting.draw == 1 and is_unlimited(view.clock))


@inlined
def head_of(columns: int, column: int) -> int:
    """A column's head, HIDDEN or NO_HEAD. Each column has nine bits, and these are the low six."""
    return columns >> 9 * column & 63


@inlined
def column_of(columns: int, head: int) -> int:
    """The column that has this head."""
    column = 0
    while head_of(columns, column) != head:
        column += 1
    return column


@inlined
def cards_under(columns: int, column: int) -> int:
    """The number of face-down cards under a column's head."""
    return columns >> 9 * column + 6 & 7


@inlined
def with_head(columns: int, column: int, head: int, under: int) -> int:
    """The columns with one of them changed."""
    return columns & ~(511 << 9 * column) | (under << 6 | head) << 9 * column


@inlined
def clock_at(redeals: int, cursor: int, size: int, unseen: int, draw: int) -> int:
    """As `talon.merged_clock`, for a talon that may have unseen cards."""
    # A pass may be spent on looking alone, so while cards are unseen every redeal counts.
    if unseen and redeals != UNLIMITED:
        return new_clock(redeals, cursor)
    return merged_clock(redeals, cursor, size, draw)


@entry(ANY_SETTING, 0, 0, 0)
def home_of_family(setting: Record, home: int, freed: int, heads: int) -> int:
    """The `home` of a view in which these cards are really home."""
    return fullest_home(setting.seatings, setting.take_back, home, freed, heads)


@entry(ANY_SETTING, ANY_VIEW)
def most_home(setting: Record, view: View) -> int:
    """The view's home cards, and those that could go up from their seats now."""
    if setting.take_back:
        return view.home
    seatings, most = setting.seatings, view.home
    for top in range(find_tops(seatings, 1, view.home, view.freed, view.heads)):
        if not view.home & ~seatings.tops[top] and count_bits(seatings.tops[top]) > count_bits(
            most
        ):
            most = seatings.tops[top]
    return most


@entry(ANY_SETTING, ANY_VIEW)
def outcomes(setting: Record, view: View) -> int:
    """The cards that the one about to be seen can be, each as likely as the next."""
    if view.heads & TURNING:
        column = column_of(view.columns, HIDDEN)
        card = setting.down[column, cards_under(view.columns, column)]
        if card != HIDDEN:
            return int(1 << card)
    return int(hidden_cards(view) & ~setting.known_down)


@entry(ANY_SETTING, ANY_VIEW, 0)
def show(setting: Record, view: View, card: int) -> View:
    """The view once the card about to be seen has proved to be this one."""
    home, freed, heads, talon, columns, slots, unseen, showing, clock = view
    if heads & TURNING:
        column = column_of(columns, HIDDEN)
        under = cards_under(columns, column)
        heads &= ~TURNING
        if 1 << card & KINGS and not under:
            freed, columns = freed | 1 << card, with_head(columns, column, NO_HEAD, 0)
        else:
            heads, columns = heads | 1 << card, with_head(columns, column, card, under)
        home = home_of_family(setting, home, freed, heads)
    else:
        slot = lowest_bit(showing)
        setting.talon[slot], setting.slot_of[card] = card, slot
        talon, unseen, showing = talon | 1 << card, unseen & ~(1 << slot), showing & ~(1 << slot)
        clock = clock_at(
            redeals_of(clock), cursor_of(clock), count_bits(slots), unseen, setting.draw
        )
    return View(home, freed, heads, talon, columns, slots, unseen, showing, clock)
