"""The survey's shortcuts, against a search of every leg."""

import pytest

from kibitz import Game, Rules
from kibitz.engines.klondike.bits import ALL
from kibitz.engines.klondike.fair.lookahead import MAX_NODES, new_survey, weigh
from kibitz.engines.klondike.fair.masked_game import FairLeg
from kibitz.engines.klondike.fair.movegen import find_legs, new_legs
from kibitz.engines.klondike.fair.player import NETS
from kibitz.engines.klondike.fair.view import TURNING
from tests.fair.players import turns
from tests.fair.views import casual_games, seen
from tests.shuffled import shuffled_deals

RULES = [Rules(3), Rules(3, None, False), Rules(2, 1, False), Rules(1, 0)]


def survey_of(game, shortlist=1):
    surveys = new_survey()
    surveys["setting"] = game.setting
    worth = weigh(surveys, NETS[game.net], game.view, MAX_NODES, shortlist)[2]
    return surveys[0], worth


def heads_that_can_turn(game, most_views):
    """By every leg, with none left out; None if there are too many views."""
    views, heads, room = {game.view}, set(), new_legs()
    waiting = [game.view]
    while waiting and len(views) < most_views:
        for leg in FairLeg.all_in(room[: find_legs(game.setting[0], waiting.pop(), ALL, room)]):
            if leg.after.heads & TURNING:
                heads.add(leg.card)
            elif leg.after not in views:
                views.add(leg.after)
                waiting.append(leg.after)
    return None if waiting else heads


def played_by_the_net(rules, count):
    """Every few positions of quick games, which reach later stages than casual ones do."""
    for deal in shuffled_deals(f"survey {rules}", count):
        game = Game(deal, rules)
        for number, (move, player) in enumerate(turns(game, "stock", "win", 1)):
            if player and number % 4 == 0:
                yield game
            game = game.play(move)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_survey_finds_a_way_to_turn_every_card_that_can_be_turned(rules):
    found = 0
    for game in map(seen, casual_games(rules, 120)):
        if (heads := heads_that_can_turn(game, 500)) is not None:
            survey, _ = survey_of(game)
            ends = survey["nodes"][survey["ends"][: survey["end_count"]]]
            assert set(ends["card"].tolist()) == heads, game.game
            found += len(heads)
    assert found > 50


def test_without_taking_back_each_first_leg_is_legal_and_ends_where_the_survey_says():
    with_cards_sent_up = 0
    for real in played_by_the_net(Rules(3, None, False), 12):
        game = seen(real)
        survey, _ = survey_of(game)
        nodes = survey["nodes"][: survey["node_count"]]
        for leg in FairLeg.all_in(nodes[sorted(set(nodes["first"][1:].tolist()))]):
            *earlier, last = game.moves(leg)
            after = game.like(game.game.play_line(earlier)).after(last).view
            assert after[:5] == leg.after[:5], real
            with_cards_sent_up += bool(leg.landing & ~game.view.home & ~(1 << leg.card))
    assert with_cards_sent_up > 10


@pytest.mark.parametrize("rules", [Rules(3), Rules(3, 2)], ids=str)
def test_a_hunch_finds_ends_that_are_nearly_the_best(rules):
    losses = []
    for game in map(seen, casual_games(rules, 150)):
        survey, best = survey_of(game, MAX_NODES)
        if survey["end_count"] > 10:
            worths = survey["nodes"]["worth"][survey["ends"][: survey["end_count"]]]
            losses.append((best - survey_of(game, 3)[1], best - worths.mean()))
    by_hunch, by_chance = map(sum, zip(*losses, strict=True))
    assert len(losses) > 10
    assert 0 <= by_hunch < by_chance / 5
