"""The answers of `report` and `rating`. Importing them does not load the compiled core."""

from dataclasses import dataclass
from typing import Any, Literal

from kibitz.advice.answers import Answer
from kibitz.advice.explanations import Explanation
from kibitz.deals.winnable import Difficulty
from kibitz.steps import Step

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
SummaryCode = Literal["won", "still_open", "unwinnable_deal", "bad_luck", "mistakes", "unjudged"]


@dataclass(frozen=True, slots=True)
class GradedMove:
    """A move of a report. All but `step` is None if the time limit left the move unjudged.

    `win_chance` is the chance once the move was chosen, before any card it shows. `loss` is what
    it gave up against `best`, which is None if no move was better. `luck` is what the cards that
    it showed then did to the chance.
    """

    step: Step
    grade: Grade | None = None
    win_chance: float | None = None
    loss: float | None = None
    luck: float | None = None
    best: Step | None = None

    @property
    def notation(self) -> str:
        """The move as a history writes it, such as "7S>3"."""
        return self.step.notation

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return self.step.to_dict() | {
            "grade": self.grade,
            "win_chance": self.win_chance,
            "loss": self.loss,
            "luck": self.luck,
            "best": self.best.to_dict() if self.best else None,
        }


@dataclass(frozen=True, slots=True)
class Summary(Explanation):
    """How a game went, as a `code` with its `params` and as a `text` for the player."""

    code: SummaryCode


@dataclass(frozen=True, slots=True, kw_only=True)
class Report(Answer):
    """A game, move by move: `start_chance` - all loss + all luck = `end_chance`.

    The chances go by what the player could see. `verdict` and `phase` are those of the last
    position with every card known. `turning_points` are indexes into `history`.
    """

    history: tuple[GradedMove, ...]
    start_chance: float
    end_chance: float
    accuracy: float
    turning_points: tuple[int, ...]
    summary: Summary
    score: int | None = None

    @property
    def unjudged(self) -> int:
        """How many moves, the last of the history, the time limit left without a grade."""
        return sum(move.grade is None for move in self.history)

    def to_dict(self) -> dict[str, Any]:
        """The HTTP body."""
        body = Answer.to_dict(self) | {
            "history": [move.to_dict() for move in self.history],
            "start_chance": self.start_chance,
            "end_chance": self.end_chance,
            "accuracy": self.accuracy,
            "turning_points": list(self.turning_points),
            "summary": self.summary.to_dict(),
            "unjudged": self.unjudged,
        }
        return body if self.score is None else body | {"score": self.score}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating(Answer):
    """How hard a deal is. `difficulty` and `par` are None unless it is proved winnable.

    `casual_win_rate` is the share of its games that the simple player wins, `win_chance` is the
    fair player's chance, and `par` is the number of moves in a short win.
    """

    difficulty: Difficulty | None
    casual_win_rate: float
    par: int | None

    def to_dict(self) -> dict[str, Any]:
        """The HTTP body."""
        return Answer.to_dict(self) | {
            "difficulty": self.difficulty,
            "casual_win_rate": self.casual_win_rate,
            "par": self.par,
        }
