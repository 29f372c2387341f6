"""From the player's estimate to the chance that is reported.

A net learns the chances of a player who never looks ahead, and the best of many estimates tends
to be a hopeful one. A curve on the log-odds, fitted to the real player's games, corrects both.
"""

import math

from kibitz.rules import Rules
from kibitz.search.fair.masked_game import MaskedGame
from kibitz.search.fair.view import View, hidden_cards

# A weight for each of `terms_of`, from `python -m training.fit_chance`. The keys say whether the
# draw is one card, and whether redeals are unlimited.
_CURVES = {
    (True, True): (1.08, -0.04, 0.04, 0.0, 0.0),
    (False, True): (1.17, 0.02, 0.14, 0.0, 0.0),
    (True, False): (0.99, 0.18, 0.04, 0.0, 0.0),
    (False, False): (0.99, 0.18, 0.12, 0.0, 0.0),
}


def curve_for(rules: Rules) -> tuple[float, ...]:
    """The weights for these rules. Other draws and limits borrow those of draw 3 and of Vegas."""
    return _CURVES[rules.draw == 1, rules.redeals_left is None]


def terms_of(estimate: float, view: View) -> tuple[float, ...]:
    """What the curve adds up, given how much of the tableau and of the stock is still hidden."""
    estimate = min(max(estimate, 0.0001), 0.9999)
    log_odds = math.log(estimate / (1 - estimate))
    unseen = view.unseen.bit_count()
    down = hidden_cards(view).bit_count() - unseen
    return log_odds, 1.0, down / 21, unseen / 24, log_odds * unseen / 24


def reported_chance(estimate: float, masked: MaskedGame) -> float:
    """The chance of winning by following the hints. It is never 0 or 1, which take a proof."""
    terms = zip(curve_for(masked.game.rules), terms_of(estimate, masked.view), strict=True)
    chance = 1 / (1 + math.exp(-sum(weight * term for weight, term in terms)))
    return min(max(round(chance, 3), 0.001), 0.999)
