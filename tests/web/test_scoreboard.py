"""The scoreboard, in Chromium."""

import re
from itertools import combinations, product

import pyjsparser
import pytest
from playwright.sync_api import expect
from support.pages import (
    OVERLAPS,
    QUICK,
    SMALL_PHONE,
    SMALL_PRINT,
    STILL,
    TELEVISION,
    expect_accessible,
    expect_dice,
    expect_flaps,
    expect_phase,
    flap,
    scripted,
    table_code,
)
from support.program import eventually
from support.soaks import quick_only

# Every word that is cut off or too small, by the name of the part that holds it.
UNREADABLE = """() => ["scores", "bests", "message"].flatMap((id) => {
    const room = document.getElementById(id).getBoundingClientRect();
    const words = `#${id} :is(.name, .series, td, b, h2, li, .review:not(:empty)), #${id} > span`;
    return [...document.querySelectorAll(words)].filter((part) => {
        const at = part.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(part).fontSize) * 720 / innerHeight;
        return at.right > room.right + 1 || at.bottom > Math.min(room.bottom, innerHeight) + 1
            || size < 15;
    }).map((part) => `${id}: ${part.textContent} ${getComputedStyle(part).fontSize}`);
})"""
WINNER = {"en": "Winner", "fr": "Victoire"}


def play_any_turn(running):
    """With fair dice, as loaded ones set no record."""
    while running.state()["phase"] != "reset":
        running.tap()
        state = eventually(lambda: (now := running.state())["phase"] in ("move", "reset") and now)
        moves = (move for count in range(1, 5) for move in combinations(state["lit"], count))
        running.flaps(*next((move for move in moves if sum(move) == sum(state["dice"])), ()))
    return running.state()["players"][0]["total"]


def test_it_follows_a_turn_and_comes_back_after_a_restart(sim, open_page):
    running = sim(dice=[6, 5], game={"players": 2}, board=QUICK)
    page = open_page(running, "/scoreboard", outage=True, **STILL)
    expect_phase(page, "lobby")
    running.request("/api/name", {"player": 1, "name": "<b>Zoé</b> 🎲"})
    running.tap()
    expect_dice(page, 6, 5)
    running.flaps(9)
    expect_flaps(page, "down", [9])
    expect_flaps(page, "glowing", [2])
    expect(page.locator(".playing .name")).to_have_text("<b>Zoé</b> 🎲")
    expect(page.get_by_role("status")).to_have_text(running.state()["message"])
    assert table_code(running) not in page.content()

    running.stop()
    expect(page.get_by_role("status")).to_contain_text("No answer from the box")
    running.start()
    expect(page.get_by_role("status")).to_have_text(running.state()["message"])
    expect_flaps(page, "down", [9])


def test_a_turn_enters_tonights_best(sim, open_page):
    running = sim(game={"flaps": 6}, board=QUICK, language="fr")
    running.request("/api/name", {"player": 1, "name": "Anna"})
    page = open_page(running, "/scoreboard", **STILL)
    expect(page.locator("#bests p")).to_have_text(["Pas encore de score"] * 2)
    score = play_any_turn(running)
    expect(page.locator("#bests li")).to_have_text([f"Anna {score}"] * 2)
    expect(page.locator(".facts")).to_contain_text("ecord")


def test_it_shows_each_chance_and_a_word_on_the_last_turn(sim, open_page):
    running = sim(dice=[1, 1, 1, 1], game={"players": 2}, board=QUICK)
    page = open_page(running, "/scoreboard", **STILL)
    running.tap()
    expect(page.locator("td.chance")).to_have_text([re.compile(r"^\d\d%$")] * 2)
    running.flaps(2)
    running.tap()
    expect(page.locator("td.chance")).to_have_text(["<1%", ">99%"])
    expect(page.locator(".review")).to_contain_text("The dice were cruel to")


def test_the_fullest_board_fits_a_television_and_a_silent_box_is_noticed(sim, open_page):
    running = sim(game={"rules": "twelve", "players": 9, "match": "pot"})
    page = open_page(running, "/scoreboard", **STILL)
    page.clock.install()
    tell = scripted(page)
    state, name = running.state() | {"adds_dice": True}, "Jean-Christophe Noël"
    for score in 43, 123456789101112:
        player = state["players"][0] | {"name": name, "scores": [score], "total": score}
        busy = {"to_beat": score, "message": f"{name} scores {score}. " * 4, "winner": 1}
        busy |= {"chances": [">99%"] * 9, "review": ["Bad luck added 12.5 to the score."] * 5}
        tell("state", state | busy | {"players": [player | {"name": "W" * 20}] + [player] * 8})
        tell("bests", dict.fromkeys(("tonight", "all_time"), [{"name": name, "score": score}] * 5))
        for width, height in (1920, 1080), (1280, 720):
            page.set_viewport_size({"width": width, "height": height})
            eventually(lambda: not page.evaluate(UNREADABLE), "a fit")
            assert page.evaluate("document.documentElement.scrollHeight") <= height
    step = {"dice": [6, 2, 1], "flaps": [1, 8]}
    player = state["players"][0] | {"name": name, "scores": [43, 43], "total": 86}
    for count, series in product((3, 4, 5, 9), (None, [{"wins": 12, "tokens": -999}])):
        long_night = {"players": [player] * count, "play": [step] * 8}
        long_night |= {"series": series and series * count, "chances": ["11%"] * count}
        tell("state", state | long_night | {"player": 1, "review": [f"Bad luck, {name}!"]})
        assert page.evaluate(UNREADABLE) == [], (count, series)
    assert page.evaluate("document.getAnimations().length") == 0

    page.clock.fast_forward(41_000)
    expect(page.get_by_role("status")).to_contain_text("No answer from the box")


