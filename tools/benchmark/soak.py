"""100,000 turns on a virtual clock, through the pins, the ledger, the screen and the console."""

import contextlib
import gc
import os
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tools.benchmark.measure import Options, Row
from tools.benchmark.processes import resident

from shutbox.boards.oled import Picture
from shutbox.box import Box
from shutbox.coach.coach import Coach
from shutbox.console import Console
from shutbox.dice import DiceCup
from shutbox.ledger.ledger import Ledger
from shutbox.referee.referee import Referee
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.sheet import Entry
from shutbox.referee.table import Choice
from shutbox.screen.painter import Painter
from shutbox.settings import load
from shutbox.simulator.mock_pi import MockPi
from shutbox.web.state import state_of

TURNS, WARM_UP = 100_000, 20_000
IN_MEMORY = "/dev/shm"  # half a million syncs would wear a real disk, and take hours


class Bar:
    """It is the clock, the screen's panel and the players."""

    def __init__(self, folder: Path) -> None:
        self.now, self.turns = 0.0, 0
        settings = load(None, {"players": 3})
        self.pi = MockPi(settings.wiring, lambda: self.now)
        self.console = Console()
        self.ledger = Ledger(folder, self.console.say, lambda: self.now, self.tonight)
        keeper = Scorekeeper(self.ledger.open(), waits_for_disk=True)
        referee = Referee(replace(settings.house, tumble=0), DiceCup().throw, self.now, keeper)
        self.box = Box(referee, self.pi.board, lambda: self.now)
        self.painter = Painter(self, lambda trouble: None, lambda: self.now)
        self.unsaved: list[list[Entry]] = []
        self.box.savers.append(self.unsaved.append)
        self.box.viewers += [self.console.show, self.painter.show]
        self.box.reporters += [self.console.report, self.count]
        self.coach = Coach(self.box, shows_chances=True)
        self.box.viewers.append(self.coach.show)
        self.ledger.attach(self.box, self.coach.expectations)
        self.pi.board.open(self.box)

    def tonight(self) -> tuple[str, ...]:
        return (f"night {self.turns // 300}",)

    def count(self, entry: Entry) -> None:
        self.turns += bool(entry.ended_turn)

    def show(self, picture: Picture) -> None:
        pass

    def close(self) -> None:
        pass

    def settle(self) -> None:
        self.now += 0.05
        self.box.step()
        while self.unsaved:
            self.ledger.step(self.unsaved.pop(0))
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
                    self.painter.step()
                    self.coach.step()
                    state_of(view)
                    self.box.name(1, f"name {self.turns}")
                    self.box.choose(
                        Choice(self.box.house.menu[self.turns % len(self.box.house.menu)])
                    )
                bench.set_roll(True)
                self.settle()
                bench.set_roll(False)
            self.settle()
        self.painter.step()


def rows(options: Options) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder, _silenced():
        bar = Bar(Path(folder))
        (memory, objects, threads), after = _after(bar, WARM_UP), _after(bar, TURNS)
        bar.console.close()
        bar.coach.close()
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


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        yield
