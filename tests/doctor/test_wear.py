"""What the box notices by itself."""

import random

import pytest

from shutbox.components.health import wear
from shutbox.components.health.wear import MANY_MATCHES, MANY_SPIKES, WearCounts
from shutbox.game import PRESETS
from shutbox.referee.commands import EndMatch
from shutbox.referee.sheet import Lowered, Started, Thrown, entered
from shutbox.selftest.findings import WEAR_FILE
from shutbox.storage import database
from shutbox.table.table import Table
from shutbox.words import language


def store(clinic, **counts):
    database.write_note(clinic.data / WEAR_FILE, counts)


def still(box):
    box.idle(minutes=wear.WRITE_EVERY / 60)
    box.wait(0)  # for the store
    return database.read_note(box.folder / WEAR_FILE).get("still", [0] * 12)[:9]


def about_switches(box):
    return [line for line in box.said if "switch" in line]


def test_a_match_counts_against_the_flaps_that_it_offered_and_that_did_not_move(clinic):
    box = clinic.play()
    box.roll(2, 1)
    box.submit(EndMatch())
    assert still(box) == [0] * 9  # nothing moved at all
    box.play([((2, 1), (2, 1)), ((2, 2), (4,)), ((1, 1), ())])
    assert still(box) == [0, 0, 1, 0, 0, 0, 0, 0, 0]


def test_a_switch_that_never_moves_is_told_of_until_it_does(clinic):
    store(clinic, still=[0, 0, MANY_MATCHES - 1])
    box = clinic.play()
    box.score_42()
    box.wait(0)
    assert box.notices == ("Flap 3 needs a check",)
    assert about_switches(box) == [
        "Flap 3's switch has not moved in many matches. Run `shutbox doctor`."
    ]
    status, out, _ = clinic.doctor("--only", "machine")
    assert (status, "broken = [3]" in out) == (1, True)
    assert clinic.doctor().status == 0  # the walk sees it move
    box = clinic.play()
    box.wait(0)
    box.lower(3)
    box.wait(0)
    assert (box.notices, still(box)[2]) == ((), 0)


def test_being_down_at_power_on_is_no_move(clinic):
    store(clinic, still=[0, 0, 7])
    assert still(clinic.play(down=[3]))[2] == 7


@pytest.mark.parametrize("profile", ["pi-9", "pico-9"])
def test_chatter_is_told_of_and_bounce_is_not(clinic, profile):
    clinic.build(profile)
    box = clinic.play()
    for _ in range(MANY_SPIKES):
        for closed in True, False:
            clinic.rig.hardware.ground(box.wiring.switches[5], closed)
        box.settle()
        box.lower(1)
        box.lift(1)
    box.wait(0)
    assert box.notices == ("Flap 6 needs a check",)
    assert clinic.mend(clinic.doctor("--only", "machine").out) == {"broken": [6]}
    box = clinic.play()
    box.wait(0)
    assert (box.notices, clinic.doctor("--only", "machine").status) == ((), 0)


def test_a_rattle_that_never_rests_is_chatter_too():
    worn = WearCounts({}, frozenset())
    for edge in range(MANY_SPIKES * wear.LONGEST_BOUNCE):
        worn.flaps_moved(frozenset({2} if edge % 2 == 0 else ()))
    assert [finding.flap for finding in worn.findings] == [2]


@pytest.mark.parametrize("preset", ["classic", "full-house", "pairs"])
def test_honest_flaps_come_nowhere_near_being_accused(preset):
    chance, worn, longest = random.Random(1), WearCounts({}, frozenset()), 0
    for _ in range(300):
        entry, down = entered(None, Started(Table(preset, PRESETS[preset], 1), False)), frozenset()
        worn.flaps_settled(down)
        while worn.report(entry) or not entry.ended_match:
            turn = entry.sheet.turn
            if turn.legal_moves:  # as people play: the highest flaps first
                move = max(turn.legal_moves, key=lambda move: sorted(move, reverse=True))
                worn.flaps_settled(down := down | move)
                entry = entered(entry.sheet, Lowered(move))
            else:
                entry = entered(entry.sheet, Thrown((chance.randint(1, 6), chance.randint(1, 6))))
        longest = max(longest, *worn.as_json()["still"])
    assert longest < MANY_MATCHES / 2


def test_the_file_is_written_rarely(clinic, mocker):
    box, write = clinic.play(), mocker.spy(database, "write_note")
    box.score_42()
    for _ in range(20):
        box.idle(minutes=1)
    assert [call.args[0].name for call in write.call_args_list].count(WEAR_FILE) == 1


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff",
        b"[" * 99_999,
        b'{"version":2,"still":[99]}',
        b'{"version":1,"still":["99",-1]}',
    ],
    ids=range(5),
)
def test_a_damaged_file_starts_afresh(clinic, content):
    (clinic.data / WEAR_FILE).write_bytes(content)
    box = clinic.play()
    box.score_42()
    assert (still(box)[:3], box.notices) == ([0, 0, 1], ())


def test_a_file_that_cannot_be_written_disturbs_nothing(clinic):
    (clinic.data / WEAR_FILE).mkdir()
    box = clinic.play()
    box.score_42()
    box.switch_off()
    assert (box.scores, about_switches(box)) == ([[42]], [])


@pytest.mark.parametrize("tongue", language.LANGUAGES)
def test_the_notice_is_short(tongue):
    language.speak(tongue)
    assert len(language._("Flap {flap} needs a check").format(flap=12)) <= 28
