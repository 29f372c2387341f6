"""Whole games by fair hints under any rules, asked afresh for each move."""

import random
from typing import NamedTuple

from kibitz import Control, Game, Position
from kibitz.advice.choice import choose
from kibitz.cards import DECK
from kibitz.engines import engine_for
from kibitz.engines.budget import Budget, Memory
from kibitz.hidden import emptied, hidden_in, masked, peek_after


class Played(NamedTuple):
    cards_home: int
    outlooks: list  # Before each move, for as long as a card was hidden.


def dealt(rules, seed):
    return Game(Position.deal(random.Random(seed).sample(DECK, 52), rules), rules).settled()


def play_by_hints(game, peek, goal="win", time_limit_ms=2000, untold=()):
    """Ask afresh for each move, and fail if a position comes round.

    Under `none` the player forgets the stock, and under `first_pass` it remembers. The `untold`
    cards are hidden while they lie face down. Once all is known for good, a solver's win counts as
    won, since ordinary hints keep it.
    """
    budget, engine = Budget(time_limit_ms, Control(), Memory()), engine_for(game)
    visited, outlooks = set(), []
    while not game.position.is_won:
        assert (game, peek) not in visited, f"the hints go round at {game}"
        visited.add((game, peek))
        down = {card for column in game.position.tableau for card in column.down}
        seen = emptied(masked(game, peek), down.intersection(untold))
        is_fair, position = bool(hidden_in(seen.position)), game.position
        will_forget = peek == "none" and (position.stock or position.waste)
        if not (is_fair or will_forget) and engine.solver(game, Control()).can_win(None, 200_000):
            return Played(52, outlooks)
        moves = choose(seen, peek, goal, budget).moves
        if not moves:
            break
        if is_fair:
            outlooks.append(engine.fair_player(seen, peek, goal, budget).outlook())
        game, peek = game.play(moves[0]), peek if peek == "none" else peek_after(peek, moves[:1])
    return Played(game.position.cards_home, outlooks)
