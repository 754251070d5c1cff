"""Start-up, the leaderboard and the export, as the stored turns pile up."""

import contextlib
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from tools.benchmark.measure import Options, Row
from tools.benchmark.processes import resident

from shutbox.game import PRESETS
from shutbox.referee.sheet import Entry, Event, Lowered, Started, Thrown, entered
from shutbox.storage import database, standings, writing
from shutbox.storage.clock import Stamp
from shutbox.storage.report import report
from shutbox.storage.store import SqliteStore
from shutbox.table.table import Table

SIZES = (1_000, 100_000, 1_000_000)
TURNS_A_NIGHT = 300
FIRST_NIGHT = date(2020, 1, 1)
TURNS_A_NAME = 10  # so the names pile up too


def rows(options: Options) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as root:
        folders = [_filled(Path(root, str(turns)), turns) for turns in SIZES]
        for measure, work in (
            ("Opening the games at start-up", _start_up),
            ("Leaderboard", _scores),
            ("Standings for three nights", _standings),
        ):
            times = zip(
                *([_timed(work, folder) for folder in folders] for _ in range(51)), strict=True
            )
            yield _flat(measure, [statistics.median(seen) * 1e3 for seen in times], "ms", 2)
        yield _flat("Export's memory", [_export(folder) for folder in folders], "MiB", 1.2)


def _flat(measure: str, values: list[float], unit: str, limit: float) -> Row:
    few, many, most = values
    ratio = max(many, most) / few
    return Row(
        f"{measure}, at 100,000 and 1,000,000 turns",
        f"{many:.1f} and {most:.1f} {unit}",
        f"at 1,000: {few:.1f} {unit}",
        f"{ratio:.2f}×, at most {limit}×",
        ratio <= limit,
    )


def _timed(work: Callable[[Path], None], folder: Path) -> float:
    start = time.perf_counter()
    work(folder)
    return time.perf_counter() - start


def _start_up(folder: Path) -> None:
    with contextlib.closing(SqliteStore(folder)) as store:
        store.connect(lambda command: None, print, lambda rules: None)
        assert store.open().sheet, "there is a match to resume"


def _scores(folder: Path) -> None:
    with database.reading(folder) as db:
        report(db, "tonight", 20)


def _standings(folder: Path) -> None:
    with database.reading(folder) as db:
        assert standings.between(db, FIRST_NIGHT, FIRST_NIGHT + timedelta(days=2)).placings


def _export(folder: Path) -> float:
    command = [sys.executable, "-m", "shutbox", "export", "--data", str(folder)]
    most = 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as export:
        assert export.stdout
        while os.read(export.stdout.fileno(), 65536):
            most = max(most, resident(export.pid))
    return most


def _filled(folder: Path, turns: int) -> Path:
    folder.mkdir()
    chance, matches = random.Random(1), [_match(seed) for seed in range(50)]
    with contextlib.closing(database.connect(folder)) as db, database.transaction(db):
        played = 0
        while played < turns:
            first, *rest = chance.choice(matches)
            known = max(played, SIZES[0]) // TURNS_A_NAME  # so the first nights are the same in all
            names = tuple(f"name {chance.randrange(known)}" for _ in range(9))
            named = Entry(
                first.event, replace(first.sheet, table=replace(first.sheet.table, names=names))
            )
            # Entries in the middle of a turn leave nothing behind, and would take minutes.
            for entry in named, *(entry for entry in rest if entry.ended_turn):
                writing.write(
                    db, entry, Stamp(str(FIRST_NIGHT + timedelta(played // TURNS_A_NIGHT)), None)
                )
                played += bool(entry.ended_turn)
        for entry in matches[0][:-1]:
            writing.write(db, entry, Stamp("tonight", None))
    return folder


def _match(seed: int) -> list[Entry]:
    chance, preset = random.Random(seed), ("classic", "pub", "digital")[seed % 3]
    entries = [entered(None, Started(Table(preset, PRESETS[preset], 4), practice=False))]
    while not (sheet := entries[-1].sheet).match.is_over:
        turn = sheet.turn
        dice = tuple(chance.randint(1, 6) for _ in range(turn.rules.usual_dice(turn.open)))
        event: Event = Lowered(turn.legal_moves[0]) if turn.legal_moves else Thrown(dice)
        entries.append(entered(sheet, event))
    return entries
