"""The commands on the stored games: `scores`, `standings` and `export`."""

import errno
import json
import os
import sys
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from shutbox.cli import options
from shutbox.cli.tables import Tables
from shutbox.components.standings import poster, words
from shutbox.errors import Failure, WrongSettings
from shutbox.referee.view import ranked
from shutbox.settings.settings import DAWN
from shutbox.storage import database, nights
from shutbox.storage.clock import CLOCK_FILE, Clock, Laptop, this_computer
from shutbox.storage.export import FORMATS, pieces
from shutbox.storage.report import report
from shutbox.storage.standings import between
from shutbox.words import records

FILE = click.Path(dir_okay=False, path_type=Path)
IN_JSON = "name", "matches", "wins", "shuts", "tokens"
DATE = click.DateTime(["%Y-%m-%d"])
READER_HAS_LEFT = errno.EPIPE, errno.EINVAL  # as `| head` does. The second is Windows' word.


@click.command()
@options.of_stored_games
@click.option(
    "--top", type=click.IntRange(1, 10**6), default=20, metavar="N", help="Names per game."
)
@options.as_json
def scores(folder: Path, top: int, as_json: bool) -> None:
    """Show the records, each name's results, and whether the dice are fair."""
    with database.reading(folder) as db:
        found = report(db, nights.tonight(db, _clock(folder).stamp()), top)
    if damage := database.damage_so_far(folder):
        click.echo(f"Warning: {damage}", err=True)
    if as_json:
        click.echo(json.dumps(found, indent=2))
        return
    out = Tables()
    if not found["games"]:
        out.line(f"No records yet in {folder}. Practice matches set none.")
    for game in found["games"]:
        _show_game(out, game)
    dice = found["dice"]
    out.heading("Dice")
    out.table(["Face", *"123456"], [["Times", *dice["faces"]]])
    out.line(dice["verdict"])


def _clock(folder: Path) -> Clock:
    """As the box has it."""
    given, dawn = click.get_current_context().params, DAWN
    try:
        dawn = options.settings_from(given["config"], {}, fit_box=True).night_ends
    except WrongSettings:
        click.echo("Warning: `night_ends` is not known, as `shutbox check` fails.", err=True)
    kept = database.read_note(folder / CLOCK_FILE)
    is_a_laptops = kept.get("boot") == Laptop.boot  # as the simulator writes it
    clock = Clock(Laptop() if is_a_laptops else this_computer(), lambda: dawn)
    clock.go_on_from(kept)
    return clock


def _show_game(out: Tables, game: dict[str, Any]) -> None:
    out.heading(f"{game['title']} ({game['rules']})" if game["title"] else game["rules"])
    bests = zip_longest(game["tonight"], game["all_time"])
    out.table(["Tonight", "Score", "All time", "Score"], [[*_best(a), *_best(b)] for a, b in bests])
    if game["names"]:
        columns = {
            "name": "Name",
            "given_away": "Given away per turn",
            "turns": "Turns",
            "matches": "Matches",
            "wins": "Wins",
            "mean_score": "Mean score",
            "boxes_shut": "Boxes shut",
        }
        out.table([*columns.values()], [[row[key] for key in columns] for row in game["names"]])


def _best(best: dict[str, Any] | None) -> list[object]:
    return [best["name"] or "(no name)", best["score"]] if best else ["", None]


@click.command()
@options.of_stored_games
@click.option(
    "--since", type=DATE, metavar="DATE", help="The first night that counts, as 2026-03-01."
)
@click.option("--until", type=DATE, metavar="DATE", help="The last night that counts.")
@click.option("--sheet", type=FILE, help="Also write a page to print, such as march.html.")
@click.option("--picture", type=FILE, help="Also write a picture to post, such as march.png.")
@options.as_json
def standings(
    folder: Path,
    since: datetime | None,
    until: datetime | None,
    sheet: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Show who is winning, over all nights or between two."""
    first, last = since.date() if since else None, until.date() if until else None
    if first and last and first > last:
        raise click.UsageError(f"--since {first} is after --until {last}. Swap them.")
    with database.reading(folder) as db:
        placings, left_out = between(db, first, last)
    period, notes = words.period(first, last), poster.notes_on(placings, left_out)
    if sheet:
        _write(sheet, poster.as_html(period, placings, notes).encode())
    if picture:
        _write(picture, poster.as_png(period, placings, notes))
    for note in notes[1:]:
        click.echo(note, err=True)
    if as_json:
        rows = [
            {"rank": rank} | {key: getattr(placing, key) for key in IN_JSON}
            for rank, placing in ranked(placings)
        ]
        click.echo(json.dumps(rows, indent=2))
        return
    out = Tables()
    out.heading(f"{words.STANDINGS()} · {period}")
    if placings:
        out.table(["#", *records.columns()], [[rank, *row] for rank, row in ranked(placings)])
    out.line(notes[0])


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        why = f"{path} cannot be written: {error.strerror}.\nGive a file in a folder of your own."
        raise Failure(why) from error


@click.command()
@options.of_stored_games
@click.option("--format", "kind", type=click.Choice([*FORMATS], False), default="csv")
def export(folder: Path, kind: str) -> None:
    """Print one row per finished turn, oldest first."""
    if kind == "xlsx" and sys.stdout.isatty():
        raise click.UsageError("A workbook is not text. Add `> turns.xlsx` to the command.")
    try:
        sys.stdout.buffer.writelines(pieces(folder, kind))
        sys.stdout.buffer.flush()
    except OSError as error:
        if error.errno not in READER_HAS_LEFT:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
