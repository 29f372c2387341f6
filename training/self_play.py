"""Whole games between the net and a shuffled deck, in compiled code.

Each card is picked at random from the hidden ones at the moment it is seen, so there is no deal
to peek at.
"""

import numba
import numpy as np

from kibitz.compiled import count_bits
from kibitz.engines.klondike.bits import ALL, KINGS, nth_card
from kibitz.engines.klondike.dfs import REACHED
from kibitz.engines.klondike.fair import prover_core
from kibitz.engines.klondike.fair.lookahead import AS_TRAINED, weigh
from kibitz.engines.klondike.fair.movegen import find_legs
from kibitz.engines.klondike.fair.view import (
    HIDDEN,
    NO_HEAD,
    View,
    clock_at,
    hidden_cards,
    is_pending,
    load,
    outcomes,
    show,
    store,
    with_head,
)
from kibitz.engines.klondike.talon import UNLIMITED
from training.lessons import MAX_LESSONS, RIVALS

VARIANT = np.dtype(
    [
        ("weight", np.int64),  # In percent of the games.
        ("draws", np.int64, 2),  # The least and the most.
        ("redeals", np.int64, 2),
        *[(name, np.float64) for name in ("take_back", "blind", "most_cards")],  # Their chances.
    ]
)
_ENDLESS = (UNLIMITED, UNLIMITED)
VARIANTS = {
    "free": [(100, (1, 1), _ENDLESS, 0.88, 0.08, 0.05)],
    "endless": [
        (72, (3, 3), _ENDLESS, 0.78, 0.07, 0.02),
        (6, (2, 2), _ENDLESS, 0.8, 0.1, 0.1),
        (22, (4, 7), _ENDLESS, 0.8, 0.1, 0.1),
    ],
    "limited": [
        (48, (3, 3), (2, 2), 0.95, 0.8, 0.8),
        (16, (1, 1), (0, 0), 0.9, 0.7, 0.7),
        (6, (1, 1), (1, 2), 0.9, 0.3, 0.2),
        (10, (1, 3), (0, 3), 0.7, 0.3, 0.3),
        (14, (2, 7), (0, 4), 0.7, 0.3, 0.3),
        (6, (1, 5), (3, 10), 0.7, 0.3, 0.3),
    ],
}
ENDGAME_NODES = 5000
OUTSIDERS = 0.4  # How often one rival is any end at all, so that an underrated one is found out.
LAMBDA = 0.6
TRIAL_CARDS = 2
# Straying shows the net ends it thinks little of, and positions that people get into.
STRAYING, CASUAL_STRAYING, CASUAL_GAMES = 0.01, 0.25, 0.08
# A game that is as good as settled teaches little, so most are given up there.
SETTLED, GIVING_UP = 0.01, 0.3


@numba.njit
def _between(bounds):
    return np.random.randint(bounds[0], bounds[1] + 1)


@numba.njit
def _deal(setting, variant, dice):
    setting.draw = _between(variant.draws)
    setting.take_back = np.random.random() < variant.take_back
    setting.most_cards = np.random.random() < variant.most_cards
    setting.sees_all_drawn, setting.most_waste, setting.known_down = 1, 0, 0
    setting.down[:] = HIDDEN
    slots, columns, freed, heads = (1 << 24) - 1, 0, 0, 0
    for column in range(7):
        card = nth_card(ALL & ~(freed | heads), np.random.randint(52 - column))
        if 1 << card & KINGS and not column:
            freed, card = 1 << card, NO_HEAD
        else:
            heads |= 1 << card
        columns = with_head(columns, column, card, column)
    clock = clock_at(_between(variant.redeals), 0, 24, slots, setting.draw)
    showing = 0 if np.random.random() < variant.blind else slots
    _roll(dice, 24)
    return _see(setting, View(0, freed, heads, 0, columns, slots, slots, showing, clock), dice)


@numba.njit
def _roll(dice, count):
    for at in range(count):
        dice[at] = np.random.random()


@numba.njit
def _see(setting, view, dice):
    """Show the cards that are about to be seen. The same dice show the same cards."""
    for roll in dice:
        if not is_pending(view):
            break
        cards = outcomes(setting, view)
        view = show(setting, view, nth_card(cards, int(roll * count_bits(cards))))
    return view


