from pathlib import Path
from typing import Any

import click

from shutbox import places
from shutbox.box import run
from shutbox.cli import options
from shutbox.cli.play import playing, settings_file
from shutbox.components.backup import restoring
from shutbox.errors import WrongSettings
from shutbox.game.pieces import Dice
from shutbox.simulator.pico import micropython
from shutbox.simulator.routes import simulator_site
from shutbox.simulator.simulated_box import SimulatedBox
from shutbox.web.server import Server
from shutbox.words import troubles


@click.command()
@options.of_a_box
@options.dice
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
def sim(
    config: Path | None, data: Path | None, dice: Dice | None, no_browser: bool, **flags: Any
) -> None:
    """Play on a simulated box, in a browser."""
    folder = data or places.simulator_data()
    restoring.settle(folder, config or places.config())
    file = settings_file(config, flags, dice, fit_box=True)
    settings = file.current
    if not settings.http:
        raise WrongSettings(
            "The simulator is played on its page, but http is off.\n"
            "Run `shutbox sim --http 127.0.0.1:8099`."
        )
    server, simulated = Server(settings.http, settings.hosts), SimulatedBox(settings.wiring)
    server.listen()
    display = simulated if settings.wiring.has_screen else None
    with playing(file, simulated, display, folder, dice, is_simulated=True) as (parts, components):
        box = parts.box
        box.subscribe(simulated.follow)
        simulated.keep_flaps_in(parts.store)
        with run.running(box) as loop:
            if simulated.pico:
                path = micropython()
                box.say(troubles.ON_MICROPYTHON(path=path) if path else troubles.ON_CPYTHON())
            server.start(
                lambda: simulator_site(server, box, simulated).complete(parts, components), box
            )
            box.say(troubles.SIMULATOR_AT(url=server.url))
            if not no_browser:
                server.open_in_browser()
            run.until_stopped(loop)
