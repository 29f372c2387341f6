"""Verdicts, hints and analyses that do not peek."""

from dataclasses import replace

from kibitz.advice.analysis import answer as open_analysis
from kibitz.advice.answers import Analysis, Answer, Verdict
from kibitz.advice.course import Choice, Course
from kibitz.advice.fair.analysis import judge_moves
from kibitz.advice.fair.choice import choose_fairly, outlook_of
from kibitz.advice.hint import answer as open_hint
from kibitz.advice.hint import hint_of
from kibitz.advice.question import Question
from kibitz.advice.verdict import answer as open_verdict
from kibitz.control import Control
from kibitz.game import Game

_CHANCES: dict[Verdict, float] = {"winnable": 1.0, "unknown": 0.5, "unwinnable": 0.0}


def answer(question: Question, control: Control) -> Answer:
    """The verdict, hint or analysis of a question whose hidden cards are already masked."""
    game = question.game
    if not game.position.has_unknown_cards:
        return _with_nothing_hidden(question, control)
    if not game.rules.is_standard:
        from kibitz.advice.house import fair  # This loads the house-rule search.

        return fair.answer(question, control)
    asked = question.peek, question.goal, question.time_limit_ms, control
    masked, phase, decision = outlook_of(game, *asked)
    proved = Answer(
        game=game,
        verdict=decision.verdict,
        phase=phase,
        unknown_because=decision.unknown_because,
        win_chance=decision.win_chance,
    )
    if question.kind == "verdict":
        if decision.verdict != "unknown":
            return replace(proved, reuse="any_limit")
        return replace(proved, reuse="never") if control.stopped else proved

    def chooser(game: Game) -> Choice:
        return choose_fairly(game, *asked)

    course = Course(game, chooser(game), chooser, control)
    if question.kind == "hint":
        return hint_of(proved, course, control)
    moves = judge_moves(masked, decision, course.plan(), question.time_limit_ms, control)
    proved = replace(proved, reuse="never") if control.stopped else proved
    return Analysis(**proved.fields(), moves=moves)


def _with_nothing_hidden(question: Question, control: Control) -> Answer:
    answerers = {"verdict": open_verdict, "hint": open_hint, "analysis": open_analysis}
    found = answerers[question.kind](replace(question, peek="all"), control)
    if isinstance(found, Analysis):
        moves = tuple(replace(move, win_chance=_CHANCES[move.verdict]) for move in found.moves)
        found = replace(found, moves=moves)
    return replace(found, win_chance=_CHANCES[found.verdict])
