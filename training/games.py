"""Games by fair hints, with what was said before each move and what came of it."""

import random
from typing import NamedTuple

import numpy as np

from kibitz import Control, Game, Position, Rules
from kibitz.advice.api import MEMORY
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS
from kibitz.cards import DECK
from kibitz.engines import engine_for
from kibitz.engines.budget import Budget
from kibitz.engines.klondike.fair.chance import Estimate
from kibitz.engines.protocol import Goal
from kibitz.engines.restricted.engine import RestrictedEngine
from kibitz.hidden import Peek, masked, peek_after
from tests.deals.players import useful_moves
from tests.fair.players import turns
from training.luck import lucks_of

_STRAY_WEIGHT = 8  # In moves: a game has only one position that is judged after a person's move.
_SHARE_ASKED = 1 / 8  # Of the choices, where a chance takes playouts and the moves need none.


class Setup(NamedTuple):
    """How a game is played. Under `none` the player forgets the stock."""

    rules: Rules
    peek: Peek = "stock"
    goal: Goal = "win"
    time_limit_ms: int = DEFAULT_TIME_LIMIT_MS
    casual_moves: int = 0  # At least so many are made at random before the hints take over.
    untold: int = 0  # So many face-down cards are sent as XX.


class Said(NamedTuple):
    """An outlook that was no sure win. `estimate` is None unless a Klondike net made it."""

    chance: float
    cards: float
    estimate: Estimate | None
    weight: int  # The moves that it was said for.
    luck: np.ndarray  # Still to come, in wins and in cards home; 0 where no net can tell.


class Record(NamedTuple):
    """A game. It ends as soon as a proof settles all that its goal asks."""

    start: Game
    said: list[Said]
    cards_home: int
    luck: np.ndarray


def has_nets(rules):
    """Can the nets judge these rules, and so take the luck out?"""
    return RestrictedEngine().plays(rules)


def fresh_deal(seed, rules):
    """The same cards under any rules."""
    return Game.start(Position.deal(random.Random(seed).sample(DECK, 52), rules), rules)


def play(seed, setup):
    rules, peek, goal, time_limit_ms, casual_moves, untold = setup
    start, dice = fresh_deal(seed, rules), random.Random(f"{seed}/play")
    history, noted = _casual_start(start, setup, dice) if casual_moves else ([], [])
    down = [card for column in start.position.tableau for card in column.down]
    game, forgets, latest = start.play_line(history), peek == "none", None
    home, hidden, is_asked = None, dice.sample(down, untold), False
    known = peek if forgets else peek_after(peek, history)
    settled = (True, False) if goal == "win" else (True,)
    for move, player in turns(game, known, goal, time_limit_ms, untold=hidden):
        if player is not latest:
            is_asked = has_nets(rules) or dice.random() < _SHARE_ASKED
        outlook = player and is_asked and player.outlook()
        # A player who forgets may yet lose a sure win.
        if outlook and not forgets and outlook.can_win in settled:
            home = 52 if outlook.can_win else game.position.cards_home
            break
        if outlook and not outlook.can_win:
            if player is not latest:
                estimate = player.decision.estimate if hasattr(player, "decision") else None
                noted.append([outlook.win_chance, outlook.cards_home, estimate, 0, len(history)])
            noted[-1][3] += 1
        latest, game = player, game.play(move)
        history.append(move)
    lucks = np.zeros((len(history) + 1, 2))
    if has_nets(rules) and not untold:
        lucks[:-1] = lucks_of(start, history, peek, goal)
    to_come = lucks[::-1].cumsum(axis=0)[::-1]
    said = [Said(*figures, to_come[at]) for *figures, at in noted]
    return Record(start, said, game.position.cards_home if home is None else home, to_come[0])


def _casual_start(game, setup, dice):
    """Moves as people make them, up to one that turns a card, and what is said after that one."""
    history = []
    while len(history) < 3 * setup.casual_moves:
        moves = list(useful_moves(game)) if dice.random() < 0.8 else []
        moves = moves or [move for move in game.legal_moves() if move.type != "move"]
        if not moves:
            break
        before, peek = game, peek_after(setup.peek, history)
        history.append(dice.choice(moves))
        game = game.play(history[-1])
        turned = game.position.cards_down < before.position.cards_down
        if turned and len(history) >= setup.casual_moves:
            budget = Budget(setup.time_limit_ms, Control(), MEMORY)
            player = engine_for(game).fair_player(masked(before, peek), peek, setup.goal, budget)
            outlook, _, estimate = player.decision_after(history[-1])
            figures = [outlook.win_chance, outlook.cards_home, estimate]
            return history, [[*figures, _STRAY_WEIGHT, len(history) - 1]] * (not outlook.can_win)
    return history, []
