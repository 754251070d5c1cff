"""The menu, the house, real dice and rematches, played on the simulator's page."""

import re

import pytest
from playwright.sync_api import expect
from support.pages import (
    SMALL_PHONE,
    SMALL_PRINT,
    STILL,
    button,
    choose,
    expect_accessible,
    expect_dice,
    expect_flaps,
    expect_phase,
    flap,
)

from shutbox.referee.gestures import DOUBLE_TAP

SHORT_TURN = [1, 1, 1, 1]  # lowers the 2, then has no move: 43


def throw(page, *faces):
    page.click("#roll")
    expect_dice(page, *faces)


def await_menu(running, page):
    running.expect_in_time(phase="menu")
    expect_phase(page, "menu")


def item(page, label):
    return page.get_by_role("group", name="Menu").get_by_role("button", name=label)


def tab_to(page, control):
    for _press in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("Tab never reaches it")


def test_a_click_on_a_move_lowers_its_flaps_and_the_slate_tells_the_turn(play):
    running, page = play([6, 3, 1, 1])
    page.get_by_role("switch", name="Hints").check()
    throw(page, 6, 3)
    expect(page.locator("#offers .move")).to_have_count(8)
    page.keyboard.press("b")
    expect_flaps(page, "down", [9])
    expect(page.get_by_role("button", pressed=True)).to_have_accessible_name("Best, Lower 9")

    flap(page, 8).click()
    button(page, "Put back").click()
    expect_flaps(page, "down", [9])
    button(page, "Lower 6 + 2 + 1").click()
    expect_flaps(page, "down", [1, 2, 6])
    throw(page, 1, 1)
    expect(page.locator(".play-by-play li")).to_have_text(
        ["Dice 6 3 Flaps 6 + 2 + 1", "Dice 1 1 No move"]
    )
    expect(page.locator(".costliest")).to_contain_text("9")
    expect(page.locator(".costliest")).to_have_text(running.state()["costliest"])


def test_the_felt_gives_every_sum_that_the_throw_allows(play, open_page):
    sums = {"classic": "6 + 2 = 8", "plus-minus": "Make 8 or 4", "single": "Make 8, 6 or 2"}
    running, page = play([6, 2] * len(sums))
    television = open_page(running, "/scoreboard", **STILL)
    for rules, shown in sums.items():
        assert running.request("/api/table", {"rules": rules}) == (204, b"")
        running.wait(DOUBLE_TAP)
        running.tap()
        for each in page, television:
            expect(each.locator("#sum")).to_have_text(shown)
        assert ("total" in page.text_content("#throw")) == (rules == "classic")
        running.request("/api/sim/new-match", {})
        running.expect(phase="lobby")


@pytest.mark.parametrize("profile", ["pi-9", pytest.param("pico-9", marks=pytest.mark.slow)])
def test_new_match_and_rematch_work_in_mid_match_and_raise_the_flaps(play, profile):
    running, page = play([6, 5] * 3, game={"players": 2}, board={"profile": profile})
    page.on("dialog", lambda dialog: dialog.accept())
    running.request("/api/name", {"player": 1, "name": "Bob"})
    throw(page, 6, 5)
    button(page, "Lower 9 + 2").click()
    expect_phase(page, "roll")
    button(page, "Rematch").click()
    expect(page.get_by_role("status")).to_contain_text("Bob, press ROLL")
    expect_flaps(page, "down", [])

    throw(page, 6, 5)
    flap(page, 2).click()
    button(page, "Menu").click()
    await_menu(running, page)
    button(page, "New match").click()
    expect_phase(page, "lobby")
    expect_flaps(page, "down", [])
    choose(page, "Rules", "pairs")
    throw(page, 6, 5)
    running.expect(rules="pairs", player=1, winner=None)


