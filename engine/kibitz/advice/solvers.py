"""Which search answers for a game: the standard solver, or the one for house rules.

The house-rule search is imported on first use, so standard Klondike never loads or compiles it.
"""

from typing import Protocol

from kibitz.control import Control
from kibitz.errors import InvalidFieldError
from kibitz.game import Game
from kibitz.moves import Move
from kibitz.search.solver import MostCards, Solver


class AnySolver(Protocol):
    """What both solvers do. `kibitz.search.solver.Solver` describes each method."""

    def can_win(self, game: Game | None = ..., max_nodes: int = ...) -> bool | None: ...
    def can_get_home(
        self, cards: int, game: Game | None = ..., max_nodes: int = ...
    ) -> bool | None: ...
    def can_progress(self, game: Game | None = ...) -> bool: ...
    def most_cards(self, game: Game | None = ..., max_nodes: int = ...) -> MostCards: ...
    def line(self) -> list[Move]: ...


def solver_for(game: Game, control: Control) -> AnySolver:
    """A solver for this game, which may hold no XX, and for those that it leads to."""
    refuse_house_rules(game)
    return Solver(game, control)


def refuse_house_rules(game: Game) -> None:
    """No search plays by house rules yet, and Klondike's answer would be wrong."""
    if not game.rules.is_standard:
        raise InvalidFieldError("questions under house rules are not answered yet", "/rules")
