"""No game is lost by accident."""

from playwright.sync_api import expect

from tests.page.browsers import also_in_firefox
from tests.page.visit import ENDGAME, MIDGAME, Visit


def _begin(visit, **options):
    player = visit(**options).open(MIDGAME)
    player.tap("8D")
    player.keys("d")
    return player, player.position()


def _earlier_games(player):
    player.open_panel("Earlier games")
    return player.page.locator("#saves button")


def test_a_link_and_start_over_offer_the_way_back(visit):
    player, position = _begin(visit)
    player.page.goto("about:blank")
    player.open(ENDGAME).press("Back to my game")
    assert (player.position(), player.moves()) == (position, 2)
    player.press("Start over")
    assert player.position() == MIDGAME
    player.press("Back to my game")
    assert (player.position(), player.moves()) == (position, 2)


def test_a_game_that_was_left_is_listed_after_more_play_and_a_reload(visit):
    player, position = _begin(visit)
    player.press("Start over")
    player.keys("d")
    player.press("New game", "Deal a winnable game")
    expect(player.message).to_contain_text("This deal can be won.")
    player.page.reload()
    games = _earlier_games(player)
    expect(games).to_contain_text(["1 move", "2 moves"])
    games.last.click()
    assert player.position() == position


@also_in_firefox
def test_two_tabs_keep_a_game_each(visit):
    first, _ = _begin(visit, alone=True)
    second = Visit(first.page.context.new_page(), first.url).open()
    assert second.moves() == 2
    second.keys("d d")
    first.page.bring_to_front()
    first.keys("u")
    for tab, moves in (second, 4), (first, 1):
        tab.page.reload()
        expect(tab.text("move-count")).to_have_text(str(moves))
    second.page.close()
    _earlier_games(first).filter(has_text="4 moves").click()
    assert (first.moves(), second.errors) == (4, [])


def test_games_never_begun_do_not_push_out_a_game_in_play(visit):
    player, position = _begin(visit)
    for number in range(1, 24):
        player.page.evaluate("(link) => (location.hash = link)", f"position=kpat:{number}&draw=1")
        player.page.wait_for_function("() => !location.hash")
    games = _earlier_games(player)
    expect(games).to_have_count(20)
    games.filter(has_text="2 moves").click()
    assert player.position() == position


def test_the_page_plays_without_storage(visit):
    player = visit()
    player.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, { get() { throw new Error("denied"); } });"""
    )
    player.open(MIDGAME).tap("8D")
    player.press("Start over", "Back to my game")
    assert player.moves() == 1
