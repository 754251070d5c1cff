"""The owner corrects names and records, and closes seasons, beside a box that is running."""

import contextlib
import json
import random
import shutil
import sqlite3

import pytest
from support import histories
from support.stored_box import RELEASED

from shutbox.storage import database, log, names, regulars, seasons, standings, writing
from shutbox.storage.corrections import free, make, merge, remove, rename, strike
from shutbox.table.commands import NewGroup, Queue
from shutbox.table.notice import Refused


@pytest.fixture
def box(start):
    return start("pub")


@pytest.fixture
def db(box, folder):
    """For looking. The box does the writing."""
    with contextlib.closing(database.connect(folder)) as db:
        yield db


def wins(box):
    box.wait(0)
    return {row.name: (row.wins, row.matches) for row in box.tonight}


def bests(box):
    box.wait(0)
    return list(box.leaders.all_time)


@pytest.fixture
def exported(shutbox, folder):
    def column(key):
        rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
        return [row[key] for row in rows]

    return column


def test_a_new_name_takes_over_the_games_and_the_old_spelling(box, db, exported):
    box.pot("Smaa", "Bo")
    box.correct(rename, "smaa", " Sam ")
    assert bests(box) == [(42, "Sam"), (43, "Bo")]
    box.pot("SMAA", "Bo")
    assert (wins(box), exported("name")) == ({"Sam": (2, 2), "Bo": (0, 2)}, ["Sam", "Bo"] * 2)
    box.correct(free, "Smaa")
    box.pot("Smaa", "Sam")
    assert wins(box) == {"Sam": (2, 3), "Smaa": (1, 1), "Bo": (0, 2)}


def test_merged_spellings_share_a_streak_and_count_as_one_tomorrow(box, db, start):
    for spelling in "Zoé", "Zoe", "Zoé":
        box.pot(spelling, "Bo")
    box.correct(merge, "Zoe", "Zoé")
    box = start("pub")
    box.pot("zoe", "Bo")
    assert box.tonight[0] == ("Zoé", 4, 4, 0, 4, 4)
    assert (box.regulars, regulars.search(db, "ZOE", 9)) == (("Bo", "Zoé"), ["Zoé"])


def test_a_refused_correction_says_why_and_changes_nothing(box, db):
    box.pot("Ana", "Bo")
    box.correct(remove, "Rude")
    box.roll(6, 5)
    before = list(db.iterdump())
    for why, correct, *values in [
        ("1 to 20", rename, "Ana", " \u200b"),
        ("1 to 20", rename, "Ana", "a" * 21),
        ("belongs to Bo", rename, "Ana", "BO"),
        ("was removed", rename, "Ana", "rude"),
        ("has changed", rename, "Cy\ud800", "Di"),
        ("already count as one", merge, "Ana", "ANA"),
        ("has changed", free, "Ana"),
        ("has changed", strike, 1, 1, False),
        ("has changed", strike, 2, 1, True),  # the match is still on
        ("has changed", seasons.close, 2, ""),
    ]:
        with pytest.raises(Refused, match=why):
            box.correct(correct, *values)
    assert list(db.iterdump()) == before


def test_a_struck_record_makes_way_for_the_sixth_and_can_come_back(box, db, exported):
    box.pot("Cheat", "Bo", shut=True)
    for _ in range(3):
        box.pot("Ana", "Bo")
    before = bests(box), wins(box), box.report()
    box.correct(strike, 1, 1, True)
    assert bests(box) == [(42, "Ana")] * 3 + [(43, "Bo")] * 2
    assert wins(box) == {"Ana": (3, 3), "Bo": (0, 4)}
    assert "Cheat" not in json.dumps(box.report())
    assert exported("practice") == [True] + [False] * 6
    box.correct(strike, 1, 1, False)
    assert (bests(box), wins(box), box.report()) == before


def test_a_season_ends_between_two_matches_whatever_the_clock_says(box, db):
    box.pot("Ana", "Bo")
    box.submit(NewGroup(2))
    box.name("Cy", "Bo")
    box.score_42()
    box.correct(seasons.close, 1, "")
    with pytest.raises(Refused, match="nothing to close"):
        box.correct(seasons.close, 2, "")
    box.lift()
    box.score_43()
    box.lift()
    box.pot("Di", "Bo")
    box.correct(seasons.close, 2, "2026-03-31")
    assert seasons.past(db) == [(2, ["Cy", "Di"], "2026-03-31"), (1, ["Ana"], "")]
    assert [row.name for row in seasons.standings_of(db, 1).placings] == ["Ana", "Bo"]
    assert bests(box)[0] == (42, "Ana")
    box.correct(merge, "Di", "Cy")
    assert seasons.past(db)[0].winners == ["Cy"]


