"""A phone that types names, in Chromium."""

import pytest
from playwright.sync_api import expect
from support.pages import (
    PHONE,
    QUICK,
    SMALL_PHONE,
    SMALL_PRINT,
    button,
    choose,
    expect_accessible,
    table_code,
    touch_elsewhere,
)
from support.program import eventually
from support.soaks import quick_only

from shutbox.game import PRESETS


def name_of(page, number):
    return page.get_by_label(f"Name of player {number}")


def names(running):
    return [player["name"] for player in running.state()["players"]]


def test_a_phone_types_the_code_then_sets_up_a_real_box(program, open_page):
    real = program(["play"], board={"display": "none"}, env={"GPIOZERO_PIN_FACTORY": "mock"})
    page, code = open_page(real, "/table", refusals=True, **PHONE), table_code(real)
    page.get_by_label("The table’s code").fill(f"{(int(code) + 1) % 10**6:06}")
    expect(page.get_by_role("alert")).to_have_text("That is not the table’s code.")
    expect(name_of(page, 1)).to_be_hidden()
    page.get_by_label("The table’s code").fill(f"{code[:3]} {code[3:]}")

    page.get_by_role("combobox", name="Rules").select_option("pub")
    expect(page.locator("option[value=twelve]")).to_have_count(0)
    page.get_by_label("Stake").fill("3")
    name_of(page, 1).fill("<i>Zoé</i> 🎲")
    name_of(page, 2).fill("x" * 21)
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("alert")).to_have_text("A name has at most 20 characters.")
    expect(page.get_by_role("status")).to_be_empty()
    name_of(page, 2).fill("🎲" * 20)
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert (names(real), real.state()["stake"]) == (["<i>Zoé</i> 🎲", "🎲" * 20], 3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("link", name="Scoreboard").tap()
    expect(page.locator("#scores .name")).to_have_text(names(real))


def test_a_new_code_is_asked_for_and_what_was_typed_is_kept(sim, open_page):
    running = sim(dice=[1, 1, 1, 1, 2, 1, 1, 1], game={"players": 2}, board=QUICK)
    page = open_page(running, f"/table#{table_code(running)}", refusals=True, **PHONE)
    name_of(page, 1).fill("Anna")
    assert "#" not in page.url

    for move in [2], [1, 2]:
        running.tap()
        running.expect(phase="move")
        running.flaps(*move)
        running.tap()
        running.expect(phase="reset")
        running.flaps(*move, down=False)
    expect(page.get_by_role("alert")).to_have_text("The table’s code has changed.")
    name_of(page, 2).fill("Bob")
    page.get_by_role("combobox", name="Players").select_option("3")
    page.get_by_label("The table’s code").fill(table_code(running, edition=2))
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert names(running) == ["Anna", "Bob", "Player 3"]


STAKE_ERROR = "Give a number from 1 to 9999."
NAME_ERROR = "A name has at most 20 characters."


@pytest.fixture
def pub(sim, open_page):
    """A pub match in the lobby, and a phone that has joined it."""
    running = sim(dice=[6, 5], game={"rules": "pub", "players": 3}, board=QUICK)
    path = f"/table#{table_code(running)}"
    page = open_page(running, path, refusals=True, outage=True, **PHONE)
    expect(page.get_by_label("Stake")).to_have_value("1")
    return running, page


def save(page):
    touch_elsewhere(page)
    page.get_by_role("button", name="Save").tap()


def expect_unsaved(page, *errors):
    """Save sends again what was refused, so its answers must be in before "Saved" is looked for."""
    page.evaluate("""() => {
        window.waiting = 0;
        const send = (window.realFetch ??= fetch);
        window.fetch = (...request) => (waiting++, send(...request).then(async (response) => {
            await response.clone().text();
            setTimeout(() => waiting--, 50);
            return response;
        }));
    }""")
    save(page)
    eventually(lambda: page.evaluate("waiting") == 0, "every answer")
    expect(page.get_by_role("alert")).to_have_text(list(errors))
    expect(page.get_by_role("status")).to_be_empty()


def expect_saved(page):
    save(page)
    expect(page.get_by_role("status")).to_contain_text("Saved")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_each_refused_field_keeps_its_error_until_it_is_put_right(pub):
    running, page = pub
    page.get_by_label("Stake").fill("0")
    name_of(page, 1).fill("Anna")
    expect_unsaved(page, STAKE_ERROR)
    name_of(page, 2).fill("x" * 21)
    expect_unsaved(page, STAKE_ERROR, NAME_ERROR)
    expect(page.get_by_label("Stake")).to_have_value("0")
    expect(name_of(page, 2)).to_have_accessible_description(f"Player 2 {NAME_ERROR}")

    page.get_by_label("Stake").fill("4")
    expect_unsaved(page, NAME_ERROR)
    name_of(page, 2).fill("Bob")
    expect_saved(page)
    assert (names(running), running.state()["stake"]) == (["Anna", "Bob", "Player 3"], 4)


def test_a_stake_typed_as_the_match_starts_stays_refused_until_it_is_undone(pub):
    running, page = pub
    page.get_by_label("Stake").fill("5")
    running.tap()
    expect(page.get_by_label("Stake")).to_be_hidden()
    expect(page.get_by_role("heading", name="Pub")).to_be_visible()
    name_of(page, 1).fill("Anna")
    expect_unsaved(page, "Finish the match and raise every flap first.")

    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_label("Stake")).to_have_value("1")
    expect_saved(page)
    assert (names(running)[0], running.state()["stake"]) == ("Anna", 1)


