"""The hint's move: a safe one, else the engine's, unless a tempting move is as good.

Engines never go round by themselves. A safe card is never taken back, and a tempting move frees a
card for good, so putting those first closes no circle.
"""

from collections.abc import Callable
from typing import NamedTuple

from kibitz.advice.phase import phase_of
from kibitz.advice.tempting import Declined, tempting_moves
from kibitz.cards import rank_of
from kibitz.engines import engine_for
from kibitz.engines.budget import GLANCE, Budget
from kibitz.engines.protocol import Detour, FairPlayer, Goal, Outlook, Way
from kibitz.game import Game
from kibitz.hidden import Peek
from kibitz.moves import FOUNDATION, Move
from kibitz.safe import safe_move

_AS_LIKELY = 0.002  # A tempting move may lower the chance by this much: rounding alone can.


class Choice(NamedTuple):
    """What to play in one position.

    `moves` end in freeing a card or in more cards home; only the first is binding. `can_win` is
    what was proved of the game. `is_hard` and `is_firm` are those of the engine's `Way`.
    With hidden cards, a game that is not stuck has an `outlook`.
    """

    moves: list[Move]
    can_win: bool | None
    declined: tuple[Declined, ...] = ()
    is_hard: bool = False
    is_firm: bool = False
    outlook: Outlook | None = None

    def holds_in(self, game: Game, move: Move) -> bool:
        """Is this move of it surely the hint in the game that its earlier moves have led to?"""
        if not self.is_firm:
            return False
        # A draw may bring up a card that is safe, or tempting.
        for top in filter(game.position.can_go_up, game.position.waste[-1:]):
            if game.is_safe(top) and (game.rules.draw == 1 or rank_of(top) <= 2):
                return move == Move("move", top, FOUNDATION)
        return True


def choose(game: Game, peek: Peek, goal: Goal, budget: Budget) -> Choice:
    """The hint for a game that has XX for each hidden card, if it has any.

    It is remembered: a hint works out those that follow it, and the player then asks for them.
    """
    if game.position.has_unknown_cards:
        key = ("fair choice", game, peek, goal, budget.time_limit_ms)
        return budget.recall(key, lambda: _without_peeking(game, peek, goal, budget))
    return budget.recall(
        ("choice", game, goal, budget.time_limit_ms), lambda: _with_every_card(game, goal, budget)
    )


def _with_every_card(game: Game, goal: Goal, budget: Budget) -> Choice:
    if game.position.is_won or safe_move(game):
        return _safe_moves(game, budget)
    planner = engine_for(game).planner(game, goal, budget)
    way = planner.way()
    moves, declined = _unless_tempted(
        game, way.moves, lambda move: _detour_objection(move, way, planner.detour(way, move))
    )
    return Choice(moves, way.can_win, declined, way.is_hard, way.is_firm and moves == way.moves)


def _safe_moves(start: Game, budget: Budget) -> Choice:
    game, moves = start, []
    while move := safe_move(game):
        moves.append(move)
        game = game.play(move)
    declined = _waiting(start, moves[0]) if moves else ()
    if game.position.is_won:
        return Choice(moves, True, declined)
    can_win = engine_for(game).solver(game, budget.control).can_win(max_nodes=GLANCE)
    if can_win is not None:
        return Choice(moves, can_win, declined)
    after = choose(game, "all", "win", budget)
    return Choice(moves, after.can_win, declined, after.is_hard)


def _without_peeking(game: Game, peek: Peek, goal: Goal, budget: Budget) -> Choice:
    if phase_of(game) == "stuck":
        return Choice([], False)
    player = engine_for(game).fair_player(game, peek, goal, budget)
    best = player.outlook()
    moves, declined, is_firm = fair_moves(game, player, goal)
    return Choice(moves, best.can_win, declined, best.ran_out, is_firm, best)


def fair_moves(
    game: Game, player: FairPlayer, goal: Goal
) -> tuple[list[Move], tuple[Declined, ...], bool]:
    """A fair choice's `moves`, `declined` and `is_firm`. Only a temptation needs an outlook."""
    safe = safe_move(game)
    if safe and safe in tempting_moves(game):
        return [safe], (), False
    advised = player.moves()
    moves, declined = _unless_tempted(
        game,
        advised,
        lambda move: _outlook_objection(move, player.outlook(), player.outlook_after(move), goal),
    )
    # A player may send up the safe cards of a draw-1 stock in an order of its own.
    if moves and safe and safe.card in game.position.waste:
        moves = [safe]
    only_draws_first = moves == advised and all(move.type != "move" for move in moves[:-1])
    return moves, declined, only_draws_first and len(moves) > 1 and player.is_firm()


def _waiting(game: Game, safe: Move) -> tuple[Declined, ...]:
    tempting = tempting_moves(game)
    return () if safe in tempting else tuple(Declined(move, "can_wait") for move in tempting)


def _unless_tempted(
    game: Game, moves: list[Move], objection_to: Callable[[Move], Declined | None]
) -> tuple[list[Move], tuple[Declined, ...]]:
    """The first tempting move that is as good as the moves; or those, and each objection."""
    tempting = tempting_moves(game) if moves else []
    if not tempting or moves[0] in tempting:
        return moves, ()
    declined = []
    for move in tempting:
        if (objection := objection_to(move)) is None:
            return [move], ()
        declined.append(objection)
    return moves, tuple(declined)


def _detour_objection(move: Move, way: Way, detour: Detour) -> Declined | None:
    for_win = way.cards_home in (52, None)
    if detour.keeps_aim is False:
        return Declined(move, "loses_game" if for_win else "fewer_cards_home")
    if detour.keeps_aim is None:
        return Declined(move, "no_win_found" if for_win else "fewer_cards_found")
    if detour.extra_moves:
        return Declined(move, "costs_moves", {"moves": detour.extra_moves})
    return None


def _outlook_objection(move: Move, best: Outlook, after: Outlook, goal: Goal) -> Declined | None:
    if best.can_win:
        code = "loses_game" if after.can_win is False else "no_win_found"
        return None if after.can_win else Declined(move, code)
    if goal == "most_cards":
        return Declined(move, "fewer_cards_expected") if after.worth < best.worth else None
    if best.can_win is None and after.can_win is False:
        return Declined(move, "loses_game")
    if after.win_chance >= best.win_chance - _AS_LIKELY:
        return None
    chances = {"win_chance": after.win_chance, "best_win_chance": best.win_chance}
    return Declined(move, "lowers_chance", chances)
