"""A plain batch's shared time, with the 30 s cut down so that the test need not wait for it."""

import json
import time
from contextlib import closing
from dataclasses import replace

import pytest

import kibitz
from kibitz import Question, Rules
from kibitz.advice.question import KINDS
from kibitz_worker import dispatcher
from kibitz_worker.cache import MemoryCache
from kibitz_worker.embedded import EmbeddedBackend
from kibitz_worker.jobs import queue_for
from kibitz_worker.runner import QuickSearch
from kibitz_worker.settings import Settings
from tests.labelled import rows
from tests.service import rig
from tests.service.support import validator


def answer_batch(monkeypatch, tmp_path, ask, bodies):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(kibitz, "ask", ask)
    settings = Settings(solvers=1)
    questions = [Question.from_dict({"kind": "verdict", **body}) for body in bodies]
    with closing(EmbeddedBackend(settings)) as backend:
        backend.start()
        asked = dispatcher.Dispatcher(settings, backend, print)
        reply = asked.answer_batch(questions, time.monotonic())
        assert not any(backend.depths().values())
    return json.loads(reply.outcome.body)["results"]


def test_items_that_the_time_did_not_reach_still_get_an_answer(monkeypatch, tmp_path):
    monkeypatch.setattr(dispatcher, "MAX_WAIT_S", 1)
    monkeypatch.setattr(dispatcher, "DEFAULT_TIME_LIMIT_MS", 600_000)
    bodies = [*(rig.question(rig.HELD, time_limit_ms=600_000) for _ in range(2)), rig.question()]
    results = answer_batch(monkeypatch, tmp_path, rig.ask, bodies)
    assert [result.get("unknown_because") for result in results[:2]] == ["busy"] * 2
    assert [Rules(**result["rules"]) for result in results] == [Rules(**b["rules"]) for b in bodies]


@pytest.mark.parametrize("kind", ["verdict", "hint", "solution", "analysis", "review"])
def test_once_the_time_is_spent_no_item_is_searched(kind):
    """It has no solver and no time."""
    settings = Settings()
    questions = [Question.of(kind, f"kpat:{n}", Rules(3), history="D D") for n in range(1, 4)]
    asked = dispatcher.Dispatcher(settings, EmbeddedBackend(settings), print)
    reply = asked.answer_batch(questions, time.monotonic() - dispatcher.MAX_WAIT_S)
    for question, result in zip(questions, json.loads(reply.outcome.body)["results"], strict=True):
        validator(f"#/components/schemas/{kind.title()}").validate(result)
        assert result["position_hash"] == question.game.position_hash
        assert (result["verdict"], result["unknown_because"]) == ("unknown", "busy")
        assert not any(result.get(name) for name in ("move", "plan", "moves", "history"))


@pytest.mark.parametrize("peek", ["all", "none"])
def test_a_hint_that_was_starved_has_no_move_and_any_other_has_the_usual_one(peek):
    quick = QuickSearch(Settings(), MemoryCache(0), print)
    starved = 0
    for row in rows("midgame")[:30]:
        question = Question.of("hint", row["game"].position, row["game"].rules, peek=peek)
        hint = json.loads(quick.stand_in(question, 0).body)
        if hint["cut_short"]:
            starved += 1
            assert (hint["move"], hint["plan"], hint["reason"]["code"]) == (None, [], "busy")
        else:
            assert hint["move"] == kibitz.ask(question).to_dict()["move"]
    assert starved


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_time_limit_above_the_default_goes_to_the_background(kind):
    usual = Question.of(kind, "kpat:1", Rules(3))
    assert queue_for(usual) == ("hint" if kind == "hint" else "interactive")
    assert queue_for(replace(usual, time_limit_ms=usual.time_limit_ms + 1)) == "background"


def test_a_quick_search_is_ended_by_its_work_and_not_by_its_waiting(monkeypatch):
    real, question = kibitz.ask, Question.of("verdict", rig.ENDGAME, Rules(3))
    real(question)

    def waiting(question, control):
        control.start(600_000)
        time.sleep(0.3)
        control.should_stop()
        return real(question)

    def working(question, control):
        control.start(600_000)
        while not control.should_stop():
            pass
        return real(question)

    for ask, answered in ((waiting, True), (working, False)):
        monkeypatch.setattr(kibitz, "ask", ask)
        quick = QuickSearch(Settings(quick_search_ms=100), MemoryCache(0), print)
        assert bool(quick.answer(question)) == answered


def test_a_long_history_is_left_to_a_solver():
    searched = []
    quick = QuickSearch(Settings(), MemoryCache(0), lambda *seen: searched.append(seen))
    for passes in (1, 200):
        quick.answer(Question.of("review", "kpat:1", Rules(3), history=("D " * 8 + "R ") * passes))
    assert len(searched) == 1


def test_no_item_may_take_all_the_time(monkeypatch, tmp_path):
    limits = []

    def ask(question, control):
        limits.append(question.time_limit_ms)
        return rig.ask(question, control)

    bodies = [rig.question(time_limit_ms=limit) for limit in (30_000, 30_000, 500)]
    answer_batch(monkeypatch, tmp_path, ask, bodies)
    assert limits == [10_000, 10_000, 500]
