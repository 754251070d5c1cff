"""The real threads, all at once: hands, phones, readers, the disk, the screen and the coach."""

import contextlib
import random
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import count

import pytest
from support.program import PATIENCE, eventually

from shutbox.boards.oled import Oled
from shutbox.box import run
from shutbox.box.box import assemble
from shutbox.box.state import state_of
from shutbox.components import load
from shutbox.odds.advice import Solver
from shutbox.referee.sheet import Thrown
from shutbox.simulator.oled import Panel
from shutbox.simulator.simulated_box import MockPi
from shutbox.storage import database, log
from shutbox.storage.store import SqliteStore
from shutbox.table.commands import Choose, Name
from shutbox.table.notice import Refused


@pytest.fixture
def restless_threads():
    """They take turns at almost every line, so a missing lock soon shows."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("turns", [4, pytest.param(25, marks=pytest.mark.slow)])
def test_nothing_is_lost_torn_or_stuck(tmp_path, caplog, restless_threads, turns):
    settings = load(None, {"rules": "three-rounds", "players": 3})
    venue, wiring = replace(settings.venue, tumble=0), replace(settings.wiring, debounce_ms=0)
    pi, store, screen = MockPi(wiring), SqliteStore(tmp_path), Panel("ssd1306", lambda seen: None)
    parts = replace(settings, venue=venue, wiring=wiring), pi.board, store, Solver()
    box = assemble(*parts, display=Oled("ssd1306", screen), lock=run.box_lock())
    seen, faults, stop, chance, names = [], [], [], random.Random(1), count()
    box.subscribe(lambda view, news: seen.extend(news))

    def hands():
        view = box.view()
        if view.wrong:
            pi.bench.set_flap(min(view.wrong), not view.to_raise)
        elif view.phase == "move":
            pi.bench.set_flap(max(view.lit), True)
        else:
            pi.bench.set_roll(not pi.bench.looks.pressed)

    def phone(seat):
        box.submit(Name(seat, name := f"name {next(names)}"))
        last[seat] = name
        with contextlib.suppress(Refused):
            box.submit(Choose(stake=chance.randint(1, 9)))

    def reader():
        state = state_of(box.view())
        assert not (state["lit"] and state["wrong"])

    def repeat(work, *args):
        try:
            while not stop:
                work(*args)
                time.sleep(0.0005)
        except Exception as fault:
            faults.append(fault)

    def has_played(so_many):
        return faults or sum(bool(entry.ended_turn) for entry in seen[:]) >= so_many

    last = {}
    with run.running(box) as loop:
        jobs = [(hands,), (phone, 1), (phone, 2), (reader,)]
        threads = [run.start_thread("stress", repeat, *job) for job in jobs]
        threads.append(run.start_thread("main", loop.run))
        try:
            for turn in range(turns):  # one at a time, as a slow machine is not a stuck one
                eventually(partial(has_played, turn + 1), "play")
        finally:  # or they would run on under the other tests
            stop.append(True)
            loop.stop()
            for thread in threads:
                thread.join(PATIENCE)
    assert (faults, caplog.text, [thread for thread in threads if thread.is_alive()]) == (
        [],
        "",
        [],
    )
    with database.reading(tmp_path) as db:
        thrown = [tuple(e["dice"]) for e in log.after(db, 0, 10**6) if e["type"] == "thrown"]
        assert log.last_table(db).table.names[:2] == (last[1], last[2])
    shown = [entry.event.dice for entry in seen if isinstance(entry.event, Thrown)]
    assert thrown[: len(shown)] == shown
