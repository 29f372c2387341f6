"""The luck of a card: what seeing it did to the net's estimate, beyond what was to be expected.

Its mean is zero, however good the net is. So taking it out of a game's result leaves the mean as
it was and removes most of the noise: a hundred games then say as much as four hundred.
"""

import numpy as np

from kibitz import Game
from kibitz.advice.question import read_history
from kibitz.engines.klondike.fair.fair_player import masked_game
from kibitz.engines.klondike.fair.lookahead import AS_TRAINED, new_survey, weigh
from kibitz.engines.klondike.fair.player import NETS
from kibitz.engines.restricted.real_play import Outcome, easier
from kibitz.hidden import hides_stock, masked, peek_after


def _estimates(seen):
    """A quick chance of winning and of cards home. Before a card is seen, the mean over all."""
    surveys = new_survey()
    surveys["setting"] = seen.setting
    win, share, _, _ = weigh(surveys, NETS[seen.net], seen.view, *AS_TRAINED)
    return np.array([win, 52 * share])


def _seen(game, peek, goal):
    return masked_game(masked(Game(game.position, easier(game.rules)), peek), peek, goal)


def estimates_of(game, peek, goal):
    """A quick chance of winning, and the cards expected home, for a player with this `peek`."""
    return _estimates(_seen(game, peek, goal))


def lucks_of(game, line, peek, goal):
    """For each move of a line, its luck in the chance of winning and in cards home."""
    moves = read_history(line)
    lucks = np.zeros((len(moves), 2))
    for luck, played in zip(lucks, moves, strict=True):
        for move in Outcome.of(game, played).moves:
            before, game = game, game.play_alone(move)
            looks = hides_stock(peek) and move.type == "draw"
            if looks or game.position.cards_down < before.position.cards_down:
                pending = _seen(before, peek, goal).after(move)
                luck += estimates_of(game, peek, goal) - _estimates(pending)
            peek = peek_after(peek, [move])
    return lucks


def luck_of(game, line, peek, goal):
    """As `lucks_of`, for the chance of winning alone."""
    return tuple(lucks_of(game, line, peek, goal)[:, 0].tolist())
