"""100,000 turns on a virtual clock, through the pins, the store, the screen and the console."""

import gc
import os
import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tools.benchmark.measure import Options, Row
from tools.benchmark.processes import resident

from shutbox.box.box import assemble
from shutbox.box.solver import SolverProcess
from shutbox.box.state import state_of
from shutbox.components import load
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.simulator.simulated_box import MockPi
from shutbox.storage.clock import BELIEVABLE, Clock, Laptop, Source
from shutbox.storage.store import SqliteStore
from shutbox.table.commands import Choose, Name
from shutbox.wiring.board import Picture

TURNS, WARM_UP = 100_000, 20_000
IN_MEMORY = "/dev/shm"  # half a million syncs would wear a real disk, and take hours


class Bar(Laptop):
    """It is the clock, the screen's panel and the players."""

    def __init__(self, folder: Path) -> None:
        self.now, self.turns = 0.0, 0
        settings = load(None, {"players": 3})
        self.pi = MockPi(settings.wiring, lambda: self.now)
        store = SqliteStore(folder, lambda: self.now, Clock(self))
        settings = replace(settings, venue=replace(settings.venue, tumble=0))
        self.solver = SolverProcess()
        self.box = assemble(
            settings, self.pi.board, store, self.solver, display=self, clock=lambda: self.now
        )
        self.workers = {worker.name: worker for worker in self.box.workers}
        self.box.subscribe(self.count)
        self.box.open()

    def reading(self) -> tuple[Source, float]:
        return Source.NETWORK, BELIEVABLE[0] + self.turns // 300 * 24 * 3600

    def count(self, view: View, news: Sequence[Entry]) -> None:
        self.turns += sum(bool(entry.ended_turn) for entry in news)

    def show(self, picture: Picture) -> None:
        pass

    def close(self) -> None:
        pass

    def settle(self) -> None:
        self.now += 0.05
        self.box.step()
        self.workers["storage"].step()
        self.box.step()

    def play_until(self, turns: int) -> None:
        bench = self.pi.bench
        while self.turns < turns:
            view = self.box.view()
            if view.wrong or view.phase == "move":
                for flap in view.wrong or view.legal_moves[0]:
                    bench.set_flap(flap, not view.wrong)
            else:
                if view.phase == "lobby":
                    self.workers["screen"].step()
                    self.workers["coach"].step()
                    state_of(view)
                    self.box.submit(Name(1, f"name {self.turns}"))
                    self.box.submit(Choose(view.venue.menu[self.turns % len(view.venue.menu)]))
                bench.set_roll(True)
                self.settle()
                bench.set_roll(False)
            self.settle()
        self.workers["screen"].step()


def rows(options: Options) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder:
        bar = Bar(Path(folder))
        (memory, objects, threads), after = _after(bar, WARM_UP), _after(bar, TURNS)
        bar.solver.rest()
    yield Row(
        f"After {TURNS:,} turns",
        "{:.1f} MiB, {:,} objects, {} threads".format(*after),
        f"after {WARM_UP:,}: {memory:.1f} MiB, {objects:,} objects, {threads} threads",
        "under 1 MiB more, no more threads",
        after[0] - memory < 1 and after[2] <= threads,
    )


def _after(bar: Bar, turns: int) -> tuple[float, int, int]:
    bar.play_until(turns)
    gc.collect()
    return resident(os.getpid()), len(gc.get_objects()), threading.active_count()
