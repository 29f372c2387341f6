"""Histories to report on, from players of every strength. None of them peeks."""

import kibitz
from kibitz import Game

LOST_DEAL = "pysol:100001"  # In draw 3.


def by_hints(start, **options):
    """Ask `kibitz.hint` for every move, as a front end does."""
    history = []
    while move := kibitz.hint(*start, history=history, **options).move:
        history.append(move.move)
    return history


def at_random(start, dice, most=150):
    """Any legal move, for a while."""
    game, history = start, []
    while len(history) < most and not game.position.is_won and (moves := game.legal_moves()):
        history.append(dice.choice(moves))
        game = game.play(history[-1])
    return history


def deal(name, *rules, **more):
    """The game of a numbered deal."""
    return Game.start(name, kibitz.Rules(*rules, **more))
