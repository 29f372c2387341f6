"""Fair play under house rules that only restrict the player, or move for them."""

import random
from dataclasses import replace
from itertools import count, islice

import pytest

import kibitz
from kibitz import Control, Game, Rules
from kibitz.advice.api import MEMORY
from kibitz.advice.phase import phase_of
from kibitz.engines import engine_for
from kibitz.engines.budget import Budget
from kibitz.engines.restricted.engine import FEW, RestrictedEngine
from kibitz.hidden import emptied, filled, hidden_in, orders
from tests.fair import players
from tests.search.soundness import small_game
from tests.search.unpruned import explore
from tests.shuffled import shuffled_deals

QUICK = 60
HOUSE_RULES = [
    {"auto_draw": True},
    {"auto_home": "safe", "draw_after_auto_home": True},
    {"auto_home": "all", "auto_draw": True},
    {"part_runs": False},
    {"part_runs": False, "auto_home": "safe"},
]


def test_it_plays_the_hosts_of_standard_klondike_and_no_other_builds():
    engine = RestrictedEngine()
    assert all(engine.plays(Rules(preset=preset)) for preset in ("pysol", "kpat"))
    assert not engine.plays(Rules(3, auto_draw=True, empty_column="any"))


@pytest.mark.parametrize("house", HOUSE_RULES, ids=str)
def test_every_line_is_legal_and_none_goes_round(house):
    dice = random.Random(str(house))
    for deal in shuffled_deals(str(house), 3):
        rules = Rules(dice.choice([1, 3]), dice.choice([None, 2]), dice.random() < 0.7, **house)
        peek, goal = dice.choice(["stock", "first_pass"]), dice.choice(["win", "most_cards"])
        game = Game.start(deal, rules)
        for move, _ in players.turns(game, peek, goal, QUICK):
            game = game.play(move)
            if game.position.cards_down <= FEW:
                break
        else:
            most = kibitz.solution(*game, goal="most_cards", time_limit_ms=100).cards_home
            assert phase_of(game) == "stuck" or most == game.position.cards_home


@pytest.mark.parametrize("house", HOUSE_RULES[1:4], ids=str)
def test_hints_that_are_asked_afresh_after_each_move_never_come_back(house):
    game, visited = Game.start("kibitz:11", Rules(3, **house)), set()
    while game.position.cards_down > FEW:
        assert game not in visited
        visited.add(game)
        if not (step := kibitz.hint(*game, peek="stock", time_limit_ms=QUICK).move):
            break
        game = game.play(step.move)
    assert len(visited) > 20


@pytest.mark.parametrize("draw", [1, 3])
def test_automatic_draws_change_nothing_but_who_draws(draw):
    lines = []
    for rules in (Rules(draw), Rules(draw, auto_draw=True)):
        turns = players.turns(Game.start("kibitz:11", rules), "stock", "win", QUICK)
        plays = (move for move, player in turns if player and move.type == "move")
        lines.append(list(islice(plays, 20)))
    assert lines[0] == lines[1]
    assert len(lines[0]) == 20


def test_a_leg_that_needs_part_of_a_run_moved_is_not_played():
    """With the 4♠ moved to the 5♦, the 5♥ could go home, and the 6♥ after it."""
    tableau = "KC/XX:5H4S/XXXX:6H/XXXXXX:5D/XXXXXXXX:KD/XXXXXXXXXX:KH/XXXXXXXXXXXX:KS"
    position = f"{tableau} {'XX' * 19} - 4H"
    free, whole = (
        kibitz.hint(position, Rules(3, None, False, part_runs=part_runs)).move.notation
        for part_runs in (True, False)
    )
    assert (free, whole) == ("4S>4", "D")


def test_a_plan_foresees_a_card_that_leaves_the_waste_by_itself():
    """Playing the 7♥ lets the A♦ go up unasked, which shifts every card behind it."""
    tableau = "KDQS/8S/KCQDJS/XXXXXX:TS/XXXX:TC/XXXXXXXX:5H4S3D2S/XXXXXXXXXXXX:5C4D"
    position = f"{tableau} 5S6S7D6D2H JCAD7HAS4H8CJD8D9S7CTH3HKH4C3S 3C"
    hint, chances = kibitz.hint(position, Rules(preset="kpat", draw=3)), []
    while hint.move.after:
        chances.append(hint.win_chance)
        hint = kibitz.hint(*hint.game.play(hint.move.move))
    assert len(chances) > 3
    assert min(chances) > chances[0] - 0.05


def small_hidden_games(house):
    """Small games with more cards hidden than the general player takes."""
    for number in count():
        game = small_game(f"restricted/{number}")
        game = Game(game.position, replace(game.rules, **house)).settled()
        down = [card for column in game.position.tableau for card in column.down]
        if len(down) > FEW:
            yield emptied(game, down[: FEW + 1])


@pytest.mark.parametrize("house", HOUSE_RULES[:4], ids=str)
def test_a_verdict_holds_under_the_real_rules_however_the_cards_lie(house):
    budget, proved = Budget(1, Control(), MEMORY), set()
    for game in islice(small_hidden_games(house), 12):
        if phase_of(game) == "stuck":
            continue
        can_win = engine_for(game).fair_player(game, "all", "win", budget).outlook().can_win
        proved.add(can_win)
        for order in orders(hidden_in(game.position), 4) if can_win is not None else ():
            if truth := explore(filled(game, order), 300):
                assert (truth.most_cards == 52) == can_win, game
    assert False in proved
    assert True not in proved or house == {"auto_draw": True}
