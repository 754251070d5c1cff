"""A virtual box with a real store and coach, whose work is done between its own steps."""

import pytest

from shutbox.odds.advice import Solver
from shutbox.storage import database, log
from shutbox.storage.report import report
from shutbox.storage.store import SqliteStore
from support.virtual_box import VirtualBox


class StoredBox(VirtualBox):
    def __init__(self, folder, *args, **settings):
        self.folder, self.night = folder, ("one",)
        super().__init__(*args, **settings)

    def extras(self):
        store = SqliteStore(self.folder, self.clock, lambda: self.night)
        return {"store": store, "solver": Solver()}

    def logged(self):
        with database.reading(self.folder) as db:
            return log.after(db, 0, 10**6)

    def report(self):
        with database.reading(self.folder) as db:
            return report(db, self.night, 20)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def start(folder):
    """Each call pulls the last box's plug first. The flaps stay where they were, unless given."""
    boxes = []

    def start(*args, **settings):
        down = boxes[-1].pull_plug() if boxes else ()
        boxes.append(StoredBox(folder, *args, **{"down": down, **settings}))
        return boxes[-1]

    yield start
    for box in boxes[-1:]:
        box.pull_plug()
