"""Fit a curve of advice/fair/chance.py to games that the player plays alone.

    python -m training.fit_chance --draw 3
    python -m training.fit_chance --draw 3 --redeals 2 --goal most_cards

It prints the weights for those rules, and how true they are on the games that they were fitted to.
"""

import argparse
import random
import time

import numpy as np

from kibitz import Control, Game, Position, Rules
from kibitz.advice.fair.chance import terms_of
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS, masked
from kibitz.cards import DECK
from kibitz.search.fair.masked_game import MaskedGame
from kibitz.search.fair.player import Effort, Player
from kibitz.search.fair.prover import Prover
from kibitz.search.fair.view import hidden_cards, is_pending, outcomes, show
from training.luck import estimate

NO_CORRECTION = np.array([1.0, 0, 0, 0, 0])
SHRINKAGE = 0.5  # Towards no correction, in games.


def play(number, rules, peek, most_cards):
    """For each choice: the curve's terms, and the game's result less the luck that came later."""
    dice = random.Random(f"chance/{number}")
    deal = Game(Position.deal(dice.sample(DECK, 52)), rules)
    game = MaskedGame(masked(deal, peek), sees_all_drawn=peek == "none", most_cards=most_cards)
    view, luck, choices = game.view, 0.0, []
    effort, control = Effort.within(DEFAULT_TIME_LIMIT_MS), Control()
    while hidden_cards(view):
        choice = Player(game, effort, control).choose(view)
        if not (choice.leg and choice.win):
            break
        choices.append((terms_of(choice.win, view), luck))
        view = choice.leg.after
        if is_pending(view):
            luck -= estimate(game.setting, view)
            while is_pending(view):
                cards = outcomes(game.setting[0], view)
                card = dice.choice([card for card in range(52) if cards >> card & 1])
                view = show(game.setting[0], view, card)
            luck += estimate(game.setting, view)
    won = not hidden_cards(view) and bool(Prover(game, control).is_sure_win(100_000, view))
    return [(*terms, won - luck + before) for terms, before in choices]


def fit(terms, results, choices_a_game):
    """Logistic regression by Newton's method. With the luck out, a result is not just 0 or 1."""
    weights, ridge = NO_CORRECTION.copy(), SHRINKAGE * choices_a_game * np.eye(len(NO_CORRECTION))
    for _ in range(20):
        said = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (results - said) - ridge @ (weights - NO_CORRECTION)
        weights += np.linalg.solve((terms.T * (said * (1 - said))) @ terms + ridge, slope)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--redeals", type=int)
    parser.add_argument("--goal", choices=["win", "most_cards"], default="win")
    parser.add_argument("--games", type=int, default=400, help="half with each peek")
    options = parser.parse_args()
    rules, most_cards = Rules(options.draw, options.redeals), options.goal == "most_cards"
    began, rows = time.process_time(), []
    for number in range(options.games):
        rows += play(number, rules, ("stock", "none")[number % 2], most_cards)
    print(f"{(time.process_time() - began) / options.games:.3f} s a game")
    terms, results = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    weights = fit(terms, results, len(rows) / options.games)
    print(tuple(weights.round(2).tolist()))
    said = 1 / (1 + np.exp(-terms @ weights))
    for tenth in np.unique((said * 10).astype(int)):
        inside = (said * 10).astype(int) == tenth
        print(f"{inside.sum():6}: said {said[inside].mean():.1%}, won {results[inside].mean():.1%}")


if __name__ == "__main__":
    main()
