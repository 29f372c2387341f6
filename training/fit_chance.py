"""Fit the curves of engines/klondike/fair/chance.py to games by hints, and write their weights.

The games have all kinds of rules. Where they say little, a weight stays near 0.
"""

import argparse
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from kibitz import Rules
from kibitz.engines.klondike.fair import chance_weights
from kibitz.engines.klondike.fair.chance import terms_of
from training.games import Setup, play

SPREADS = np.array([0.04, 0.04, 0.03, 0.12, 0.15, 0.1, 0.1, 0.06, 0.06, 0.06])
"""How far from 0 one trait's weight for each term is expected to be."""
# The first kind of trait stands for what looking ahead gains. No net has met the second.
WIDE_TRAITS = ("all", "free", "endless", "limited", "quick")
FAR_TRAITS = ("forgets", "voted", "auto_home all", "whole runs")
OPENING_WEIGHT = 8  # In moves. A rating gives the chance at the deal, so that one counts for more.
TRIALS_A_GAME = 5  # With many positions and the luck out, a game says as much as a few results.
MOST_STEPS, LONGEST_STEP = 60, 0.15  # A full step overshoots where the estimates are near 0 or 1.
DRAWS = (1, 1, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 7)
REDEALS = (0, 0, 1, 1, 2, 2, 2, 3, 4, 6, 10)
RESTRICTIONS = ({"auto_home": "safe"}, {"auto_home": "all"}, {"part_runs": False})
HEADER = '"""Written by training/fit_chance.py: the curves of `chance`."""\n\n'


def random_setup(dice):
    redeals = dice.choice(REDEALS) if dice.random() < 0.5 else None
    rules = Rules(dice.choice(DRAWS), redeals, dice.random() < 0.85)
    goal = "most_cards" if dice.random() < (0.1 if redeals is None else 0.45) else "win"
    setup = Setup(rules, dice.choice(["stock", "first_pass"]), goal)
    kind, common = dice.random(), replace(rules, draw=dice.choice([1, 3, rules.draw]))
    if kind < 0.22:
        return setup._replace(rules=common, peek="none")
    if kind < 0.34:
        return setup._replace(rules=replace(common, **dice.choice(RESTRICTIONS)))
    if kind < 0.38:
        return Setup(rules, "all", untold=dice.randint(2, 10))
    if kind < 0.43:
        return setup._replace(time_limit_ms=49)
    if kind < 0.53:
        return setup._replace(rules=common, peek="first_pass", casual_moves=dice.randint(1, 30))
    return setup


def rows_of(number):
    """As `rows_in`, for one of the fit's own games."""
    setup = random_setup(random.Random(f"chance setup/{number}"))
    return rows_in(play(f"chance/{number}", setup), setup.goal)


def rows_in(game, goal):
    """For each curve: a position's traits, terms, result with the luck out, and weight."""
    wins, cards = [], []
    for said in game.said:
        if not (estimate := said.estimate):
            continue
        view, home = estimate.view, estimate.view.home.bit_count()
        weight = said.weight + OPENING_WEIGHT * (said is game.said[0])
        if said.chance:
            won = (game.cards_home == 52) - said.luck[0]
            wins.append((estimate.traits, terms_of(estimate.win, view), won, weight))
        if goal == "most_cards":
            share = (game.cards_home - said.luck[1] - home) / (52 - home)
            terms = terms_of(estimate.share_of_rest, view)
            cards.append((estimate.traits, terms, share, weight))
    return wins, cards


def _spread_of(trait):
    return SPREADS * (5 if trait.startswith(FAR_TRAITS) else 3 if trait in WIDE_TRAITS else 1)


def fit(games):
    """Logistic regression by Newton's method. Results may be fractions."""
    games = [rows for rows in games if rows]
    traits, terms, results, weights = zip(*(row for rows in games for row in rows), strict=True)
    terms, results, weights = np.array(terms), np.array(results), np.array(weights, float)
    weights *= TRIALS_A_GAME * len(games) / weights.sum()
    names, size = sorted({name for each in traits for name in each}), len(SPREADS)
    kinds = {}  # Rows with the same traits move the same weights.
    for row, each in enumerate(traits):
        kinds.setdefault(each, []).append(row)
    ridge = np.concatenate([_spread_of(name) for name in names]) ** -2
    fitted = np.zeros(len(ridge))
    for _ in range(MOST_STEPS):
        slope, curve = -ridge * fitted, np.diag(ridge)
        for kind, rows in kinds.items():
            at = np.concatenate([names.index(name) * size + np.arange(size) for name in kind])
            own = np.tile(terms[rows], len(kind))
            said = 1 / (1 + np.exp(-terms[rows, 0] - own @ fitted[at]))
            slope[at] += own.T @ (weights[rows] * (results[rows] - said))
            curve[np.ix_(at, at)] += (own.T * weights[rows] * said * (1 - said)) @ own
        step = np.linalg.solve(curve, slope)
        longest = np.abs(step).max()
        if longest < 0.001:
            rows = (fitted.reshape(-1, size).round(2) + 0.0).tolist()
            return dict(zip(names, rows, strict=True))
        fitted += step * min(1, LONGEST_STEP / longest)
    raise ArithmeticError("the fit does not settle")


def _written(name, curve):
    rows = "".join(f'    "{trait}": {tuple(row)},\n' for trait, row in curve.items())
    return f"{name}: dict[str, tuple[float, ...]] = {{\n{rows}}}\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--save", type=Path, help="keep the games, to add more later")
    options = parser.parse_args()
    games = (
        pickle.loads(options.save.read_bytes()) if options.save and options.save.exists() else []
    )
    with ProcessPoolExecutor(options.jobs) as pool:
        for rows in pool.map(rows_of, range(len(games), options.games), chunksize=10):
            games.append(rows)
            if options.save and len(games) % 100 == 0:
                options.save.write_bytes(pickle.dumps(games))
    wins, cards = zip(*games[: options.games], strict=True)
    text = _written("WINS", fit(wins))
    text += _written("CARDS", fit(cards))
    Path(chance_weights.__file__).write_text(HEADER + text, encoding="utf-8")


if __name__ == "__main__":
    main()
