"""The command `forget`. A running box does the work itself, as its games have one writer."""

import contextlib
import sqlite3
import time
from pathlib import Path

import click

from shutbox import files
from shutbox.cli import options
from shutbox.components.backup import copies
from shutbox.errors import Failure
from shutbox.storage import corrections, database, names, removals
from shutbox.table.names import as_name

PATIENCE, GLANCE = 30, 0.05  # seconds


@click.command(context_settings={"ignore_unknown_options": True})  # a name may begin with "-"
@options.of_stored_games
@click.argument("name")
def forget(folder: Path, name: str) -> None:
    """Remove a name from every file that the box keeps, and refuse it from now on."""
    if not as_name(name):
        raise click.UsageError("Give the name as it appears in `shutbox scores`.")
    if not (folder / database.GAMES).exists():
        raise Failure(
            f"No games are stored in {folder}.\nGive --data the folder that the box uses."
        )
    with database.reading(folder) as db:
        played = names.matches_with(db, name)
        near = [] if played else names.nearest(db, name)
    try:
        is_done = _remove(folder, names.digest(name))
    except (sqlite3.Error, OSError) as error:
        raise database.unusable(folder, error) from error
    if not played:
        hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
        click.echo(f"No stored match has that name. It can no longer be typed.{hint}")
    elif is_done:
        matches = "1 match" if played == 1 else f"{played} matches"
        click.echo(f"The name is gone from {matches}, and can no longer be typed. The scores stay.")
    else:
        click.echo("The box is still erasing the name, and will finish by itself.")


def _remove(folder: Path, digest: str) -> bool:
    try:
        lock = database.lock(folder)
    except Failure:
        removals.ask(folder, [digest])
        deadline = time.monotonic() + PATIENCE
        while digest in removals.unfinished(folder) and time.monotonic() < deadline:
            time.sleep(GLANCE)
        return digest not in removals.unfinished(folder)
    try:
        removals.ask(folder, [digest])
        with contextlib.closing(database.connect(folder)) as db:
            corrections.make(db, names.forget_if_new, removals.asked(folder))
            removals.ask(folder, names.forgotten(db))
            is_scrubbed = database.scrub(db)
        copies.erase_names(folder)
        removals.finish(folder, removals.unfinished(folder) if is_scrubbed else ())
        return is_scrubbed
    finally:
        lock.close()
        files.give_to_its_owner(folder)
