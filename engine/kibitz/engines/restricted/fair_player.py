"""The fair players of the restricted engine. `kibitz.engines.protocol` describes their methods."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kibitz.engines.budget import Budget
from kibitz.engines.general.engine import GeneralEngine
from kibitz.engines.klondike.fair.chance import by_draw
from kibitz.engines.klondike.fair.decision import Decision, decide
from kibitz.engines.klondike.fair.fair_player import KlondikeFairPlayer, handicap_of, masked_game
from kibitz.engines.klondike.fair.masked_game import MaskedGame
from kibitz.engines.protocol import Goal, Outlook
from kibitz.engines.restricted.exits import exits
from kibitz.engines.restricted.real_play import Outcome, easier, real_line
from kibitz.game import Game
from kibitz.hidden import Peek
from kibitz.moves import REDEAL, Move
from kibitz.rules import Rules


class AutoDrawPlayer(KlondikeFairPlayer):
    """For rules that add nothing but automatic draws.

    A draw onto an empty waste covers no card, so it takes no choice away. The game is the easier
    one with fewer moves to make, and its sure wins hold too.
    """

    def __init__(self, game: Game, peek: Peek, goal: Goal, budget: Budget) -> None:
        super().__init__(Game(game.position, easier(game.rules)), peek, goal, budget)
        self._draws_by_itself = game.rules.auto_draw

    def moves(self) -> list[Move]:
        moves = super().moves()
        if not self._draws_by_itself:
            return moves
        # Before a leg's last move, only a redeal empties the waste.
        return moves[:1] + [move for before, move in pairwise(moves) if before != REDEAL]


class _Way(NamedTuple):
    moves: list[Move] | None  # None if no short way was found.
    decision: Decision


class RestrictedPlayer:
    """Plays the easier game's leg where the real rules let it be, and else the best real exit.

    Hints cannot go round. A leg that can be played stays so along its line. An exit's worth depends
    on where it ends alone, so on the way to it the best worth only rises, or the way gets shorter.
    """

    def __init__(self, game: Game, peek: Peek, goal: Goal, budget: Budget) -> None:
        self._game, self._peek, self._goal, self._budget = game, peek, goal, budget
        rules = game.rules
        # A card that leaves the waste shifts those behind it, so plans must see that coming.
        shifts = rules.auto_home == "safe" and rules.draw > 1
        most_waste = rules.most_waste_for_automatic() if shifts else 0
        self._masked = masked_game(Game(game.position, easier(rules)), peek, goal, most_waste)
        self._handicap = handicap_of(game, peek)._replace(restrictions=_restrictions(rules))

    @property
    def decision(self) -> Decision:
        """The easier game's, for this game or for the end of the exit that is taken."""
        return self._way.decision

    def outlook(self) -> Outlook:
        return self.decision.outlook

    def moves(self) -> list[Move]:
        if self._way.moves is not None:
            return self._way.moves
        return GeneralEngine().fair_player(self._game, self._peek, self._goal, self._budget).moves()

    def outlook_after(self, move: Move) -> Outlook:
        return self._decide(Outcome.of(self._game, move).seen_like(self._masked)).outlook

    def is_firm(self) -> bool:
        return False

    def can_undo(self, move: Move) -> bool:
        return False

    def _decide(self, masked: MaskedGame) -> Decision:
        return decide(masked, self._handicap, self._budget)

    @cached_property
    def _way(self) -> _Way:
        key = ("restricted way", self._game, self._peek, self._goal, self._budget.time_limit_ms)
        return self._budget.recall(key, self._find_way)

    def _find_way(self) -> _Way:
        decision = self._decide(self._masked)
        line = real_line(self._game, self._masked, decision.leg)
        if line is not None:
            return _Way(line, decision)
        best = self._best_exit()
        if not best:
            return _Way(None, decision)
        # That one exit is lost proves nothing: there may be longer ways.
        is_sound = best.decision.outlook.can_win is decision.outlook.can_win
        return best if is_sound else _Way(best.moves, _as_hopeless(best.decision, decision))

    def _best_exit(self) -> _Way | None:
        found = list(exits(self._game))
        if self._handicap.forgets:
            found = [each for each in found if each.moves[0].type == "move"] or found
        shortest: dict[object, _Way] = {}
        for moves, outcome in sorted(found, key=lambda each: len(each.moves)):
            masked = outcome.seen_like(self._masked)
            if masked.key not in shortest:
                shortest[masked.key] = _Way(moves, self._decide(masked))
                if self._budget.control.should_stop():
                    break
        return max(shortest.values(), key=lambda way: way.decision.outlook.worth, default=None)


def _as_hopeless(of_exit: Decision, of_game: Decision) -> Decision:
    """The exit's figures under the game's own verdict."""
    can_win = of_game.outlook.can_win
    chance = 0.001 if can_win is None else 0.0
    return of_exit._replace(outlook=of_exit.outlook._replace(can_win=can_win, win_chance=chance))


def _restrictions(rules: Rules) -> tuple[str, ...]:
    names = [f"auto_home {rules.auto_home}"] * (rules.auto_home != "none")
    names += ["whole runs"] * (not rules.part_runs)
    return tuple(trait for name in names for trait in by_draw(name, rules))
