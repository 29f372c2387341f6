"""Every question under house rules, against labelled positions and the referee."""

import doctest
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import kibitz
from kibitz import Control, Game, Move, Position, Question, Rules, overview
from kibitz.advice.question import read_history
from kibitz.engines.general.board import OTHER_TWIN
from kibitz.engines.general.cheapest import NearestTargets
from kibitz.engines.general.solver import GeneralSolver
from kibitz.moves import move_count
from tests.advice import players, promises
from tests.labelled import rows
from tests.stopped_clock import stop_the_clock

PATIENT = {"time_limit_ms": 20_000}


def follow(game, **options):
    return list(players.follow(game, **options))


def test_most_cards_match_the_labels():
    for row in rows("house-rules"):
        game = row["game"]
        solver, most = GeneralSolver(game, Control()), int(row["most_cards_home"])
        assert solver.can_get_home(most), row["id"]
        assert most == 52 or solver.can_get_home(most + 1) is False, row["id"]


def test_no_verdict_differs_from_the_labelled_deals():
    known = [row for row in rows("house-deals") if row["verdict"] != "unknown"]
    found = [GeneralSolver(row["game"], Control()).can_win(max_nodes=50_000) for row in known]
    for row, can_win in zip(known, found, strict=True):
        assert can_win in (None, row["verdict"] == "winnable"), row["id"]
    assert found.count(None) <= len(known) // 50


@pytest.mark.parametrize("row", rows("house-rules")[::41], ids=lambda row: row["id"])
def test_each_question_agrees_with_the_label(row):
    game, most = row["game"], int(row["most_cards_home"])
    assert kibitz.verdict(*game, **PATIENT).verdict == row["verdict"]

    analysis = kibitz.analysis(*game, goal="most_cards", **PATIENT)
    assert {judged.step.move for judged in analysis.moves} == set(game.legal_moves())
    assert max(game.position.cards_home, *(j.cards_home for j in analysis.moves), 0) == most

    hints = follow(game, goal="most_cards", **PATIENT)
    assert hints[-1].position.cards_home == most
    assert {hint.verdict for hint in hints} == {row["verdict"]}
    assert list(promises.broken_promises(hints)) == []


@pytest.mark.parametrize(
    "rules",
    [
        Rules(3, auto_home="all", auto_draw=True),
        Rules(preset="kpat"),
        Rules(3, 2, empty_column="any", part_runs=False),
        Rules(preset="thumb_and_pouch"),
    ],
    ids=repr,
)
def test_hints_win_a_whole_deal_and_say_only_what_is_true(rules):
    hints = follow(Game.start(kibitz.winnable_deal(rules, seed="hints").position, rules), **PATIENT)
    assert hints[-1].phase == "won"
    assert list(promises.broken_promises(hints)) == []
    for hint in hints[:-1]:
        assert not hint.purpose or promises.purpose_holds(hint)
        tempting = promises.tempting_notations(hint.game)
        declined = set() if hint.move.notation in tempting else tempting
        listed = {each.notation for each in hint.passed_over}
        waste = hint.position.waste[-1:] if hint.move.type != "move" else ()
        assert listed >= declined
        assert all(notation[:2] in waste for notation in listed - declined)


def test_a_hint_finds_a_win_that_is_hard_to_find(monkeypatch):
    stop_the_clock(monkeypatch.setattr)
    position = (
        "9D/9H:6H/8H5H:7C/3S6DKH:TS/4C8DQC:KS/ADTC5DJDKD:3D/8S7S8C6S2H5C:KC"
        " 4D4STH9S7HJHTD2S3CQHAHJS7D2C2DQS3HQD5S4HAS 9C6CJC AC"
    )
    hint = kibitz.hint(position, Rules(3, auto_home="all", auto_draw=True))
    assert hint.verdict == "winnable"
    assert kibitz.solution(*hint.move.after).cards_home == 52


def test_hints_do_not_go_round_where_each_position_has_a_line_of_its_own(monkeypatch):
    # From here one search wants the Q♠ on column 6, and from there another wants it back.
    stop_the_clock(monkeypatch.setattr)
    rules = Rules(3, auto_home="all", auto_draw=True)
    position = (
        "8S7D6C5D4C3H/KDQSJH/KS2D:7S6H/6D7C:2H/AH:JS/4STHTS9DJD:KH/AS5C9H7HQC:QDJCTD9S8H"
        " - 6SKC3D5S4H2S4D8DTCQH9C8C3S5H 3CAD"
    )
    hints = follow(Game.start(Position.parse(position), rules))
    assert hints[-1].phase == "won"
    assert list(promises.broken_promises(hints)) == []


