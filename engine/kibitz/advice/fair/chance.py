"""From the player's estimate to the chance that is reported."""

import math

from kibitz.rules import Rules


def curve_for(rules: Rules) -> tuple[float, float]:
    """A slope and a shift for the log-odds, from `python -m training.fit_chance`."""
    if rules.redeals_left is not None:
        return 0.99, 0.18
    return (1.08, -0.04) if rules.draw == 1 else (1.17, 0.02)


def reported_chance(estimate: float, rules: Rules) -> float:
    """The `win_chance` for the player's estimate, never 0 or 1.

    The best of many estimates tends to be a hopeful one, most of all in a poor game.
    """
    slope, shift = curve_for(rules)
    estimate = _short_of_proof(estimate)
    log_odds = slope * math.log(estimate / (1 - estimate)) + shift
    return _short_of_proof(1 / (1 + math.exp(-log_odds)))


def _short_of_proof(chance: float) -> float:
    """Only a proof may say 0 or 1."""
    return min(max(round(chance, 3), 0.001), 0.999)
