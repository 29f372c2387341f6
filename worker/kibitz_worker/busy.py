"""What a request is told when no solver was free in time."""

from dataclasses import replace

import kibitz
from kibitz import Analysis, Answer, Control, Hint, Question, Reason, Review, Solution
from kibitz.texts import speaking
from kibitz_worker.admission import OverloadedError


def as_busy(question: Question, answer: Answer) -> Answer:
    """The answer of a search that we stopped after a moment, with that given as the cause.

    A hint loses its move. Chosen in haste, it could undo the last hint or throw away a win.
    """
    if answer.unknown_because == "time_limit":
        answer = replace(answer, unknown_because="busy")
    return _no_move(answer, question.language) if isinstance(answer, Hint) else answer


def unsearched(question: Question) -> Answer:
    """An answer that says only `busy`, for when even a moment's search is too much."""
    control = Control(memory_mb=1)
    control.cancel()
    bare = replace(question, kind="verdict", start=question.game, history=(), scoring=None)
    phase = kibitz.ask(bare, control).phase
    answer = Answer(
        game=question.game, verdict="unknown", unknown_because="busy", phase=phase, reuse="never"
    )
    match question.kind:
        case "verdict":
            return answer
        case "hint":
            return _no_move(answer, question.language)
        case "analysis":
            return Analysis(**answer.fields(), moves=())
        case "review":
            return Review(**answer.fields(), history=(), outcome="undecided")
        case "solution" if question.goal == "win":
            return Solution(**answer.fields(), moves=(), shortest=False)
        case "solution":
            return Solution(**answer.fields(), moves=(), optimal=False)
    raise OverloadedError


def _no_move(answer: Answer, language: str) -> Hint:
    with speaking(language):
        return Hint(**answer.fields(), plan=(), reason=Reason("busy", {}), cut_short=True)
