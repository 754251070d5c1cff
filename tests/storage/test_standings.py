"""Who is winning, and the regulars that they are counted by."""

import contextlib
import json
import re
import shutil
import sqlite3
from datetime import date

import pytest
from PIL import Image
from support.stored_box import RELEASED
from support.virtual_box import SHUTTING_TURN

from shutbox.storage import corrections, database
from shutbox.storage.standings import between
from shutbox.table.commands import Draw, Name, Replay
from shutbox.table.notice import Refused


@pytest.fixture
def standings(shutbox, folder):
    def rows(*flags):
        found = json.loads(shutbox("standings", "--data", folder, "--json", *flags).out)
        return [tuple(row.values())[1:] for row in found]

    return rows


def pot(box, night, winner, loser, shut=False):
    box.night = night
    box.pot(winner, loser, shut)


@pytest.fixture
def season(start):
    box = start("pub", stake=3)
    pot(box, "2026-03-01", "Ana", "Bo")
    pot(box, "2026-03-31", "ANA", "Bo")
    pot(box, "2026-04-01", "Cy", "bo", shut=True)
    pot(box, "since power-on 1", "Bo", "ana")
    return box


def test_wins_come_first_and_names_that_differ_in_case_are_one(season, standings):
    assert standings() == [("Ana", 3, 2, 0, 3), ("Cy", 1, 1, 1, 6), ("Bo", 4, 1, 0, -9)]
    assert {row["name"] for row in season.report()["games"][0]["names"]} == {"Ana", "Bo", "Cy"}


def test_both_dates_count_and_undated_games_are_under_none(season, standings, shutbox, folder):
    march = "--since", "2026-03-01", "--until", "2026-03-31"
    assert standings(*march) == [("Ana", 2, 2, 0, 6), ("Bo", 2, 0, 0, -6)]
    assert standings("--since", "2026-04-01", "--until", "2026-04-30") == [
        ("Cy", 1, 1, 1, 6),
        ("Bo", 1, 0, 0, -6),
    ]
    assert standings("--until", "2026-02-28") == []
    done = shutbox("standings", "--data", folder, *march)
    assert ("Most wins comes first" in done.out, done.err) == (True, "")  # it came after March
    april = shutbox("standings", "--data", folder, "--since", "2026-04-01", "--until", "2026-04-30")
    assert april.err.startswith("1 match is left out, as its night has no date.")


def test_the_export_has_the_night_the_win_and_the_tokens(season, shutbox, folder):
    rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
    assert [(row["night"], row["won"], row["tokens"]) for row in rows[-3:]] == [
        ("2026-04-01", True, 6),
        ("", True, 3),
        ("", False, -3),
    ]


def test_practice_and_playing_alone_win_nothing(start, standings):
    pot(start("pub", practice=True), "2026-03-01", "Ana", "Bo")
    box = start()
    box.name("Cy")
    box.play(SHUTTING_TURN)
    assert standings() == [("Cy", 1, 0, 1, 0)]


def test_a_forgotten_name_leaves_them(season, standings, shutbox, folder):
    shutbox("forget", "ana", "--data", folder)
    with database.reading(folder) as db:
        assert "ana" not in "".join(db.iterdump()).lower().replace("analy", "")
    assert [row[0] for row in standings()] == ["Cy", "Bo"]


@pytest.mark.parametrize(
    "flags", [["--since", "March"], ["--since", "2026-03-02", "--until", "2026-03-01"]]
)
def test_wrong_dates_are_refused(shutbox, flags):
    assert shutbox("standings", *flags).status == 2


def test_version_1s_games_count_and_its_spellings_are_merged(folder, standings, shutbox):
    folder.mkdir()
    shutil.copy(RELEASED / "games-1.sqlite", folder / database.GAMES)
    assert standings() == [("Ana", 1, 1, 1, 2), ("Zoé 🎲", 1, 0, 0, -2)]
    with contextlib.closing(sqlite3.connect(folder / database.GAMES)) as db, db:
        for table in "seats", "tallies":
            db.execute(f"UPDATE {table} SET name = 'ANA' WHERE name LIKE 'Zo%'")
    (game,) = json.loads(shutbox("scores", "--data", folder, "--json").out)["games"]
    assert [(row["name"], row["turns"], row["wins"]) for row in game["names"]] == [("ANA", 2, 1)]


