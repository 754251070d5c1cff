"""ROLL held at power-on."""

import subprocess
import sys

import pytest
from support.program import eventually
from support.virtual_box import VirtualBox

from shutbox import language
from shutbox.boards.oled import DARK
from shutbox.boards.wiring import PROFILES
from shutbox.box import Box
from shutbox.doctor import cards, files, kept, signs
from shutbox.doctor.easel import Easel
from shutbox.doctor.findings import Fault, Finding
from shutbox.doctor.walk import Prompt, Step, Walk
from shutbox.referee.referee import Referee
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.verdict import Phase
from shutbox.screen.text import HEIGHT, WIDTH


def troubles(box):
    """What the pages and the console are told."""
    told = []
    box.box.viewers.append(lambda view: view.trouble and told.append(view.trouble))
    return told


def kept_file(clinic):
    return eventually(lambda: files.read(clinic.data / kept.FILE))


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


def test_a_stored_match_is_untouched(clinic, mocker):
    before = VirtualBox()
    before.play([((6, 5), (9, 2)), ((2, 1), ())])
    keeper = Scorekeeper(before.news[-1].sheet, waits_for_disk=False)

    def resumed(self):
        return Box(Referee(self.house, self.throw, self.now, keeper), self.rig.board, self.clock)

    mocker.patch.object(VirtualBox, "build_box", resumed)
    box = clinic.power_on_holding_roll(down=[9, 2])
    box.until_play(120)
    assert (keeper.sheet, box.news, box.wrong) == (before.news[-1].sheet, [], {9, 2})
    box.lower(9, 2, 3)
    assert box.phase is Phase.ROLL


def test_a_pico_that_comes_back_with_roll_held_is_not_tested(clinic):
    clinic.build("pico-9")
    box = clinic.play()
    clinic.rig.pico.unplug()
    box.press(0.3)
    clinic.rig.pico.plug()
    box.wait(0.5)
    assert (box.phase, clinic.sittings.called) == (Phase.LOBBY, False)


def test_the_screen_is_borrowed_and_given_back(clinic):
    box = clinic.power_on_holding_roll(builder=False, easel_for=Easel)
    box.easel.show(DARK)  # as the game's painter would
    card = cards.picture_of(cards.prompt_card("Let go of ROLL.", ""))
    eventually(lambda: clinic.rig.panel.picture == card)
    box.until_play(30)
    eventually(lambda: clinic.rig.panel.picture == DARK)


@pytest.mark.parametrize("tongue", language.LANGUAGES)
def test_every_card_fits_the_screen(tongue):
    language.speak(tongue)
    walk = Walk(PROFILES["pi-12"], [], True, frozenset(), 0)
    for step in Step:
        for mistaken in None, 0, 12:
            order, hint = signs.words(Prompt(step, 0, 12, mistaken), walk)
            card = cards.prompt_card(order, hint)
            assert (card.fits(WIDTH, HEIGHT), order in " ".join(card.words)) == (True, True), order
    elsewhere = (Fault.STILL, Fault.UPSIDE_DOWN)  # the test at power-on does not look for these
    for fault in [fault for fault in Fault if fault not in elsewhere and "no_" not in fault]:
        lines = signs.verdict([Finding(fault, 12), Finding(fault, 0)], False)
        assert cards.verdict_card((lines * 2)[: cards.LINES_TO_A_CARD]).fits(WIDTH, HEIGHT), lines


@pytest.mark.parametrize(
    "findings",
    [3, [3], [["melted", 1, 0]], [["dead", 10, 0]], [["swapped", 1, 2], ["swapped", 3, 2]]],
)
def test_damaged_findings_are_dropped(findings):
    wiring = PROFILES["pi-9"]
    assert kept.from_json(kept.as_json([], wiring) | {"findings": findings}, wiring) == []


def test_play_loads_only_the_doctors_light_parts():
    code = "import sys, shutbox.cli.play; print(*(m for m in sys.modules if '.doctor.' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    light = {"caretaker", "easel", "files", "findings", "gate", "wear"}
    assert {name.rpartition(".")[2] for name in loaded.split()} == light
