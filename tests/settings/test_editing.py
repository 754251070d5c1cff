"""The owner's page changes the settings file, and only what it was asked to."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sample import SAMPLE

from shutbox.components import load
from shutbox.errors import WrongSettings
from shutbox.settings.document import read_document
from shutbox.settings.editing import edited
from shutbox.settings.file import SettingsFile
from shutbox.settings.secrets import EditedMeanwhile

CHANGES = {
    "name": "Joe’s “Lion”",
    "game": {"stakes": False, "real_dice": True},
    "games": {"lion": {"title": "Lion", "rules": "pub"}},
}


def comments(content):
    return [line.partition("#")[2] for line in content.decode().splitlines() if "#" in line]


def test_comments_and_other_keys_stay():
    after = edited(before := SAMPLE.encode(), CHANGES)
    assert comments(after) == comments(before)
    assert len(set(before.splitlines()) - set(after.splitlines())) == 3


@pytest.mark.parametrize(
    "typed",
    [
        b"",
        b"[game]\nplayers = 2",
        b"# Ann\xe2\x80\x99s\r\n[Game]\r\nReal-Dice = False\r\nplayers = 2\r\n",
        "[game]\nrules = “pub”\nplayers = 2\n".encode("utf-16"),
        b"\xef\xbb\xbfgame = { players = 2 }\ngames = { a = { dice = 1 } }\n",
        b"game.players = 2\ngames.a.dice = 1\n[board]\nrotate = 180\n",
        b"[games.a]\ndice = 1\n[game]\nplayers = 2\n[games.Lion]\nstake = 2\n",
    ],
)
def test_any_file_that_can_be_read_can_be_changed(typed, tmp_path):
    (path := tmp_path / "box.toml").write_bytes(typed)
    before = load(path).venue
    path.write_bytes(edited(typed, CHANGES))
    venue = load(path).venue
    assert (venue.name, venue.stakes, venue.table.real_dice) == ("Joe’s “Lion”", False, True)
    assert (venue.table.players, venue.titles) == (
        before.table.players,
        before.titles | {"lion": "Lion"},
    )
    path.write_bytes(edited(path.read_bytes(), {"games": {"lion": None}}))
    assert "lion" not in load(path).venue.titles


@given(st.text(st.characters() | st.sampled_from('"\\#\n“\ud800`=true'), max_size=30))
def test_a_name_stays_text(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "named.toml"
    path.write_bytes(edited(b"", {"name": name}))
    assert read_document(path) == {"name": name.encode(errors="replace").decode()}


@pytest.fixture
def file(box, tmp_path):
    (path := tmp_path / "etc" / "box.toml").parent.mkdir()
    path.write_text("# mine\n")
    file = SettingsFile(path, load, load(path))
    file.connect(box.box.submit, box.box.say, box.clock, lambda: None)
    return file


def test_a_change_that_fails_leaves_the_file_as_it_was(file, mocker):
    with pytest.raises(WrongSettings):
        file.replace(b"sound = 7")
    with pytest.raises(EditedMeanwhile):
        file.replace(b"sound = false", was=b"")
    mocker.patch.object(os, "fsync", side_effect=OSError)
    with pytest.raises(OSError):  # noqa: PT011
        file.replace(b"sound = false")
    assert [path.read_text() for path in file.path.parent.iterdir()] == ["# mine\n"]
    assert file.current.sound


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('"23:00-08:00"', "23:00-08:00"),
        ('"11pm to 8 am"', "23:00-08:00"),
        ('"22h30 – 24:00"', "22:30-00:00"),
        ("[23:00:00, 08:00:00]", "23:00-08:00"),
        ("false", "None"),
    ],
)
def test_quiet_hours_are_read_as_people_write_them(tmp_path, typed, read):
    (path := tmp_path / "box.toml").write_text(f"quiet_hours = {typed}", encoding="utf-8")
    assert str(load(path).quiet_hours) == read


@pytest.mark.parametrize("line", ['quiet_hours = "8-8"', 'night_ends = "25"', "night_ends = 4.30"])
def test_a_time_that_makes_no_sense_is_refused(tmp_path, line):
    (path := tmp_path / "box.toml").write_text(line)
    with pytest.raises(WrongSettings, match="will not do; give"):
        load(path)
