"""A plain batch's shared time, with the 30 s cut down so that the test need not wait for it."""

import json
from contextlib import closing

import kibitz
from kibitz import Question, Rules
from kibitz_worker import dispatcher
from kibitz_worker.embedded import EmbeddedBackend
from kibitz_worker.settings import Settings
from tests.service import rig


def answer_batch(monkeypatch, tmp_path, ask, bodies):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(kibitz, "ask", ask)
    settings = Settings(solvers=1)
    questions = [Question.from_dict({"kind": "verdict", **body}) for body in bodies]
    with closing(EmbeddedBackend(settings)) as backend:
        reply = dispatcher.Dispatcher(settings, backend, print).answer_batch(questions)
        assert not any(backend.depths().values())
    return json.loads(reply.outcome.body)["results"]


def test_items_that_the_time_did_not_reach_still_get_an_answer(monkeypatch, tmp_path):
    monkeypatch.setattr(dispatcher, "MAX_WAIT_S", 1)
    bodies = [rig.question(rig.HELD), rig.question(rig.HELD), rig.question()]
    results = answer_batch(monkeypatch, tmp_path, rig.ask, bodies)
    assert [result.get("unknown_because") for result in results[:2]] == ["time_limit"] * 2
    assert [Rules(**result["rules"]) for result in results] == [Rules(**b["rules"]) for b in bodies]


def test_no_item_may_take_all_the_time(monkeypatch, tmp_path):
    limits = []

    def ask(question, control):
        limits.append(question.time_limit_ms)
        return rig.ask(question, control)

    bodies = [rig.question(time_limit_ms=limit) for limit in (30_000, 30_000, 500)]
    answer_batch(monkeypatch, tmp_path, ask, bodies)
    assert limits == [10_000, 10_000, 500]
