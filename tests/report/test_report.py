import doctest
import json
import random
import re
from pathlib import Path

import pytest

import kibitz
from kibitz import Control, Game, HiddenCardsError, IllegalMoveError, Question, Rules
from kibitz.advice.question import read_history
from kibitz.advice.report.stakes import CHANCE, FAULTS
from kibitz.advice.report.timeline import Timeline
from kibitz.hidden import hidden_in, masked, peek_after
from tests.fair.players import greedy
from tests.report.checks import check, report
from tests.report.players import LOST_DEAL, at_random, by_hints, deal

UNLUCKY = "AS>F AD>F 4H>3 2D>F 4C>5 D D D JH>2"


@pytest.mark.parametrize(
    ("start", "options"),
    [
        (deal("pysol:100016", 3), {"peek": "stock"}),
        (deal("pysol:100002", 3), {"peek": "none"}),
        (deal("pysol:100003", 3, 2), {"peek": "none", "goal": "most_cards"}),
    ],
    ids=["stock", "none", "Vegas"],
)
def test_a_game_of_hints_has_only_best_and_forced_moves(start, options):
    found = report(start, by_hints(start, **options), **options)
    assert {move.grade for move in found.history} <= {"best", "forced"}
    assert found.accuracy == 100
    assert found.end_chance == (found.phase == "won")
    assert found.summary.code in ("won", "bad_luck", "unwinnable_deal")
    check(start, found, options["peek"])


@pytest.mark.parametrize(
    ("rules", "peek", "goal"),
    [
        ((1,), "none", "win"),
        ((3,), "none", "win"),
        ((3,), "all", "win"),
        ((3, 1), "stock", "win"),
        ((2, None, False), "stock", "win"),
        ((1, 0), "none", "most_cards"),
        ((3, 2), "stock", "most_cards"),
        ((3, 2), "all", "most_cards"),
    ],
    ids=str,
)
def test_the_sums_hold_in_careless_games(rules, peek, goal):
    start = deal("pysol:100008", *rules)
    found = report(start, at_random(start, random.Random(peek), 50), peek=peek, goal=goal)
    check(start, found, peek)
    assert json.loads(json.dumps(found.to_dict()))["unjudged"] == 0


@pytest.mark.parametrize(("peek", "seed"), [("none", 3), ("stock", 2)])
def test_cards_that_are_still_hidden_change_no_grade(peek, seed):
    dice, start = random.Random(seed), deal(f"pysol:{100020 + seed}", 3)
    history = read_history(greedy(start).line)[:14]
    before_last = start.play_line(history[:-1])
    hidden = hidden_in(masked(before_last, peek_after(peek, history[:-1])).position)
    swaps = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))
    other = with_cards_swapped(start, swaps)
    assert other != start

    def grades(game):
        moves = report(game, history, peek=peek).to_dict()["history"]
        whys = [move["why"] if move["grade"] in FAULTS else None for move in moves]
        return [
            (move["grade"], move["loss"], why, move["best"])
            for move, why in zip(moves, whys, strict=True)
        ]

    assert grades(other) == grades(start)
    assert any(best for *_, best in grades(start))


def with_cards_swapped(game, swaps):
    board = json.dumps(game.position.to_dict())
    swapped = re.sub(r"\b[A2-9TJQK][CDHS]\b", lambda card: swaps.get(card[0], card[0]), board)
    return Game.start(json.loads(swapped), game.rules)


def test_a_pass_that_cannot_be_had_back_is_a_mistake():
    start = deal("pysol:100016", 3, 2)
    found = report(start, ("D " * 8 + "R ") * 2 + "D " * 8, peek="stock")
    assert found.end_chance < found.start_chance / 3
    assert found.accuracy < 50


def test_the_example_in_the_docs_runs():
    page = Path(__file__).parents[2] / "docs" / "report.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_a_won_game_ends_at_one_and_has_the_score_of_its_line():
    start = deal("pysol:100016", 3)
    win = kibitz.solution(*start, scoring="windows", time_limit_ms=200)
    found = report(start, win.line, scoring="windows", peek="all")
    assert (found.summary.code, found.end_chance, found.score) == ("won", 1, win.score)
    assert report(start, "AS>F AD>F", scoring="vegas").to_dict()["score"] == 10
    assert "score" not in report(start, "AS>F").to_dict()


def test_a_game_not_begun_is_still_open_at_the_hints_chance():
    start = deal("pysol:100016", 3)
    found = kibitz.report(*start)
    assert (
        found.start_chance
        == found.end_chance
        == kibitz.hint(*start, history=[], peek="none").win_chance
    )
    assert (found.summary.code, found.accuracy, found.turning_points) == ("still_open", 100, ())


def test_a_lost_deal_is_not_the_players_fault():
    start = deal(LOST_DEAL, 3)
    assert report(start, "D D").summary.code == "unwinnable_deal"


def test_moves_that_a_stop_leaves_are_marked_and_progress_is_told(monkeypatch):
    start, control, notes = deal("pysol:100016", 3), Control(), []

    def note(**progress):
        notes.append(progress)
        if progress["moves_judged"] == 4:
            control.cancel()

    monkeypatch.setattr(control, "note", note)
    found = report(start, UNLUCKY, control=control, scoring="vegas")
    assert notes[-1] == {"moves_judged": 4, "move_count": 9}
    whole = report(start, UNLUCKY).history
    assert [move.win_chance for move in found.history[:4]] == [m.win_chance for m in whole[:4]]
    for move in found.to_dict()["history"][4:]:
        assert [move[name] for name in ("grade", "win_chance", "loss", "luck", "best")] == [
            None
        ] * 5
    assert (found.unjudged, found.reuse, found.score) == (5, "never", 15)
    assert found.summary.code == "unjudged"
    assert found.summary.text == "The time ran out with 5 moves still to judge."


def test_a_report_needs_every_card_and_a_legal_history():
    start = deal("pysol:100016", 3)
    with pytest.raises(HiddenCardsError, match="a report needs every card"):
        kibitz.report(*masked(start, "stock"))
    with pytest.raises(IllegalMoveError, match="move 2 of the history"):
        kibitz.report(*start, history="AS>F AS>F")


def test_a_report_survives_the_queue_and_its_peek_is_part_of_its_digest():
    asked = [
        Question.of("report", "pysol:100016", Rules(3), history="D " * 8 + "R", **options)
        for options in ({}, {"peek": "none"}, {"peek": "stock"})
    ]
    assert Question.from_dict(asked[0].to_dict()) == asked[0] == asked[1]
    assert asked[0].digest != asked[2].digest


def test_a_sure_win_cancels_the_losses_since_the_last_card():
    timeline = Timeline(CHANCE, 0.6)
    timeline.add_move(0.1)
    timeline.take_card(0.9)
    timeline.add_move(0.05)
    timeline.add_move(0)
    timeline.take_proof(1)
    assert (timeline.losses, timeline.lucks) == ([0.1, 0, 0], [0.5, 0, 0])
    assert timeline.once_chosen() == [0.5, 1, 1]