@pytest.mark.slow
def test_rematches_keep_count_of_wins_and_tokens(play):
    _, page = play([*SHORT_TURN, 2, 1, 1, 1] * 2, game={"rules": "pub", "stake": 5})
    for again in "Play again", None:
        for dice, move, after in ((1, 1), "2", "Raise all"), ((2, 1), "2 + 1", again):
            expect(page.locator("#roll.glowing")).to_be_visible()
            throw(page, *dice)
            button(page, f"Lower {move}").click()
            throw(page, 1, 1)
            expect_phase(page, "reset")
            if after:
                button(page, after).click()
    expect(page.locator(".series")).to_have_text(["Wins 1, tokens 0"] * 2)


@pytest.mark.slow
def test_the_menu_is_worked_by_the_flaps_or_by_its_buttons(play):
    running, page = play([6, 5])
    throw(page, 6, 5)
    page.keyboard.down("Space")
    await_menu(running, page)
    page.keyboard.up("Space")
    item(page, "Add a player").click()
    expect(page.locator("#scores .name")).to_have_count(2)
    running.expect(phase="move", dice=[6, 5], down=[])

    page.keyboard.press("m")
    await_menu(running, page)
    item(page, "End the match").click()
    expect(item(page, "No")).to_be_visible()
    page.click("#roll")
    expect_phase(page, "lobby")
    button(page, "Menu").click()
    await_menu(running, page)
    item(page, "Players").click()
    item(page, "3 3").click()
    expect(page.get_by_role("combobox", name="Players")).to_have_value("3")
    running.expect(phase="lobby", rules="classic", down=[])


@pytest.mark.slow
def test_the_house_plays_in_sight_and_can_be_skipped(play, open_page):
    running, page = play([*SHORT_TURN, 6, 3, *[6, 2] * 3, *SHORT_TURN])
    television = open_page(running, "/scoreboard", **STILL)
    choose(page, "Opponent", "fair")
    expect(page.locator("#scores .name")).to_have_text(["Player 1", "The House"])
    expect(page.locator(".seat")).to_have_count(0)
    throw(page, 1, 1)
    button(page, "Lower 2").click()
    page.click("#roll")
    button(page, "Raise all").click()
    expect(flap(page, 9)).to_have_accessible_name("Flap 9, up, lowered by the house")
    expect(flap(television, 9)).to_have_accessible_name(re.compile("Flap 9, down"))
    expect_flaps(page, "down", [])
    button(page, "Skip to the result").click()
    expect(page.locator(".winner .name")).to_have_text("The House")
    expect(page.locator(".play-by-play h3")).to_have_text("The House’s turn")


def test_real_dice_show_the_sum_of_the_flaps_and_no_dice(play):
    _, page = play([])
    page.get_by_role("switch", name="Real dice").check()
    expect(page.locator(".die")).to_have_count(0)
    page.click("#roll")
    expect_phase(page, "move")
    for number in 2, 9:
        flap(page, number).click()
    expect(page.locator("#sum")).to_have_text("9 + 2 = 11")
    page.click("#roll")
    expect(page.locator(".play-by-play li")).to_have_text(["Flaps 9 + 2"])
    page.click("#roll")
    expect(page.get_by_role("status")).to_contain_text("No move?")
    page.click("#roll")
    expect(page.locator("#scores td.total")).to_have_text("34")


def test_a_button_changes_the_number_of_dice_without_a_hold(play):
    _, page = play([3], game={"flaps": 3})
    throw_one = page.locator("#roll-dice i")
    page.click("#roll")
    button(page, "Lower 3").click()
    expect(throw_one).to_have_count(1)
    button(page, "Use 2 dice").click()
    expect(throw_one).to_have_count(2)
    expect(button(page, "Use 1 die")).to_be_visible()


