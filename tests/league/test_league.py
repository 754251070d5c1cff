"""Real boxes, a real Mosquitto and the real `shutbox league`."""

import json
import random
import shutil
import sys

import pytest
from support.program import eventually, in_time
from tools.league import player

from shutbox.storage import database, records


def box_on(sim, broker, name, *names, **game):
    board, mqtt = {"tumble_ms": 0, "debounce_ms": 0}, {"broker": broker.url, "box": name}
    running = sim(board=board, mqtt=mqtt, game={"players": len(names) or 1, **game})
    for seat, each in enumerate(names, 1):
        running.request("/api/name", {"player": seat, "name": each})
    return running


def turns_of(running):
    with database.reading(running.data) as db:
        return len(list(records.turns(db)))


def move(running):
    player.move(running.url, running.wait)


def play(running, turns):
    until = turns_of(running) + turns
    while turns_of(running) < until:
        move(running)


@pytest.fixture
def run_on(shutbox):
    def run_on(running, *command):
        done = shutbox(*command, "--data", running.data, "--config", running.config)
        assert done.status == 0, done.err
        return done.out

    return run_on


@pytest.mark.slow
def test_a_box_the_broker_and_the_league_are_killed_in_mid_match(sim, broker, start_league, run_on):
    league = start_league(broker)
    boxes = {name: box_on(sim, broker, name, "Ann", name, rules="best-of-5") for name in "abc"}

    def all_play():
        for each in boxes.values():
            play(each, 1)
            for _move in range(3):  # into the next turn
                move(each)

    all_play()
    boxes["a"].kill()
    league.expect_boxes("online", {"a": False, "b": True, "c": True})
    boxes["a"].start()
    broker.kill()
    all_play()
    eventually(lambda: league.get("/api/league")["trouble"])
    league.kill()
    broker.start()  # which has forgotten the league, so it keeps nothing for it
    all_play()
    league.start()
    all_play()
    exports = {
        name: len(json.loads(run_on(each, "export", "--format", "json")))
        for name, each in boxes.items()
    }
    league.expect_boxes("turns", exports, *boxes.values())
    assert min(exports.values()) >= 4

    if sys.platform == "linux":  # where another process's files can be kept from growing
        from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

        prlimit(league.process.pid, RLIMIT_FSIZE, (4096, RLIM_INFINITY))
        play(boxes["a"], 1)
        eventually(lambda: not league.get("/api/league")["saving"])
        prlimit(league.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        exports["a"] = turns_of(boxes["a"])
        league.expect_boxes("turns", exports)
        assert league.get("/api/league")["saving"]

    for lose in shutil.rmtree, lambda folder: (folder / database.GAMES).write_text("x" * 5000):
        league.stop()
        lose(league.data / "league")
        league.start()
        league.expect_boxes("turns", exports)
    assert league.boxes("conflict") == dict.fromkeys(boxes, False)


@pytest.mark.slow
def test_a_restore_a_removed_name_and_a_second_box_of_that_name(
    sim, broker, start_league, tmp_path, run_on
):
    box, league = box_on(sim, broker, "snug", "<b>Ann</b>", "Rude"), start_league(broker)
    while not box.state()["winner"]:
        move(box)
    run_on(box, "backup", backup := tmp_path / "backup")
    play(box, 1)
    league.expect_boxes("turns", {"snug": turns_of(box)})
    page = eventually(lambda: "Rude" in (page := league.standings("")) and page)
    assert "&lt;b&gt;Ann&lt;/b&gt;" in page
    league.stop()

    # On a new card, while the league is away and the broker forgets.
    box.stop()
    shutil.rmtree(box.data)
    run_on(box, "restore", backup)
    box.start()
    play(box, 2)
    broker.kill()
    broker.start()
    league.start()
    league.expect_boxes("turns", {"snug": (turns := turns_of(box))}, box)

    run_on(box, "forget", "rude")
    stored = league.data / "league"
    for is_gone in (
        lambda: "Rude" not in league.standings() + json.dumps(league.get("/api/league")),
        lambda: not any(b"Rude" in each.read_bytes() for each in stored.glob("games.*")),
    ):
        in_time(is_gone, league, box)

    assert league.boxes("conflict") == {"snug": False}
    play(twin := box_on(sim, broker, "snug"), 1)
    league.expect_boxes("conflict", {"snug": True})
    league.expect_boxes("turns", {"snug": turns + turns_of(twin)})
    eventually(lambda: "Two boxes are called snug." in league.output)


def test_bad_messages_are_refused_and_counted(broker, listen, start_league):
    league, sender = start_league(broker), listen(broker, "shutbox/+/ask")
    # What is sent before the league has subscribed is lost.
    eventually(lambda: sender.send("shutbox/snug/status", "online") or league.boxes("online"))
    good = {"v": 1, "box": "snug", "seq": 1, "match": 1, "time": None, "type": "turn_ended"}
    good["history"] = "first"
    good |= {"player": 1, "score": 7}
    changes = {"v": 2, "box": "other", "seq": 2**70, "score": "7", "time": "\ud800", "player": True}
    bad = [b"\xff\x00", "", "[" * 50_000, "NaN", [good], good | {"more": "x" * 70_000}]
    bad += [good | {key: value} for key, value in changes.items()]
    for each in bad:
        sender.send("shutbox/snug/event", each)
    for topic in "snug/state", "snug/page", "snug/status", "no good/status":
        sender.send(f"shutbox/{topic}", {"players": 3})
    later = [good | {"seq": seq} for seq in range(1, 21)] + [good | {"seq": 21, "type": "new"}]
    for each in random.Random(0).sample(later * 2, 42):
        sender.send("shutbox/snug/event", each)
    league.expect_boxes("turns", {"snug": 20})
    refused = league.get("/api/league")["refused"], league.boxes("refused")
    assert refused == (len(bad) + 4, {"snug": len(bad) + 3})


def test_without_a_broker_it_says_what_to_run(shutbox):
    done = shutbox("league")
    assert (done.status, "--broker mqtt://HOST" in done.err) == (2, True)
