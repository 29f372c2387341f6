"""From what moves lost to their grades, a game's accuracy and its turning points."""

import math
from collections.abc import Sequence

from kibitz.advice.report_answers import Grade, GradedMove

# The least loss for each grade. Two estimates of one chance seldom differ by INACCURACY, and
# hardly ever by MISTAKE: `python -m bench.report players` measures it.
INACCURACY, MISTAKE, BLUNDER = 0.05, 0.10, 0.20
MISTAKES = ("mistake", "blunder")
_ACCURACY_CARDS = 3
_CUSHION = 0.02  # Without it, losing the last hundredth of a chance would make the accuracy 0.
_TURNING_POINTS = 3


def grade_for(loss: float, *, ends_all_hope: bool) -> Grade:
    """The grade of a move that was not forced. `ends_all_hope`: it is proved to lose the game."""
    if loss >= BLUNDER:
        return "blunder"
    if loss >= INACCURACY:
        return "mistake" if loss >= MISTAKE or ends_all_hope else "inaccuracy"
    return "good" if loss else "best"


def accuracy_of(judged: Sequence[GradedMove]) -> float:
    """The percentage of its chance that such play keeps while three cards are turned.

    It goes by cards turned, not by moves, so that no number of harmless moves can pad it.
    """
    kept = math.prod(
        (move.win_chance + _CUSHION) / (move.win_chance + move.loss + _CUSHION)
        for move in judged
        if move.loss and move.win_chance is not None
    )
    turned = sum(move.step.flips for move in judged)
    return round(100 * math.pow(kept, _ACCURACY_CARDS / (turned + _ACCURACY_CARDS)), 1)


def turning_points_of(history: Sequence[GradedMove]) -> tuple[int, ...]:
    """The mistakes, then the other moves that changed the chance most, in the order of play."""
    swings = [
        (move.grade in MISTAKES, swing, -index)
        for index, move in enumerate(history)
        if (swing := max(move.loss or 0, abs(move.luck or 0))) >= INACCURACY
    ]
    return tuple(sorted(-index for *_, index in sorted(swings)[-_TURNING_POINTS:]))
