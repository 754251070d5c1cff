"""The television: big throws, the gap, highlights, and the invitation between matches."""

import pytest
from playwright.sync_api import expect
from support.pages import QUICK, STILL, expect_accessible, expect_flaps, scripted

from shutbox.box.pages import feats_of, form_of, page_state

TWELVES = (9, 3), (8, 4), (7, 5)  # they leave 1, 2 and 6
SHUT = {"id": 1, "occasions": ["shut"], "name": "<b>Zoé</b>", "headline": "Box shut!", "lines": []}
NINE = {"prize": "shut", "promise": "A 9 shuts it", "odds": "1 in 9"}
TURN = {"name": "Anna", "score": 33, "is_tonight": True, "date": ""}
PLAY = [{"dice": [6, 6], "flaps": [3, 9]}, {"dice": [1, 1], "flaps": []}]
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def television(sim, open_page, box):
    """A page whose clock stands still, and `tell(topic, value)`."""
    page = open_page(sim(), "/scoreboard", **STILL)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    tell = scripted(page)
    tell("table", form_of(box.view) | {"size": 9})
    return page, tell


@pytest.mark.slow
def test_a_match_has_a_near_miss_a_gap_that_closes_and_a_shut_box(sim, open_page):
    running = sim(dice=[*[6] * 6, 5, 5, *[6] * 6, 5, 4], game={"players": 2}, board=QUICK)
    page = open_page(running, "/scoreboard", **STILL)
    for move in TWELVES:
        running.tap()
        running.flaps(*move)
    expect(page.locator("#stakes p")).to_have_text(["A 9 shuts it", "1 in 9"])
    expect_flaps(page, "spotlit", [1, 2, 6])
    expect_accessible(page)
    running.tap()
    expect(page.locator(".small .highlight-lines")).to_have_text("A 9 would have shut it")
    running.flaps(3, 4, 5, 7, 8, 9, down=False)
    for move, gap in zip(TWELVES, (25, 13, 0), strict=True):
        running.tap()
        running.flaps(*move)
        expect(page.locator("#stakes .lamps i")).to_have_count(gap)
    running.tap()
    running.flaps(6)
    expect(page.locator("#stakes .ahead")).to_have_text("In the lead!")
    running.flaps(2, 1)
    expect(page.locator(".grand .highlight-name")).to_have_text("Player 2")
    expect_accessible(page)


def test_a_landed_die_stays_put_no_help_means_no_sum_and_a_highlight_plays_once(television, box):
    page, tell = television
    state = page_state(box.view) | {"phase": "rolling", "player": 1, "assist": "none"}
    throw = state | {"in_the_air": True, "next_dice": 2, "prospects": [NINE]}
    tell("state", throw)
    first = page.locator(".die").first.element_handle()
    tell("state", throw | {"landed": [5]})
    expect(page.locator(".die")).to_have_class(["die thrown landed", "die thrown rolling"])
    expect_flaps(page, "spotlit", [])
    tell("state", state | {"dice": [5, 4]})
    assert first.evaluate("die => die.isConnected && die.dataset.face") == "5"
    expect(page.locator("#sum")).to_have_text("5 + 4 = ?")
    expect(page.locator("#dice")).to_have_attribute("aria-label", "Thrown: 5, 4")

    tell("state", state | {"highlight": SHUT})
    scene = page.locator(".scene").element_handle()
    tell("state", state | {"highlight": SHUT | {"lines": ["The first tonight"]}})
    assert scene.evaluate("it => it.isConnected && it.textContent") == (
        "Box shut!<b>Zoé</b>The first tonight"
    )
    for highlight in None, SHUT:
        tell("state", state | {"highlight": highlight})
        expect(page.locator(".scene")).to_have_count(0)


def test_cards_take_turns_between_matches_while_anyone_can_see_them(television, box):
    page, tell = television
    title, words = page.locator("#invitation h2"), page.locator(".replay .felt p")
    tell("state", page_state(box.view))
    tell("bests", {"tonight": [], "all_time": []})
    tell("feats", feats_of(box.view))
    expect(title).to_have_text("How to play")
    expect(page.locator("#scores table")).to_be_hidden()
    page.clock.run_for(12_000)
    expect(title).to_have_text("Nobody has shut the box yet")

    tell("feats", feats_of(box.view) | {"best_turn": TURN | {"play": PLAY}})
    for assist, told in ("none", ""), ("moves", "9 + 3 = 12"):
        tell("state", page_state(box.view) | {"assist": assist})
        page.clock.run_for(2500)
        expect_flaps(page, "down", [3, 9])
        expect(words).to_have_text(told)
    page.clock.run_for(3500)
    expect(words).to_have_text("Score: 33")

    for is_hidden in True, False:
        page.evaluate(HIDE, is_hidden)
        expect(title).to_have_count(0 if is_hidden else 1)
    tell("error", None)
    expect(title).to_have_count(0)


def test_the_plain_scoreboard_tells_the_show_in_words(sim, open_page, box):
    page = open_page(program := sim(), "/plain")
    assert (
        page.request.get(f"http://{program.address}/api/state?page").json().keys()
        == page_state(box.view).keys()
    )
    state = page_state(box.view) | {"player": 1, "chase": "4 more to lead"}
    page.route("**/api/state?page", lambda route: route.fulfill(json=state))
    for news, told in (
        ({}, "4 more to lead"),
        ({"prospects": [NINE]}, "A 9 shuts it · 1 in 9"),
        ({"highlight": SHUT}, "<b>Zoé</b> · Box shut!"),
    ):
        state |= news
        page.reload()
        expect(page.locator("#show")).to_have_text(told)
