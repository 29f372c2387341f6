"""Answers in words."""

import json
import re

import pytest

from tests.cli.test_commands import ENDGAME
from tests.labelled import rows

TRAP = rows("moves")[0]
WON = "-/-/-/-/-/-/- - - KCKDKHKS"


@pytest.fixture
def ask(run):
    """The lines below the board, and the body that they put in words."""

    def ask(*arguments):
        status, out, _ = run(*arguments)
        assert status == 0
        return out[out.index("Rules:") :].splitlines(), json.loads(run(*arguments, "--json").out)

    return ask


def test_verdict(ask):
    lines, _ = ask("verdict", WON, "--draw=2", "--redeals-left=1", "--no-foundation-to-tableau")
    assert lines == [
        "Rules: draw 2, 1 redeal left, no taking back from foundations",
        "Verdict: winnable",
        "The game is won.",
    ]


def test_hint(ask):
    lines, body = ask("hint", "-/-/-/-/-/-/- JSQSKS - KCKDKHTS", "--draw=1")
    assert lines[3:] == [
        "Hint: Draw a card from the stock, turning up the K♠. (D)",
        f"Why: {body['purpose']['text']}",
        f"     {body['purpose']['line']}",
        *(f"Then: {move['text']} ({move['notation']})" for move in body["plan"][1:]),
    ]
    assert "Hint: there is no useful move." in ask("hint", WON, "--draw=1")[0]


def test_solution(ask):
    lines, body = ask("solution", ENDGAME, "--draw=1", "--scoring=vegas")
    assert [line.split(maxsplit=2) for line in lines[3:10]] == [
        [str(number), move["notation"], move["text"]]
        for number, move in enumerate(body["moves"], 1)
    ]
    assert lines[11].startswith("Wins in 7 moves")
    assert lines[12:] == ["Score: +30", f"Line: {body['line']}"]


def test_analysis(ask):
    lines, _ = ask("analysis", TRAP["position"], "--draw=3")
    verdicts = dict(re.findall(r"^(\S+) +(\w*winnable) ", "\n".join(lines), re.MULTILINE))
    winning = dict.fromkeys(TRAP["winning_moves"].split(), "winnable")
    assert verdicts == winning | dict.fromkeys(TRAP["losing_moves"].split(), "unwinnable")


def test_review(ask):
    lines, body = ask("review", TRAP["position"], "--draw=3", "--history=5C>3 D")
    assert [line.split()[:3] for line in lines if line.endswith("<- lost here")] == [
        ["1", "5C>3", "unwinnable"]
    ]
    assert lines[-2].startswith("Move 1 lost the game: Move the 5♣")
    assert lines[-1].startswith(f"Undo 2 moves, and instead: {body['instead']['text']}")
    lines, _ = ask("review", TRAP["position"], "--draw=3", "--history=D")
    assert lines[-1] == "No move lost the game."


def test_most_cards(ask):
    row = next(row for row in rows("variants") if row["verdict"] == "unwinnable")
    request = json.dumps({"position": row["position"], "rules": row["game"].rules.to_dict()})
    most = row["most_cards_home"]
    lines, _ = ask("solution", request, "--goal=most_cards")
    assert re.search(f"ends with {most} cards? home, the most possible", "\n".join(lines))
    assert f" {most}  home  " in "\n".join(ask("analysis", request, "--goal=most_cards")[0])


def test_hidden_cards_stay_off_the_board(run):
    status, out, _ = run("hint", "kibitz:1", "--draw=3", "--peek=stock")
    assert (status, out.count("[??]")) == (0, 21)
    assert "Verdict: unknown (it depends on the hidden cards)" in out
    assert re.search(r"Chance of winning by following the hints: \d+%", out)