@pytest.mark.parametrize(
    "rules",
    [
        Rules(3, auto_home="all", auto_draw=True),
        Rules(3, preset="kpat"),
        Rules(3, 2, part_runs=False),
        Rules(preset="trigon"),
    ],
    ids=repr,
)
def test_hints_with_the_least_work_win_a_whole_deal(rules):
    game = Game.start(kibitz.winnable_deal(rules, seed="last resort").position, rules)
    seen = set()
    while not game.position.is_won:
        assert game not in seen
        seen.add(game)
        hint = kibitz.hint(*game, time_limit_ms=1)
        assert hint.verdict == "winnable"
        game = hint.move.after


@pytest.mark.parametrize(
    ("position", "rules", "limit"),
    [
        (
            "7S6D5C4D/KCQDJS/KS/QHJCTH9C8D7C/2DKHQCJDTS9D8S7D/TD9S/KDQSJHTC/3D/8C/6C5D"
            " - - 4CAD9H6S",
            Rules(preset="somerset"),
            20,
        ),
        (
            "KHQH/KCQSJSTS/KSQCJCTC9S8S7C6C/JDTH9H8D7H6H5H4H/KDQD/5S4S3S2S/-"
            " - 8H3HTDASJH7S7D9C5C9D6D6S4C8C 3C5D2H",
            Rules(3, preset="whitehead"),
            250,
        ),
    ],
    ids=["somerset", "whitehead"],
)
def test_hints_do_not_go_round_where_the_next_card_is_far(position, rules, limit, monkeypatch):
    stop_the_clock(monkeypatch.setattr)
    hints = follow(Game.start(position, rules), time_limit_ms=limit)
    assert {hint.verdict for hint in hints} == {"winnable"}


def test_a_hint_is_not_undone_where_twenty_thousand_positions_lead_to_each_other(monkeypatch):
    stop_the_clock(monkeypatch.setattr)
    moving = {"build": "other_suit", "empty_column": "any", "lift": "top_card", "auto_home": "safe"}
    rules = Rules(3, 0, layout="3:1/6:1/1:1/9:1/6:1/5:1", auto_draw=True, **moving)
    position = (
        "8S:9C/8DJC:KDQCJHTD9S8C/QHJDTH9D8H7S/4C3S/7H6C9H5S:KSQD/7C6S5C4S"
        " - JS2SKH3CQSKCTSTC 2C7D6HAS"
    )
    assert kibitz.hint(position, rules).plan[-1].flips


def test_positions_that_lead_to_each_other_have_one_anchor():
    # The 8♥ can hop between two nines, and the stock goes round. The Q♦ cannot leave the K♠ again.
    rules = Rules(3, auto_home="all")
    position = Position.parse(
        "7C:9C8H/7D:9S/7H:KS/QD/8C8D8S9D9HTC:JD/TDTHTSJCJH:KD/JSQCQH:KH QSKC7S - 6C6D6H6S"
    )
    start = Game.start(position, rules)

    def anchor_after(line):
        return NearestTargets(start.play_line(read_history(line)), Control()).anchor(1000)

    assert anchor_after("") == anchor_after("8H>2") == anchor_after("8H>2 D")
    assert anchor_after("") != anchor_after("QD>3") == anchor_after("QD>3 D 8H>2")
    assert NearestTargets(start, Control()).anchor(2) is None


@pytest.mark.parametrize(
    "row", [r for r in rows("house-rules") if r["verdict"] != "winnable"][::25]
)
def test_a_lost_game_is_played_until_it_is_stuck(row):
    assert follow(row["game"], **PATIENT)[-1].phase == "stuck"


def test_a_take_back_that_the_host_forbids_is_not_counted_on():
    assert kibitz.verdict("kpat:1212", Rules(3), **PATIENT).verdict == "winnable"
    answer = kibitz.verdict("kpat:1212", Rules(3, preset="kpat"), explain=True, **PATIENT)
    assert (answer.verdict, bool(answer.cause.text)) == ("unwinnable", True)


def with_sorted_columns(position):
    return replace(position, tableau=tuple(sorted(position.tableau)))


def fewest_moves(game):
    seen, layer, moves = {game}, [game], 0
    while not any(each.position.is_won for each in layer):
        after = (each.play(move) for each in layer for move in each.legal_moves())
        # The order of the columns changes no length.
        layer = {Game(with_sorted_columns(each.position), each.rules) for each in after} - seen
        seen, moves = seen | layer, moves + 1
    return moves


