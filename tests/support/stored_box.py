"""A virtual box with a real store and coach, whose work is done between its own steps."""

from pathlib import Path

import pytest

from shutbox.box.component import Parts
from shutbox.components.backup import copies
from shutbox.components.backup.nightly import NightlyCopies
from shutbox.components.health import Health
from shutbox.components.standings import Standings
from shutbox.odds.advice import Solver
from shutbox.storage import database, log
from shutbox.storage.clock import Clock, Laptop
from shutbox.storage.report import report
from shutbox.storage.store import SqliteStore
from shutbox.table.commands import NewGroup
from support.virtual_box import SHUTTING_TURN, VirtualBox

RELEASED = Path(__file__).parents[1] / "storage" / "released"  # never to be made again


class NamedNights(Clock):
    """A night is whatever the test calls it."""

    def __init__(self, tonight):
        super().__init__(Laptop())
        self.night_at = lambda uptime: tonight()


class StoredBox(VirtualBox):
    def __init__(self, folder, *args, computer=None, **settings):
        """With a `computer`, it has a real box's clock. Otherwise tonight is `night`."""
        self.folder, self.night, self.computer = folder, "one", computer
        super().__init__(*args, **settings)

    def extras(self):
        clock = Clock(self.computer) if self.computer else NamedNights(lambda: self.night)
        self.store = SqliteStore(self.folder, self.clock, clock, copies.spares)
        return {"store": self.store, "solver": Solver()}

    def components(self):
        for component in Health, Standings:
            component(Parts(self.box, self.store, None, self.clock))

    def correct(self, correction, *values):
        """As the owner's page does."""
        done = self.store.correct(lambda db: correction(db, *values))
        self.wait(0)
        done.result(0)

    def make_copies(self, settings):
        parts = self.store, settings, self.box.submit, self.box.say, self.clock
        self.box.workers.append(NightlyCopies(*parts))
        self.wait(0)

    def pot(self, winner, loser, shut=False):
        """A match for two, which the first wins."""
        self.submit(NewGroup(self.table.players))
        self.name(winner, loser)
        for turn in [lambda: self.play(SHUTTING_TURN)] if shut else [self.score_42, self.score_43]:
            turn()
            self.lift()

    def logged(self):
        with database.reading(self.folder) as db:
            return log.after(db, 0, 10**6)

    def report(self):
        with database.reading(self.folder) as db:
            return report(db, self.store.tonight(db), 20)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def start(folder, mocker):
    """Each call pulls the last box's plug first. The flaps stay where they were, unless given."""
    boxes = []
    # `shutbox forget` waits for the box, which here moves only when it is told to.
    waiting = {"sleep": lambda seconds: boxes[-1].wait(1), "monotonic": lambda: boxes[-1].now}
    mocker.patch("shutbox.cli.forget.time", **waiting)

    def start(*args, **settings):
        down = boxes[-1].pull_plug() if boxes else ()
        boxes.append(StoredBox(folder, *args, **{"down": down, **settings}))
        return boxes[-1]

    yield start
    for box in boxes[-1:]:
        box.pull_plug()
