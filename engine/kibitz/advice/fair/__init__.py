"""Verdicts, hints and analyses that do not peek."""

from dataclasses import replace

from kibitz.advice.analysis import answer as open_analysis
from kibitz.advice.answers import Analysis, Answer, Hint, Verdict
from kibitz.advice.fair.analysis import judge_moves
from kibitz.advice.fair.decision import Decision, decide
from kibitz.advice.fair.phase import fair_phase
from kibitz.advice.hint import answer as open_hint
from kibitz.advice.question import Question
from kibitz.advice.reasons import explain, explain_no_move
from kibitz.advice.verdict import answer as open_verdict
from kibitz.cards import UNKNOWN
from kibitz.control import Control
from kibitz.search.fair.masked_game import MaskedGame
from kibitz.steps import Step

_CHANCES: dict[Verdict, float] = {"winnable": 1.0, "unknown": 0.5, "unwinnable": 0.0}


def answer(question: Question, control: Control) -> Answer:
    """The verdict, hint or analysis of a question whose hidden cards are already masked."""
    game = question.game
    if not game.position.has_unknown_cards:
        return _with_nothing_hidden(question, control)
    sees_all_drawn = question.peek == "none" and UNKNOWN not in game.position.waste
    masked = MaskedGame(
        game, sees_all_drawn=sees_all_drawn, most_cards=question.goal == "most_cards"
    )
    phase = fair_phase(game)
    decision = Decision("unwinnable", None, 0.0, 0.0, None)
    plan: tuple[Step, ...] = ()
    if phase != "stuck":
        decision = decide(masked, question.time_limit_ms, control)
        plan = masked.steps(decision.leg) if question.kind != "verdict" else ()
    base = Answer(
        game=game,
        verdict=decision.verdict,
        phase=phase,
        unknown_because=decision.unknown_because,
        win_chance=decision.win_chance,
    )
    if question.kind == "hint":
        reason = explain(game, plan) if plan else explain_no_move(phase)
        base = Hint(**base.fields(), plan=plan, reason=reason, cut_short=control.stopped)
    elif question.kind == "analysis":
        moves = judge_moves(masked, decision, plan, question.time_limit_ms, control)
        base = Analysis(**base.fields(), moves=moves)
    elif decision.verdict != "unknown":
        return replace(base, reuse="any_limit")
    return replace(base, reuse="never") if control.stopped else base


def _with_nothing_hidden(question: Question, control: Control) -> Answer:
    answerers = {"verdict": open_verdict, "hint": open_hint, "analysis": open_analysis}
    found = answerers[question.kind](replace(question, peek="all"), control)
    if isinstance(found, Analysis):
        moves = tuple(replace(move, win_chance=_CHANCES[move.verdict]) for move in found.moves)
        found = replace(found, moves=moves)
    return replace(found, win_chance=_CHANCES[found.verdict])
