"""Fit the `lift` of an effort: how much more it wins than the net, which learnt from itself, says.

The luck of each card turned, as the net sees it, is taken out of a game's result. That leaves the
mean as it was and removes most of the noise, so a few hundred games will do.
"""

import argparse
import random
import time

import numpy as np

from kibitz import Control, Position, Question, Rules
from kibitz.cards import DECK
from kibitz.search.fair.lookahead import new_survey, weigh
from kibitz.search.fair.masked_game import MaskedGame
from kibitz.search.fair.player import NETS, Effort, Player, lifted
from kibitz.search.fair.prover import Prover
from kibitz.search.fair.view import TURNING, outcomes, show


def play(number, rules, effort):
    """For each choice: the chance it gave, the cards hidden, and the result less later luck."""
    dice = random.Random(f"calibrate/{number}")
    deal = Position.deal(dice.sample(DECK, 52))
    seen = MaskedGame(Question.of("hint", deal, rules, peek="stock").game, sees_all_drawn=False)
    player, surveys, net = Player(seen, effort, Control()), new_survey(), NETS["endless"]
    surveys["setting"] = seen.setting
    view, hidden, luck, choices = seen.view, len(seen.hidden), 0.0, []
    while hidden:
        choice = player.choose(view)
        choices.append((choice.win, hidden, luck))
        if not (choice.leg and choice.win):
            break
        view = choice.leg.after
        if view.heads & TURNING:
            cards = outcomes(seen.setting[0], view)
            card = dice.choice([card for card in range(52) if cards >> card & 1])
            luck -= weigh(surveys, net, view, 80, 600)[0]
            view, hidden = show(seen.setting[0], view, card), hidden - 1
            luck += weigh(surveys, net, view, 80, 600)[0]
    won = not hidden and bool(Prover(seen, Control()).is_sure_win(100_000, view))
    return [(win, down, won - luck + before) for win, down, before in choices]


def fit(rules, effort, games):
    began = time.process_time()
    played = [play(number, rules, effort._replace(lift=(0, 0))) for number in range(games)]
    seconds = (time.process_time() - began) / games
    results = np.array([game[0][2] for game in played])
    choices = [choice for game in played for choice in game]
    truth = sum(result for _, _, result in choices)
    lift = min(
        np.arange(-1, 1.5, 0.02),
        key=lambda lift: abs(sum(lifted(win, lift, down) for win, down, _ in choices) - truth),
    )
    margin = 1.96 * results.std() / games**0.5
    print(f"lift {lift:.2f}; {results.mean():.1%} ± {margin:.1%} won; {seconds:.3f} s a game")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit-ms", type=int, default=2000)
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--games", type=int, default=300)
    options = parser.parse_args()
    effort = Effort.within(options.time_limit_ms)
    fit(Rules(options.draw), effort, options.games)


if __name__ == "__main__":
    main()
