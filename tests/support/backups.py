"""Backups that are wrong in each way that a box must refuse."""

import contextlib
import io
import json
import sqlite3
import zipfile

from shutbox.components.backup import backup
from shutbox.storage import database, records


def stored_turns(folder):
    with database.reading(folder) as db:
        return [(row.name, row.score) for row in records.turns(db)]


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return out.getvalue()


def with_member(name, change):
    return lambda good: zipped(members(good) | {name: change(members(good)[name])})


def with_manifest(**said):
    return with_member(backup.MANIFEST, lambda text: json.dumps(json.loads(text) | said))


def with_games(script):
    def change(games):
        with contextlib.closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(games)
            db.executescript(script)
            return db.serialize()

    return with_member(database.GAMES, change)


def claiming_3_gb(good):
    size_at = good.rindex(database.GAMES.encode()) - 22  # in the zip's directory
    return good[:size_at] + (3 * 10**9).to_bytes(4, "little") + good[size_at + 4 :]


CUT, FOREIGN = "is cut short or damaged", "is not a shutbox backup"
NEWER, OVERSIZED = "was made by a newer shutbox", "is too large: a backup holds at most 2 GB"
BAD = {
    "empty": (lambda good: b"", FOREIGN),
    "a photo": (lambda good: b"\xff\xd8\xff" * 9999, FOREIGN),
    "another zip": (lambda good: zipped({"menu.txt": "ale"}), FOREIGN),
    "a bare database": (lambda good: members(good)[database.GAMES], FOREIGN),
    "a table gone": (with_games("DROP TABLE bests"), FOREIGN),
    "a trigger": (with_games("CREATE TRIGGER t DELETE ON log BEGIN SELECT 1; END"), FOREIGN),
    "no box": (with_games("DELETE FROM box"), CUT),
    "words for a score": (with_games("UPDATE turns SET score = 'many'"), CUT),
    "half": (lambda good: good[: len(good) // 2], CUT),
    "one byte short": (lambda good: good[:-1], CUT),
    "a piece missing": (lambda good: good[:900] + good[1000:], CUT),
    "a flipped bit": (lambda good: good[:900] + bytes([good[900] ^ 1]) + good[901:], CUT),
    "bad pages": (with_member(database.GAMES, lambda db: db[:-8192] + b"\xff" * 8192), CUT),
    "a way out": (with_manifest(files=[database.GAMES, "../owner.json"]), CUT),
    "odd packing": (lambda good: zipped(members(good), zipfile.ZIP_BZIP2), CUT),
    "a newer file": (with_manifest(format=backup.FORMAT + 1), NEWER),
    "newer games": (with_games("PRAGMA user_version = 99"), NEWER),
    "a bomb": (claiming_3_gb, OVERSIZED),
    "endless settings": (with_member(backup.SETTINGS, lambda _: b"#" * 2 * 10**6), OVERSIZED),
    "wrong settings": (with_member(backup.SETTINGS, lambda _: b"colour = 3"), "has settings that"),
}
