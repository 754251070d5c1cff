"""`shutbox backup` and `shutbox restore`."""

import errno
import os
import re
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest
from support.backups import (
    BAD,
    CUT,
    OVERSIZED,
    members,
    stored_turns,
    with_games,
)
from support.soaks import quick_only
from support.stored_box import RELEASED, StoredBox
from support.systems import OWNERS

from shutbox.components import load
from shutbox.components.backup import backup, copies, restoring
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.selftest.findings import WEAR_FILE
from shutbox.storage import database, schema

HOUSE_RULES = "# Ask Pat first.\n[game]\nplayers = 2\n"

TABLES = set(re.findall(r"CREATE TABLE (\w+)", str(schema.MIGRATIONS))) - {"journal"}


class Card:
    """The files of one box, and the two commands on them."""

    def __init__(self, shutbox, home, settings):
        self.data, self.config = home / "games", home / "settings.toml"
        self._shutbox = shutbox
        home.mkdir()
        self.config.write_text(settings)

    def run(self, command, file):
        return self._shutbox(command, file, "--data", self.data, "--config", self.config)

    def files(self):
        found = self.config.parent.rglob("*")
        return {path: path.is_file() and path.read_bytes() for path in found}


@pytest.fixture
def old(shutbox, tmp_path):
    """Ann has had her turn, and Bob has just thrown. The box is running."""
    card = Card(shutbox, tmp_path / "old", HOUSE_RULES)
    card.box = box = StoredBox(card.data, players=2)
    box.name("Ann", "Bob")
    box.score_42()
    box.lift()
    box.roll(6, 5)
    yield card
    box.pull_plug()


@pytest.fixture
def new(shutbox, tmp_path):
    card = Card(shutbox, tmp_path / "new", 'language = "en"')
    box = StoredBox(card.data)
    box.score_43()
    box.pull_plug()
    return card


@pytest.fixture
def file(old, tmp_path):
    assert old.run("backup", tmp_path / "bar.shutbox").status == 0
    return tmp_path / "bar.shutbox"


def test_a_backup_made_in_mid_match_resumes_the_same_throw_on_another_card(old, new, tmp_path):
    database.write_note(old.data / WEAR_FILE, {"still": [7]})
    (old.data / "owner.json").write_text("the password's hash")
    made = old.run("backup", file := tmp_path / "bar.shutbox")
    assert made.out == f"{file} holds 1 match (one is still on) and the settings.\n"
    assert [*members(file.read_bytes())] == [backup.MANIFEST, *backup.MEMBERS[:2], WEAR_FILE]
    shutil.rmtree(new.config.parent)
    assert new.run("restore", file).status == 0
    box = StoredBox(new.data, players=2)
    assert (box.state["players"], box.dice) == (old.box.state["players"], (6, 5))
    assert new.config.read_text() == HOUSE_RULES
    assert database.read_note(new.data / WEAR_FILE)["still"] == [7]
    box.pull_plug()


def test_a_restore_can_be_undone(new, file):
    said = new.run("restore", file).out
    (kept,) = copies.newest_first(new.data)
    assert (str(kept) in said, stored_turns(new.data)) == (True, [("Ann", 42)])
    assert new.run("restore", kept).status == 0
    assert (stored_turns(new.data), new.config.read_text()) == (
        [("Player 1", 43)],
        'language = "en"',
    )


def test_a_bad_file_is_refused_by_name_and_nothing_changes(new, file):
    good, before = file.read_bytes(), new.files()
    for fault, (spoil, why) in BAD.items():
        file.write_bytes(spoil(good))
        done = new.run("restore", file)
        assert (done.status, f"{file} {why}" in done.err) == (1, True), (fault, done.err)
        assert new.files() == before, fault
    os.truncate(file, backup.LARGEST + 1)
    assert OVERSIZED in new.run("restore", file).err


def test_a_restore_beside_a_running_box_is_refused_with_the_next_step(old, file):
    old.box.lower(9, 2)
    old.box.roll(1, 1)
    done = old.run("restore", file)
    assert (done.status, "/owner" in done.err, "stop it first" in done.err) == (1, True, True)
    assert ("systemctl stop" in done.err) == (sys.platform == "linux")
    assert (old.box.logged()[-1]["type"], copies.newest_first(old.data)) == ("match_ended", [])


@pytest.mark.parametrize("table", quick_only(["log", "turns"], among=sorted(TABLES)))
def test_a_backup_with_a_table_emptied_is_refused_or_plays_whole(old, new, file, table, shutbox):
    old.box.lower(9, 2)
    old.box.roll(1, 1)
    old.run("backup", file)
    file.write_bytes(with_games(f"DELETE FROM {table}")(file.read_bytes()))
    done, ours, theirs = new.run("restore", file), [("Player 1", 43)], stored_turns(old.data)
    is_refused = table in (
        "box",
        "games",
        "log",
        "matches",
        "progress",
        "regulars",
        "seats",
        "turns",
    )
    assert (CUT in done.err, stored_turns(new.data)) == (is_refused, ours if is_refused else theirs)
    standings = [shutbox("standings", "--data", card.data).out for card in (old, new)]
    assert is_refused or standings[0] == standings[1]