def test_two_seats_cannot_have_one_name(start):
    box = start(players=3)
    box.name("Ana", "Ana 2")
    with pytest.raises(Refused, match=r"ANA already has a seat\. How about “ANA 3”"):
        box.submit(Name(3, "ANA"))
    box.name("ana")


def test_a_streak_runs_across_nights_until_a_loss(start, folder):
    box = start("pub")
    for night, results in ("01", "WLW"), ("02", "WW"), ("03", "WLW"):
        for result in results:
            pot(box, f"2026-03-{night}", *["Ana", "Bo"][:: 1 if result == "W" else -1])
    with database.reading(folder) as db:
        spans = [(None, None), (date(2026, 3, 1), None), (date(2026, 3, 2), None)]
        assert [between(db, *span).placings[0].streak for span in spans] == [4, 4, 3]
    assert box.tonight[0] == ("Ana", 3, 2, 0, 1, 1)


def test_tonight_needs_no_clock(season):
    assert [(row.name, row.wins) for row in season.tonight] == [("Bo", 1), ("Ana", 0)]


def test_the_sheet_keeps_names_as_text_and_the_picture_has_a_row_for_each(start, shutbox, folder):
    sheet, picture, heights = folder / "sheet.html", folder / "sheet.png", []
    box = start("pub")
    for loser in "Bo", "李":
        pot(box, "2026-03-01", "<b>Ana", loser)
        shutbox("standings", "--data", folder, "--sheet", sheet, "--picture", picture)
        with Image.open(picture) as image:
            heights.append(image.height)
            assert len(image.convert("RGB").getcolors()) == 3
    assert "<bdi>&lt;b&gt;Ana</bdi></th><td>2</td><td>2</td>" in sheet.read_text(encoding="utf-8")
    assert heights[1] - heights[0] == 42
    failed = shutbox("standings", "--data", folder, "--sheet", folder / "no" / "sheet.html")
    assert (failed.status, "cannot be written" in failed.err) == (1, True)


def test_those_who_are_level_share_a_rank(start, shutbox, folder):
    box = start(players=2)
    for pair in ("Ana", "Bo"), ("Cy", "Di"), ("Ana", "Ed"), ("Cy", "Ed"):
        box.pot(*pair)
    sheet = folder / "sheet.html"
    rows = json.loads(shutbox("standings", "--data", folder, "--json", "--sheet", sheet).out)
    ranks = [(1, "Ana"), (1, "Cy"), (3, "Bo"), (3, "Di"), (5, "Ed")]
    assert [(row["rank"], row["name"]) for row in rows] == ranks
    assert re.findall(r"<tr><td>(.)", sheet.read_text(encoding="utf-8")) == [*"11335"]


def test_a_match_that_is_won_before_any_score_has_its_night(start, standings):
    box = start(players=2)
    box.night = "2026-03-01"
    box.name("Ana", "Bo")
    box.roll(6, 5)
    box.pick("give_up")
    box.tap()
    assert standings("--since", "2026-03-01")[0] == ("Bo", 1, 1, 0, 0)


@pytest.mark.parametrize(
    ("one", "other", "people"),
    [
        ("O'Brien", "O\u2019BRIEN", 1),
        ("O'Brien", "O\u00b4Brien", 1),
        ("Jean-Luc", "jean\u2011luc", 1),
        ("Zoé", "Zoe\u0301\u200b", 1),
        ("Jo Ann", "Jo\u00a0 Ann", 1),
        ("Ann \u2764", "Ann \u2764\ufe0f", 1),
        ("Jo Ann", "Joann", 2),
        ("Zoé", "Zoe", 2),
    ],
)
def test_counting_and_removing_agree_on_who_is_one_person(start, standings, one, other, people):
    box = start(players=2)
    box.pot(one, "Lou")
    box.pot(other, "Lou")
    assert len(standings()) == people + 1
    box.correct(corrections.remove, one)
    assert len(standings()) == people


def test_a_heat_that_is_played_again_counts_once(start, standings):
    box = start()
    box.submit(Draw(["Ana", "Bo", "Cy", "Di"]))
    box.score_42()
    box.lift()
    box.choose("end_match")  # which has the heat called again
    for _heat in range(2):
        for turn in box.score_42, box.score_43:
            turn()
            box.lift()
    box = start()
    box.submit(Replay(0, 0))
    assert [row[1] for row in standings()] == [1, 1]
    winner = box.table.names[1]
    for turn in box.score_43, box.score_42:
        turn()
        box.lift()
    assert [row[1] for row in standings()] == [1] * 4
    assert (winner, 1, 1, 0, 0) in standings()
