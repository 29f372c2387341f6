"""The examples in openapi.yaml: one small endgame, as each route would treat it."""

from typing import Any

from kibitz import Game, Move, Position, Rules
from kibitz.deals import numbered_deal
from kibitz.steps import replay, take_step
from kibitz_worker.problems import Fault, ProblemError, queue_full

_GAME = Game(Position.parse("KS:QS/-/-/-/-/-/- - - KCKDKHJS"), Rules(3, None, False))
_LINE = "QS>F KS>F"
_STEPS = [step.to_dict() for step in replay(_GAME, map(Move.parse, _LINE.split()))]
_LEGAL = [take_step(_GAME, move).to_dict() for move in _GAME.legal_moves()]
_REASON = {
    "code": "finishes_game",
    "params": {"card": "QS"},
    "text": "The Q♠ starts the finish: from here every card can go up.",
}


def _about(game: Game, phase: str) -> dict[str, Any]:
    return {
        "position": str(game.position),
        "rules": game.rules.to_dict(),
        "position_hash": game.position_hash,
        "phase": phase,
    }


_WINNABLE = {"verdict": "winnable"}
_VERDICT = _about(_GAME, "playing") | _WINNABLE

QUESTION = {"position": str(_GAME.position), "rules": {"draw": 3, "foundation_to_tableau": False}}
REVIEW_QUESTION = QUESTION | {"history": "QS>F"}
BATCH = {"question": "verdict", "requests": [QUESTION]}

ANSWERS: dict[str, dict[str, Any]] = {
    "verdict": _VERDICT,
    "hint": _VERDICT
    | {"move": _STEPS[0], "reason": _REASON, "plan": _STEPS[:1], "cut_short": False},
    "solution": _VERDICT
    | {"moves": _STEPS, "line": _LINE, "move_count": 2, "cards_home": 52, "shortest": True},
    "analysis": _VERDICT | {"moves": [_STEPS[0] | _WINNABLE | {"reason": _REASON}]},
    "review": _about(_GAME.play(Move.parse("QS>F")), "finishing")
    | _WINNABLE
    | {"history": [_STEPS[0] | _WINNABLE], "outcome": "not_lost"}
    | dict.fromkeys(("lost_at", "undo", "instead")),
}
OVERVIEW = _about(_GAME, "playing") | {"board": _GAME.position.to_dict(), "legal_moves": _LEGAL}
BATCH_RESULTS = {"results": [_VERDICT]}

DEAL = numbered_deal("greenfelt", 815).to_dict()
WINNABLE_DEAL = numbered_deal("kibitz", 951713013340961).to_dict() | {
    "rules": Rules(draw=3).to_dict(),
    "difficulty": "hard",
}

JOB_ID = "q3Zl0bXw7n1RkT5uYc9dHs2v"
QUEUED_JOB = {"id": JOB_ID, "status": "queued", "progress": {}}
DONE_JOB = QUEUED_JOB | {"status": "done", "result": _VERDICT}
CANCELLED_JOB = QUEUED_JOB | {"status": "cancelled"}

_NO_DRAW = "draw is required"
INVALID = ProblemError(422, "invalid_field", _NO_DRAW, [Fault("/rules/draw", _NO_DRAW)]).to_dict()
UNAVAILABLE = queue_full("interactive").to_dict()
