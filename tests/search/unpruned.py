"""A search that tries every legal move of the real game. It shares no code or idea with the core.

A position is 56 bytes: for each card what it lies on, then the tops of the stock and the waste and
the redeals left. Columns have no numbers, so moving a King between empty columns changes nothing.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from kibitz.cards import DECK

NOTHING, HOME = 52, 53
DOWN, TALON = 64, 128  # Flags added to what a card lies on.
STOCK, WASTE, REDEALS = 52, 53, 54
NO_LIMIT = 255
MOST_POSITIONS = 20_000
NUMBER = {card: number for number, card in enumerate(DECK)}  # suit * 13 + rank - 1


class Truth(NamedTuple):
    most_cards: int
    can_progress: bool
    most_in_play: int  # Face up in a column, or home.
    ever_in_play: int  # A set of cards, by NUMBER.


def explore(game, most_positions=MOST_POSITIONS):
    """What is true of the game, or None if it leads to too many positions to say."""
    position, rules = game
    start = np.zeros(56, np.uint8)
    start[:52] = HOME

    def stack(cards, flag, on=NOTHING):
        for card in cards:
            start[NUMBER[card]], on = on + flag, NUMBER[card]
        return on

    for down, up in position.tableau:
        stack(up, 0, stack(down, DOWN))
    start[STOCK], start[WASTE] = stack(position.stock, TALON), stack(position.waste, TALON)
    start[REDEALS] = NO_LIMIT if rules.redeals_left is None else rules.redeals_left
    found = _explore(start, rules.draw, rules.foundation_to_tableau, *_memory(most_positions))
    return Truth(*found) if found[0] >= 0 else None


@cache
def _memory(most_positions):
    positions = np.zeros((most_positions + 200, 56), np.uint8)
    return positions, positions.view(np.int64), np.zeros(most_positions * 3, np.int32)


@njit(cache=True)
def _explore(start, draw, take_back, positions, words, index):
    index[:] = 0
    positions[1] = start
    count = _keep(words, index, 1)
    # One pile of positions to visit for each number of cards still hidden or not home: trying the
    # furthest first finds wins sooner and leaves nothing out.
    waiting, below = np.zeros(200, np.int32), np.zeros(len(positions), np.int32)
    home_at_start, hidden_at_start = _tally(start)
    most, can_progress, at = home_at_start, False, 1
    in_play, ever = 52 - hidden_at_start, 0
    while at:
        first = count
        for card in range(52):
            ever |= (positions[at, card] < DOWN) << card
        count = _add_moves(positions, words, index, at, count, draw, take_back)
        for new in range(first, count):
            home, hidden = _tally(positions[new])
            most, in_play = max(most, home), max(in_play, 52 - hidden)
            can_progress |= home > home_at_start or hidden < hidden_at_start
            pile = 52 - home + 3 * hidden
            below[new], waiting[pile] = waiting[pile], new
        if most == 52:
            return most, can_progress, 52, (1 << 52) - 1
        if count >= len(positions) - 200:
            return -1, False, 0, 0
        at = 0
        for pile in range(200):
            if waiting[pile]:
                at = waiting[pile]
                waiting[pile] = below[at]
                break
    return most, can_progress, in_play, ever


@njit(cache=True)
def _tally(position):
    home = hidden = 0
    for card in range(52):
        home += position[card] == HOME
        hidden += position[card] >= DOWN
    return home, hidden


@njit(cache=True, _nrt=False)
def _keep(words, index, count):
    """Keep position number `count` if it is new, comparing every byte. Returns the next number."""
    mixed = 0
    for word in range(7):
        mixed = (mixed ^ mixed >> 31 ^ words[count, word]) * 0x2545F4914F6CDD1D
    at = (mixed >> 32 & 0x7FFFFFFF) % len(index)
    while index[at]:
        differences = 0
        for word in range(7):
            differences |= words[index[at], word] ^ words[count, word]
        if not differences:
            return count
        at = (at + 1) % len(index)
    index[at] = count
    return count + 1


@njit(cache=True, _nrt=False)
def _copy(words, source, target):
    for word in range(7):
        words[target, word] = words[source, word]


@njit(cache=True, _nrt=False)
def _add_moves(positions, words, index, at, count, draw, take_back):
    now = positions[at]
    covered, columns = 0, 0
    for card in range(52):
        if now[card] < TALON and now[card] != HOME:
            covered |= 1 << (now[card] & 63)
            columns += now[card] & 63 == NOTHING

    for card in range(52):
        suit, rank = card // 13, card % 13
        on_foundation = now[card] == HOME and (rank == 12 or now[card + 1] != HOME)
        if not (now[card] <= NOTHING or card == now[WASTE] or (take_back and on_foundation)):
            continue
        red = suit in (1, 2)
        for target in (
            (0 if red else 13) + rank + 1,
            (39 if red else 26) + rank + 1,
            NOTHING,
            HOME,
        ):
            if target == HOME:
                legal = not covered >> card & 1 and (rank == 0 or now[card - 1] == HOME)
            elif target == NOTHING:
                legal = rank == 12 and columns < 7
            else:
                legal = rank < 12 and now[target] <= NOTHING and not covered >> target & 1
            if legal:
                _copy(words, at, count)
                after, under = positions[count], now[card] & 63
                if card == now[WASTE]:
                    after[WASTE] = under
                elif under < NOTHING:
                    after[under] &= 63
                after[card] = target
                count = _keep(words, index, count)

    _copy(words, at, count)
    after = positions[count]
    source, target, cards = STOCK, WASTE, draw
    if now[STOCK] == NOTHING:
        if now[WASTE] == NOTHING or now[REDEALS] == 0:
            return count
        source, target, cards = WASTE, STOCK, 24
        if now[REDEALS] != NO_LIMIT:
            after[REDEALS] -= 1
    for _ in range(cards):
        card = after[source]
        if card != NOTHING:
            after[source] = after[card] & 63
            after[card], after[target] = after[target] + TALON, card
    return _keep(words, index, count)
