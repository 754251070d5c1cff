"""What a release stored opens, whole, in every later one."""

import contextlib
import json
import shutil
import sqlite3

import pytest
from support.stored_box import RELEASED
from support.virtual_box import VirtualBox

from shutbox.browser.store import BrowserStore
from shutbox.components import load
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.storage import database, regulars, schema, seasons
from shutbox.table.notice import Refused

# Written by format 1 and never regenerated: a finished pot, a practice match, then a match of
# three rounds in which every kind of event has happened and a throw waits.
VERSION_1 = RELEASED / "games-1.sqlite"
NEXT_STEP = "ALTER TABLE turns ADD COLUMN mood TEXT", None


@pytest.fixture(params=["today", "after a migration"])
def sample(request, folder, mocker):
    folder.mkdir()
    shutil.copy(VERSION_1, folder / database.GAMES)
    if request.param != "today":
        mocker.patch.object(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_STEP])
    return folder


def version(folder):
    with contextlib.closing(sqlite3.connect(folder / database.GAMES)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_version_1_is_read_without_being_changed(sample, shutbox):
    rows = json.loads(shutbox("export", "--data", sample, "--format", "json").out)
    assert [tuple(row.values())[:7] for row in rows] == [
        (1, 1, 1, "Zoé 🎲", "pub", 43, False),
        (1, 1, 2, "Ana", "pub", 0, False),
        (2, 1, 1, "Player 1", "digital", 3456789, True),
        (3, 1, 1, "Bo", "three-rounds", 43, True),
    ]
    (game,) = json.loads(shutbox("scores", "--data", sample, "--json").out)["games"]
    assert game["all_time"][0] == {"score": 0, "name": "Ana"}
    assert [(row["name"], row["wins"]) for row in game["names"]] == [("Zoé 🎲", 0), ("Ana", 1)]
    assert (sample / database.GAMES).read_bytes() == VERSION_1.read_bytes()


def test_version_1s_match_resumes(sample, start):
    box = start(down=[2, 9, 3])
    assert (box.player, box.dice, box.stuck, box.names[0]) == (3, (4, 3), {2}, "Bo")
    assert (box.match.players[1].out, box.practice, box.lit) == (True, True, {1, 6, 7})
    assert (box.notices, version(sample)) == ((), len(schema.MIGRATIONS))


def test_a_migration_that_fails_half_way_changes_nothing(sample, mocker):
    with contextlib.closing(database.connect(sample)):
        before = version(sample)
    mocker.patch.object(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DROP TABLE turns; no", None)])
    with pytest.raises(sqlite3.Error):
        database.connect(sample)
    with contextlib.closing(sqlite3.connect(sample / database.GAMES)) as db:
        assert (version(sample), db.execute("SELECT count(*) FROM turns").fetchone()) == (
            before,
            (4,),
        )


def test_version_1s_matches_enter_the_log(sample, start):
    events = start(down=[2, 9, 3]).logged()
    turns = [(e["match"], e["player"], e["score"]) for e in events if e["type"] == "turn_ended"]
    assert turns == [(1, 1, 43), (1, 2, 0), (2, 1, 3456789), (3, 1, 43), (3, 2, None)]
    assert [e["winner"] for e in events if e["type"] == "match_ended"] == [2, 1]
    last = [event for event in events if event["type"] == "thrown"][-1]
    assert (events[0]["names"], last["dice"], last["player"]) == (["Zoé 🎲", "Ana"], [4, 3], 3)


@pytest.mark.parametrize("event", ["replace(event, 'any', 'unheard-of')", "'nonsense'"])
def test_a_version_1_match_that_is_not_understood_is_kept(sample, start, event):
    with contextlib.closing(sqlite3.connect(sample / database.GAMES)) as db, db:
        count = db.execute(f"UPDATE journal SET event = {event}").rowcount
    box = start()
    assert (box.player, box.notices) == (None, ())
    assert sum(event["match"] == 3 for event in box.logged()) == count


def test_forget_does_not_change_the_format_under_an_older_box(sample, shutbox, mocker):
    mocker.patch("shutbox.cli.forget.PATIENCE", 0)
    with contextlib.closing(database.lock(sample)):
        assert "will finish by itself" in shutbox("forget", "Bo", "--data", sample).out
    assert version(sample) == 1
    assert (shutbox("forget", "Bo", "--data", sample).status, version(sample) > 1) == (0, True)


# Commit 7ecef3e wrote the files of format 3, and these are the figures that it gave for them, but
# for O'Brien, whom it took for two people. Jo Ann was removed, and Cheat struck out.
STANDINGS_3 = [
    (1, "O'Brien", 3, 2, 0, 0),
    (2, "Zoé 🎲", 1, 1, 0, 1),
    (3, "Lou", 5, 1, 0, -3),
    (4, "Sam", 1, 0, 0, -1),
]


@pytest.mark.parametrize("file", ["games-3.sqlite", "backup-1.shutbox"])
def test_format_3_opens_whole(file, folder, tmp_path, shutbox, start):
    folder.mkdir()
    if file.startswith("backup"):
        config = tmp_path / "settings.toml"
        assert shutbox("restore", RELEASED / file, "--data", folder, "--config", config).status == 0
        assert (load(config).venue.name, load(config).of(MqttSettings).password) == (
            "The Red Lion",
            "hunter-two",
        )
    else:
        shutil.copy(RELEASED / file, folder / database.GAMES)

    def printed(*command):
        return json.loads(shutbox(*command, "--data", folder).out)

    def standings(*dates):
        return [tuple(row.values()) for row in printed("standings", "--json", *dates)]

    turns = printed("export", "--format", "json")
    assert [turn["score"] for turn in turns] == [42, 43] * 4 + [0, 42, 43, 43]
    assert standings() == STANDINGS_3
    assert standings("--since", "2026-03-01", "--until", "2026-03-31")[0] == STANDINGS_3[0]
    assert [game["title"] for game in printed("scores", "--json")["games"]] == [None, None]
    box = start(down=[])
    assert (box.scores, box.dice, box.stuck, box.notices) == ([[43], []], (4, 3), {9}, ())
    assert (printed("export", "--format", "json"), standings()) == (turns, STANDINGS_3)
    with pytest.raises(Refused, match="another name"):
        box.name("Jo Ann")
    with database.reading(folder) as db:
        assert (seasons.past(db)[0].closed, regulars.behind(db, "smaa")) == ("2026-03-09", "Sam")


def test_what_the_site_kept_in_a_browser_opens_whole():
    class Site(VirtualBox):
        def extras(self):
            games = (RELEASED / "browser-3.sqlite").read_bytes()
            return {"store": BrowserStore(lambda *told: None, games, "")}

    box = Site(players=2)
    assert (box.names[:2], box.dice, box.notices) == (("O'Brien", "Lou"), (6, 5), ())
    assert box.leaders.all_time == ((42, "O’Brien"), (43, "Lou"))
