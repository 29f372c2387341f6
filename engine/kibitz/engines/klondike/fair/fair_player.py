"""The Klondike engine's fair player, as advice sees it."""

from functools import cached_property

from kibitz.cards import UNKNOWN
from kibitz.engines.budget import Budget
from kibitz.engines.klondike.fair.decision import Decision, Handicap, decide
from kibitz.engines.klondike.fair.masked_game import MaskedGame
from kibitz.engines.klondike.fair.movegen import LOOK
from kibitz.engines.klondike.talon import cursor_of
from kibitz.engines.protocol import Goal, Outlook
from kibitz.game import Game
from kibitz.hidden import Peek, forgets_stock, hides_stock
from kibitz.moves import REDEAL, Move


def masked_game(game: Game, peek: Peek, goal: Goal, most_waste: int = 0) -> MaskedGame:
    """The game, whose hidden cards are already XX, as a player with this `peek` sees it."""
    stock, waste = game.position.stock, game.position.waste
    sees_all_drawn = hides_stock(peek) and UNKNOWN in stock and UNKNOWN not in waste
    return MaskedGame(
        game, sees_all_drawn=sees_all_drawn, most_cards=goal == "most_cards", most_waste=most_waste
    )


def handicap_of(game: Game, peek: Peek) -> Handicap:
    """Under standard rules, only memory can fall short."""
    return Handicap(True, peek != "none") if forgets_stock(game, peek) else Handicap()


class KlondikeFairPlayer:
    """`kibitz.engines.protocol.FairPlayer` describes each method."""

    def __init__(self, game: Game, peek: Peek, goal: Goal, budget: Budget) -> None:
        self._masked = masked_game(game, peek, goal)
        self._handicap, self._budget = handicap_of(game, peek), budget
        self._after: dict[Move, MaskedGame] = {}

    @cached_property
    def decision(self) -> Decision:
        """Of the game as it stands."""
        return decide(self._masked, self._handicap, self._budget)

    def outlook(self) -> Outlook:
        return self.decision.outlook

    def moves(self) -> list[Move]:
        leg = self.decision.leg
        moves = self._masked.moves(leg)
        if self._handicap.forgets and leg and leg.card == LOOK and moves[0] == REDEAL:
            # The talon never comes wholly into sight, so no later hint would send these up.
            return self._masked.moves(None) or moves
        return moves

    def is_firm(self) -> bool:
        """Do draws leave the view as it is, and with it the decision and each `outlook_after`?"""
        game, view = self._masked.game, self._masked.view
        is_endless = game.rules.redeals_left is None and not cursor_of(view.clock)
        return is_endless and not (view.unseen or self._handicap.forgets)

    def outlook_after(self, move: Move) -> Outlook:
        return self.decision_after(move).outlook

    def decision_after(self, move: Move) -> Decision:
        """Once a legal move is made, and before any card that it shows is seen."""
        return decide(self._masked_after(move), self._handicap, self._budget)

    def can_undo(self, move: Move) -> bool:
        return self._masked_after(move).key == self._masked.key

    def _masked_after(self, move: Move) -> MaskedGame:
        if move not in self._after:
            self._after[move] = self._masked.after(move)
        return self._after[move]