@pytest.mark.parametrize("path", quick_only(["/scoreboard"], among=["/scoreboard", "/"]))
def test_no_name_or_badge_covers_a_score(sim, open_page, path):
    running = sim(game={"rules": "pub"})
    page = open_page(running, path, **STILL)
    tell, state = scripted(page), running.state()
    names = "W" * 20, "W" * 11, "MAXIMILIAN ALEXANDER", "李" * 20
    for (language, badge), (width, height) in product(WINNER.items(), [(1920, 1080), (360, 640)]):
        running.request("/api/prefer", {"language": language})
        page.set_viewport_size({"width": width, "height": height})
        # The flaps take their size from the page's in the next frame.
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        for name, numbered in product(names, (False, True)):
            player = state["players"][0] | {"name": name, "scores": [45], "total": 45}
            players = [player | {"tokens": 9999}, player | {"out": True}]
            told = {"players": players, "winner": 1, "numbered": numbered, "language": language}
            tell("state", state | told)
            expect(page.locator("#scores .tag")).to_have_text([badge, re.compile(".")])
            assert page.evaluate(OVERLAPS) == [], (width, name, numbered)
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_seats_are_numbered_while_the_box_cannot_draw_a_name(sim, open_page):
    running = sim(dice=[6, 5], game={"players": 2}, board=QUICK)
    page = open_page(running, "/scoreboard", **STILL)
    running.tap()
    for name, is_numbered in ("李明", 1), ("Zoé 🎲", 0), ("محمد", 1), ("Женя", 0), ("🎲", 1):
        running.request("/api/name", {"player": 1, "name": name})
        expect(page.locator("#turn")).to_have_text(re.compile(f"^{'1. ' * is_numbered}.?{name}"))
        expect(page.locator(".seat")).to_have_text(["1", "2"] * is_numbered)


def test_it_needs_nothing_that_came_to_browsers_with_container_queries(sim, open_page):
    running = sim(dice=[6, 5], board=QUICK, language="fr")
    page = open_page(running, "/scoreboard", **STILL, **TELEVISION)
    page.add_init_script("delete AbortSignal.timeout; delete Array.prototype.at")
    page.reload()
    running.tap()
    expect_dice(page, 6, 5)
    expect(page.locator("#scores thead")).to_contain_text("Joueur")
    assert flap(page, 9).bounding_box()["width"] > 100
    assert page.locator(".die").first.bounding_box()["width"] > 100
    sheets = page.evaluate("[...document.styleSheets].map((sheet) => new URL(sheet.href).pathname)")
    styles = b"".join(running.request(sheet)[1] for sheet in sheets)
    assert b".flap" in styles
    assert re.findall(rb":has\(|@container|container-type|\dcq[a-z]+", styles) == []


def test_a_browser_too_old_for_the_script_gets_the_plain_scoreboard(sim, open_page):
    running = sim(dice=[1, 1, 1, 1], game={"rules": "pub", "players": 9}, board=QUICK)
    for script in "scoreboard/too-old.js", "plain/plain.js":
        pyjsparser.parse(running.request(f"/static/{script}")[1].decode())
    page = open_page(running, "/scoreboard", outage=True, **TELEVISION)
    expect_phase(page, "lobby")
    page.route("**/scoreboard.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    expect(page).to_have_url(f"{running.url}/plain")

    running.request("/api/name", {"player": 1, "name": "<b>Zoé</b>"})
    running.tap()
    running.flaps(2)
    running.tap()
    expect(page.locator("tbody tr").first.locator("> *")).to_have_text(["1. <b>Zoé</b>", "43", "0"])
    expect(page.get_by_role("status")).to_have_text(running.state()["message"])
    expect(page.locator("tbody tr").last).to_be_in_viewport(ratio=1)
    expect_accessible(page)
    running.stop()
    expect(page.get_by_role("status")).to_contain_text("No answer from the box")
    running.start()
    expect(page.get_by_role("status")).to_have_text(running.state()["message"])


@pytest.mark.parametrize(
    "screen", quick_only([TELEVISION], among=[TELEVISION, SMALL_PHONE]), ids=["television", "phone"]
)
def test_axe_finds_nothing_and_no_print_is_small(sim, open_page, screen):
    running = sim(dice=[6, 5, 1], game={"rules": "twelve", "players": 3}, board=QUICK)
    page = open_page(running, "/scoreboard", **STILL, **screen)
    expect_phase(page, "lobby")
    expect_accessible(page)
    running.tap()
    running.flaps(12)
    expect_phase(page, "roll")
    expect_accessible(page)
    assert page.evaluate(SMALL_PRINT) == []


def test_axe_finds_nothing_on_the_page_for_an_unknown_address(sim, open_page):
    page = open_page(sim(language="fr"), "/nonesuch", refusals=True, **SMALL_PHONE)
    expect(page.get_by_role("heading")).to_have_text("La boîte n’a pas cette page.")
    expect_accessible(page)


@pytest.mark.parametrize("path", ["/scoreboard", "/plain"])
def test_it_changes_language_with_the_table_and_has_no_button_but_for_sound(sim, open_page, path):
    running = sim()
    page = open_page(running, path, **STILL)
    for language, title in ("fr", "Joueur"), ("en", "Player"):
        running.request("/api/prefer", {"language": language})
        expect(page.locator("#scores thead th").first).to_have_text(title)
        expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("#scores tbody tr")).to_have_count(1)
    expect(page.locator("button:not(#sound), summary, [role=switch]")).to_have_count(0)
