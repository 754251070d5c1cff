"""The simulator's form, screen and buzzer, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support.pages import expect_dice, expect_flaps, expect_phase, flap, scripted
from support.program import eventually

from shutbox.screen.render import render
from shutbox.wiring.board import COLUMNS

PIXELS = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data]
    .filter((_, at) => at % 4 === 3)"""
LISTEN = """() => {
    window.notes = [];
    const { set } = Object.getOwnPropertyDescriptor(AudioParam.prototype, "value");
    Object.defineProperty(AudioParam.prototype, "value", {
        set(value) { if (value > 1) notes.push(value); set.call(this, value); },
    });
}"""


def play_turn(page, turn):
    for faces, flaps in turn:
        page.click("#roll")
        expect_dice(page, *faces)
        for number in flaps:
            flap(page, number).click()
        expect(page.locator("body")).not_to_have_attribute("data-phase", "move")
    expect_phase(page, "reset")


def faces_of(*turns):
    return [face for turn in turns for faces, _ in turn for face in faces]


@pytest.mark.slow
def test_a_pub_match_is_set_up_on_the_page_and_played_to_its_pot(play):
    first, second = [((1, 1), [2]), ((1, 1), [])], [((2, 1), [1, 2]), ((1, 1), [])]
    _, page = play(faces_of(first, second))
    page.get_by_role("combobox", name="Rules").select_option("pub")
    for label, text in ("Stake", "5"), ("Name of player 2", "<b>Zoé</b> 🎲"):
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Pub, 2 players, stake 5.")

    play_turn(page, first)
    expect(page.get_by_role("combobox", name="Rules")).to_be_hidden()
    expect(page.locator(".glance")).to_contain_text("5 tokens from each player.")
    page.get_by_role("button", name="Raise all").click()
    expect_phase(page, "roll")
    play_turn(page, second)
    expect(page.locator("#message")).to_contain_text("<b>Zoé</b> 🎲 wins the pot: 5 tokens!")
    expect(page.locator("#scores td.tokens")).to_have_text(["−5", "+5"])


@pytest.mark.slow
def test_twelve_flaps_bring_a_bigger_box_and_play_a_turn(play):
    turn = [((6, 6, 6), [12, 6]), ((6, 6, 2), [11, 3]), ((1, 1, 1), [1, 2]), ((1, 1, 1), [])]
    _, page = play(faces_of(turn))
    page.get_by_role("combobox", name="Rules").select_option("twelve")
    expect(page.locator(".flap")).to_have_count(12)
    play_turn(page, turn)
    expect(page.locator("#scores td.total")).to_have_text("43")
    expect_flaps(page, "glowing", [1, 2, 3, 6, 11, 12])

    page.get_by_role("button", name="Raise all").click()
    expect_phase(page, "lobby")
    page.get_by_role("combobox", name="Rules").select_option("classic")
    expect(page.locator(".flap")).to_have_count(9)


def test_a_name_that_is_too_long_is_kept_for_correcting(play):
    running, page = play([], refusals=True)
    page.get_by_label("Name of player 1").fill("x" * 21)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("A name has at most 20 characters.")
    expect(page.get_by_label("Name of player 1")).to_have_value("x" * 21)
    assert running.state()["players"][0]["name"] == "Player 1"


def test_a_refused_stake_keeps_its_error_through_other_changes_until_it_is_undone(play):
    _, page = play([], game={"rules": "pub"}, refusals=True)
    for label, text in ("Stake", "10000"), ("Name of player 1", "Anna"):
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
    expect(page.locator("#scores .name").first).to_have_text("Anna")
    expect(page.get_by_role("alert")).to_have_text("Give a number from 1 to 9999.")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Stake")).to_have_value("10000")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_label("Stake")).to_have_value("1")


def test_the_form_stays_put_and_in_view_as_players_are_added(play):
    _, page = play([])
    before = page.locator("#table").bounding_box()
    page.get_by_role("combobox", name="Players").select_option("9")
    expect(page.get_by_label("Name of player 9")).to_be_in_viewport(ratio=1)
    expect(page.locator("#scores .name").nth(8)).to_be_in_viewport(ratio=1)
    assert page.locator("#table").bounding_box() == before


def test_the_page_shows_the_very_pixels_of_the_screen(play, box):
    box.roll(6, 5)
    pages = render(replace(box.view, scores_are_practice=True), box.now)[0].pages
    pixels = [
        255 * (pages[y // 8 * COLUMNS + x] >> y % 8 & 1) for y in range(64) for x in range(128)
    ]
    _, page = play([6, 5])
    page.click("#roll")
    eventually(lambda: page.locator("#screen").evaluate(PIXELS) == pixels, "the same picture")


def test_the_buzzer_is_heard_only_in_a_self_test_and_when_asked_for(play):
    running, page = play([6, 5])
    state = running.state() | {"landed": [], "prospects": [], "highlight": None}
    tell = scripted(page)
    page.evaluate(LISTEN)

    def buzz(phase, hertz):
        tell("state", state | {"phase": phase})
        tell("bench", {"size": 9, "down": [], "lamps": [], "plugged": None, "hertz": hertz})
        tell("bench", {"size": 9, "down": [], "lamps": [], "plugged": None, "hertz": 0})

    buzz("offline", 220)
    page.get_by_role("button", name="Sound").click()
    buzz("lobby", 330)
    buzz("offline", 440)
    assert page.evaluate("notes") == [440]


def test_a_pico_can_be_unplugged_and_swapped_for_a_bigger_one(play):
    _, page = play([6, 6, 6], board={"profile": "pico-9"})
    page.get_by_role("button", name="Unplug the USB cable").click()
    expect_phase(page, "offline")
    expect(page.locator("#message")).to_contain_text("No board found")
    expect(page.locator("#message code")).to_have_text("shutbox flash")
    page.get_by_role("button", name="Unplug the USB cable", pressed=True).click()
    page.get_by_role("combobox", name="Rules").select_option("twelve")
    expect(page.locator(".flap")).to_have_count(12)
    expect_phase(page, "lobby")
    page.click("#roll")
    expect_flaps(page, "glowing", range(1, 13))
    eventually(lambda: any(page.locator("#screen").evaluate(PIXELS)), "a picture")


def test_the_switch_brings_hints(play):
    running, page = play([4, 2])
    page.get_by_role("switch", name="Hints").check()
    page.keyboard.press("Space")
    expect(page.locator("#message")).to_contain_text("Best: 6")
    expect_flaps(page, "glowing", [1, 2, 3, 4, 5])
    assert running.state()["lit"] == [1, 2, 3, 4, 5, 6]
