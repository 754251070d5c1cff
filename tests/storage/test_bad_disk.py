"""Whatever the disk does, the box plays on, says so, and loses nothing that it can keep."""

import contextlib
import shutil
import sqlite3

import pytest
from support.systems import LOSING_OPEN_FILES, SYMBOLIC_LINKS
from support.virtual_box import WORKED_TURN

from shutbox.errors import Failure
from shutbox.storage import archive, database, records, writing

NOT_SAVING = "Games are not being saved"


def stored_scores(folder):
    with database.reading(folder) as db:
        return [row.score for row in records.turns(db)]


def about_games(box):
    return [line for line in box.said if "games" in line.lower() and not line.startswith("!")]


def play_matches(box, count):
    for _ in range(count):
        box.score_43()
        box.lift()


def tamper(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 999),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: tamper(path, "DROP TABLE log"),
    ],
    ids=["overwritten", "cut short", "table gone"],
)
def test_a_damaged_database_is_set_aside_untouched(start, folder, damage):
    for number in 1, 2:
        box = start(down=[])
        box.roll(6, 5)
        box.pull_plug()
        damage(folder / database.GAMES)
        damaged = (folder / database.GAMES).read_bytes()
        box = start(down=[])
        assert (folder / f"games.damaged-{number}.sqlite").read_bytes() == damaged
        assert (box.notices, "damaged" in about_games(box)[0]) == (
            ("Matches lost to damage: 1",),  # the one that was on
            True,
        )
        box.score_42()
        assert stored_scores(folder)[-1] == 42
        box.pull_plug()
        (folder / database.GAMES).unlink()


@pytest.mark.parametrize(("file", "junk"), [(database.GAMES, b""), (database.WAL, b"x" * 999)])
def test_a_log_that_sqlite_would_drop_in_silence_is_set_aside(start, folder, shutbox, file, junk):
    start().score_42()
    start(down=[]).score_43()
    killed = {name: (folder / name).read_bytes() for name in (database.GAMES, database.WAL)}
    start().pull_plug()
    for name, data in (killed | {file: junk}).items():
        (folder / name).write_bytes(data)
    if not junk:
        assert "is damaged" in shutbox("export", "--data", folder).err
    lost = "Matches lost to damage: 1" if junk else "Damaged scores repaired"
    assert start().notices == (lost,)
    assert (folder / "games.damaged-1.sqlite-wal").read_bytes() == (junk or killed[database.WAL])
    assert stored_scores(folder) == ([42] if junk else [42, 43])
    assert "repaired damage" in shutbox("scores", "--data", folder).err


def test_a_match_resumes_from_a_disk_that_cannot_be_written(start, folder, mocker):
    start().play([((1, 1), (2,))])
    disk = mocker.patch.object(database, "connect", side_effect=OSError("read-only"))
    box = start()
    box.roll(1, 1)
    assert (box.scores, box.notices) == ([[43]], (NOT_SAVING,))
    mocker.stop(disk)
    box.wait(3)
    assert stored_scores(folder) == [43]


