"""One position or one move, judged by what the player could see at the time."""

from dataclasses import replace
from typing import NamedTuple

from kibitz.advice import fair
from kibitz.advice.answers import Hint
from kibitz.advice.fair.decision import decide
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS, Peek, Question, masked
from kibitz.advice.report.grades import MISTAKES, grade_for
from kibitz.advice.report_answers import Grade
from kibitz.advice.solvers import solver_for
from kibitz.control import Control
from kibitz.game import Game
from kibitz.moves import FOUNDATION, Move
from kibitz.search.fair.masked_game import MaskedGame
from kibitz.steps import Step

_WORK_MS = DEFAULT_TIME_LIMIT_MS
"""Each position gets the work of a default hint, so the report's own limit changes no grade."""


class Judgement(NamedTuple):
    """What a move lost against `best`. It `counts` for the accuracy if something was at stake."""

    grade: Grade
    loss: float = 0.0
    best: Step | None = None
    counts: bool = False


class Sight:
    """A game as its player sees it. No hidden card is kept, so no grade can depend on one."""

    def __init__(self, game: Game, peek: Peek, *, most_cards: bool) -> None:
        self.game, self.peek = masked(game, peek), peek
        self.masked: MaskedGame | None = None
        """None once every card is known."""
        if self.game.position.has_unknown_cards:
            self.masked = MaskedGame(
                self.game, sees_all_drawn=peek == "none", most_cards=most_cards
            )

    @property
    def hidden_count(self) -> int:
        """How many cards the player has yet to see."""
        return len(self.masked.hidden) if self.masked else 0


class Judge:
    """Judges positions and moves of the question's game.

    What it says is of no use once `control.stopped` is true.
    """

    def __init__(self, question: Question, control: Control) -> None:
        self._question, self._control = question, control
        self.solver = solver_for(question.start, control)
        self._proved: dict[Game, bool | None] = {}

    def sight(self, game: Game, peek: Peek) -> Sight:
        """What a player with this `peek` sees of the game."""
        return Sight(game, peek, most_cards=self._question.goal == "most_cards")

    def chance(self, sight: Sight) -> float:
        """The chance of winning with good play from here. Only a proof gives 0 or 1."""
        return self._estimate(sight.masked) if sight.masked else self._proof(sight.game)

    def judge(self, sight: Sight, move: Move, held: float = 1.0) -> Judgement:
        """Grade a legal move. It cannot lose more than the chance that the player still `held`."""
        if len(sight.game.legal_moves()) == 1:
            return Judgement("forced")
        if _is_harmless(sight.game, move):
            return Judgement("best")
        if sight.masked:
            following = sight.masked.after(move)
            if following.key == sight.masked.key:  # It can be undone.
                return Judgement("best")
            before = min(held, self.chance(sight))
            after = self._estimate(following) if before else 0.0
        else:
            before = min(held, self.chance(sight))
            after = self._proof(sight.game.play(move)) if before else 0.0
        # Estimates differ a little from one position to the next, but a hint never loses.
        if after < before and (best := self._hint(sight)) and best.move != move:
            loss = round(before - after, 3)
            return Judgement(grade_for(loss, ends_all_hope=not after), loss, best, counts=True)
        return Judgement("best", counts=0 < before < 1)

    def _estimate(self, game: MaskedGame) -> float:
        return decide(game, _WORK_MS, self._control).win_chance

    def _proof(self, game: Game) -> float:
        if game not in self._proved:
            self._proved[game] = self.solver.can_win(game)
        return {True: 1.0, None: 0.5, False: 0.0}[self._proved[game]]

    def _hint(self, sight: Sight) -> Step | None:
        question = replace(
            self._question,
            kind="hint",
            game=sight.game,
            peek=sight.peek,
            time_limit_ms=_WORK_MS,
        )
        hint = fair.answer(question, self._control)
        assert isinstance(hint, Hint)
        return hint.move


def _is_harmless(game: Game, move: Move) -> bool:
    """Is it sure, whatever the hidden cards are, that the move gives nothing up?"""
    position, rules = game
    if move.type == "move":
        # Taking a card from the waste shifts those that come up later, unless all of them do.
        shifts = move.card in position.waste and rules.draw > 1
        return move.to == FOUNDATION and not shifts and game.is_safe(move.card)
    # The next pass comes back to this very place.
    is_in_step = not position.stock or len(position.waste) % rules.draw == 0
    return rules.redeals_left is None and is_in_step


def could_have_known(question: Question, game: Game, move: Move, control: Control) -> bool | None:
    """Was the move a mistake even without seeing the face-down cards? None if time ran out."""
    judge = Judge(question, control)
    grade = judge.judge(judge.sight(game, "stock"), move).grade
    return None if control.stopped else grade in MISTAKES