@numba.njit
def _best(surveys, proof, table, net, view):
    """The view's value, and the best end of its survey, or 0 if the game is over."""
    if not hidden_cards(view):
        proof[0].setting = surveys[0].setting
        prover_core.begin(proof, view, 52, 1)
        if prover_core.search(proof, table, ENDGAME_NODES) == REACHED:
            return 1.0, 1.0, 0
    win, share, _, best = weigh(surveys, net, view, AS_TRAINED.nodes, AS_TRAINED.shortlist)
    return win, share, best if is_pending(load(surveys[0].nodes[best])) else 0


@numba.njit
def _pick_rivals(survey, played, lesson, most):
    """Note the end that is played and the best of the others."""
    setting = survey.setting
    lesson.size, lesson.draw = min(survey.end_count, most), setting.draw
    lesson.take_back, lesson.most_cards = setting.take_back, setting.most_cards
    for slot in range(24):
        lesson.talon[slot] = setting.talon[slot]
    for index in range(survey.end_count):
        end = survey.nodes[survey.ends[index]]
        if index >= survey.valued:
            end.worth = -1 - np.random.random()
    if np.random.random() < OUTSIDERS:
        survey.nodes[survey.ends[np.random.randint(survey.end_count)]].worth = 2
    for rival in range(lesson.size):
        for index in range(survey.end_count if rival else 0):
            if survey.nodes[survey.ends[index]].worth > survey.nodes[played].worth:
                played = survey.ends[index]
        store(lesson.ends[rival], load(survey.nodes[played]))
        lesson.ends[rival].trial[0] = lesson.ends[rival].trial[1] = 0
        survey.nodes[played].worth = -np.inf


@numba.njit
def _hasty_end(survey, view, otherwise):
    while not is_pending(view):
        legs = find_legs(survey.setting, view, ALL, survey.legs[:])
        if not legs:
            return otherwise
        view = load(survey.legs[np.random.randint(legs)])
    return view


@numba.njit
def _play_game(surveys, proof, table, net, variant, lessons, dice):
    survey = surveys[0]
    setting, count = survey.setting, 0
    straying = CASUAL_STRAYING if np.random.random() < CASUAL_GAMES else STRAYING
    view = _deal(setting, variant, dice)
    win, share, played = _best(surveys, proof, table, net, view)
    while played:
        is_settled = win > 1 - SETTLED or (win < SETTLED and not setting.most_cards)
        if is_settled and count and np.random.random() < GIVING_UP:
            break
        lesson = lessons[count]
        lesson.best[0], lesson.best[1] = win, share
        lesson.strayed = np.random.random() < straying
        if lesson.strayed:
            played = survey.ends[np.random.randint(survey.end_count)]
        _pick_rivals(survey, played, lesson, 1 if is_settled else RIVALS)
        if lesson.strayed and np.random.random() < 0.5:
            store(lesson.ends[0], _hasty_end(survey, view, load(lesson.ends[0])))
        _roll(dice, 24 if view.unseen else 1)
        cards = 1 if is_settled else TRIAL_CARDS
        # The end that is played comes last, so that its last trial is the game's next survey.
        for _ in range(cards):
            for at in range(len(dice)):
                dice[at] = (dice[at] + 1 / cards) % 1  # Far from the last card, to even out luck.
            for rival in range(lesson.size - 1, -1, -1):
                end = lesson.ends[rival]
                view = _see(setting, load(end), dice)
                win, share, played = _best(surveys, proof, table, net, view)
                end.trial[0] += win / cards
                end.trial[1] += share / cards
        count += 1
    return count, win


@numba.njit
def _set_targets(lessons):
    """TD(λ): the trial of the end that was played, and part of each later one's surprise."""
    for output in range(2):
        surprise = 0.0
        for lesson in lessons[::-1]:
            lesson.target[output] = lesson.ends[0].trial[output] + surprise
            surprise = lesson.target[output] - lesson.best[output]
            surprise *= 0 if lesson.strayed else LAMBDA


@numba.njit(nogil=True)
def play_games(surveys, proof, table, net, variants, lessons, tally):
    """Fill `lessons`, count them, and add each variant's games and wins to `tally`."""
    end, dice = 0, np.empty(24)
    while end + MAX_LESSONS <= len(lessons):
        variant, ticket = 0, np.random.randint(100)
        while ticket >= variants[variant].weight:
            variant, ticket = variant + 1, ticket - variants[variant].weight
        game = lessons[end:]
        count, win = _play_game(surveys, proof, table, net, variants[variant], game, dice)
        tally[variant, 0] += 1
        tally[variant, 1] += win
        _set_targets(game[:count])
        end += count
    return end


@numba.njit
def seed(number):
    np.random.seed(number)
