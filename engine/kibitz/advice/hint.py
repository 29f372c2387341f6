"""The next move, with the plan that it starts and the reasons for it."""

from dataclasses import replace

from kibitz.advice.answers import Answer, Hint
from kibitz.advice.choice import GLANCE, choose
from kibitz.advice.course import Choice, Course
from kibitz.advice.purpose import HORIZON, purpose_of
from kibitz.advice.question import Question
from kibitz.advice.reasons import explain, explain_no_move
from kibitz.advice.solvers import AnySolver, solver_for
from kibitz.advice.tempting import passed_over
from kibitz.advice.verdict import judged
from kibitz.control import Control
from kibitz.game import Game
from kibitz.moves import DRAW, Move

LEAST_WORK_MS = 250
"""A hint does at least this limit's work: with less, it may lose sight of a win it has reported."""


def answer(question: Question, control: Control) -> Hint:
    """The hint for a game with every card known."""
    game, work_ms = question.game, max(question.time_limit_ms, LEAST_WORK_MS)

    def chooser(game: Game) -> Choice:
        return choose(game, question.goal, work_ms, control)

    course = Course(game, chooser(game), chooser, control)
    solver, can_win, plan = solver_for(game, control), course.choice.can_win, course.plan()
    proved = judged(game, can_win, solver, control)
    only_winning = bool(can_win and plan) and _others_lose(game, plan[0].move, solver)
    return hint_of(proved, course, control, only_winning=only_winning)


def hint_of(
    proved: Answer, course: Course, control: Control, *, only_winning: bool = False
) -> Hint:
    """What was proved of the game, with the course's first move and all that is said about it."""
    plan, purpose = course.plan(), purpose_of(course)
    if plan:
        reason = explain(course.game, plan, only_winning=only_winning, ahead=course.ahead(HORIZON))
    else:
        reason = explain_no_move(proved.phase)
    return Hint(
        **replace(proved, reuse="never" if control.stopped else "same_limit").fields(),
        plan=plan,
        reason=reason,
        purpose=purpose,
        passed_over=tuple(passed_over(course.game, each) for each in course.choice.declined),
        cut_short=control.stopped,
    )


def _others_lose(game: Game, chosen: Move, solver: AnySolver) -> bool:
    """Are there other moves, and does a glance prove them all lost? Drawing is likeliest not."""

    def loses(move: Move) -> bool:
        return solver.can_win(game.play(move), GLANCE) is False

    if game.position.is_all_up:
        return False
    # Listing the moves takes longer than most of these proofs.
    if game.position.stock and chosen != DRAW and not loses(DRAW):
        return False
    others = [move for move in reversed(game.legal_moves()) if move != chosen]
    return bool(others) and all(map(loses, others))