def test_a_season_of_playing_alone_has_no_winner(start, folder):
    box = start()
    box.name("Ana")
    box.score_43()
    with contextlib.closing(database.connect(folder)) as db:
        box.correct(seasons.close, 1, "")
        assert seasons.past(db) == [(1, [], "")]


def test_a_removed_name_leaves_no_trace_in_any_spelling(box, db, mocker):
    mocker.patch.object(names, "LOG_ROWS", 3)  # as if it were all long ago
    box.pot('Rud3"]', "Bo")
    box.pot("Rudé", "Bo")
    box.correct(merge, 'Rud3"]', "Rudé")
    box.correct(rename, "Rudé", "Rude")
    box.correct(seasons.close, 1, "")
    box.pot("Ana", "Bo")
    box.submit(Queue(["RUDE", "Cy"]))
    box.correct(remove, "rude")
    assert "rud" not in "".join(db.iterdump()).lower().replace(" ", "")
    assert (seasons.past(db)[0].winners, box.view.lineup.queue) == ([""], (("", "Cy"),))


def test_corrections_are_logged_apart_from_the_match_which_still_resumes(box, db, start):
    box.pot("Ana", "Bo")
    box.roll(6, 5)
    seq, entries = log.last_seq(db), writing.entries_written(db)
    box.correct(rename, "Ana", "Anna")
    box.correct(merge, "Bo", "Anna")
    box.correct(free, "Bo")
    box.correct(strike, 1, 2, True)
    box.correct(strike, 1, 2, False)
    box.correct(seasons.close, 1, "")
    box.correct(remove, "Rude")
    assert [(row["type"], row["match"], row.get("names")) for row in log.after(db, seq)] == [
        ("renamed", None, ["Ana", "Anna"]),
        ("merged", None, ["Bo", "Anna"]),
        ("spelling_freed", None, ["bo", "Anna"]),
        ("struck_out", None, None),
        ("reinstated", None, None),
        ("season_closed", None, ["Anna"]),
        ("name_removed", None, None),
    ]
    assert writing.entries_written(db) == entries
    assert start("pub").dice == (6, 5)


def test_version_1s_games_are_the_first_season_and_can_be_corrected(folder):
    folder.mkdir()
    shutil.copy(RELEASED / "games-1.sqlite", folder / database.GAMES)
    with contextlib.closing(database.connect(folder)) as db:
        assert (seasons.leaders(db, 1), totals(db)) == (["Ana"], recounted(db))
        make(db, strike, 1, 2, True)
        make(db, rename, "Zoé 🎲", "Zoé")
        assert (seasons.leaders(db, 1), totals(db)) == ([], recounted(db))


def test_a_throw_is_saved_between_the_slices_of_a_long_correction(box, db, start, mocker):
    mocker.patch.object(regulars, "SLICE", 1)
    mocker.patch.object(standings, "SLICE", 1)
    for spelling in "Zoé", "Zoe", "Zoé", "Zoe":
        box.pot(spelling, "Bo")
    done = box.store.correct(lambda db: merge(db, "Zoe", "Zoé"))
    box.stalled = {"storage"}
    box.roll(2, 1)
    box.store.step()
    box.wait(0)
    assert (box.dice, box.notices, done.done()) == ((2, 1), (), False)
    box = start("pub")  # nor does a power cut leave it half done
    assert (wins(box), totals(db)) == ({"Zoé": (4, 4), "Bo": (0, 4)}, recounted(db))


# Any corrections, in any order


def totals(db):
    tallies = "SELECT game, name, matches, wins, turns, total, shut FROM tallies WHERE matches"
    queries = "SELECT * FROM bests", "SELECT * FROM standings", tallies
    return [db.execute(query).fetchall() for query in queries]


def recounted(db):
    """Every match is finished anew, in a copy from which the struck seats have been taken."""
    with contextlib.closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        copy.executescript(
            """DELETE FROM bests; DELETE FROM standings; DELETE FROM tallies;
            UPDATE seats SET name = '', is_house = 1 WHERE is_struck"""
        )
        for finished in copy.execute("SELECT id, winner FROM matches WHERE is_over").fetchall():
            writing.finish(copy, *finished)
        regulars = "SELECT * FROM regulars"
        assert copy.execute(regulars).fetchall() == db.execute(regulars).fetchall()
        return totals(copy)


@pytest.mark.parametrize("seed", range(2))
def test_the_running_totals_always_equal_a_recount(seed, tmp_path, mocker):
    for module in standings, regulars:
        mocker.patch.object(module, "SLICE", 3)
    chance = random.Random(seed)
    with contextlib.closing(histories.new_games(tmp_path)) as db:
        for _ in range(50):
            histories.play(db, chance)
            if histories.correct(db, chance):
                assert totals(db) == recounted(db)
        assert len({row["type"] for row in log.after(db, 0, 10**6) if not row["match"]}) >= 5
