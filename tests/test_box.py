"""The assembled box: its two doors, its way from flap to LED, and what it can do without."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support.virtual_box import VirtualBox

import shutbox
from shutbox.table.commands import Choose, Configure, Name
from shutbox.table.notice import Invalid
from shutbox.wiring.board import flaps_of
from shutbox.words import language, notices

SOURCE = Path(shutbox.__file__).parent


@pytest.mark.parametrize(
    "command",
    [
        *(Choose(players=players) for players in (10, 0, -1, True, 2.0, "2")),
        *(Choose(stake=stake) for stake in (0, 10_000, 10**30, "1")),
        *(Choose(rules=rules) for rules in ("", "chess", "twelve", ["pub"])),
        Choose(rules="pub", players=10),
        *(Name(seat, "Ana") for seat in (0, 10, "1")),
        *(Name(1, name) for name in ("x" * 21, None)),
    ],
    ids=repr,
)
def test_a_wrong_command_is_refused_in_the_core_and_changes_nothing(box, command):
    before = box.view
    with pytest.raises(Invalid, match=r"^[A-Z].+\.$"):
        box.submit(command)
    assert box.view == before
    box.roll(6, 5)


def test_a_new_output_gets_the_view_at_once(box):
    box.roll(6, 5)
    shown = []
    box.box.subscribe(lambda view, news: shown.append((view.dice, list(news))))
    assert shown == [((6, 5), [])]


def test_an_output_that_raises_is_reported_once_and_the_game_goes_on(box, caplog):
    box.box.subscribe(lambda view, news: 1 / 0)
    views = box.watch()
    box.score_43()
    assert (views[-1].match.players[0].scores, caplog.text.count("output failed")) == ((43,), 1)


def test_new_settings_wait_for_the_end_of_the_match_and_need_no_restart(box):
    venue = box.venue
    pub = replace(venue.with_game(venue.table, "pub"), language="fr")
    box.name("Ana")
    box.roll(1, 1)
    box.post("disk", notices.NOT_SAVING)
    box.submit(Configure(replace(venue, table=pub, menu=("pub", "odds"))))
    assert (box.table.preset, box.notices) == ("classic", ("Games are not being saved",))
    box.lower(2)
    box.roll(1, 1)
    assert (box.table.preset, box.table.names[0], box.venue.menu[1]) == ("pub", "Ana", "odds")
    assert "Relevez" in box.message
    assert "Parties" in box.notices[0]


def test_settings_that_do_not_fit_the_box_are_refused(box):
    with pytest.raises(Invalid):
        box.submit(Configure(replace(box.venue, table=box.venue.with_game(box.table, "twelve"))))


def test_two_boxes_can_speak_two_languages(box):
    with language.speaking("fr"):
        other = VirtualBox()
    assert (box.state["title"], other.state["title"]) == ("Classic", "Classique")


def test_a_flap_reaches_its_led_through_the_files_that_the_manual_lists(box):
    box.roll(4, 2)
    flaps_of.cache_clear()  # or it would be called unseen
    files = {}

    def note(frame, event, _arg):
        path = Path(frame.f_code.co_filename)
        if event == "call" and path.is_relative_to(SOURCE) and "simulator" not in path.parts:
            files[path.relative_to(SOURCE).as_posix()] = True
            if frame.f_code.co_name == "_write_each":  # beyond it are only the mock pins
                sys.setprofile(None)

    sys.setprofile(note)
    box.hardware.ground(box.wiring.switches[0], True)
    sys.setprofile(None)
    assert box.bench.looks.lamps == {2, 3, 5}
    walked = (SOURCE.parents[1] / "docs" / "code.md").read_text(encoding="utf-8")
    walked = walked.partition("## From a flap to its LED")[2].partition("\n## ")[0]
    assert (len(files), [*files]) == (8, re.findall(r"^\d\. `(.+?)`", walked, re.MULTILINE))


BARE_CORE = """
import _thread, sys
_thread.start_new_thread = _thread.start_joinable_thread = None
sys.modules.update(dict.fromkeys(["socket", "_socket", "sqlite3", "_sqlite3", "subprocess"]))
from math import inf
from shutbox.box.box import assemble, fair_dice
from shutbox.odds.advice import Solver
from shutbox.settings.load import load_with
from shutbox.box.state import state_of

class Hardware:
    def open(self, switches): switches.board_found(9, frozenset())
    def poll(self, now): return inf
    def light(self, flaps, roll, signal): self.lit = flaps
    def sound(self, hertz): pass
    def show(self, picture): self.picture = picture

hardware, now = Hardware(), 0
box = assemble(load_with((), None, {"players": 2}), hardware, None, Solver(), display=hardware,
               throw=fair_dice([2, 1, 1, 1, 1, 1, 1, 1]), clock=lambda: now)
box.open()
for down in [], [2, 1], [], [2]:
    box.flaps_moved(frozenset(down))
    box.flaps_settled(frozenset(down))
    box.roll_released(0.1)
    now += 2
    for part in box, *box.workers, box:
        part.step()
state = state_of(box.view())
print(state["winner"], [p["scores"] for p in state["players"]], any(hardware.picture.pages))
print(state["review"][0])
"""


def test_the_core_plays_a_match_with_no_threads_sockets_or_sqlite():
    done = subprocess.run([sys.executable, "-c", BARE_CORE], capture_output=True, text=True)
    assert (done.stderr, done.stdout) == (
        "",
        "1 [(42,), (43,)] True\nThe dice were cruel to Player 2.\n",
    )


def test_only_run_py_starts_threads():
    starters = [path for path in SOURCE.rglob("*.py") if "Thread(" in path.read_text("utf-8")]
    assert starters == [SOURCE / "box" / "run.py"]
