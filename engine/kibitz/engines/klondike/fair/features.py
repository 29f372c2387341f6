"""What the net is told of a view: facts about each card and the game, and who is next to whom.

A fact is the number of a row of weights. None names a suit, so views that differ by a swap of suits
or colours are worth the same. Any change here needs new weights.
"""

import numpy as np

from kibitz.compiled import compiled, count_bits, inlined, lowest_bit
from kibitz.engines.klondike.bits import KINGS, lower_in_suit
from kibitz.engines.klondike.fair.movegen import could_move
from kibitz.engines.klondike.fair.reach import (
    ACCESSES,
    LEFT_OVER,
    REACH,
    access,
    find_reach,
    hardship,
)
from kibitz.engines.klondike.fair.view import (
    HIDDEN,
    View,
    cards_under,
    head_of,
    hidden_cards,
    most_home,
    talon_is_free,
)
from kibitz.engines.klondike.seats import king_columns, open_pairs
from kibitz.engines.klondike.state import Record
from kibitz.engines.klondike.talon import UNLIMITED, cursor_of, redeals_of

NOBODY, FILLER, NODES = 52, 53, 54
"""After the cards: the neighbour of a card that has none, and what fills a short group."""
GROUP = 4
"""The net updates this many cards at once: a rank, or part of the talon."""
KINGS_FIRST, ACES_FIRST, TALON_FORWARDS, TALON_BACKWARDS, NO_CARDS = range(5)
"""The orders in which the net can go through the cards."""

NEIGHBOURS = 10
_COVER, _COVERED = 8, 9


def _kin(card: int) -> list[int]:
    """Itself, its twin, parents and children, the next lower and higher in suit, and two gaps.

    In the talon, the card that covers it and the one that it covers fill those.
    """
    pair = card & ~1
    kin = [card, card ^ 1, pair + 4, pair + 5, pair - 4, pair - 3, card - 4 ^ 2, card + 4 ^ 2]
    return [each if card < 52 and 0 <= each < 52 else NOBODY for each in kin] + [NOBODY] * 2


_KIN = np.array([_kin(card) for card in range(NODES)], np.uint8).ravel()

CARD_FACTS, GAME_FACTS = 4, 7
FACTS = np.dtype(
    [
        ("reach", REACH),
        ("first", np.int64),  # The cards below this one are home, and no card can need them back.
        ("home", np.int64),  # A count of cards.
        ("lengths", np.int64, NO_CARDS + 1),
        ("orders", np.uint8, (NO_CARDS + 1, 56)),
        ("neighbours", np.uint8, NODES * NEIGHBOURS + 4),
        ("of_cards", np.uint16, (52, CARD_FACTS)),
        ("of_game", np.uint16, GAME_FACTS + 1),
    ]
)

# Where a card is. A head adds the cards under it, and a talon card its access.
_HOME, _SEATED, _HIDDEN, _HEAD, _TALON = 0, 1, 2, 3, 10
_WHERES = _TALON + ACCESSES
# The same, roughly: a head hides nothing or something, and drawing brings a card up or not.
_ROUGHLY = np.array([0, 1, 2, 3, *[4] * 6, *[5] * 3, *[6] * 5])

Topic = tuple[int, int, int, int, int]
_sizes: list[int] = []


def _topic(a: int, b: int, c: int = 1, d: int = 1) -> Topic:
    """A row for each combination of four numbers. Those past their range count as its last."""
    start = sum(_sizes)
    _sizes.append(a * b * c * d)
    return start, a, b, c, d


_TURNING = _topic(7, 22)
_TALON_SIZE = _topic(25, 2)
_SPACES = _topic(4, 2, 3)
_UNSEEN = _topic(25, 2)
_PASSES = _topic(6, 13)
_DRAW = _topic(7, 6)
_RULES = _topic(2, 2, 2, 2)
GAME_ROWS = sum(_sizes)
_sizes.clear()
_RANK = _topic(_WHERES, 13)
_FREEDOM = _topic(7, 5, 4, 4)
_WAY_HOME = _topic(7, 7)
_TALON_PLACE = _topic(8, 4, 5)
_ELSEWHERE = _topic(5, 1)
CARD_ROWS = sum(_sizes)


@inlined
def _row(topic: Topic, a: int, b: int, c: int, d: int) -> int:
    start, a_size, b_size, c_size, d_size = topic
    row = min(a, a_size - 1) * b_size + min(b, b_size - 1)
    return start + (row * c_size + min(c, c_size - 1)) * d_size + min(d, d_size - 1)


@inlined
def _describe_card(view: View, card: int, where: int, flags: int, facts: Record) -> None:
    """All but the last of a card's facts.

    `flags` has 1 for an open seat, plus 2 for a head that the talon might help to move, or for a
    card that is home for good.
    """
    rows, roughly, lower = facts.of_cards[card], _ROUGHLY[where], lower_in_suit(1 << card)
    missing = count_bits(lower & hidden_cards(view))
    rows[0] = _row(_RANK, where, card >> 2, 0, 0)
    rows[1] = _row(_FREEDOM, roughly, hardship(facts.reach, 1 << card), missing, flags)
    rows[2] = _row(_WAY_HOME, roughly, count_bits(lower & ~view.home), 0, 0)


