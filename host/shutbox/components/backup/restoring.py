"""Putting a backup in place, so that a power cut leaves all of the old box or all of the new.

The games change in one transaction, and that decides it. A note made beforehand says what else must
follow them, or be undone. Whoever comes next reads it with `settle`.
"""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from shutbox import files
from shutbox.components.backup import backup
from shutbox.errors import Failure
from shutbox.settings.secrets import without_secrets
from shutbox.storage import corrections, database, log, names, removals, standings, totals
from shutbox.storage.database import GAMES

NOTE = "restoring.json"


def prepare(parts: Path, folder: Path) -> str:
    """Makes the unpacked games ready for this box, and returns their new history."""
    with contextlib.closing(database.open_copy(parts / GAMES)) as db:
        db.execute("PRAGMA synchronous = OFF")
        with database.transaction(db):  # a total that was wrong in the backup is right from now on
            standings.recount_all(db)
            totals.recount_all(db)
        if removed := removals.asked(folder):
            corrections.make(db, names.forget_if_new, removed)
            db.execute("VACUUM")
        return log.begin_a_history(db)


@contextlib.contextmanager
def all_or_nothing(
    parts: Path, history: str, folder: Path, settings: Path, content: bytes | None
) -> Iterator[None]:
    """Within it, write that `content` to the settings, and then put the games in place."""
    before = settings.read_bytes().hex() if settings.exists() else None
    note = {
        "history": history,
        "settings": None if content is None else [before, content.hex()],
        "notes": {name: database.read_note(parts / name) for name in backup.NOTES},
    }
    files.write_whole(folder / NOTE, json.dumps(note).encode(), 0o600)
    try:
        yield
    except BaseException:
        _settle(folder, settings)
        raise
    if _history(folder) == history:  # else the box is still trying to write them
        _settle(folder, settings)


def settle(folder: Path, settings: Path) -> None:
    """Finishes or undoes a restore that was cut off. A box that is running sees to its own."""
    with contextlib.suppress(Failure, OSError, sqlite3.Error):
        if (folder / NOTE).exists():
            with contextlib.closing(database.lock(folder)):
                _settle(folder, settings)


def _settle(folder: Path, settings: Path) -> None:
    with contextlib.suppress(*log.NOT_UNDERSTOOD):
        note = json.loads((folder / NOTE).read_bytes())
        if _history(folder) == note["history"]:
            for name in filter(note["notes"].get, backup.NOTES):
                database.write_note(folder / name, note["notes"][name])
            files.remove(folder / database.DAMAGE)
        elif note["settings"] is not None and settings.exists():
            before, restored = note["settings"]
            # Anything else is still the old file, or has been edited since.
            if without_secrets(settings.read_bytes()) == without_secrets(bytes.fromhex(restored)):
                if before is None:
                    files.remove(settings)
                else:
                    files.write_whole(settings.resolve(), bytes.fromhex(before))
    files.remove(folder / NOTE)


def _history(folder: Path) -> str:
    with contextlib.suppress(Failure), database.reading(folder) as db:
        return log.history(db)
    return ""
