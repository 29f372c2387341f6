"""Every legal move under any house rules, on real piles. It shares no code with the engine.

A position is a row for each column, the stock and the waste, each with its length last. A further
row holds the face-down count of each column, the four foundations and the redeals left.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from kibitz.cards import DECK

NUMBER = {card: number for number, card in enumerate(DECK)}  # suit * 13 + rank - 1
STOCK, WASTE, COUNTS = 7, 8, 9
LENGTH, FOUNDATIONS, REDEALS = 24, 7, 11
BUILDS = ["alternate_colours", "same_colour", "same_suit", "other_suit", "any_suit"]
NONE, SAFE, ALL = range(3)
MOST_POSITIONS = 4000

_LUCK = np.random.default_rng(1).integers(-(2**62), 2**62, (54, 60))
_WAITING = np.zeros((MOST_POSITIONS + 200, 10, 25), np.int8)
_helper = njit(_nrt=False)  # Counting references would take most of the time.


class Truth(NamedTuple):
    most_cards: int
    can_progress: bool
    ever_in_play: set


def explore(game):
    """What is true of the game, or None if it leads to too many positions to say."""
    position, rules = game
    start = np.zeros((10, 25), np.int8)
    for row, pile in enumerate(
        [*(d + u for d, u in position.tableau), position.stock, position.waste]
    ):
        start[row, : len(pile)], start[row, LENGTH] = [NUMBER[card] for card in pile], len(pile)
    counts = [len(down) for down, _ in position.tableau] + [position.height(s) for s in "CDHS"]
    start[COUNTS, :12] = [*counts, -1 if rules.redeals_left is None else rules.redeals_left]
    flags = (rules.foundation_to_tableau, rules.empty_column == "any", rules.part_runs)
    automatic = ["none", "safe", "all"].index(rules.auto_home), rules.auto_draw
    numbers = tuple(map(int, (rules.draw, BUILDS.index(rules.build), *flags, *automatic)))
    most, can_progress, never = _explore(start, numbers, _WAITING, _LUCK)
    in_play = {card for card in DECK if not never >> NUMBER[card] & 1}
    return Truth(most, can_progress, in_play) if most >= 0 else None


@njit(cache=True)
def _explore(start, rules, waiting, luck):
    waiting[0] = start
    now, count = start.copy(), 1
    name, home_at_start, out_at_start = _survey(start, luck)
    seen, most, never = {name}, home_at_start, out_at_start
    while count and most < 52:
        if len(seen) > MOST_POSITIONS:
            return -1, False, 0
        count -= 1
        _copy(waiting[count], now)
        # Sources 0 to 8 are piles, and 9 to 12 foundations. Target 7 is home. 13 draws.
        for source in range(13, -1, -1):
            rows = now[source, LENGTH] - now[COUNTS, source] if source < 7 else 1
            for cards in range(1, rows + 1):
                for target in range(8 if source < 13 else 1):
                    after = waiting[count]
                    if not _try(now, after, rules, source, cards, target):
                        continue
                    _settle(after, rules)
                    name, home, out = _survey(after, luck)
                    if name not in seen:
                        seen.add(name)
                        most, never, count = max(most, home), never & out, count + 1
    return most, most > home_at_start or never != out_at_start, never


@_helper
def _copy(position, into):
    for row in range(10):
        for place in range(25):
            into[row, place] = position[row, place]


@_helper
def _survey(position, luck):
    """A name that ignores the order of columns, the cards home, and the set not yet in play."""
    name, home, out = luck[52, position[COUNTS, REDEALS] + 1], 52, 0
    for row in range(9):
        under = 52 if row < 7 else 46 + row
        for place in range(position[row, LENGTH]):
            card = np.int64(position[row, place])
            is_out = row >= 7 or place < position[COUNTS, row]
            name += luck[card, under] * (3 if is_out else 1)
            home, out, under = home - 1, out | np.int64(is_out) << card, card
    return name, home, out


@_helper
def _is_red(suit):
    return suit in (1, 2)


@_helper
def _goes_by_itself(position, rules, card):
    suit, rank, heights = card // 13, card % 13 + 1, position[COUNTS, FOUNDATIONS:]
    opposite = min(heights[0], heights[3]) if _is_red(suit) else min(heights[1], heights[2])
    is_safe = rank <= 2 or opposite >= rank - 1
    is_safe |= opposite >= rank - 2 and heights[3 - suit] >= rank - 3
    return rules[5] == ALL or (rules[5] == SAFE and is_safe)


@_helper
def _lands(position, rules, card, target):
    length = position[target, LENGTH]
    if not length:
        return rules[3] == 1 or card % 13 == 12
    parent = position[target, length - 1]
    same_colour, same_suit = (
        _is_red(card // 13) == _is_red(parent // 13),
        card // 13 == parent // 13,
    )
    matches = (not same_colour, same_colour, same_suit, not same_suit, True)[rules[1]]
    return matches and parent % 13 == card % 13 + 1


@_helper
def _try(now, after, rules, source, cards, target):
    """Make the move into `after`, if it is legal."""
    if source == 13:
        if not now[STOCK, LENGTH] and not (now[WASTE, LENGTH] and now[COUNTS, REDEALS]):
            return False
        _copy(now, after)
        if now[STOCK, LENGTH]:
            _turn_over(after, STOCK, WASTE, rules[0])
        else:
            _turn_over(after, WASTE, STOCK, 24)
            after[COUNTS, REDEALS] -= now[COUNTS, REDEALS] > 0
        return True
    if source >= 9:
        height = now[COUNTS, FOUNDATIONS + source - 9]
        card = (source - 9) * 13 + height - 1
        if not (rules[2] and height and target < 7) or _goes_by_itself(now, rules, card):
            return False
    elif source == STOCK or not now[source, LENGTH]:
        return False
    else:
        card = now[source, now[source, LENGTH] - cards]
    if target == 7:
        is_legal = cards == 1 and now[COUNTS, FOUNDATIONS + card // 13] == card % 13
    else:
        splits = source < 7 and cards < now[source, LENGTH] - now[COUNTS, source]
        is_legal = _lands(now, rules, card, target) and (rules[4] == 1 or not splits)
    if is_legal:
        _copy(now, after)
        _move(after, source, cards, card, target)
    return is_legal


@_helper
def _move(position, source, cards, card, target):
    if source >= 9:
        position[COUNTS, FOUNDATIONS + card // 13] -= 1
    else:
        position[source, LENGTH] -= cards
        if source < 7 and 0 < position[source, LENGTH] == position[COUNTS, source]:
            position[COUNTS, source] -= 1
    if target == 7:
        position[COUNTS, FOUNDATIONS + card // 13] += 1
        return
    for index in range(cards):
        moved = position[source, position[source, LENGTH] + index] if index else card
        position[target, position[target, LENGTH]] = moved
        position[target, LENGTH] += 1


@_helper
def _turn_over(position, source, target, cards):
    for _ in range(min(cards, position[source, LENGTH])):
        position[source, LENGTH] -= 1
        position[target, position[target, LENGTH]] = position[source, position[source, LENGTH]]
        position[target, LENGTH] += 1


@_helper
def _settle(position, rules):
    moved = True
    while moved:
        moved = False
        if rules[6] and not position[WASTE, LENGTH]:
            _turn_over(position, STOCK, WASTE, rules[0])
        for source in (WASTE, 6, 5, 4, 3, 2, 1, 0):
            length = position[source, LENGTH]
            if not length or (source == WASTE and rules[5] == SAFE and rules[0] > 1 and length > 2):
                continue
            card = position[source, length - 1]
            is_due = position[COUNTS, FOUNDATIONS + card // 13] == card % 13
            if is_due and _goes_by_itself(position, rules, card):
                _move(position, source, 1, card, 7)
                moved = True