def test_a_power_cut_at_any_step_of_a_restore_leaves_all_of_one_box(
    old, new, file, tmp_path, mocker
):
    database.write_note(new.data / WEAR_FILE, {"still": [1]})
    database.write_note(old.data / WEAR_FILE, {"still": [2]})
    old.run("backup", file)
    cuts = []
    locked = shutil.ignore_patterns(database.LOCK, "*-shm")  # nothing in them outlives a cut

    def cut(real):
        """Keeps the card as it is after this step."""

        def step(*args):
            done = real(*args)
            cuts.append(
                shutil.copytree(new.config.parent, tmp_path / f"cut {len(cuts)}", ignore=locked)
            )
            return done

        return step

    for owner, name in (Path, "replace"), (database, "overwrite"):
        mocker.patch.object(owner, name, cut(getattr(owner, name)))
    assert new.run("restore", file).status == 0
    found = set()
    for home in list(cuts):
        data, config = home / new.data.name, home / new.config.name
        restoring.settle(data, config)
        wear = database.read_note(data / WEAR_FILE)["still"]
        found.add((*stored_turns(data), config.read_text(), *wear))
    assert found == {(("Player 1", 43), 'language = "en"', 1), (("Ann", 42), HOUSE_RULES, 2)}


def test_no_backup_holds_the_brokers_password_and_a_restore_keeps_the_boxs_own(old, new, file):
    for card, password in (old, "theirs"), (new, "ours"):
        card.config.write_text(f'[mqtt]\nusername = "snug"\npassword = "{password}"\n')
    old.run("backup", file)
    assert b"theirs" not in b"".join(members(file.read_bytes()).values())
    for restored in file, RELEASED / "backup-1.shutbox":
        assert new.run("restore", restored).status == 0
        assert (load(new.config).of(MqttSettings).password, "ours" in new.config.read_text()) == (
            "ours",
            False,
        )


def test_a_restore_that_fails_half_way_leaves_the_old_games_and_settings(new, file, mocker):
    def cut_off(*progress):
        raise OSError(errno.EIO, "Input/output error")

    mocker.patch.object(
        database, "overwrite", lambda db, games: games.backup(db, pages=9, progress=cut_off)
    )
    assert new.run("restore", file).status == 1
    assert (stored_turns(new.data), new.config.read_text()) == (
        [("Player 1", 43)],
        'language = "en"',
    )


def test_damaged_games_are_kept_as_they_are_by_a_restore_and_never_backed_up(new, file):
    (new.data / database.GAMES).write_bytes(b"ruined" * 999)
    good = file.read_bytes()
    assert ("is damaged" in new.run("backup", file).err, file.read_bytes()) == (True, good)
    assert new.run("restore", file).status == 0
    assert (new.data / "games.damaged-1.sqlite").read_bytes() == b"ruined" * 999
    assert stored_turns(new.data) == [("Ann", 42)]


def test_an_older_backup_can_take_the_place_of_a_newer_shutboxs_games(new, file):
    (db := sqlite3.connect(new.data / database.GAMES)).execute("PRAGMA user_version = 99")
    db.close()
    assert "games.replaced-1.sqlite" in new.run("restore", file).out
    assert stored_turns(new.data) == [("Ann", 42)]


def test_the_first_releases_games_are_backed_up_untouched_and_restored_whole(new, file, shutbox):
    released = RELEASED / "games-1.sqlite"
    shutil.copy(released, new.data / database.GAMES)
    exported = shutbox("export", "--data", new.data).out
    assert new.run("backup", file).status == 0
    assert (new.data / database.GAMES).read_bytes() == released.read_bytes()
    shutil.rmtree(new.data)
    assert new.run("restore", file).status == 0
    assert shutbox("export", "--data", new.data).out == exported


def test_a_slip_in_the_settings_does_not_spoil_the_backup(old, new, file):
    old.config.write_text("players = ")
    assert "has a fault" in old.run("backup", file).err
    assert members(file.read_bytes())[backup.WRONG_SETTINGS] == b"players = "
    assert "and no settings" in new.run("restore", file).out
    assert (stored_turns(new.data), new.config.read_text()) == ([("Ann", 42)], 'language = "en"')


def test_a_backup_overwrites_nothing_but_a_backup(new):
    (letter := new.config.with_name("letter.txt")).write_text("Dear Pat")
    before = new.files()
    for target in letter, new.config, *(new.data / name for name in (database.WAL, database.LOCK)):
        assert "is left alone" in new.run("backup", target).err
    assert "cannot be made" in new.run("backup", letter.with_name("nowhere") / "file").err
    assert new.files() == before


def test_a_disk_that_fills_leaves_the_last_backup_whole(old, file, mocker):
    good, beside = file.read_bytes(), set(file.parent.iterdir())
    mocker.patch("zipfile.ZipFile.write", side_effect=OSError(errno.ENOSPC, "No space left"))
    done = old.run("backup", file)
    assert (done.status, "No space left" in done.err) == (1, True)
    assert (file.read_bytes(), set(file.parent.iterdir())) == (good, beside)


@OWNERS
def test_a_restore_by_root_gives_its_files_to_the_folders_owner(new, file, mocker):
    mocker.patch("os.geteuid", return_value=0)
    given = mocker.patch("os.lchown")
    shutil.rmtree(new.data)
    assert new.run("restore", file).status == 0
    owner = new.data.stat().st_uid
    made_by_sqlite = [*new.data.glob("games.*"), new.data / database.LOCK]
    assert {(path, owner) for path in [*made_by_sqlite, new.data / copies.FOLDER]} <= {
        call.args[:2] for call in given.call_args_list
    }
