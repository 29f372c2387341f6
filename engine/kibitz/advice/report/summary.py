"""How a game went, in a sentence or two."""

from collections.abc import Sequence
from typing import Any

from kibitz.advice.answers import Answer
from kibitz.advice.report.grades import BLUNDER, INACCURACY, MISTAKES
from kibitz.advice.report_answers import GradedMove, Summary, SummaryCode
from kibitz.texts import paragraph, say, say_count


def summarise(
    history: Sequence[GradedMove], end: Answer, end_chance: float, *, was_lost_at_start: bool
) -> Summary:
    """`end` is what was proved of the last position, with every card known."""
    mistakes = [index for index, move in enumerate(history) if move.grade in MISTAKES]
    worst = max(mistakes, key=lambda index: history[index].loss or 0, default=None)
    unjudged = sum(move.grade is None for move in history)
    loss = round(sum((move.loss or 0 for move in history), 0.0), 3)
    luck = round(sum((move.luck or 0 for move in history), 0.0), 3)
    params: dict[str, Any] = {"mistakes": len(mistakes), "worst": worst, "loss": loss, "luck": luck}

    code: SummaryCode
    detail = _worst_move(history, worst)
    if end.phase == "won":
        code, text = "won", say("You won.") if unjudged else _won(len(mistakes))
    elif was_lost_at_start:
        code, text = "unwinnable_deal", say("This deal could not be won, however you played.")
        detail = ""
    elif unjudged:
        code, text = "unjudged", ""
    elif end.verdict != "unwinnable":
        code, text = "still_open", _still_open(end_chance)
    elif mistakes or loss >= BLUNDER:
        code, text = "mistakes", _lost_by_play(len(mistakes), loss)
    else:
        code, detail = "bad_luck", _worst_card(history)
        text = say(
            "Bad luck: the game is lost, but going by what you could see you made no mistake."
        )
    return Summary(code, params, paragraph(text, detail, _out_of_time(unjudged)))


def _won(mistakes: int) -> str:
    if not mistakes:
        return say("You won without a mistake.")
    return say_count(
        "You won, in spite of {count} mistake.", "You won, in spite of {count} mistakes.", mistakes
    )


def _still_open(chance: float) -> str:
    return say(
        "The game is still open, with a {chance}% chance of winning.", chance=_percent(chance)
    )


def _lost_by_play(mistakes: int, loss: float) -> str:
    if mistakes:
        return say_count(
            "The game is lost, after {count} mistake.",
            "The game is lost, after {count} mistakes.",
            mistakes,
        )
    return say(
        "The game is lost. No one move was a mistake, but small slips cost you {points} "
        "percentage points in all.",
        points=round(100 * loss),
    )


def _worst_move(history: Sequence[GradedMove], index: int | None) -> str:
    if index is None:
        return ""
    chance, loss = history[index].win_chance or 0, history[index].loss or 0
    return say(
        "Move {number} lowered your chance from {before}% to {after}%.",
        number=index + 1,
        before=_percent(chance + loss),
        after=_percent(chance),
    )


def _worst_card(history: Sequence[GradedMove]) -> str:
    luck, index = min(((move.luck or 0, at) for at, move in enumerate(history)), default=(0, 0))
    if luck > -INACCURACY:
        return ""
    chance = history[index].win_chance or 0
    return say(
        "What move {number} turned up lowered your chance from {before}% to {after}%.",
        number=index + 1,
        before=_percent(chance),
        after=_percent(chance + luck),
    )


def _out_of_time(unjudged: int) -> str:
    if not unjudged:
        return ""
    return say_count(
        "The time ran out with {count} move still to judge.",
        "The time ran out with {count} moves still to judge.",
        unjudged,
    )


def _percent(chance: float) -> int:
    """Only a proof shows as 0 or 100."""
    chance = round(chance, 3)
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