@pytest.mark.parametrize("auto_home", ["none", "safe"])
def test_a_solution_holds_the_players_moves_and_scores_the_automatic_ones(auto_home):
    rules = Rules(1, 0, False, empty_column="any", auto_home=auto_home)
    game = Game.start("QS:KS/JS:QH/-/-/-/-/- KH - KCKDJHTS", rules)
    solution = kibitz.solution(*game, scoring="vegas")
    line = list(map(Move.parse, solution.line.split()))
    assert game.play_line(line).position.is_won
    assert (solution.shortest, solution.move_count) == (True, fewest_moves(game))
    assert solution.score == 5 * (52 - game.position.cards_home)


def test_a_solution_is_shorter_than_the_solvers_own_line():
    game = Game.start("kibitz:2001", Rules(3, empty_column="any"))
    solver = GeneralSolver(game, Control())
    assert solver.can_win()
    control = Control(on_progress=lambda now: now.get("move_count", 999) < 115 and control.cancel())
    solution = kibitz.solution(*game, control=control, **PATIENT)
    assert (solution.cards_home, solution.shortest) == (52, False)
    assert solution.move_count < min(115, move_count(solver.line()))


def test_a_kpatience_solution_takes_no_card_back_where_it_need_not():
    """KPatience does not drop such a card again, so the rest of the line could be illegal there."""
    rules = Rules(preset="kpat")
    for number in range(1, 13):
        steps = kibitz.solution(f"kpat:{number}", rules, time_limit_ms=100).moves
        assert "foundation" not in {step.source.pile for step in steps}, number


def test_a_review_finds_the_move_that_loses():
    for row in rows("house-rules"):
        game = row["game"]
        if row["verdict"] == "winnable" and game.rules.auto_home == "all":
            solver = GeneralSolver(game, Control())
            if losing := [m for m in game.legal_moves() if not solver.can_win(game.play(m))]:
                break
    review = kibitz.review(*game, history=losing[:1], **PATIENT)
    assert (review.outcome, review.lost_at) == ("lost_by_move", 0)
    assert review.instead.move not in losing


def test_a_stored_question_reads_back_the_same():
    game = next(row["game"] for row in rows("house-rules") if row["build"] == "same_suit")
    question = Question.of("hint", str(game.position), game.rules)
    assert Question.from_dict(question.to_dict()) == question


def test_stuck_depends_on_the_rules():
    position = "JS:QS/KS/-/-/-/-/- - - KCKDKHTS"
    assert (
        overview(Game.start(position, Rules(1, None, False, build="same_suit")))["phase"]
        == "playing"
    )
    assert overview(Game.start(position, Rules(1, None, False, auto_draw=True)))["phase"] == "stuck"


def test_a_full_table_gives_unknown():
    answer = kibitz.verdict(
        "kibitz:1024", Rules(3, part_runs=False), control=Control(memory_mb=1), **PATIENT
    )
    assert (answer.verdict, answer.unknown_because) == ("unknown", "memory_limit")


def test_a_full_table_is_the_reason_again_when_the_hint_is_remembered(monkeypatch):
    stop_the_clock(monkeypatch.setattr)
    asked = "kibitz:1024", Rules(3, part_runs=False)
    first, again = (
        kibitz.hint(*asked, time_limit_ms=250, control=Control(memory_mb=1)) for _ in "12"
    )
    assert (first.unknown_because, first.reason.code) == ("memory_limit", "unproved")
    assert again.to_dict() == first.to_dict()


def test_hints_keep_a_win_that_a_card_going_home_by_itself_threatens(monkeypatch):
    stop_the_clock(monkeypatch.setattr)
    position = (
        "QH/8H:KS/AHKD:9H/5S8SJS:QD/TS6C7C3S:8C/AD3DTH6S8D:4C/2H5H5C4DQC9C:3H"
        " 6H7D3C7H4S9SKH5DTD2S4HQSTCJC7SASJD9D2CAC6DJHKC2D - -"
    )
    hints = follow(Game.start(position, Rules(3, auto_home="all", auto_draw=True)))
    assert {hint.verdict for hint in hints} == {"winnable"}
    assert hints[-1].phase == "won"


def test_standard_klondike_does_not_load_the_general_solver():
    script = (
        "import sys, kibitz; kibitz.hint('kibitz:1', kibitz.Rules(3));"
        "sys.exit(any('general.solver' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_manuals_examples():
    page = Path(__file__).parents[2] / "docs" / "house-rules.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_a_line_settles_each_choice_between_twins():
    games = (Game.start(f"kibitz:{number}", Rules(3, part_runs=False)) for number in range(1, 80))
    solvers = [(game, GeneralSolver(game, Control())) for game in games]
    won = [(game, solver) for game, solver in solvers if solver.can_win(max_nodes=5000)]
    traded = [(game, s) for game, s in won if (s._reached()["move"] & OTHER_TWIN).any()]
    assert traded
    assert all(game.play_line(solver.line()).position.is_won for game, solver in traded)
