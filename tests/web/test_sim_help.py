"""The rules at a glance, and how much the simulator's page helps with a move."""

import pytest
from playwright.sync_api import expect
from support.pages import button, choose, expect_flaps, expect_phase, flap

from shutbox.game import PRESETS, Rules
from shutbox.table.table import Table
from shutbox.words.lessons import at_a_glance


def special(rules, **choices):
    points = at_a_glance(Table("classic", rules, **choices)).points
    return {point.topic: point.text for point in points if point.is_special}


def test_a_glance_tells_every_preset_from_the_others():
    glances = [at_a_glance(Table(name, rules)) for name, rules in PRESETS.items()]
    assert len({(glance.goal, *glance.points) for glance in glances}) == len(PRESETS)
    assert special(Rules()) == {}


def test_a_glance_marks_what_is_special_in_a_custom_game():
    rules = Rules(flaps=12, dice=3, fewer_dice=["sum", "seven"], match="pot", stake=2)
    assert special(rules, opponent="fair") == {
        "Stake": "2 tokens from each player.",
        "A shut box": "It wins on the spot.",
        "The box": "Played with 3 dice, on flaps 1-12.",
        "Dice": "Two dice, once the flaps up make 12 or less. "
        "One die, once every flap from 7 up is down.",
        "Opponent": "The House plays too: fair.",
    }
    assert special(Rules(), real_dice=True)["Dice"].startswith("Real dice")


def test_the_rules_take_the_place_of_their_controls_and_keep_the_focus(play):
    running, page = play([6, 5])
    rules = page.get_by_role("combobox", name="Rules")
    panel = page.get_by_role("group", name="This game")
    rules.focus()
    running.tap()
    expect(panel.get_by_role("heading")).to_have_text("Classic")
    expect(panel.get_by_role("term")).to_have_text(["A move", "Score", "Dice"])
    expect(panel).to_contain_text("One die, once the flaps up make 6 or less.")
    expect(panel).to_be_focused()
    expect(rules).to_be_hidden()

    running.request("/api/sim/new-match", {})
    expect(panel.get_by_role("heading")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(rules).to_be_focused()


@pytest.mark.slow
def test_space_is_still_roll_once_a_clicked_control_has_gone(play):
    running, page = play([6, 5, 6, 4])
    page.get_by_text("Compare the games").click()
    page.keyboard.press("Space")
    button(page, "Lower 9 + 2").wait_for()
    running.flaps(9, 2)
    expect_phase(page, "roll")
    page.keyboard.press("Space")
    running.expect(dice=[6, 4])


def test_the_row_and_the_key_take_the_move_that_the_screen_calls_best(play):
    running, page = play([6, 3], game={"hints": True})
    best = page.locator("#offers .best")
    running.tap()
    expect(best).to_have_accessible_name("Best, Lower 9")
    flap(page, 2).click()
    expect(page.locator("#message")).to_contain_text("Best: 7 + 2")
    expect(best).to_have_accessible_name("Best, Lower 7 + 2")
    page.keyboard.press("b")
    expect_flaps(page, "down", [2, 7])
    # To finish a move does not make it the best.
    expect(best).to_have_accessible_name("Best, Lower 9")


@pytest.mark.slow
def test_the_help_is_turned_down_in_mid_turn(play):
    running, page = play([6, 3, 6, 4, 6, 6], game={"hints": True, "flaps": [4, 6, 9, 1]})
    running.tap()
    expect(page.locator("#offers .best")).to_be_visible()
    choose(page, "Help with the sums", "lights")
    expect(page.locator("#offers button")).to_have_count(0)
    page.locator("#roll").focus()
    page.keyboard.press("b")
    expect_flaps(page, "down", [9])

    choose(page, "Help with the sums", "none")
    expect(page.get_by_role("switch", name="Hints")).to_be_hidden()
    page.click("#roll")
    running.expect(phase="move", dice=[6, 4])
    expect_phase(page, "move")
    page.keyboard.press("b")
    # The hand moves in order, so a hint would have come before this flap.
    flap(page, 1).click()
    expect_flaps(page, "down", [1, 9])
    expect(page.locator("#offers button")).to_have_text(["Put back"])
    button(page, "Put back").click()
    expect_flaps(page, "down", [9])

    button(page, "Menu").click()
    running.expect_in_time(phase="menu")
    page.get_by_role("group", name="Menu").get_by_role("button", name="Add a player").click()
    expect(page.locator("#scores .name")).to_have_count(2)
    running.expect(phase="move", down=[9])
    running.flaps(4, 6)
    expect_phase(page, "roll")
    running.tap_until(phase="reset")
    button(page, "Raise all").click()
    expect_flaps(page, "down", [])
