"""Masked games from all through a game, for the tests of the survey and the nets."""

import random

from kibitz import Game
from kibitz.engines.klondike.fair.fair_player import masked_game
from kibitz.hidden import masked
from tests.deals.players import useful_moves
from tests.shuffled import shuffled_deals


def casual_games(rules, count):
    """Each deal after some dozens of moves that are mostly of use."""
    dice = random.Random(str(rules))
    for deal in shuffled_deals(f"views {rules}", count):
        game = Game(deal, rules)
        for _ in range(dice.randrange(90)):
            turns = [move for move in game.legal_moves() if move.type != "move"]
            if moves := [*useful_moves(game), *turns]:
                game = game.play(dice.choice(moves))
        if game.position.cards_down:
            yield game


def seen(game, peek="stock"):
    return masked_game(masked(game, peek), peek, "win")
