"""A card that is failing: the box keeps all that can still be read, and says what it lost."""

import contextlib
import json
import random
import shutil
import sqlite3

import pytest
from support import histories
from support.backups import stored_turns
from support.soaks import quick_only
from support.stored_box import RELEASED

from shutbox.components.backup import copies
from shutbox.storage import (
    corrections,
    database,
    events,
    log,
    names,
    records,
    removals,
    salvage,
    seasons,
    standings,
)
from shutbox.storage.wreck import PAGE

REPAIRED = "Damaged scores repaired"
JUNK = [bytes(PAGE), b"\xff" * PAGE, random.Random(0).randbytes(PAGE)]
SOME_OR_ALL_PAGES = pytest.mark.parametrize("every", [11, pytest.param(1, marks=pytest.mark.slow)])


def everything(folder):
    """That an owner or a reader of the log can see."""
    with database.reading(folder) as db:
        database.check(db)
        told = events.after(db, 0, 10**6)
        assert [event["seq"] for event in told] == list(range(1, len(told) + 1))
        tallies = "SELECT rules, name, matches, wins, turns, total, shut FROM tallies"
        return {
            "turns": list(records.turns(db)),
            "standings": standings.between(db, None, None),
            "march": standings.between(db, None, histories.date(2020, 3, 31)),
            "seasons": seasons.past(db),
            "records": records.all_leaders(db, "2020-03-01"),
            "tallies": set(db.execute(f"{tallies} JOIN games ON id = game WHERE matches")),
            "people": set(db.execute("SELECT * FROM regulars")),
            "results": {e["match"]: e["players"] for e in told if e["type"] == "match_ended"},
            "scores": sum(event.get("score") is not None for event in told),
        }


def spoil(path, offset, junk):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(junk)


def page_of(folder, name):
    with contextlib.closing(sqlite3.connect(folder / database.GAMES)) as db:
        found = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
        return (found.fetchone()[0] - 1) * PAGE


@pytest.fixture
def played(folder, tmp_path):
    """Matches and corrections, with a copy from near their beginning."""
    chance = random.Random(3)
    with contextlib.closing(histories.new_games(folder)) as db:
        for match in range(24):
            histories.play(db, chance)
            histories.correct(db, chance, removals=0)
            if match == 2:  # a box makes a copy after each removal
                corrections.make(db, corrections.remove, "Flo")
                copies.add(folder, tmp_path / "settings.toml", copies.NIGHTLY)
        removals.ask(folder, names.forgotten(db))
        database.write_note(folder / database.COUNT, database.count(db))
    return folder


def salvaged(folder, to, spoiling):
    shutil.rmtree(to, ignore_errors=True)
    to.mkdir()
    damaged = shutil.copy(folder / database.GAMES, to / "damaged")
    spoiling(damaged)
    removals.ask(to, removals.asked(folder))
    count = database.read_note(folder / database.COUNT)
    return salvage.salvage(damaged, copies.spares(folder), count, to / database.GAMES)


