from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shutbox import places
from shutbox.cli import options
from shutbox.cli.running import Running, hardware, opened
from shutbox.web.server import Server, tell_the_table

if TYPE_CHECKING:
    from shutbox.web.app import Site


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
    server = settings.http and Server(settings.http, settings.hosts)
    with opened(settings, lambda rules: board, display, data or places.data(), dice) as running:
        if server:
            tell = tell_the_table(running.box, running.console)
            server.start(lambda: _site(server, running, settings.wiring.size), tell)
        running.run()


def _site(server: Server, running: Running, size: int) -> "Site":
    from shutbox.web.app import Site

    return Site(server, running.box, running.ledger, running.console, lambda: size)
