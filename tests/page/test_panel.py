"""The panel "Request and answer"."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.page.visit import ENDGAME, MIDGAME
from tests.servers import Process, free_port

_PRINTED = """(code) => new Promise((log) => new Function("console", code)({ log }))"""
_MOUNTED = """
import sys
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import run_simple
from kibitz_service.app import create_app

site = DispatcherMiddleware(NotFound(), {"/games/kibitz": create_app()})
run_simple("127.0.0.1", int(sys.argv[1]), site, threaded=True)
"""


def _expect_call(player, path):
    expect(player.text("request")).to_contain_text(f"{player.url}/v1/{path}")


def test_the_panel_follows_what_is_on_screen(visit):
    player = visit().open(MIDGAME)
    player.open_panel("Request and answer")
    _expect_call(player, "position")
    player.press("Hint")
    _expect_call(player, "hint")
    player.keys("d")
    expect(player.text("no-call")).to_be_visible()
    expect(player.text("request")).to_be_empty()

    player.switch("Colour every move")
    player.keys("d")
    _expect_call(player, "analysis")
    expect(player.text("request")).to_contain_text(player.position())
    player.press("Show the solution", "Next")
    expect(player.text("part").locator("option")).to_have_count(2)
    _expect_call(player, "solution")
    player.text("part").select_option("colours")
    _expect_call(player, "analysis")
    player.press("Close")
    player.switch("Colour every move")
    expect(player.text("no-call")).to_be_visible()


def test_copied_code_prints_the_answer_in_a_shell_in_node_and_in_a_browser(visit, project):
    player = visit(permissions=["clipboard-read", "clipboard-write"]).open()
    player.open_panel("Request and answer")
    console = player.page.context.new_page()
    console.goto(f"{player.url}/healthz")
    player.page.bring_to_front()

    def copied(language):
        player.choose(language)
        player.press("Copy")
        expect(player.button("Copied")).to_be_visible()
        return player.page.evaluate("navigator.clipboard.readText()")

    def check(part):
        expect(player.text("answer")).to_contain_text(part)
        shown = json.loads(player.text("answer").text_content())
        assert json.loads(project.run("sh", "-c", f"no_proxy=127.0.0.1 {copied('curl')}")) == shown
        code = copied("JavaScript")
        for name in "copied.cjs", "copied.mjs":
            project.write(name, code)
            assert json.loads(project.run("node", name)) == shown
        assert json.loads(console.evaluate(_PRINTED, code)) == shown

    check("difficulty")
    player.press("New game")
    player.paste("it's $HOME")
    expect(player.text("deal-error")).not_to_be_empty()
    player.press("Close")
    check("invalid_position")
    player.open(ENDGAME)
    expect(player.message).to_contain_text("is on the table")
    player.press("Show the solution")
    check("move_count")
    player.switch("Fair hints")
    player.press("Hint")
    check("plan")


@pytest.fixture
def mounted(servers):
    """The address of Kibitz inside a larger site."""
    port = free_port()
    command = [sys.executable, "-c", _MOUNTED, port]
    site = servers.own(Process(command, servers.folder, servers.environment()))
    site.wait_until(lambda: "Running on" in site.log)
    return f"http://127.0.0.1:{port}/games/kibitz"


def test_the_page_works_under_a_path_prefix(visit, mounted):
    player = visit(mounted, alone=True)
    asked = []
    player.page.on("request", lambda request: asked.append(request.url))
    player.page.goto(f"{mounted}#position=greenfelt:815&draw=3")
    expect(player.message).to_contain_text("is on the table")
    player.open_panel("Request and answer")
    player.press("Show the solution")
    _expect_call(player, "solution")
    assert player.link().startswith(f"{mounted}/#position=")
    links = player.page.locator("a").evaluate_all("all => all.map((link) => link.href)")
    assert links == [f"{mounted}/docs", f"{mounted}/kibitz.js"]
    assert [url for url in asked if not url.startswith(mounted)] == []