def test_space_works_whatever_the_keyboard_has_reached_and_never_throws_from_there(play):
    running, page = play([6, 5], refusals=True)
    hints = page.get_by_role("switch", name="Hints")
    for control in flap(page, 3), hints, page.locator("summary"), button(page, "Sound"):
        tab_to(page, control)
        for _press in range(2):
            page.keyboard.press("Space")
        expect(control).to_be_focused()
    tab_to(page, page.get_by_role("link", name="Scoreboard"))
    page.keyboard.press("Space")

    # Undo goes away when it is pressed.
    page.get_by_label("Name of player 1").fill("x" * 21)
    page.keyboard.press("Tab")
    expect(button(page, "Undo")).to_be_visible()
    tab_to(page, button(page, "Undo"))
    for _press in range(2):
        page.keyboard.press("Space")
    expect(page.locator("#roll")).to_be_focused()
    # The hand moves in order, so any tap would have come before this flap.
    page.keyboard.press("Digit5")
    running.expect(phase="lobby", down=[5], dice=[], hints=False)


@pytest.mark.slow
def test_a_match_is_set_up_and_played_by_keyboard_alone(play):
    running, page = play([*SHORT_TURN, 2, 1, 1, 1])
    tab_to(page, page.get_by_role("combobox", name="Players"))
    page.keyboard.press("ArrowDown")
    expect(page.get_by_label("Name of player 2")).to_be_visible()
    tab_to(page, page.get_by_label("Name of player 2"))
    page.keyboard.type("Bob")
    for dice, move in ((1, 1), "2"), ((2, 1), "2 + 1"):
        expect(page.locator("#roll.glowing")).to_be_visible()
        page.keyboard.press("Escape")
        page.keyboard.press("Space")
        expect_dice(page, *dice)
        tab_to(page, button(page, f"Lower {move}"))
        page.keyboard.press("Space")
        expect(button(page, f"Lower {move}")).to_have_attribute("aria-pressed", "true")
        expect(button(page, f"Lower {move}")).to_be_focused()
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        expect_phase(page, "reset")
        page.keyboard.press("r")
    expect(page.locator(".winner .name")).to_have_text("Bob")
    tab_to(page, button(page, "Play again"))
    page.keyboard.press("Enter")
    running.expect(phase="roll", player=2, down=[])


def test_one_thumb_reaches_all_that_a_turn_needs(play):
    _, page = play([6, 5, 1], game={"rules": "twelve"}, **SMALL_PHONE)
    page.tap("#roll")
    button(page, "Lower 12").tap()
    expect_flaps(page, "down", [12])
    for part in flap(page, 1), flap(page, 12), page.locator("#roll"), button(page, "Lower 12"):
        at = part.bounding_box()
        assert min(at["width"], at["height"]) >= 44
        assert 640 / 3 < at["y"] <= 640 - at["height"]


def test_the_page_changes_language_in_mid_turn(play):
    _, page = play([6, 5])
    throw(page, 6, 5)
    choose(page, "Language", "fr")
    for name in "Nouvelle partie", "Rabattre 9 + 2", "Ajouter un joueur":
        expect(button(page, name)).to_be_visible()
    expect(page.locator(".glance dd").first).to_contain_text("Rabattez")
    expect(page.locator("#bests")).to_contain_text("Pas encore de score")
    choose(page, "Langue", "en")
    expect(button(page, "Lower 9 + 2")).to_be_visible()


@pytest.mark.parametrize(
    ("language", "screen"),
    [pytest.param("en", {}, marks=pytest.mark.slow), ("fr", SMALL_PHONE)],
    ids=["laptop", "phone"],
)
def test_axe_finds_nothing_in_any_phase(play, language, screen):
    game = {"rules": "pub", "players": 9, "hints": True}
    running, page = play([6, 3, 1, 1], game=game, language=language, **screen)

    def look(phase):
        expect_phase(page, phase)
        expect_accessible(page)
        assert page.evaluate(SMALL_PRINT) == []

    look("lobby")
    running.tap()
    expect(page.locator(".best")).to_be_visible()
    running.flaps(1, 2, 6)
    look("roll")
    running.tap()
    look("reset")
    page.click("#menu")
    await_menu(running, page)
    look("menu")
