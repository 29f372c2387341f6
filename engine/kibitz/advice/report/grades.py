"""From what moves lost to their grades, a game's accuracy and its turning points."""

from collections.abc import Sequence

from kibitz.advice.report_answers import Grade, GradedMove

# The least loss for each grade. Two estimates of one chance seldom differ by INACCURACY, and
# hardly ever by MISTAKE: `python -m bench.report players` measures it.
INACCURACY, MISTAKE, BLUNDER = 0.05, 0.10, 0.20
MISTAKES = ("mistake", "blunder")
_ACCURACY_MOVES = 10
_TURNING_POINTS = 3


def grade_for(loss: float, *, ends_all_hope: bool) -> Grade:
    """The grade of a move that was not forced. `ends_all_hope`: it is proved to lose the game."""
    if loss >= BLUNDER:
        return "blunder"
    if loss >= INACCURACY:
        return "mistake" if loss >= MISTAKE or ends_all_hope else "inaccuracy"
    return "good" if loss else "best"


def accuracy_of(choices: Sequence[GradedMove]) -> float:
    """The percentage of its chance that such play keeps over ten choices.

    Each choice counts by the chance that was at stake, so a hopeless game's moves add nothing.
    """
    lost = sum(move.loss or 0 for move in choices)
    kept = sum(move.win_chance or 0 for move in choices)
    return round(100 * (kept / (kept + lost)) ** _ACCURACY_MOVES, 1) if lost else 100.0


def turning_points_of(history: Sequence[GradedMove]) -> tuple[int, ...]:
    """The mistakes, then the other moves that changed the chance most, in the order of play."""
    swings = [
        (move.grade in MISTAKES, swing, -index)
        for index, move in enumerate(history)
        if (swing := max(move.loss or 0, abs(move.luck or 0))) >= INACCURACY
    ]
    return tuple(sorted(-index for *_, index in sorted(swings)[-_TURNING_POINTS:]))
