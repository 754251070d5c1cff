import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from shutbox import places, run
from shutbox.board import Board, Display
from shutbox.boards import hardware
from shutbox.box import Box, assemble, fair_dice
from shutbox.cli import options
from shutbox.service.watchdog import Watchdog
from shutbox.settings import Settings
from shutbox.settings.watcher import SettingsWatcher
from shutbox.solver import SolverProcess
from shutbox.storage.store import SqliteStore
from shutbox.web.server import Served, Server


@click.command()
@options.of_a_box
@options.port
@options.dice
def play(
    config: Path | None, data: Path | None, dice: tuple[int, ...] | None, **flags: Any
) -> None:
    """Run the real box."""
    settings = options.settings_from(config, flags)
    board, display = hardware(settings.wiring)
    options.warn(settings)
    watched = config or places.config(), partial(options.settings_from, config, flags)
    with (
        playing(settings, board, display, data or places.data(), dice, watched) as box,
        run.running(box, Watchdog().feed) as loop,
    ):
        if settings.http:
            server = Server(settings.http, settings.hosts)
            server.start(lambda: _site(server, box), box)
        run.until_stopped(loop)


def _site(server: Server, box: Box) -> Served:
    from shutbox.web.app import Site  # in the web thread, so that the LEDs do not wait for aiohttp

    return Site(server, box)


@contextlib.contextmanager
def playing(
    settings: Settings,
    board: Board,
    display: Display | None,
    folder: Path,
    loaded: tuple[int, ...] | None,
    watched: tuple[Path, Callable[[], Settings]],
) -> Iterator[Box]:
    """A box with the real disk, solver and console.

    `watched` is its settings file, and the way to read that again.
    """

    def with_dice(settings: Settings) -> Settings:
        return replace(settings, house=replace(settings.house, practice=bool(loaded)))

    console, solver, (path, reread) = run.BackgroundWriter(sys.stdout), SolverProcess(), watched
    try:
        box = assemble(
            with_dice(settings),
            board,
            SqliteStore(folder.absolute()),
            solver,
            display=display,
            say=console.say,
            throw=fair_dice(loaded or ()),
            lock=run.box_lock(),
        )
        box.workers.append(
            SettingsWatcher(
                path, lambda: with_dice(reread()), settings, box.submit, box.say, time.monotonic
            )
        )
        yield box
    finally:
        solver.rest()
        console.finish()
