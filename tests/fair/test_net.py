"""The nets, their gradients, and the training that makes them."""

import numpy as np
import pytest

from kibitz import Game, Position, Rules
from kibitz.engines.klondike.fair.features import GROUP, NEIGHBOURS, NODES
from kibitz.engines.klondike.fair.lookahead import NO_SURVEY, new_survey, weigh
from kibitz.engines.klondike.fair.net import (
    EVERYONE,
    EVERYONE_SCALE,
    LEAK,
    MIX_OF,
    MOST_CHANGE,
    NET,
    PASSED,
    PASSED_SCALE,
    POOL_SCALE,
    load_net,
)
from kibitz.engines.klondike.fair.player import NETS
from kibitz.engines.klondike.fair.prover_core import new_proof, new_table
from kibitz.engines.klondike.fair.view import View
from tests.fair.views import casual_games, seen
from training import learning, self_play
from training.lessons import LESSON
from training.train import COURSES, train

RULES = [Rules(1), Rules(3), Rules(5, None, False), Rules(1, 0), Rules(3, 2)]


def first_end(game):
    """A survey whose thought is of a view about to show a card, and that view; or None."""
    surveys = new_survey()
    surveys["setting"] = game.setting
    best = weigh(surveys, NETS[game.net], game.view, 300, 1)[3]
    view = View(*surveys[0]["nodes"].item(best)[: len(View._fields)])
    return (surveys, view) if surveys["end_count"] and best else None


def plain_win_chance(net, facts):
    """The method of `net.think`, in NumPy."""
    first, of_game = facts["first"], net["of_game"][facts["of_game"][:-1]].sum(axis=0)
    profiles = np.zeros((NODES, len(of_game[0])))
    profiles[first:52] = net["of_cards"][facts["of_cards"][first:]].sum(axis=1) + of_game[0]
    neighbours = facts["neighbours"][: NODES * NEIGHBOURS].reshape(NODES, NEIGHBOURS)
    for wave, order in enumerate(net["orders"]):
        mix, before = net["mixes"][wave], profiles.sum(axis=0)
        for group in facts["orders"][order, : facts["lengths"][order]].reshape(-1, GROUP):
            heard = (profiles[neighbours[group]] * mix[MIX_OF]).sum(axis=1)
            heard += mix[EVERYONE] * EVERYONE_SCALE * before
            heard += mix[PASSED] * PASSED_SCALE * (profiles.sum(axis=0) - before)
            totals = heard @ net["matrices"][wave] + net["biases"][wave]
            np.add.at(
                profiles, group, np.maximum(totals, LEAK * totals).clip(-MOST_CHANGE, MOST_CHANGE)
            )
    pooled = profiles[first:52].clip(0).sum(axis=0) * POOL_SCALE
    summary = pooled @ net["matrices"][-1] + of_game[1]
    summary = np.maximum(summary, LEAK * summary)
    return 1 / (1 + np.exp(-summary @ net["outputs"][0] - net["output_biases"][0]))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_compiled_net_gives_what_plain_arithmetic_does(rules):
    games = [seen(game, "first_pass") for game in casual_games(rules, 8)]
    ends = [(game, *end) for game in games if (end := first_end(game))]
    assert ends
    for game, surveys, view in ends:
        win = weigh(surveys, NETS[game.net], view, *NO_SURVEY)[0]
        facts = surveys[0]["thought"]["facts"]
        assert win == pytest.approx(plain_win_chance(NETS[game.net][0], facts), abs=1e-4)


def values_before_a_card_shows(game):
    """Of each move that shows one."""
    player, surveys = seen(game, "first_pass"), new_survey()
    for after in map(player.after, game.legal_moves()):
        if after.is_pending:
            surveys["setting"] = after.setting
            yield weigh(surveys, NETS[after.net], after.view, *NO_SURVEY)[0]


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("suits", ["SDHC", "DCSH"])
def test_swapping_suits_or_colours_changes_no_value(rules, suits):
    values, swapped = [], []
    for game in casual_games(rules, 20):
        position = Position.parse(str(game.position).translate(str.maketrans("CDHS", suits)))
        values += sorted(values_before_a_card_shows(game))
        swapped += sorted(values_before_a_card_shows(Game(position, game.rules)))
    assert len(set(values)) > 3
    assert swapped == pytest.approx(values, abs=1e-4)


def test_the_shipped_weights_are_numbers():
    assert all(np.isfinite(learning.weights_of(net)).all() for net in NETS.values())


def test_wild_weights_cannot_overflow():
    game = next(game for game in map(seen, casual_games(Rules(3), 8)) if first_end(game))
    (surveys, view), net = first_end(game), NETS["endless"].copy()
    net["matrices"], net["mixes"] = 10, 10
    weigh(surveys, net, view, *NO_SURVEY)
    thought = surveys[0]["thought"]
    assert (
        MOST_CHANGE < abs(thought["profiles"][thought["facts"]["first"] :]).max() < 20 * MOST_CHANGE
    )


@pytest.mark.parametrize("layer", NET.names[:7])
def test_the_gradient_is_the_slope_of_the_error(layer):
    game = next(game for game in map(seen, casual_games(Rules(3), 8)) if first_end(game))
    surveys, view = first_end(game)
    net = learning.random_net(np.random.default_rng(1))
    net["orders"] = COURSES["endless"].orders
    lesson = np.zeros(1, LESSON)  # One end, which was lost.
    lesson["ends"][0, 0], lesson["talon"] = (0, *view), game.setting["talon"]
    lesson["size"], lesson["draw"], lesson["take_back"] = 1, 3, 1
    learner = learning.Learner(net, share_weight=0.0)
    learner.add_gradient(lesson)
    slope, weights, errors = learner.slopes[layer], net[layer].copy(), []
    step = 0.003 * slope / np.linalg.norm(slope)
    for moved in (weights + step, weights - step):
        net[layer] = moved
        errors.append(-np.log(1 - weigh(surveys, net, view, *NO_SURVEY)[0]))
    assert (errors[0] - errors[1]) / 2 == pytest.approx((slope * step).sum(), rel=0.03)


def test_training_learns_and_one_seed_gives_one_net(tmp_path, monkeypatch):
    monkeypatch.setattr("training.train.ROUND", 512)
    course = COURSES["endless"]._replace(rounds=6)
    variants = np.array(self_play.VARIANTS["endless"], self_play.VARIANT)
    for name in ("one.npz", "other.npz"):
        train(learning.random_net(np.random.default_rng(1)), course, variants, 1, tmp_path / name)
    one, other = load_net(tmp_path / "one.npz"), load_net(tmp_path / "other.npz")
    assert one.tobytes() == other.tobytes()

    start = learning.random_net(np.random.default_rng(1))
    start["orders"] = course.orders
    lessons = np.zeros(2000, LESSON)
    room = (new_survey(), new_proof(), new_table(1 << 14), start, variants)
    self_play.seed(2)
    lessons = lessons[: self_play.play_games(*room, lessons, np.zeros((len(variants), 2)))]
    before, after = (learning.Learner(net, 0.0).add_gradient(lessons)[0] for net in (start, one))
    assert after < before
