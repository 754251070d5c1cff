"""The public event stream, its schema, and the example that reads it."""

import contextlib
import json
import subprocess
import sys
import urllib.request
from pathlib import Path

import fastjsonschema
from support.program import eventually
from support.stored_box import RELEASED
from support.virtual_box import SHUTTING_TURN

from shutbox.components.backup import restoring
from shutbox.storage import corrections, database, events, log
from shutbox.table.commands import Queue

QUICK = {"tumble_ms": 0}
check = fastjsonschema.compile(json.loads(events.SCHEMA.read_text()))


def told(folder):
    with database.reading(folder) as db:
        return [check(json.loads(json.dumps(each))) for each in events.after(db, 0, 10**6)]


def test_a_match_is_told_whole_and_the_queue_is_not(start, folder):
    box = start("pub", players=2)
    box.night = "2026-03-14"
    box.name("Ann", "Bob")
    box.score_43()
    box.submit(Queue(["Waiting"]))
    box.lift()
    box.play(SHUTTING_TURN)
    all = told(folder)
    (started,), (ended,) = (
        [e for e in all if e["type"] == f"match_{k}"] for k in ("started", "ended")
    )
    assert (started["rules"], started["names"], started["house"]) == ("pub", ["Ann", "Bob"], None)
    assert (ended["winner"], ended["night"], ended["began"]) == (2, "2026-03-14", started["time"])
    assert ended["players"] == [
        {"name": "Ann", "scores": [43], "tokens": -2, "house": False, "struck": False},
        {"name": "Bob", "scores": [0], "tokens": 2, "house": False, "struck": False},
    ]
    assert "Waiting" not in json.dumps(all)


def test_nothing_is_told_before_it_is_saved(start, folder):
    box = start()
    box.stalled.add("storage")
    box.roll(6, 5)
    box.wait(5)
    assert (box.dice, told(folder)) == ((6, 5), [])


def test_a_forgotten_name_is_gone_even_before_the_log_is_cleared(start, folder, mocker):
    box = start()
    box.name("Rude")
    box.score_43()
    mocker.patch.object(log, "erase_names")
    box.correct(corrections.remove, "rude")
    assert "Rude" in json.dumps(box.logged())
    assert "rude" not in json.dumps(told(folder)).lower()


def test_the_games_of_the_first_release_are_told_too(folder):
    folder.mkdir()
    stored = RELEASED / "games-1.sqlite"
    (folder / database.GAMES).write_bytes(stored.read_bytes())
    all = told(folder)
    with database.reading(folder) as db:
        (turns,) = db.execute("SELECT count(*) FROM turns").fetchone()
    assert [event["seq"] for event in all] == list(range(1, len(all) + 1))
    assert sum(event.get("score") is not None for event in all) == turns > 0


def test_a_restore_uses_no_number_twice(start, folder, tmp_path):
    box = start()
    box.score_43()
    database.snapshot(folder, tmp_path / database.GAMES)
    box.lift()
    box.score_42()
    before = told(folder)
    restoring.prepare(tmp_path, folder)
    box.store.restore(tmp_path / database.GAMES, lambda stored: None)
    box.lift()
    box.roll(6, 5)
    after = told(folder)
    assert [event["seq"] for event in after] == list(range(1, len(after) + 1))
    assert [event["type"] for event in after[len(before) - 1 :]] == [
        "undone",
        "history_began",
        "match_started",
        "thrown",
    ]
    assert len({before[0]["history"], *(event["history"] for event in after)}) == 2


def test_a_reader_follows_live_and_comes_back_to_where_it_was(sim):
    running = sim(dice=[1, 1, 1, 1], board=QUICK, mqtt={"box": "snug"})

    def follow(query="", **headers):
        request = urllib.request.Request(
            f"{running.url}/api/log{query}", headers={"Accept": "text/event-stream", **headers}
        )
        stream = urllib.request.urlopen(request, timeout=20)
        return (line.decode().strip() for line in stream if line.strip(b":\n"))

    live = follow("?after=now")
    running.tap()
    lines = [next(live) for _line in range(4)]
    started, thrown = running.get("/api/log")
    assert lines == [
        "id: 1",
        f"data: {json.dumps(started)}",
        "id: 2",
        f"data: {json.dumps(thrown)}",
    ]
    assert (thrown["box"], thrown["dice"]) == ("snug", [1, 1])
    running.flaps(2)
    running.tap()
    assert next(follow("?after=0", **{"Last-Event-ID": "2"})) == "id: 3"
    everything, ours = running.get("/api/log"), started["history"]
    assert running.get(f"/api/log?after={len(everything)}&history={ours}") == []
    for lost in "after=999999", "after=2&history=of-another-card":
        assert running.get(f"/api/log?{lost}") == everything
    assert next(follow(**{"Last-Event-ID": "999999"})) == "id: 1"
    for bad in "-1", "x", "1.5", "9" * 19, "":
        assert running.request(f"/api/log?after={bad}")[0] == 400
    assert running.get("/api/log/schema") == json.loads(events.SCHEMA.read_text())

    with contextlib.closing(database.connect(running.data)) as db:
        log.append(db, None, None, [("later_kind", {"secret": 1})] * 1500)
    assert (len(running.get("/api/log")), "secret" in running.get("/api/log")[-1]) == (1000, False)
    assert "id: 1506" in live


def test_the_caller_speaks_the_scores_across_a_restart(sim, tmp_path):
    running = sim(dice=[1, 1, 1, 1], board=QUICK, game={"players": 2})
    running.request("/api/name", {"player": 1, "name": "--Zoë"})
    caller, said = Path(__file__).parents[2] / "examples" / "caller.py", tmp_path / "said"
    voice = [sys.executable, "-c", f"open({str(said)!r}, 'ab').write(open(0, 'rb').read())"]
    said.touch()
    with subprocess.Popen(
        [sys.executable, caller, running.url, *voice], stderr=subprocess.PIPE
    ) as calling:
        try:
            assert calling.stderr.readline().strip() == b"Listening."
            for _player in range(2):
                running.tap()
                running.expect(phase="move")
                running.flaps(2)
                running.tap()
                running.expect(phase="reset")
                running.kill()
                running.start()
                running.flaps(2, down=False)
            eventually(lambda: said.read_bytes().count(b"\n") == 2)
        finally:
            calling.kill()
    assert said.read_text("utf-8") == "--Zoë scores 43.\nPlayer 2 scores 43.\n"