def test_a_field_that_goes_takes_its_error_with_it(pub):
    _, page = pub
    page.get_by_label("Stake").fill("")
    name_of(page, 3).fill("x" * 21)
    expect_unsaved(page, STAKE_ERROR, NAME_ERROR)
    page.get_by_role("combobox", name="Players").select_option("2")
    page.get_by_role("combobox", name="Rules").select_option("classic")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect_saved(page)


def test_a_choice_that_never_reached_the_box_is_sent_again_by_save(pub):
    running, page = pub
    page.route("**/api/phone/table", lambda route: route.abort(), times=1)
    page.get_by_role("combobox", name="Players").select_option("4")
    expect(page.get_by_role("alert")).to_have_text("The box did not answer. Try again.")
    expect_saved(page)
    assert len(names(running)) == 4


def test_what_is_typed_while_save_waits_is_not_called_saved(pub):
    running, page = pub
    held = []
    page.route("**/api/phone/name", lambda route: held.append(route), times=1)
    name_of(page, 1).fill(" Anna ")
    save(page)
    name_of(page, 2).fill("Bo")
    eventually(lambda: page.title() and held, "the request")
    with page.expect_request_finished():
        held[0].continue_()
    eventually(lambda: names(running)[0] == "Anna", "the first name")
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 50))")
    expect(page.get_by_role("status")).to_be_empty()


def test_a_stake_with_a_fraction_shows_what_was_saved(pub):
    running, page = pub
    page.get_by_label("Stake").fill("1.2")
    expect_saved(page)
    expect(page.get_by_label("Stake")).to_have_value(str(running.state()["stake"]))


def test_a_wild_stake_is_refused_in_the_language_of_the_box(pub):
    _, page = pub
    choose(page, "Language", "fr")
    for stake in "1e30", "-1e30", "1" + "0" * 18, "1e999":
        page.get_by_label("Mise").clear()
        page.get_by_label("Mise").press_sequentially(stake)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("de 1 à 9999")
        page.get_by_label("Mise").fill("2")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_name_that_the_box_cannot_draw_is_pointed_out_as_it_is_typed(pub):
    running, page = pub
    notes = page.locator(".spelling:not(:empty)")
    for typed, shown in ("李明", "Player 2"), ("Женя", "Zhenya"), ("דוד", "Player 2"):
        name_of(page, 2).fill(typed)
        expect(notes).to_have_text([f"The box’s screen will show “{shown}”."])
    name_of(page, 2).fill("Zoé")
    expect(notes).to_have_count(0)
    assert names(running)[1] == "Player 2"


def test_the_list_explains_every_game_and_chooses_one(pub):
    running, page = pub
    page.get_by_text("Compare the games").tap()
    games = page.locator("details button")
    expect(games).to_have_count(len(PRESETS))
    gists = games.evaluate_all("games => games.map((game) => game.lastChild.data)")
    assert len(set(gists)) == len(PRESETS)
    page.get_by_role("button", name="Plus-minus Add or subtract the dice").tap()
    running.expect(rules="plus-minus")
    expect(page.locator(".explained li").first).to_contain_text("Add or subtract")


def test_a_phone_makes_every_choice_of_the_menu_but_ending_a_match(sim, open_page):
    running = sim(dice=[1] * 30, board=QUICK)
    page = open_page(running, f"/table#{table_code(running)}", refusals=True, **PHONE)
    choose(page, "Opponent", "easy")
    for label in "Real dice", "Hints", "Sound":
        page.get_by_role("switch", name=label).tap()
    running.expect(real_dice=True, hints=True, sound=False)
    assert names(running) == ["Player 1", "The House"]
    choose(page, "Opponent", "none")
    page.get_by_role("switch", name="Real dice").tap()
    running.expect(real_dice=False)

    running.tap()
    button(page, "Add a player").tap()
    name_of(page, 2).fill("Bob")
    save(page)
    eventually(lambda: names(running) == ["Player 1", "Bob"], "a second seat")
    expect(button(page, "Rematch")).to_be_hidden()

    running.request("/api/sim/new-match", {})
    page.get_by_label("The table’s code").fill(table_code(running, edition=2))
    button(page, "Rematch").tap()
    running.expect(phase="roll", player=1)
    choose(page, "Language", "fr")
    expect(button(page, "Ajouter un joueur")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "fr")


@pytest.mark.parametrize("language", quick_only(["fr"], among=["en", "fr"]))
def test_axe_finds_nothing_and_no_print_is_small(sim, open_page, language):
    running = sim(game={"rules": "pub"}, language=language)
    page = open_page(running, "/table", refusals=True, **SMALL_PHONE)
    expect(page.locator("#code")).to_be_visible()
    expect_accessible(page)
    page.fill("#code", table_code(running))
    page.locator("[name=name]").first.fill("李" * 21)
    page.locator("summary").tap()
    expect(page.get_by_role("alert")).to_be_visible()
    expect_accessible(page)
    assert page.evaluate(SMALL_PRINT) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_house_game_is_listed_and_can_be_played_in_another_kind_of_match(sim, open_page):
    running = sim()
    table_code(running)
    running.stop()
    with running.config.open("a") as settings:
        settings.write('\n[games.red-lion]\ntitle = "Red Lion"\nrules = "pairs"\n')
    running.start()
    page = open_page(running, f"/table#{table_code(running, edition=2)}", **PHONE)
    page.get_by_text("Compare the games").tap()
    expect(page.get_by_role("combobox", name="Kind of match")).to_be_hidden()
    page.get_by_role("button", name="Red Lion Lower one or two flaps").tap()
    choose(page, "Kind of match", "pot")
    running.expect(title="Red Lion", match="pot")
    expect(page.get_by_label("Stake")).to_be_visible()