def test_damage_in_old_pages_is_found_and_the_match_moves_to_the_new_database(start, folder):
    box = start(players=2)
    box.score_42()
    box.pull_plug()
    with contextlib.closing(sqlite3.connect(folder / database.GAMES)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tallies'").fetchone()
    with (folder / database.GAMES).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    box = start()
    box.wait(0)
    assert (box.notices, stored_scores(folder)) == (("Damaged scores repaired",), [42])
    assert start().player == 2


@pytest.mark.parametrize(
    "setting", ["max_page_count = 1", "query_only = 1"], ids=["full", "read-only"]
)
def test_saving_resumes_when_it_can(start, folder, mocker, setting):
    connect = database.connect

    def failing(folder):
        db = connect(folder)
        db.execute(f"PRAGMA {setting}")
        return db

    disk = mocker.patch.object(database, "connect", failing)
    box = start()
    play_matches(box, 40)
    assert (box.notices, len(about_games(box))) == ((NOT_SAVING,), 1)
    box.play(WORKED_TURN[:1])
    assert box.phase == "roll"
    mocker.stop(disk)
    box.wait(5)
    assert (box.notices, stored_scores(folder)) == ((), [43] * 40)
    assert start().dice == (6, 5)


def test_a_folder_that_cannot_be_made_yet(start, folder):
    folder.write_text("in the way")
    box = start()
    box.score_42()
    assert box.notices == (NOT_SAVING,)
    folder.unlink()
    box.wait(3)
    assert (box.notices, stored_scores(folder)) == ((), [42])


def test_a_commit_that_failed_only_in_name_is_not_written_twice(start, folder, mocker):
    box, transaction = start(), database.transaction

    @contextlib.contextmanager
    def lying(db):
        with transaction(db):
            yield
        raise OSError("fsync")

    box.play([((1, 1), (2,))])
    disk = mocker.patch.object(database, "transaction", lying)
    box.roll(1, 1)
    mocker.stop(disk)
    box.wait(3)
    assert (box.notices, stored_scores(folder)) == ((), [43])


def test_an_endless_outage_costs_the_oldest_matches_and_no_more_memory(start, folder, mocker):
    mocker.patch.object(archive, "LONGEST_BACKLOG", 20)
    box = start()
    box.play([((1, 1), (2,))])
    disk = mocker.patch.object(writing, "write", side_effect=OSError("no room"))
    box.roll(1, 1)
    box.lift()
    play_matches(box, 30)
    box.score_42()
    mocker.stop(disk)
    box.wait(3)
    assert stored_scores(folder) == [43] * 5 + [42]


def test_a_newer_shutboxs_games_are_left_alone(start, folder, shutbox):
    start().pull_plug()
    tamper(folder / database.GAMES, "PRAGMA user_version = 99")
    before = shutil.copy(folder / database.GAMES, folder / "copy").read_bytes()
    box = start()
    box.score_43()
    assert (box.notices, "newer shutbox" in about_games(box)[0]) == ((NOT_SAVING,), True)
    assert (folder / database.GAMES).read_bytes() == before
    assert "Upgrade shutbox" in shutbox("scores", "--data", folder).err


def test_the_database_is_durable(start, folder):
    start()
    with contextlib.closing(database.connect(folder)) as db:
        names = "journal_mode", "synchronous", "fullfsync"
        assert [db.execute(f"PRAGMA {name}").fetchone() for name in names] == [("wal",), (2,), (1,)]


@LOSING_OPEN_FILES
@pytest.mark.parametrize(
    "delete",
    [
        shutil.rmtree,
        lambda folder: folder.rename(folder.with_name("moved")),
        lambda folder: (folder / database.GAMES).unlink(),
        lambda folder: (folder / database.WAL).unlink(),
        lambda folder: (folder / database.LOCK).unlink(),
    ],
    ids=["the folder", "moved away", "the database", "its log", "the lock"],
)
def test_games_deleted_during_play_are_put_back_with_a_notice(start, folder, delete, open_files):
    open_files.free()
    box = start()
    play_matches(box, 1)
    box.roll(2, 1)
    delete(folder)
    box.lower(2, 1)
    box.roll(1, 1)
    assert (box.notices, stored_scores(folder)) == (("Deleted scores were kept",), [43, 42])
    with pytest.raises(Failure, match="Another shutbox"):
        database.lock(folder)
    assert start().scores == [[42]]


@LOSING_OPEN_FILES
def test_a_deleted_folder_that_cannot_be_made_again_yet_loses_nothing(start, folder, open_files):
    open_files.free()
    box = start()
    play_matches(box, 1)
    shutil.rmtree(folder)
    folder.write_text("in the way")
    box.score_42()
    box.wait(5)
    assert box.notices == (NOT_SAVING,)
    folder.unlink()
    box.wait(3)
    assert stored_scores(folder) == [43, 42]


@LOSING_OPEN_FILES
def test_games_that_are_replaced_during_play_are_kept_beside_the_new_ones(
    start, folder, open_files
):
    open_files.free()
    play_matches(start(), 2)
    start().pull_plug()
    backup = shutil.copy(folder / database.GAMES, folder / "backup")
    box = start()
    play_matches(box, 1)
    box.roll(2, 1)
    backup.replace(folder / database.GAMES)
    box.lower(2, 1)
    box.roll(1, 1)
    assert stored_scores(folder) == [43, 43, 42]
    with contextlib.closing(sqlite3.connect(folder / "games.replaced-1.sqlite")) as kept:
        assert kept.execute("SELECT count(*) FROM turns").fetchone() == (3,)


@SYMBOLIC_LINKS
def test_a_match_resumes_when_sqlite_cannot_make_its_own_files(start, folder):
    """As on a full disk after a power cut, with the match only in SQLite's log."""
    start().roll(6, 5)
    killed = {name: (folder / name).read_bytes() for name in (database.GAMES, database.WAL)}
    start().pull_plug()
    for name, data in killed.items():
        (folder / name).write_bytes(data)
    (folder / f"{database.GAMES}-shm").symlink_to(folder / "nowhere" / "at all")
    box = start()
    assert (box.dice, box.notices) == ((6, 5), (NOT_SAVING,))
    assert {name: (folder / name).read_bytes() for name in killed} == killed
