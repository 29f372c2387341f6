"""What the released page stored in players' browsers still opens whole.

data/page-storage.json was recorded from that page: its local storage, and what it showed.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.browsers import Browsers

RECORDED = json.loads((Path(__file__).parent / "data/page-storage.json").read_text("utf-8"))
_CHECKED = """() => [...document.querySelectorAll("input:checked")]
  .map((input) => input.id || `${input.name}=${input.value}`)"""


@pytest.fixture(scope="module")
def browsers():
    with Browsers() as browsers:
        yield browsers


@pytest.fixture
def player(browsers, service):
    with browsers.visit("chromium", service.url) as player:
        yield player


def _store(player, recorded):
    player.page.goto(f"{player.url}/healthz")
    player.page.evaluate("(items) => void Object.assign(localStorage, items)", recorded["storage"])


def _check_game(player, recorded):
    expect(player.text("deal-name")).to_contain_text(recorded["header"])
    expect(player.text("move-count")).to_have_text(recorded["moves"])
    expect(player.text("score")).to_have_text(recorded["score"])
    assert player.position() == recorded["position"]


@pytest.mark.parametrize("name", RECORDED)
def test_a_saved_game_and_its_settings_open(player, name):
    _store(player, RECORDED[name])
    player.open()
    _check_game(player, RECORDED[name])
    assert set(RECORDED[name]["checked"]) <= set(player.page.evaluate(_CHECKED))


def test_a_saved_game_outlives_a_link_opened_first(player):
    _store(player, RECORDED["vegas"])
    player.open("greenfelt:9").press("Back to my game")
    _check_game(player, RECORDED["vegas"])
