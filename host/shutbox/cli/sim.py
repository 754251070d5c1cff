import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from shutbox import places
from shutbox.boards.board import Board
from shutbox.cli import options
from shutbox.cli.running import opened
from shutbox.errors import WrongSettings
from shutbox.game import Rules
from shutbox.language import _
from shutbox.simulator.pico import micropython
from shutbox.simulator.workshop import Workshop
from shutbox.web.hands import simulator_site
from shutbox.web.server import Server, tell_the_table


@click.command()
@options.of_a_box
@options.dice
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
def sim(
    config: Path | None,
    data: Path | None,
    dice: tuple[int, ...] | None,
    no_browser: bool,
    **flags: Any,
) -> None:
    """Play on a simulated box, in a browser."""
    settings = options.settings_from(config, flags, fit_box=True)
    if not settings.http:
        raise WrongSettings(
            "The simulator is played on its page, but http is off.\n"
            "Run `shutbox sim --http 127.0.0.1:8099`."
        )
    server, workshop = Server(settings.http, settings.hosts), Workshop(settings.wiring)
    server.listen()
    display = workshop if settings.wiring.has_screen else None
    folder = data or places.simulator_data()

    def board_for(rules: Rules) -> Board:
        workshop.build_for(rules)
        workshop.set_cable(True)
        return workshop.board

    with _unplugged_after(workshop), opened(settings, board_for, display, folder, dice) as running:
        console = running.console
        if workshop.pico:
            console.say(_what_runs_the_firmware())
        server.start(
            lambda: simulator_site(server, running.box, running.ledger, console, workshop),
            tell_the_table(running.box, console),
        )
        console.say(_("The simulated box is at {url} (Ctrl+C stops it).").format(url=server.url))
        if not no_browser:
            server.open_in_browser()
        running.run()


@contextlib.contextmanager
def _unplugged_after(workshop: Workshop) -> Iterator[None]:
    try:
        yield
    finally:
        workshop.set_cable(False)


def _what_runs_the_firmware() -> str:
    if path := micropython():
        return _("The firmware runs on MicroPython ({path}).").format(path=path)
    return _("The firmware runs on CPython. Put `micropython` on PATH to run it on that.")
