"""The verdict: can this game be won? Also the fields that every other answer starts from."""

from kibitz.advice.answers import Answer, Phase, UnknownBecause, Verdict
from kibitz.advice.question import Question
from kibitz.advice.solvers import AnySolver, solver_for
from kibitz.control import Control
from kibitz.game import Game


def answer(question: Question, control: Control) -> Answer:
    """Search until the game is proved won or lost, or `control` says to stop."""
    solver = solver_for(question.game, control)
    return judged(question.game, solver.can_win(), solver, control)


def judged(game: Game, can_win: bool | None, solver: AnySolver, control: Control) -> Answer:
    """The fields that every answer has, given what the solver proved of the game."""
    phase = phase_of(game, can_win, solver)
    if can_win is None and phase == "playing":
        return Answer(game=game, verdict="unknown", phase=phase, unknown_because=limit_met(control))
    won = can_win or phase in ("won", "finishing")
    verdict: Verdict = "winnable" if won else "unwinnable"
    return Answer(game=game, verdict=verdict, phase=phase, reuse="any_limit")


def limit_met(control: Control) -> UnknownBecause:
    """Which limit kept a search from its proof."""
    return "memory_limit" if control.out_of_memory else "time_limit"


def phase_of(game: Game, can_win: bool | None, solver: AnySolver) -> Phase:
    """`won`, `finishing`, `playing` or, if no series of moves makes progress, `stuck`."""
    if game.position.is_all_up:
        return "won" if game.position.is_won else "finishing"
    return "playing" if can_win or solver.can_progress(game) else "stuck"
