"""House rules reach the engine by every way in: body, query, batch, job, deals and flags."""

import json

import pytest

import kibitz
from kibitz import Rules
from kibitz.cli import main
from tests.service.support import flat

# Runs in one suit, which standard Klondike refuses. One draw sets off all the rest.
POSITION = "KSQS/JS:KHQH/-/-/-/-/- JH - KCKDTHTS"
RULES = {"draw": 1, "build": "same_suit", "empty_column": "any", "part_runs": False}
RULES |= {"auto_home": "all"}
FLAGS = ["--draw=1", "--build=same_suit", "--empty-column=any", "--no-part-runs", "--auto-home=all"]


@pytest.mark.parametrize("kind", ["verdict", "hint", "solution", "analysis"])
def test_every_way_in_gives_the_librarys_answer(api, capsys, kind):
    expected = getattr(kibitz, kind)(POSITION, Rules(**RULES)).to_dict()
    assert expected["rules"].items() >= RULES.items()
    body = {"position": POSITION, "rules": RULES}
    assert api.job_when(api.submit(body, kind), "done")["result"] == expected
    assert api.post(f"/v1/{kind}", body).json() == expected
    assert api.get(f"/v1/{kind}", params=flat(body)).json() == expected
    batch = api.post("/v1/batch", {"question": kind, "requests": [body]})
    assert batch.json()["results"] == [expected]
    assert main([kind, POSITION, *FLAGS, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == expected


def test_the_command_shows_the_rules_and_the_automatic_moves(capsys):
    assert main(["solution", POSITION, *FLAGS]) == 0
    out = capsys.readouterr().out
    assert "build: same suit, empty column: any, no part runs, auto home: all" in out
    assert "The game then plays JH>F QH>F KH>F JS>F QS>F KS>F by itself." in out


def test_a_winnable_deal_under_a_preset(api):
    deal = api.get("/v1/deals/winnable?preset=pysol&draw=3&seed=a").json()
    assert deal == kibitz.winnable_deal(Rules(3, auto_draw=True), seed="a").to_dict()
