"""The nightly copies, and coming back from one."""

import shutil

import pytest
from support.backups import stored_turns
from support.pi import HOUR, Pi

from shutbox import files
from shutbox.components.backup import backup, copies
from shutbox.components.backup.nightly import EVERY_MATCHES, EVERY_SECONDS, LOOK_EVERY
from shutbox.storage import database


@pytest.fixture
def power_on(start, tmp_path):
    """With no name for the night, it is a box that never learns the date."""

    def power_on(night=None):
        box = start(down=[], computer=None if night else Pi())
        box.night = night
        box.make_copies(tmp_path / "settings.toml")
        return box

    return power_on


def play(box, name):
    box.name(name)
    box.score_42()
    box.lift()
    box.wait(LOOK_EVERY)


def nights_kept(folder):
    return [backup.listed(copy).night for copy in copies.newest_first(folder)]


def ruin(box):
    box.pull_plug()
    (box.folder / database.GAMES).write_bytes(b"ruined" * 999)


def matches_kept(folder):
    return [backup.listed(copy).matches for copy in copies.newest_first(folder)]


def test_the_last_fourteen_nights_of_play_are_kept_however_many_are_idle(power_on, folder):
    nights = [f"2026-03-{day:02}" for day in range(1, 25)]
    for night in nights[:16]:
        play(power_on(night), "Ann")
    for night in nights[16:]:
        power_on(night)
    assert nights_kept(folder) == nights[15:1:-1]


@pytest.mark.slow
def test_a_box_that_is_left_on_with_no_clock_has_a_copy_of_each_night(power_on, folder):
    box = power_on()
    for _night in range(16):
        for hours in 3, 21:
            play(box, "Ann")
            box.computer.up += hours * HOUR
            box.idle(hours * 60)
    assert matches_kept(folder) == list(range(32, 4, -2))


@pytest.mark.slow
def test_an_evening_of_power_cuts_does_not_push_out_the_week(power_on, folder):
    for _night in range(7):
        (box := power_on()).computer.up += 4 * HOUR
        play(box, "Ann")
    for _cut in range(12):
        play(power_on(), "Ann")
    assert matches_kept(folder)[-7:] == [7, 6, 5, 4, 3, 2, 1]


def test_a_busy_evening_is_copied_as_it_goes_but_not_in_mid_match(power_on, folder):
    box = power_on("friday")
    for _ in range(EVERY_MATCHES + 2):
        play(box, "Ann")
    box.now += EVERY_SECONDS - 600
    box.roll(1, 1)
    box.idle(20)
    box.lower(2)
    assert matches_kept(folder) == [EVERY_MATCHES + 1]
    box.roll(1, 1)
    box.wait(LOOK_EVERY)
    assert matches_kept(folder) == [EVERY_MATCHES + 3]


def test_ruined_games_are_kept_and_the_last_good_copy_takes_their_place(power_on, folder):
    play(power_on("friday"), "Ann")
    play(power_on("saturday"), "Bob")
    ruin(power_on("sunday"))
    box = power_on("monday")
    assert (box.notices, stored_turns(folder)) == (
        ("Damaged scores repaired",),
        [("Ann", 42), ("Bob", 42)],
    )
    assert (folder / "games.damaged-1.sqlite").read_bytes() == b"ruined" * 999
    ruin(box)
    for copy in copies.newest_first(folder)[:-1]:
        copy.write_bytes(copy.read_bytes()[:-99])
    play(box := power_on("tuesday"), "Cy")
    assert (box.notices, stored_turns(folder)) == (
        ("Matches lost to damage: 1",),
        [("Ann", 42), ("Cy", 42)],
    )


def test_a_nearly_full_card_keeps_its_copies_and_its_room_for_play(power_on, folder, mocker):
    play(power_on("friday"), "Ann")
    before = copies.newest_first(folder)
    (unfinished := folder / copies.FOLDER / f"{files.DRAFT}cut").mkdir()
    usage = shutil.disk_usage(folder)._replace(free=database.SPARE)
    mocker.patch("shutil.disk_usage", return_value=usage)
    play(box := power_on("saturday"), "Bob")
    assert (box.notices, len(stored_turns(folder))) == (("The nightly copy failed",), 2)
    assert (copies.newest_first(folder), unfinished.exists()) == (before, False)
    assert sum("too full" in line for line in box.said) == 1
