"""Players that do not peek, for `bench.fair_play`. Each plays a whole game on the referee."""

import time
from typing import NamedTuple

import kibitz
from kibitz import Control, Question
from kibitz.advice.fair import decision
from kibitz.advice.fair.phase import fair_phase
from kibitz.advice.fair.voting import vote
from kibitz.moves import FOUNDATION
from kibitz.search.fair import player
from kibitz.search.fair.masked_game import MaskedGame
from tests.deals.players import useful_moves


class Played(NamedTuple):
    cards_home: int
    hint_seconds: tuple[float, ...] = ()
    chances: tuple[float, ...] = ()  # Of the hints that were asked while a card was hidden.
    cut_short: int = 0
    seconds: float = 0  # For the whole game, the referee's share included.


def forget_all():
    """Drop what the process remembers of earlier questions."""
    decision._decisions.clear()
    player._values.clear()


def hints(start, peek, goal, time_limit_ms, cold=False):
    """Ask for a hint, play its one move and ask again, as a front end does."""
    game, history, visited = start, [], set()
    seconds, chances, cut_short, redealt = [], [], 0, False
    while True:
        assert (game, redealt) not in visited, f"the hints for {start} go round at {game}"
        visited.add((game, redealt))
        asked, since = (start, history) if peek == "none" else (game, None)
        if cold:
            forget_all()
        began = time.thread_time()
        hint = kibitz.hint(*asked, history=since, peek=peek, goal=goal, time_limit_ms=time_limit_ms)
        seconds.append(time.thread_time() - began)
        cut_short += hint.cut_short
        if not hint.move:
            return Played(game.position.cards_home, tuple(seconds), tuple(chances), cut_short)
        if hint.position.has_unknown_cards:
            chances.append(hint.win_chance)
        history.append(hint.move.move)
        game = game.play(history[-1])
        redealt |= peek == "none" and hint.move.type == "redeal"


def voting(game, voters, max_nodes):
    """Solve sampled deals after each leg, knowing the stock. A tie goes to turning a card."""
    while fair_phase(game) not in ("won", "stuck"):
        seen = MaskedGame(Question.of("hint", *game, peek="stock").game, sees_all_drawn=False)
        legs = seen.legs()
        leg = next(iter(legs), None)
        if len(legs) > 1:
            leg = vote(seen, legs, voters, max_nodes, Control()).leg
        game = game.play_line(step.move for step in seen.steps(leg))
    return Played(game.position.cards_home)


def greedy(game):
    """Turn a card in the deepest column, else send a card up, else play any; else draw."""

    def merit(move):
        lift = game.lift(move.card)
        down, up = game.position.tableau[lift.column]
        return len(down) if lift.cards == up else 0, move.to == FOUNDATION

    idle_redeals = 0
    while idle_redeals < 2:
        turns = [move for move in game.legal_moves() if move.type != "move"]
        move = max(useful_moves(game), key=merit, default=next(iter(turns), None))
        if not move:
            break
        idle_redeals = 0 if move.type == "move" else idle_redeals + (move.type == "redeal")
        game = game.play(move)
    return Played(game.position.cards_home)
