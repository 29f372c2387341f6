"""From the player's estimate to the chance, and the cards home, that are reported.

A net learns the results of a player who never looks ahead, and the best of many estimates tends to
be a hopeful one. A curve on the log-odds, fitted to the real player's games, corrects both. Each
*trait* of a game, such as its draw, adds weights of its own to the curve.
"""

import math
from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from kibitz.engines.klondike.fair.chance_weights import CARDS, WINS
from kibitz.engines.klondike.fair.masked_game import MaskedGame
from kibitz.engines.klondike.fair.view import TURNING, View, hidden_cards
from kibitz.engines.klondike.talon import redeals_of
from kibitz.rules import Rules

Curve = Mapping[str, Sequence[float]]
"""By trait, a weight for each of `terms_of`."""


class Estimate(NamedTuple):
    """The player's own figures for a view, and all else that the curves read."""

    win: float
    share: float  # Of the deck, home when the game is over.
    view: View
    traits: tuple[str, ...]

    @property
    def share_of_rest(self) -> float:
        """The share that gets home of the cards that are not there yet."""
        home = self.view.home.bit_count()
        return (52 * self.share - home) / max(52 - home, 1)


def traits_of(masked: MaskedGame) -> tuple[str, ...]:
    """The traits that follow from the rules and the goal."""
    rules, net, left = masked.game.rules, masked.net, redeals_of(masked.view.clock)
    traits = ["all", net]
    if net != "free":
        traits.append(f"{net}, draw {rules.draw}")
    if net == "limited":
        traits += by_draw(f"redeals {left if left < 4 else '4-7' if left < 8 else '8+'}", rules)
    traits += ["most cards"] * masked.most_cards
    traits += ["no take-back"] * (not rules.foundation_to_tableau)
    return tuple(traits)


def by_draw(trait: str, rules: Rules) -> tuple[str, str]:
    """A trait, and the same for this kind of draw: little is alike in draw 1 and the others."""
    return trait, f"{trait}, draw {'1' if rules.draw == 1 else '2+'}"


def terms_of(estimate: float, view: View) -> tuple[float, ...]:
    """What a curve adds up, given how much of the tableau and of the stock is still hidden."""
    estimate = min(max(estimate, 0.0001), 0.9999)
    log_odds = math.log(estimate / (1 - estimate))
    down = (hidden_cards(view).bit_count() - view.unseen.bit_count()) / 21
    opening, unseen = down**4, view.unseen.bit_count() / 24
    # With unlimited redeals the net looks through the stock first, as people seldom do. So it has
    # met few games in which cards were played before that, and thinks too little of them.
    played = 1 - view.slots.bit_count() / 24
    is_turning = bool(unseen and view.heads & TURNING)
    hasty = (unseen * (1 - down) * 4, unseen * played * 4, float(is_turning))
    return log_odds, down * log_odds, unseen * log_odds, 1.0, down, opening, unseen, *hasty


def corrected(curve: Curve, figure: float, estimate: Estimate) -> float:
    """One of the estimate's figures, from 0 to 1, as the curve corrects it."""
    terms = terms_of(figure, estimate.view)
    change = sum(sum(map(mul, curve.get(trait, ()), terms)) for trait in estimate.traits)
    return 1 / (1 + math.exp(-terms[0] - change))


def win_chance(estimate: Estimate) -> float:
    """The chance of winning by following the hints. It is never 0 or 1, which take a proof."""
    return min(max(round(corrected(WINS, estimate.win, estimate), 3), 0.001), 0.999)


def cards_home(estimate: Estimate, chance: float) -> float:
    """The mean of the cards that following the hints gets home. A win gets them all."""
    home = estimate.view.home.bit_count()
    return home + (52 - home) * max(corrected(CARDS, estimate.share_of_rest, estimate), chance)
