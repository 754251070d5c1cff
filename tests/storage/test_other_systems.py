"""What Windows and macOS do differently with files. `open_files` brings Windows' rule to Linux."""

import contextlib
import sqlite3
import sys
import tempfile
from pathlib import PureWindowsPath

import pytest
from aiohttp import web
from support.backups import members, stored_turns
from support.stored_box import StoredBox

from shutbox import files
from shutbox.components import load
from shutbox.components.backup import copies
from shutbox.components.backup import routes as owners_backup
from shutbox.components.backup.nightly import LOOK_EVERY
from shutbox.errors import Failure
from shutbox.league.league import League
from shutbox.storage import database, wreck

NOT_SAVING, REPAIRED = "Games are not being saved", "Damaged scores repaired"


def spoil_the_totals(folder):
    """The box starts on such games, and finds the damage later."""
    with contextlib.closing(sqlite3.connect(folder / database.GAMES)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tallies'").fetchone()
    with (folder / database.GAMES).open("r+b") as file:
        file.seek((page - 1) * wreck.PAGE)
        file.write(b"\xff" * wreck.PAGE)


def test_a_brief_reader_only_delays_a_change(tmp_path, open_files):
    (path := tmp_path / "note").write_bytes(b"old")
    with path.open("rb") as reader:
        open_files.meanwhile = reader.close
        files.write_whole(path, b"new")
        assert (reader.closed, path.read_bytes()) == (True, b"new")
    with path.open("rb") as reader:
        open_files.meanwhile = reader.close
        files.remove(path)
    assert not path.exists()


def test_a_reader_that_stays_costs_neither_the_old_file_nor_a_draft(tmp_path):
    (path := tmp_path / "note").write_bytes(b"old")
    with path.open("rb"), pytest.raises(PermissionError):
        files.write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("held", [database.GAMES, database.WAL])
def test_games_are_set_aside_with_their_log_or_not_at_all(tmp_path, held):
    for name in database.GAMES, database.WAL:
        (tmp_path / name).touch()
    with (tmp_path / held).open("rb"), pytest.raises(PermissionError):
        database.set_aside(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {database.GAMES, database.WAL}


def test_a_repair_waits_for_another_program_to_let_go_and_loses_nothing(start, folder):
    box = start(players=2)
    box.pot("Ana", "Bo")
    box.score_42()
    box.pull_plug()
    spoil_the_totals(folder)
    with (folder / database.GAMES).open("rb"):
        box = start(players=2)
        box.lift()
        box.score_43()
        box.wait(3)
        assert box.notices == (NOT_SAVING,)
    box.wait(3)
    assert (box.notices, [score for _, score in stored_turns(folder)]) == (
        (REPAIRED,),
        [42, 43] * 2,
    )


@pytest.mark.parametrize("fault", ["PRAGMA user_version = 99", "DROP TABLE box", None])
def test_a_reader_that_fails_lets_go_of_the_games(start, folder, fault):
    start().pull_plug()
    if fault:
        with contextlib.closing(sqlite3.connect(folder / database.GAMES)) as db:
            db.execute(fault)
    else:
        (folder / database.GAMES).write_bytes(b"ruined" * 999)
    with pytest.raises(Failure) as failure, database.reading(folder):
        pass
    assert (failure.tb is not None, database.set_aside(folder).exists()) == (True, True)


def test_a_league_sets_its_damaged_games_aside(start, folder):
    start().pull_plug()
    spoil_the_totals(folder)
    League(load(None), folder, (said := []).append).close()
    assert "games.damaged-1.sqlite" in said[0]


def test_a_copy_that_is_being_downloaded_goes_the_next_time(start, folder, tmp_path):
    def power_on():
        box = start(down=[])
        box.make_copies(tmp_path / "settings.toml")
        box.wait(LOOK_EVERY)
        return box

    start().score_42()
    power_on()
    with copies.newest_first(folder)[0].open("rb"):
        assert (power_on().notices, len(copies.newest_first(folder))) == ((), 2)
    power_on()
    assert len(copies.newest_first(folder)) == 1


def test_the_owner_can_download_a_backup_from_windows_kind_of_temporary_file(
    start, tmp_path, mocker, open_files
):
    open_files.free()  # Windows deletes such a file itself, when its last handle is closed
    mocker.patch("tempfile.TemporaryFile", tempfile.NamedTemporaryFile)
    owned = mocker.Mock(store=start().store, **{"settings.path": tmp_path / "settings.toml"})
    with owners_backup._made(owned) as file:
        assert web.Response(body=file).body.size > 0
        assert database.GAMES in members(file.read())


def test_a_folder_may_have_any_name(tmp_path, shutbox):
    box = StoredBox(folder := tmp_path / "Zoë’s 100%25 #1 & Женя")
    box.score_42()
    box.pull_plug()
    assert shutbox("backup", folder / "é è.shutbox", "--data", folder).status == 0
    assert shutbox("restore", folder / "é è.shutbox", "--data", folder).status == 0
    assert stored_turns(folder) == [("Player 1", 42)]


def test_sqlite_takes_the_address_of_a_file_on_a_windows_share():
    address = database.uri(PureWindowsPath(r"\\nas\pub\games.sqlite"), "mode=memory")
    with contextlib.closing(sqlite3.connect(address, uri=True)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (0,)


def test_a_flush_keeps_the_byte_that_ends_a_text_on_windows(tmp_path):
    (path := tmp_path / "games").write_bytes(b"last\x1a")
    files.flush(path)
    assert path.read_bytes() == b"last\x1a"


def test_on_macos_a_file_goes_through_the_drives_cache(tmp_path, mocker):
    mocker.patch.object(files, "sys", platform="darwin")
    mocker.patch.dict(sys.modules, fcntl=(fcntl := mocker.Mock()))
    (path := tmp_path / "games").touch()
    files.flush(path)
    fcntl.fcntl.assert_called_once_with(mocker.ANY, fcntl.F_FULLFSYNC)
