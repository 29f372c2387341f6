"""The next move."""

from dataclasses import replace

from kibitz.advice.answers import Hint
from kibitz.advice.choice import GLANCE, choose
from kibitz.advice.question import Question
from kibitz.advice.reasons import explain, explain_no_move
from kibitz.advice.verdict import judged
from kibitz.control import Control
from kibitz.game import Game
from kibitz.moves import Move
from kibitz.search.solver import Solver
from kibitz.steps import Step, take_step

LEAST_TIME_MS = 15
"""With less, the clock would cut many hints short, and such hints can undo each other."""


def answer(question: Question, control: Control) -> Hint:
    if question.time_limit_ms < LEAST_TIME_MS:
        question = replace(question, time_limit_ms=LEAST_TIME_MS)
        control.start(LEAST_TIME_MS)
    game = question.game
    moves, can_win = choose(game, question.goal, question.time_limit_ms, control)
    plan = _plan(question, moves, control)
    solver = Solver(game, control)
    fields = judged(game, can_win, solver, control).fields()
    if plan:
        only_winning = bool(can_win) and _others_lose(game, moves[0], solver)
        reason = explain(game, plan, only_winning=only_winning)
    else:
        reason = explain_no_move(fields["phase"])
    fields["reuse"] = "never" if control.stopped else "same_limit"
    return Hint(**fields, plan=tuple(plan), reason=reason, cut_short=control.stopped)


def _plan(question: Question, moves: list[Move], control: Control) -> list[Step]:
    """Up to the first progress. Emptying a column is none, so the plan goes on from there."""
    game, steps = question.game, []
    while moves:
        for move in moves:
            step = take_step(game, move)
            steps.append(step)
            game = step.after or game
            plays_waste = step.type == "move" and step.source.pile == "waste"
            more_home = game.position.cards_home > question.game.position.cards_home
            if step.flips or plays_waste or more_home:
                return steps
        moves = choose(game, question.goal, question.time_limit_ms, control).moves
    return steps


def _others_lose(game: Game, chosen: Move, solver: Solver) -> bool:
    """Are there other moves, and does a glance prove them all lost? Drawing is likeliest not."""
    if game.position.is_all_up:
        return False
    others = [move for move in reversed(game.legal_moves()) if move != chosen]
    return bool(others) and all(solver.can_win(game.play(m), GLANCE) is False for m in others)
