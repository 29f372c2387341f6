"""Players that do not peek, for `bench.fair_play`. Each plays a whole game on the referee."""

import time
from typing import NamedTuple

import kibitz
from kibitz import Control, Question
from kibitz.advice.api import MEMORY
from kibitz.advice.choice import choose, fair_moves
from kibitz.advice.phase import phase_of
from kibitz.advice.question import DEFAULT_TIME_LIMIT_MS
from kibitz.advice.tempting import tempting_moves
from kibitz.engines import engine_for
from kibitz.engines.budget import Budget
from kibitz.engines.klondike.fair.masked_game import MaskedGame
from kibitz.engines.klondike.fair.voting import vote
from kibitz.hidden import emptied, masked, peek_after
from kibitz.moves import FOUNDATION, line_text
from tests.deals.players import useful_moves


class Played(NamedTuple):
    cards_home: int
    line: str = ""
    chances: tuple[float, ...] = ()  # Before each move, for as long as a card was hidden.
    hint_seconds: tuple[float, ...] = ()
    cut_short: int = 0


def hints(start, peek, goal, time_limit_ms, cold=False, remembers=True):
    """Ask for a hint, play its one move and ask again, as a front end does.

    One that `remembers` sends the history when the stock is hidden.
    """
    game, history, visited = start, [], set()
    seconds, chances, cut_short, redealt = [], [], 0, False
    sends_history = remembers and peek == "none"
    while True:
        assert (game, redealt) not in visited, f"the hints for {start} go round at {game}"
        visited.add((game, redealt))
        asked, since = (start, history) if sends_history else (game, None)
        if cold:
            MEMORY.clear()
        began = time.thread_time()
        hint = kibitz.hint(*asked, history=since, peek=peek, goal=goal, time_limit_ms=time_limit_ms)
        seconds.append(time.thread_time() - began)
        cut_short += hint.cut_short
        if not hint.move:
            home, line = game.position.cards_home, line_text(history)
            return Played(home, line, tuple(chances), tuple(seconds), cut_short)
        if hint.position.has_unknown_cards:
            chances.append(hint.win_chance)
        history.append(hint.move.move)
        game = game.play(history[-1])
        redealt |= sends_history and hint.move.type == "redeal"


def plans(game, peek, goal="win", time_limit_ms=DEFAULT_TIME_LIMIT_MS, dice=None, remembers=True):
    """The game of `turns`, as far as it goes."""
    history, chances = [], []
    peek = peek_after(peek, ()) if remembers else peek
    for move, player in turns(game, peek, goal, time_limit_ms, dice):
        history.append(move)
        chances += [player.outlook().win_chance] if player else []
        game = game.play(move)
    return Played(game.position.cards_home, line_text(history), tuple(chances))


def turns(game, peek, goal, time_limit_ms=DEFAULT_TIME_LIMIT_MS, dice=None, untold=()):
    """The moves of `hints` in less time, each with its fair player while a card is hidden.

    No texts are made, and a whole leg is played at once. Now and then a hint would have changed to
    another leg halfway, which this does not. A game that can be won once every card is known is
    finished by the solver, as hints are sure to win it. With `dice`, one move in ten is a random
    one. The `untold` cards are XX for as long as they lie face down. Under `none`, the player
    forgets the stock; under `first_pass`, it remembers.
    """
    visited = set()
    while True:
        assert dice or (game, peek) not in visited, f"the hints go round at {game}"
        visited.add((game, peek))
        seen = masked(game, peek)
        if untold:
            down = {card for column in game.position.tableau for card in column.down}
            seen = emptied(seen, down.intersection(untold))
        moves, player = _advice(seen, peek, goal, time_limit_ms)
        if not moves:
            return
        tempting = tempting_moves(game)
        for move in moves:
            strays = dice and dice.random() < 0.1
            played = dice.choice(game.legal_moves()) if strays else move
            yield played, player
            game, peek = game.play(played), peek if peek == "none" else peek_after(peek, [played])
            # Only a new temptation, or a stock that is hidden again, makes a hint leave its leg.
            if strays or (player and tempting_moves(game) != tempting):
                break
            if peek == "none" and game.position.stock:
                break


def _advice(seen, peek, goal, time_limit_ms):
    """The next moves, and their player while a card is hidden."""
    asked = (peek, goal, Budget(time_limit_ms, Control(), MEMORY))
    if seen.position.has_unknown_cards:
        player = engine_for(seen).fair_player(seen, *asked)
        return [] if phase_of(seen) == "stuck" else fair_moves(seen, player, goal)[0], player
    solver = engine_for(seen).solver(seen, Control())
    if peek != "none" and solver.can_win(max_nodes=asked[-1].nodes):
        return solver.line(), None
    return choose(seen, *asked).moves, None


def voting(game, voters, max_nodes):
    """Solve sampled deals after each leg, knowing the stock. A tie goes to turning a card."""
    while phase_of(game) not in ("won", "stuck"):
        seen = MaskedGame(Question.of("hint", *game, peek="stock").game, sees_all_drawn=False)
        legs = seen.legs()
        leg = next(iter(legs), None)
        if len(legs) > 1:
            leg, _ = vote(seen, legs, voters, max_nodes, Control())
        game = game.play_line(seen.moves(leg))
    return Played(game.position.cards_home)


def greedy(game):
    """Turn a card in the deepest column, else send a card up, else play any; else draw."""

    def merit(move):
        lift = game.lift(move.card)
        down, up = game.position.tableau[lift.column]
        return len(down) if lift.cards == up else 0, move.to == FOUNDATION

    history, idle_redeals = [], 0
    while idle_redeals < 2:
        turns = [move for move in game.legal_moves() if move.type != "move"]
        move = max(useful_moves(game), key=merit, default=next(iter(turns), None))
        if not move:
            break
        idle_redeals = 0 if move.type == "move" else idle_redeals + (move.type == "redeal")
        history.append(move)
        game = game.play(move)
    return Played(game.position.cards_home, line_text(history))


def aimless(game, dice):
    """Any useful move or a draw, at random, until two passes go by without a card played."""
    history, idle_redeals = [], 0
    while idle_redeals < 3 and not game.position.is_won:
        turns = [move for move in game.legal_moves() if move.type != "move"]
        if not (moves := [*useful_moves(game), *turns]):
            break
        history.append(move := dice.choice(moves))
        idle_redeals = 0 if move.type == "move" else idle_redeals + (move.type == "redeal")
        game = game.play(move)
    return Played(game.position.cards_home, line_text(history))
