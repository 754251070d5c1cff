"""A running box follows its settings file."""

from datetime import time

import pytest

from shutbox.components import load
from shutbox.settings.file import SettingsFile
from shutbox.table.commands import Choose, Prefer
from shutbox.table.notice import Refused


@pytest.fixture
def edit(box, tmp_path):
    (path := tmp_path / "box.toml").write_text("[board]\ntumble_ms = 0")
    file = SettingsFile(path, load, load(path))
    file.connect(box.box.submit, box.box.say, box.clock, lambda: box.time_of_day)
    box.box.workers.append(file)

    def edit(text):
        path.write_text(text if "[board]" in text else f"{text}\n[board]\ntumble_ms = 0")
        box.wait(5)

    return edit


def test_new_rules_are_played_without_a_restart(box, edit):
    edit('[game]\nrules = "pub"\nstake = 3')
    assert box.message.startswith("Pub, 2 players, stake 3.")


def test_a_fault_is_told_of_until_it_is_mended_and_the_old_settings_stay(box, edit):
    edit('[game]\nrules = "pubb"')
    assert (box.table.preset, box.notices) == ("classic", ("The settings have a fault",))
    assert any("[game] rules" in line for line in box.said)
    edit("")
    assert box.notices == ()


def test_other_pins_need_a_restart(box, edit):
    edit('[game]\nrules = "twelve"\n[board]\nprofile = "pi-12"')
    assert (box.table.preset, "need a restart" in box.said[-1]) == ("classic", True)


def offered(box):
    box.open_menu()
    ids = set()
    for _page in range(4):
        ids |= {item.id for item in box.menu.items}
        box.tip(box.menu.items[-1].flap)
    box.tap()
    return ids


def test_with_stakes_off_nothing_is_played_for_tokens(box, edit):
    edit('[game]\nrules = "pub"')
    box.score_43()
    edit('[game]\nrules = "lion"\nstakes = false\n[games.lion]\nrules = "pub"')
    box.lift()
    box.score_42()
    box.lift()
    assert [player.tokens for player in box.match.players] == [-1, 1]  # it had begun as a pot
    assert [name for name, rules in box.games.items() if rules.match == "pot"] == []
    for command in Choose(stake=2), Choose(match="pot"):
        with pytest.raises(Refused):
            box.submit(command)
    assert "stake" not in offered(box)


def test_hints_can_be_switched_off_for_good(box, edit):
    box.submit(Prefer(hints=True))
    edit("[game]\noffer_hints = false")
    assert (box.hints, "hints" in offered(box)) == (False, False)
    with pytest.raises(Refused, match="switched that off"):
        box.submit(Prefer(hints=True))


def test_the_box_is_silent_in_its_quiet_hours_if_it_knows_the_time(box, edit):
    box.time_of_day = None
    edit('quiet_hours = "23:00-08:00"')
    heard = []
    for box.time_of_day in None, time(22, 59), time(23), time(0), time(7, 59), time(8):
        box.wait(5)
        heard.append(box.sound)
    assert heard == [True, True, False, False, False, True]
    edit("sound = false")
    box.submit(Prefer(sound=True))
    assert (box.sound, "sound" in offered(box)) == (False, False)


def test_a_flap_is_taken_out_and_put_back_between_matches(box, edit):
    box.roll(1, 1)
    edit("[board]\nbroken = [9]\ntumble_ms = 0")
    assert 9 in box.flaps
    box.lower(2)
    box.roll(1, 1)
    box.lift()
    assert (9 in box.flaps, any("restart" in line for line in box.said)) == (False, False)
    edit("")
    assert 9 in box.flaps
