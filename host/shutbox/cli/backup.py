"""The commands `backup` and `restore`."""

import contextlib
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from shutbox import files, places
from shutbox.cli import options
from shutbox.components.backup import backup as backups
from shutbox.components.backup import copies, restoring
from shutbox.components.backup.backup import NOTES, SETTINGS, WRONG_SETTINGS, Contents
from shutbox.errors import Failure, WrongSettings
from shutbox.settings.secrets import for_restore
from shutbox.storage import database, schema
from shutbox.storage.database import GAMES, LOCK

FILE = click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))


@click.command()
@options.each(FILE, options.config, options.data)
def backup(file: Path, config: Path | None, data: Path | None) -> None:
    """Write the games and the settings to one file. The box may be running."""
    folder, settings, target = data or places.data(), config or places.config(), file.resolve()
    if config and not config.is_file():
        raise WrongSettings(f"There is no file {config}.\nGive --config the one that the box uses.")
    options.need_folder(data)
    restoring.settle(folder, settings)
    with _explained(folder, f"{file} cannot be made"):
        if not (folder / GAMES).exists():
            raise Failure(f"{folder} has no games.\nGive --data the folder that the box uses.")
        if not _may_be_written(file, folder, settings):
            raise Failure(f"{file} is not a backup, so it is left alone.\nGive another name.")
        with files.replacing(target) as out:
            contents = backups.make(folder, settings, out, target.parent)
    if WRONG_SETTINGS in contents.files:
        warning = f"{settings} has a fault, so a restore will leave it out. Run `shutbox check`."
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"{file} holds {_told(contents)}.")


def _may_be_written(file: Path, folder: Path, settings: Path) -> bool:
    target = file.resolve()
    has_a_kept_name = target.name.startswith((GAMES, LOCK, *NOTES))
    if (target.parent == folder.resolve() and has_a_kept_name) or target == settings.resolve():
        return False
    if not file.is_file():
        return not file.exists()
    with file.open("rb") as old:
        return not file.stat().st_size or backups.looks_like_one(old)


@click.command()
@options.each(FILE, options.config, options.data)
def restore(file: Path, config: Path | None, data: Path | None) -> None:
    """Put a backup in place of the games and the settings, and keep those."""
    folder, settings = (data or places.data()).absolute(), (config or places.config()).resolve()
    if not file.is_file():
        raise WrongSettings(f"There is no file {file}.\nGive one that `shutbox backup` wrote.")
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    with _explained(folder, f"{file} cannot be restored"), files.scratch(nearest) as parts:
        contents = backups.unpack(file, parts, str(file))
        restoring.settle(folder, settings)
        with _with_no_box_on(folder):
            database.need_room(folder, 2 * database.size(parts))
            kept = _keep(folder, settings)
            _put_in_place(parts, folder, settings)
    click.echo(f"Restored {_told(contents)}.")
    for path in kept:
        click.echo(f"What was there before is kept as {path}.")


def _put_in_place(parts: Path, folder: Path, settings: Path) -> None:
    history, content = restoring.prepare(parts, folder), None
    if (parts / SETTINGS).exists():
        content = for_restore((parts / SETTINGS).read_bytes(), settings)
    with (
        restoring.all_or_nothing(parts, history, folder, settings, content),
        contextlib.closing(database.connect(folder)) as db,
        contextlib.closing(database.open_copy(parts / GAMES)) as games,
    ):
        if content is not None:
            files.write_whole(settings, content)
        database.overwrite(db, games)


def _keep(folder: Path, settings: Path) -> list[Path]:
    """Games that cannot go into a backup are set aside as they are."""
    if not (folder / GAMES).exists() and not database.size(folder) and not settings.exists():
        return []
    try:
        return [copies.add(folder, settings, copies.REPLACED)]
    except sqlite3.Error as error:
        if not (database.is_damage(error) or isinstance(error, schema.TooNew)):
            raise
        aside = database.set_aside(folder, "damaged" if database.is_damage(error) else "replaced")
        return [aside, *_keep(folder, settings)]


@contextlib.contextmanager
def _with_no_box_on(folder: Path) -> Iterator[None]:
    try:
        lock = database.lock(folder)
    except Failure as running:
        how = ": `sudo systemctl stop shutbox`" if sys.platform == "linux" else ""
        raise Failure(
            f"A box is running on the games in {folder}, so nothing has been changed.\n"
            f"Restore from its page /owner, or stop it first{how}."
        ) from running
    try:
        yield
    finally:
        lock.close()
        files.give_to_its_owner(folder)


@contextlib.contextmanager
def _explained(folder: Path, what: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise database.unusable(folder, error) from error
    except OSError as error:
        raise Failure(
            f"{what}: {error}\nCheck that the folder exists and has room, and that you may use "
            "it. The service's files need sudo."
        ) from error


def _told(contents: Contents) -> str:
    matches = "1 match" if contents.matches == 1 else f"{contents.matches} matches"
    unfinished = " (one is still on)" if contents.match_on else ""
    return f"{matches}{unfinished} and {'the' if SETTINGS in contents.files else 'no'} settings"
