"""Play-outs for `bench.report`: the net plays on without looking ahead, and wins are counted."""

import random
from copy import copy

from kibitz import Control
from kibitz.engines.klondike.fair.lookahead import AS_TRAINED, new_survey, weigh
from kibitz.engines.klondike.fair.player import NETS
from kibitz.engines.klondike.fair.prover import Prover
from kibitz.engines.klondike.fair.view import (
    HIDDEN,
    TURNING,
    View,
    column_of,
    hidden_cards,
    is_pending,
    outcomes,
    show,
)

_STOCK = 7
_SURVEYS = new_survey()


def play_out(game, seed):
    """1 if the masked game is won, else 0. One seed lays out the hidden cards much the same way."""
    dice = random.Random(seed)
    orders = [sorted(range(52), key=lambda _: dice.random()) for _ in range(_STOCK + 1)]
    _SURVEYS["setting"] = game.setting
    setting, nodes, view = _SURVEYS[0]["setting"], _SURVEYS[0]["nodes"], game.view
    while True:
        while is_pending(view):
            pile = column_of(view.columns, HIDDEN) if view.heads & TURNING else _STOCK
            cards = outcomes(setting, view)
            view = show(setting, view, next(card for card in orders[pile] if cards >> card & 1))
        if not hidden_cards(view):
            break
        best = weigh(_SURVEYS, NETS[game.net], view, *AS_TRAINED)[3]
        view = View(*nodes.item(best)[: len(View._fields)])
        if not is_pending(view):
            return 0
    known = copy(game)
    known.setting = _SURVEYS["setting"].copy()
    return int(bool(Prover(known, Control()).is_sure_win(20_000, view)))
