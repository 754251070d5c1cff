"""Every finished turn as a file, a piece at a time, so that its memory does not grow."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Generator, Iterable, Iterator
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import Any

from shutbox.storage import database, records
from shutbox.storage.records import TurnRow

FORMATS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json; charset=utf-8",
}
AT_ONCE = 500  # rows
ON_A_TAB = 2**20 - 1  # which with the titles is all that a spreadsheet can hold
# A spreadsheet may split a row at any of these, whatever we meant, and then read a formula.
_FORMULA = re.compile(r"""(^|[;,|\s])(?="*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def pieces(folder: Path, kind: str) -> Generator[bytes, None, None]:
    with database.reading(folder) as db:
        turns = records.turns(db)
        if kind == "xlsx":
            yield from _as_workbook(turns)
        else:
            batches = iter(lambda: list(islice(turns, AT_ONCE)), [])
            yield from map(str.encode, (_as_csv if kind == "csv" else _as_json)(batches))


def _as_workbook(turns: Iterator[TurnRow]) -> Iterator[bytes]:
    from xlsxwriter import Workbook  # here, as few boxes are ever asked for one

    with tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True}) as book:
            bold, day = map(book.add_format, ({"bold": True}, {"num_format": 14}))  # as is local

            for number, turn in enumerate(chain([next(turns, None)], turns)):
                if not (row := number % ON_A_TAB):
                    _head(tab := book.add_worksheet(), bold)
                for column, (key, value) in enumerate(turn._asdict().items() if turn else ()):
                    if key == "night":
                        tab.write(row + 1, column, value and date.fromisoformat(value), day)
                    elif isinstance(value, str):  # `write` would make formulas and links of some
                        tab.write_string(row + 1, column, value)
                    else:
                        tab.write(row + 1, column, value)
        file.seek(0)
        yield from iter(lambda: file.read(2**16), b"")


def _head(tab: Any, bold: object) -> None:
    tab.write_row(0, 0, TurnRow._fields, bold)
    tab.freeze_panes(1, 0)
    for key, width in ("name", 22), ("rules", 14), ("night", 12):
        tab.set_column(*[TurnRow._fields.index(key)] * 2, width)


def _as_csv(batches: Iterable[list[TurnRow]]) -> Iterator[str]:
    yield ",".join(TurnRow._fields) + "\r\n"
    for rows in batches:
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in rows)
        yield text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return str(value).lower() if isinstance(value, bool) else value


def _as_json(batches: Iterable[list[TurnRow]]) -> Iterator[str]:
    yield "["
    for number, rows in enumerate(batches):
        lines = (json.dumps(row._asdict()) for row in rows)
        yield (",\n" if number else "\n") + ",\n".join(lines)
    yield "\n]\n"
