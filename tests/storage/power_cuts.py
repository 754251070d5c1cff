"""Plays at full speed and is killed, again and again: `power_cuts.py FOLDER CUTS`.

Each life is a fork of this process, so that 200 of them take seconds and not minutes.
"""

import os
import random
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

from shutbox.box import run
from shutbox.box.box import assemble
from shutbox.components import load
from shutbox.referee.sheet import Thrown
from shutbox.simulator.simulated_box import MockPi
from shutbox.storage import database, log
from shutbox.storage.store import SqliteStore


def hands(box, bench):
    while True:
        view = box.view()
        if view.wrong:
            bench.set_flap(min(view.wrong), not view.to_raise)
        elif view.phase == "move":
            bench.set_flap(max(view.lit), True)
        else:
            bench.set_roll(not bench.looks.pressed)
        time.sleep(0.0002)


def live(folder, settings, seen):
    pi = MockPi(settings.wiring)

    def tell(view, news):
        os.write(seen, "".join(f"{word} " for entry in news for word in told(entry)).encode())

    box = assemble(settings, pi.board, SqliteStore(folder), lock=run.box_lock())
    box.subscribe(tell)
    with run.running(box) as loop:
        threading.Thread(target=hands, args=[box, pi.bench]).start()
        os.write(seen, b" ")
        loop.run()


def told(entry):
    if isinstance(entry.event, Thrown):
        yield "".join(map(str, entry.event.dice))
    if entry.ended_turn:
        yield f"={entry.ended_turn.score}"


def stored(folder):
    """Every throw and score, in order."""
    story = []
    with database.reading(folder) as db:
        for play, score in db.execute("SELECT play, score FROM turns ORDER BY id"):
            story += [*(step.split(":")[0] for step in play.split()), f"={score}"]
        entries = log.last_match(db)
    under_way = log.play_as_text(entries[-1].sheet.play) if entries else ""
    return story + [step.split(":")[0] for step in under_way.split()]


def main(folder, cuts):
    settings = load(None, {"rules": "three-rounds", "players": 2})
    wiring = replace(settings.wiring, debounce_ms=0)
    settings = replace(settings, wiring=wiring, venue=replace(settings.venue, tumble=0))
    moments, before, shown = random.Random(1), [], 0
    for cut in range(cuts):
        watching, seen = os.pipe()
        if not (life := os.fork()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            live(folder, settings, seen)
            os._exit(1)
        os.close(seen)
        with open(watching) as pipe:
            assert pipe.read(1), "the box did not start"
            first = pipe.read(1) if cut % 3 else ""  # so that a busy machine plays too
            time.sleep(moments.uniform(0, 0.04))
            os.kill(life, signal.SIGKILL)
            os.waitpid(life, 0)
            story = before + (first + pipe.read()).split()
        after = stored(folder)
        assert after[: len(story)] == story, f"cut {cut} lost the end of {story[-9:]}"
        before, shown = after, shown + len(story) - len(before)
    print(shown, *sorted(path.name for path in folder.glob("*damaged*")))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
