"""The scoreboard, in Chromium."""

import json
import re
from itertools import combinations

from playwright.sync_api import expect
from support.pages import QUICK, STILL, expect_dice, expect_flaps, expect_phase, table_code
from support.program import eventually

# Every word that is cut off or too small, by the name of the part that holds it.
UNREADABLE = """() => ["scores", "bests", "message"].flatMap((id) => {
    const room = document.getElementById(id).getBoundingClientRect();
    const words = `#${id} :is(.name, td, b, h2, li, .review:not(:empty)), #${id} > span`;
    return [...document.querySelectorAll(words)].filter((part) => {
        const at = part.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(part).fontSize) * 720 / innerHeight;
        return at.right > room.right + 1 || at.bottom > Math.min(room.bottom, innerHeight) + 1
            || size < 15;
    }).map((part) => `${id}: ${part.textContent} ${getComputedStyle(part).fontSize}`);
})"""
SCRIPTED_EVENTS = """window.EventSource = class extends EventTarget {
    constructor() { super(); window.source = this; }
    close() {}
}"""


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
    expect(page.locator(".review")).to_contain_text("Bad luck added 32.0 to the score.")


def test_the_fullest_board_fits_a_television_and_a_silent_box_is_noticed(sim, open_page):
    running = sim(game={"rules": "twelve", "players": 9, "match": "pot"})
    page = open_page(running, "/scoreboard", **STILL)
    # The page is told its state from here: 15 digits for nine players would take minutes to play.
    page.add_init_script(SCRIPTED_EVENTS)
    page.clock.install()
    page.reload()
    page.wait_for_function("() => window.source")

    def tell(topic, value):
        send = "([topic, data]) => source.dispatchEvent(new MessageEvent(topic, { data }))"
        page.evaluate(send, [topic, json.dumps(value)])

    tell("open", None)
    tell("table", {"size": 12})
    state, name = running.state(), "Jean-Christophe Noël"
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
    assert page.evaluate("document.getAnimations().length") == 0

    page.clock.fast_forward(41_000)
    expect(page.get_by_role("status")).to_contain_text("No answer from the box")
