"""The game report: what each move lost by what the player could see, and what the cards did."""

from dataclasses import replace

from kibitz.advice.choice import node_budget
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS, Question
from kibitz.advice.report.grades import accuracy_of, turning_points_of
from kibitz.advice.report.judge import Judge
from kibitz.advice.report.ledger import Ledger
from kibitz.advice.report.summary import summarise
from kibitz.advice.report_answers import GradedMove, Report
from kibitz.advice.scoring import score
from kibitz.advice.verdict import judged
from kibitz.control import Control
from kibitz.steps import replay


def answer(question: Question, control: Control) -> Report:
    """Judge the moves in order. Only the verdict and the summary may use every card."""
    steps = replay(question.start, question.history)
    judge = Judge(question, control)
    ledger = Ledger(question, steps, judge, control)
    history = (*ledger.moves, *map(GradedMove, steps[len(ledger.moves) :]))

    solver, budget = judge.solver, node_budget(min(question.time_limit_ms, DEFAULT_TIME_LIMIT_MS))
    end = judged(question.game, solver.can_win(question.game, budget), solver, control)
    could_win = end.verdict == "winnable" or solver.can_win(question.start, budget)
    if could_win is False:
        end = judged(question.game, False, solver, control)
    return Report(
        **replace(end, reuse="never" if control.stopped else "same_limit").fields(),
        history=history,
        start_chance=ledger.start_chance,
        end_chance=ledger.chance,
        accuracy=accuracy_of(ledger.moves),
        turning_points=turning_points_of(history),
        summary=summarise(history, end, ledger.chance, was_lost_at_start=could_win is False),
        score=score(steps, question.scoring, question.start.rules.draw)
        if question.scoring
        else None,
    )
