"""The moves that hints will advise, found by asking for each of them in turn.

A hint has no memory of the last one. So the only plan that it can promise is the one that the
same chooser, asked afresh after every move, really follows.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from kibitz.advice.tempting import Declined
from kibitz.control import Control
from kibitz.game import Game
from kibitz.moves import Move
from kibitz.steps import Step, take_step


class Choice(NamedTuple):
    """What a chooser makes of one position.

    `moves` end in freeing a card or in more cards home; only the first is binding. `can_win` is
    what was proved of the game. `is_hard` says that choosing took a long search.
    """

    moves: list[Move]
    can_win: bool | None
    declined: tuple[Declined, ...] = ()
    is_hard: bool = False


Chooser: TypeAlias = Callable[[Game], Choice]


class Course:
    """The steps that following hints takes from a game, worked out as far as they are read.

    It ends where the hints do, and with a step that shows a hidden card.
    """

    def __init__(self, game: Game, choice: Choice, chooser: Chooser, control: Control) -> None:
        self.game, self.choice = game, choice
        self._chooser, self._control = chooser, control
        self._is_hard = choice.is_hard
        self._steps: list[Step] = []
        self._coming = self._follow()

    def plan(self) -> tuple[Step, ...]:
        """The steps up to the first progress: a card turned, a waste card played or more home."""
        steps: list[Step] = []
        while step := self._step(len(steps)):
            steps.append(step)
            if _is_progress(self.game, step):
                break
        return tuple(steps)

    def ahead(self, most: int) -> Iterator[Step]:
        """The plan and what follows it, up to this many steps. It stops short of long searches."""
        planned = len(self.plan())
        for index in range(max(most, planned)):
            if (index >= planned and self._is_hard) or not (step := self._step(index)):
                return
            yield step

    def _step(self, index: int) -> Step | None:
        if index == len(self._steps) and (step := next(self._coming, None)):
            self._steps.append(step)
        return self._steps[index] if index < len(self._steps) else None

    def _follow(self) -> Iterator[Step]:
        game, moves, seen = self.game, self.choice.moves, set()
        # Hints are not meant to go round. If they ever did, no clock would end this: remembered
        # choices do not look at it.
        while moves and game not in seen:
            seen.add(game)
            step = take_step(game, moves[0])
            yield step
            if step.after is None:
                return
            game, moves = step.after, moves[1:]
            # Once the clock has run out, the rest of the last whole choice is the best guess.
            if not self._control.stopped:
                choice = self._chooser(game)
                self._is_hard |= choice.is_hard
                moves = moves if self._control.stopped else choice.moves


def _is_progress(start: Game, step: Step) -> bool:
    if step.after is None or (step.type == "move" and step.source.pile == "waste"):
        return True
    before, after = start.position, step.after.position
    return after.cards_down < before.cards_down or after.cards_home > before.cards_home