@SOME_OR_ALL_PAGES
def test_no_one_bad_page_costs_anything(played, tmp_path, every):
    before, size = everything(played), database.size(played)
    for page in range(0, size // PAGE, every):
        where, junk = page * PAGE, JUNK[page % 3]
        if page % 2:  # a card's sector is smaller than a page
            where, junk = where + 512 * (page % 8), junk[:512]
        outcome = salvaged(played, tmp_path / "new", lambda path: spoil(path, where, junk))  # noqa: B023
        differ = [key for key, now in everything(tmp_path / "new").items() if now != before[key]]
        assert (outcome, differ) == ((24, 0), []), page


@SOME_OR_ALL_PAGES
def test_nor_in_games_that_format_3_stored(tmp_path, every):
    (old := tmp_path / "old").mkdir()
    shutil.copy(RELEASED / "games-3.sqlite", old / database.GAMES)

    def scores(folder):
        with database.reading(folder) as db:
            return [(turn.match, turn.player, turn.score) for turn in records.turns(db)]

    before = scores(old)
    for where in range(0, database.size(old), every * PAGE):
        salvaged(old, tmp_path / "new", lambda path: spoil(path, where, JUNK[1]))  # noqa: B023
        assert scores(tmp_path / "new") == before, where // PAGE


@pytest.mark.parametrize(
    "seed", [0, 3, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 4, 5, 6, 7))]
)
def test_with_many_bad_pages_it_says_how_many_matches_are_lost(played, tmp_path, seed):
    def spoiling(path):
        pages = range(0, path.stat().st_size, PAGE)
        for where in random.Random(seed).sample(pages, len(pages) * (1 + seed % 4) // 8):
            spoil(path, where, JUNK[seed % 3])

    kept, lost = salvaged(played, tmp_path / "new", spoiling)
    before, after = (everything(each)["results"] for each in (played, tmp_path / "new"))

    def scores(result):
        return [(player["scores"], player["tokens"]) for player in result]

    whole = sum(scores(after.get(match, ())) == scores(before[match]) for match in before)
    assert (kept + lost, kept >= 3, whole >= kept) == (24, True, True)
    with database.reading(tmp_path / "new") as db:
        database.check_contents(db)


@pytest.mark.parametrize(
    "part",
    quick_only(
        ["tallies", "log", None], among=["turns_by_night", "tallies", "log", "box", "matches", None]
    ),
)
def test_a_box_repairs_its_games_and_the_match_goes_on(start, folder, part):
    box = start(players=2)
    for _ in range(6):
        box.pot("Ana", "Bo")
    box.score_42()
    box.lift()
    box.roll(6, 5)
    box.pull_plug()
    before = everything(folder)
    spoil(folder / database.GAMES, page_of(folder, part) if part else 0, JUNK[1])
    damaged = (folder / database.GAMES).read_bytes()
    box = start(players=2)
    assert (box.notices, box.player, box.dice) == ((REPAIRED,), 1, (6, 5))
    assert (everything(folder), "No match was lost." in " ".join(box.said)) == (before, True)
    assert (folder / "games.damaged-1.sqlite").read_bytes() == damaged
    assert start().notices == ()


def test_the_owner_is_told_what_a_ruined_file_cost(start, folder, tmp_path, shutbox):
    box = start(players=2)
    box.pot("Ana", "Bo")
    box.make_copies(tmp_path / "settings.toml")
    name = box.logged()[0]["box"]
    for _ in range(2):
        box.pot("Cy", "Bo")
    box.pull_plug()
    (folder / database.GAMES).write_bytes(b"")
    box = start()
    assert (box.notices, stored_turns(folder)) == (
        ("Matches lost to damage: 2",),
        [("Ana", 42), ("Bo", 43)],
    )
    assert "2 matches were lost" in shutbox("scores", "--data", folder).err
    assert box.logged()[0]["box"] == name


@pytest.mark.parametrize("where", [0, 0.3, 0.6])
def test_a_bad_sector_in_the_wal_does_not_drop_what_follows_it(start, folder, where):
    box = start(players=2)
    for _ in range(3):
        box.pot("Ana", "Bo")
    killed = {name: (folder / name).read_bytes() for name in (database.GAMES, database.WAL)}
    before = everything(folder)
    box.pull_plug()
    for name, content in killed.items():
        (folder / name).write_bytes(content)
    spoil(folder / database.WAL, int(len(killed[database.WAL]) * where) // 512 * 512, b"x" * 512)
    assert (start().notices, everything(folder)) == ((REPAIRED,), before)


def test_a_copy_from_before_a_restore_is_not_built_on(start, folder, tmp_path, shutbox):
    places = "--data", folder, "--config", (settings := tmp_path / "settings.toml")
    settings.touch()
    (box := start(players=2)).pot("Ana", "Bo")
    shutbox("backup", tmp_path / "backup", *places)
    box.pot("Undone", "Bo")
    box.make_copies(settings)
    box.pull_plug()
    shutbox("restore", tmp_path / "backup", *places)
    (box := start(players=2)).pot("Cy", "Bo")
    box.pull_plug()
    spoil(folder / database.GAMES, page_of(folder, "tallies"), JUNK[1])
    assert (start().notices, stored_turns(folder)[::2]) == ((REPAIRED,), [("Ana", 42), ("Cy", 42)])


def test_a_power_cut_as_the_salvaged_games_go_in_loses_nothing(start, folder, mocker):
    (box := start(players=2)).pot("Ana", "Bo")
    box.pull_plug()
    spoil(folder / database.GAMES, 0, JUNK[1])

    def cut(folder):
        database.set_aside(folder)
        raise OSError("the plug is pulled")

    power = mocker.patch.object(database, "take_the_salvaged", cut)
    start().pull_plug()
    mocker.stop(power)
    assert json.dumps(start().logged()).count("match_ended") == 1
    with database.reading(folder) as db:
        assert log.last_match(db)[-1].sheet.match.winner == 1
