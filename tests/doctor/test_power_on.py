"""ROLL held at power-on."""

import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
from screen.reading import slides, words

from shutbox.referee.view import Phase
from shutbox.screen.render import render
from shutbox.screen.text import HEIGHT, WIDTH
from shutbox.selftest.findings import TEST_FILE, Fault, Finding, as_json, from_json
from shutbox.selftest.walk import Prompt, Step
from shutbox.storage import database
from shutbox.wiring import PROFILES
from shutbox.words import language
from shutbox.words.message import message
from shutbox.words.self_test import prompt_lines


def troubles(box):
    """What the pages and the console are told."""
    told = []
    box.box.subscribe(lambda view, news: view.test and told.append(message(view)))
    return told


def kept_file(clinic):
    return database.read_note(clinic.data / TEST_FILE)


@pytest.mark.parametrize("profile", ["pi-9", "pico-9"])
def test_a_sound_box_passes_and_plays(clinic, profile):
    clinic.build(profile)
    box = clinic.power_on_holding_roll(down=[4])
    told = troubles(box)
    assert box.bench.looks.lamps == set(range(1, 10))
    box.until_play(120)
    assert (told[-1], box.phase, box.news) == ("No fault found.", Phase.LOBBY, [])
    box.builder = None
    box.play([((6, 5), (9, 2))])
    assert box.chosen == {9, 2}


def test_findings_are_told_and_kept_for_the_doctor_until_they_are_mended(clinic):
    clinic.build(on={1: 2, 2: 1}, dead=[5], dead_leds=[7])
    box = clinic.power_on_holding_roll()
    told = troubles(box)
    box.wait(120, lambda: told and "dead" in told[-1])
    assert told[-1].startswith("Flap 1: swapped. Flap 2: swapped. Flap 5: dead. LED 7: dead. Run")
    assert {*box.watch_lamps(1)} == {frozenset({1, 2, 5}), frozenset()}
    kept_file(clinic)
    status, out, _ = clinic.doctor("--only", "machine")
    assert (status, "LED 7 does not light" in out) == (1, True)
    assert clinic.mend(out) == {"switches": [5, 4, 6, 7, 8, 9, 10, 11, 12], "broken": [5]}
    assert clinic.doctor("--only", "machine").status == 0


def test_a_jammed_roll_ends_it_soon_and_a_whole_walk_forgets_that(clinic):
    box = clinic.power_on_holding_roll(builder=False)
    box.until_play(30)
    assert (box.phase, kept_file(clinic)["findings"]) == (Phase.LOBBY, [["stuck", 0, 0]])
    assert clinic.doctor("--only", "machine").status == 1
    assert (clinic.doctor().status, clinic.doctor("--only", "machine").status) == (0, 0)


def test_a_builder_who_walks_off_accuses_no_flap(clinic):
    clinic.build(chatters=9)
    box = clinic.power_on_holding_roll()
    box.builder.mischief = lambda prompt: prompt.number == 3 and [1000]
    told = troubles(box)
    box.until_play(90)
    assert (told[-1], box.phase) == ("Test not finished.", Phase.LOBBY)


def test_a_press_that_outlasts_the_test_does_not_throw(clinic):
    box = clinic.power_on_holding_roll(builder=False)
    box.let_go()
    box.press(1)
    box.until_play(90)
    box.let_go()
    assert (box.phase, box.news) == (Phase.LOBBY, [])
    box.roll(6, 5)


def test_a_stored_match_is_untouched(clinic):
    before = clinic.play()
    before.play([((6, 5), (9, 2)), ((2, 1), ())])
    box = clinic.power_on_holding_roll(down=[9, 2])
    box.until_play(120)
    assert (box.turn, box.news, box.wrong) == (before.turn, [], {9, 2})
    box.lower(9, 2, 3)
    assert box.phase is Phase.ROLL


def test_a_pico_that_comes_back_with_roll_held_is_not_tested(clinic):
    clinic.build("pico-9")
    box = clinic.play()
    clinic.rig.pico.unplug()
    box.press(0.3)
    clinic.rig.pico.plug()
    box.wait(0.5)
    assert (box.phase, clinic.walks.called) == (Phase.LOBBY, False)


def test_the_screen_shows_the_test_and_then_the_game(clinic):
    box = clinic.power_on_holding_roll(builder=False, with_screen=True)
    for shown in "Box test / Let go of ROLL.", "Classic":
        assert shown.replace(" / ", " ") in words(box.view).replace(" / ", " ")
        assert clinic.rig.panel.picture == render(box.view, box.now)[0]
        box.until_play(40)


@pytest.mark.parametrize("tongue", language.LANGUAGES)
def test_every_card_fits_the_screen(clinic, tongue):
    view = replace(clinic.power_on_holding_roll().view, language=tongue)
    language.speak(tongue)

    def shown(**changes):
        pages = slides(replace(view, test=view.test._replace(**changes)))
        assert {(page.width, page.height) for page in pages} == {(WIDTH, HEIGHT)}, changes
        return " ".join(word for page in pages for word in page.words)

    for step, mistaken, knows_flaps in product(Step, (None, 0, 12), (True, False)):
        prompt, test = Prompt(step, 0, 12, mistaken), view.test._replace(knows_flaps=knows_flaps)
        assert prompt_lines(prompt, test)[0] in shown(prompt=prompt, knows_flaps=knows_flaps)
    for fault in Fault:
        shown(prompt=None, findings=(Finding(fault, 12), Finding(fault, 0)) * 3)


@pytest.mark.parametrize(
    "findings",
    [3, [3], [["melted", 1, 0]], [["dead", 10, 0]], [["swapped", 1, 2], ["swapped", 3, 2]]],
)
def test_damaged_findings_are_dropped(findings):
    wiring = PROFILES["pi-9"]
    assert from_json(as_json([], wiring) | {"findings": findings}, wiring) == []


def test_play_loads_nothing_of_the_doctors():
    code = "import sys, shutbox.cli.play; print(*(m for m in sys.modules if '.doctor' in m))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