@inlined
def _describe_talon(setting: Record, view: View, facts: Record) -> None:
    uncovered, near = find_reach(setting, view, facts.reach)
    draw, cursor, count = setting.draw, cursor_of(view.clock), 0
    is_free, below = talon_is_free(setting, view), NOBODY
    for place in range(count_bits(view.slots)):
        if not facts.reach.talon[place]:
            below = NOBODY
            continue
        card = lowest_bit(facts.reach.talon[place])
        facts.orders[TALON_FORWARDS, count] = card
        count += 1
        if is_free:  # The order makes no difference, so the net is not told it.
            _describe_card(view, card, _TALON, 0, facts)
            facts.of_cards[card, 3] = _row(_TALON_PLACE, 0, 0, 0, 0)
            continue
        how = access(view, draw, place, 1 << card, uncovered, near)
        _describe_card(view, card, _TALON + how, 0, facts)
        # So many cards before it must be played for it to come up, in the next pass and in this.
        later = LEFT_OVER[draw, place + 1]
        sooner = min(LEFT_OVER[draw, place + 1 - cursor], 3) if place + 1 >= cursor else 4
        facts.of_cards[card, 3] = _row(_TALON_PLACE, place // 3, later, sooner, 0)
        if below != NOBODY:
            facts.neighbours[below * NEIGHBOURS + _COVER] = card
            facts.neighbours[card * NEIGHBOURS + _COVERED] = below
        below = card
    for at in range(count):
        facts.orders[TALON_BACKWARDS, at] = facts.orders[TALON_FORWARDS, count - 1 - at]
    while count % GROUP:
        facts.orders[TALON_FORWARDS, count] = facts.orders[TALON_BACKWARDS, count] = FILLER
        count += 1
    facts.lengths[TALON_FORWARDS] = facts.lengths[TALON_BACKWARDS] = count


@inlined
def _describe_others(view: View, gone: int, spaces: int, facts: Record) -> None:
    seated, counted = view.freed & ~view.home, (1 << 52) - (1 << facts.first)
    is_open, rest = open_pairs(seated, view.heads) * 3, counted & ~view.talon
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        where = _HOME if view.home >> card & 1 else _SEATED if seated >> card & 1 else _HIDDEN
        _describe_card(view, card, where, (is_open >> card & 1) + 2 * (gone >> card & 1), facts)
        facts.of_cards[card, 3] = _row(_ELSEWHERE, 1 + spaces if 1 << card & KINGS else 0, 0, 0, 0)
    for column in range(7):
        head = head_of(view.columns, column)
        if head < HIDDEN:
            flags = (is_open >> head & 1) + 2 * could_move(1 << head, view, view.talon)
            _describe_card(view, head, _HEAD + cards_under(view.columns, column), flags, facts)


@inlined
def _describe_game(setting: Record, view: View, spaces: int, facts: Record) -> None:
    size, unseen, draw = count_bits(view.slots), count_bits(view.unseen), setting.draw
    redeals, cursor, rows = redeals_of(view.clock), cursor_of(view.clock), facts.of_game
    passes, turning = 5 if redeals == UNLIMITED else min(redeals, 4), 0
    for column in range(7):
        if head_of(view.columns, column) == HIDDEN:
            turning = 1 + cards_under(view.columns, column)
    rows[0] = _row(_TURNING, turning, count_bits(hidden_cards(view)) - unseen, 0, 0)
    rows[1] = _row(_TALON_SIZE, size, draw > 1, 0, 0)
    rows[2] = _row(_SPACES, spaces, cursor > 0, LEFT_OVER[draw, size], 0)
    rows[3] = _row(_UNSEEN, unseen, view.showing != 0, 0, 0)
    rows[4] = _row(_PASSES, passes, size - cursor + 1 >> 1, 0, 0)
    rows[5] = _row(_DRAW, draw - 1, passes, 0, 0)
    rows[6] = _row(_RULES, setting.take_back, setting.most_cards, draw > 1, unseen > 0)


@compiled
def describe(setting: Record, view: View, facts: Record) -> None:
    """Write the facts of a view to a FACTS record."""
    # A seated card that could go up is much like one that is home and can be taken back.
    gone = 0 if setting.take_back else view.home
    view = View(most_home(setting, view), *view[1:])
    facts.first, facts.home = lowest_bit(~view.home) & ~3, count_bits(view.home)
    facts.lengths[KINGS_FIRST] = facts.lengths[ACES_FIRST] = 52 - facts.first
    facts.lengths[NO_CARDS] = 0
    for at in range(52):
        facts.orders[KINGS_FIRST, at], facts.orders[ACES_FIRST, at] = 51 - at, facts.first + at
    for at in range(len(_KIN)):
        facts.neighbours[at] = _KIN[at]
    spaces = king_columns(view.heads) - count_bits(view.freed & ~view.home & KINGS)
    _describe_talon(setting, view, facts)
    _describe_others(view, gone, spaces, facts)
    _describe_game(setting, view, spaces, facts)
