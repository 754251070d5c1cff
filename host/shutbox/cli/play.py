import contextlib
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from shutbox import places
from shutbox.boards import hardware
from shutbox.box import run
from shutbox.box.box import assemble, fair_dice
from shutbox.box.component import Component, Parts
from shutbox.box.solver import SolverProcess
from shutbox.cli import options
from shutbox.components import COMPONENTS
from shutbox.components.backup import copies, restoring
from shutbox.errors import WrongSettings
from shutbox.game.pieces import Dice
from shutbox.service.watchdog import Watchdog
from shutbox.settings import Settings
from shutbox.settings.file import SettingsFile
from shutbox.settings.last_good import LastGood
from shutbox.storage.clock import Clock, Laptop, this_computer
from shutbox.storage.store import SqliteStore
from shutbox.web.server import Served, Server
from shutbox.wiring.board import Board, Display


@click.command()
@options.of_a_box
@options.port
@options.dice
@click.option(
    "--unattended",
    is_flag=True,
    help="If the settings have a fault, play on the last good ones, as the service does.",
)
def play(
    config: Path | None, data: Path | None, dice: Dice | None, unattended: bool, **flags: Any
) -> None:
    """Run the real box."""
    folder, watchdog = data or places.data(), Watchdog()
    restoring.settle(folder, config or places.config())
    file = settings_file(config, flags, dice, last_good=LastGood(folder), unattended=unattended)
    settings = file.current
    board, display = hardware(settings.wiring)
    options.warn(settings)
    with playing(file, board, display, folder, dice) as (parts, components):

        def site() -> Served:
            from shutbox.web.app import Site  # in the web thread, so that no LED waits for aiohttp

            return Site(server, parts.box).complete(parts, components)

        with run.running(parts.box, watchdog.feed) as loop:
            if settings.http:
                server = Server(settings.http, settings.hosts)
                server.start(site, parts.box)
            run.until_stopped(loop)


def settings_file(
    config: Path | None,
    flags: dict[str, Any],
    dice: Dice | None,
    fit_box: bool = False,
    last_good: LastGood | None = None,
    unattended: bool = False,
) -> SettingsFile:
    def load(path: Path | None, **how: Any) -> Settings:
        settings = options.settings_from(path, flags, fit_box=fit_box, **how)
        return replace(settings, venue=replace(settings.venue, practice=bool(dice)))

    path = (config or places.config()).absolute()
    spare = last_good if unattended and last_good and last_good.content is not None else None
    try:
        # A box that has had a file takes its absence for a fault, and not for the defaults.
        return SettingsFile(path, load, load(path if spare else config), last_good)
    except WrongSettings as fault:
        if not (first := spare and spare.in_place_of(path, load)):
            raise
        return SettingsFile(path, load, first, spare, fault)


@contextlib.contextmanager
def playing(
    file: SettingsFile,
    board: Board,
    display: Display | None,
    folder: Path,
    loaded: Dice | None,
    is_simulated: bool = False,
) -> Iterator[tuple[Parts, list[Component]]]:
    """A box with the real disk, solver and console, and its components."""
    console, solver = run.BackgroundWriter(sys.stdout), SolverProcess()
    clock = Clock(Laptop() if is_simulated else this_computer(), lambda: file.current.night_ends)
    store = SqliteStore(folder.absolute(), clock=clock, spares=copies.spares)
    try:
        box = assemble(
            file.current,
            board,
            store,
            solver,
            display=display,
            say=console.say,
            says_names="JOURNAL_STREAM" not in os.environ or sys.stdout.isatty(),
            throw=fair_dice(loaded or ()),
            lock=run.box_lock(),
        )
        file.connect(box.submit, box.say, time.monotonic, clock.time_of_day)
        box.workers.append(file)
        parts = Parts(box, store, file, time.monotonic, is_simulated, getattr(board, "probe", None))
        yield parts, [component(parts) for component in COMPONENTS]
    finally:
        solver.rest()
        console.finish()
