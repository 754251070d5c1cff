import sys
from pathlib import Path
from typing import Any

import click

from shutbox.boards.serial.flashing import Pico
from shutbox.cli import options
from shutbox.errors import Failure
from shutbox.words import language


@click.command()
@options.port
@options.config
@click.option("--yes", is_flag=True, help="Set another program on the Pico aside without asking.")
def flash(config: Path | None, yes: bool, **flags: Any) -> None:
    """Install the firmware on a Pico."""
    settings = options.settings_from(config, flags)
    language.speak("en")  # the port's troubles are also shown to players, in their language
    pico = Pico(settings.wiring.port)
    survey = pico.survey()
    click.echo(f"Found a Pico with MicroPython {survey.version} on {pico.port}.")
    if survey.backups and not yes:
        _ask(survey.backups)
    pico.clear(survey)
    for name, kept in survey.backups.items():
        click.echo(f"Its {name} is kept on the Pico as {kept}.")
    click.echo("Copying the firmware...")
    pico.install()
    pico.check()
    click.echo(f"The firmware answers on {pico.port}. Start with `shutbox play --board serial`.")


def _ask(backups: dict[str, str]) -> None:
    found = f"The Pico holds another program ({', '.join(backups)})."
    if not (sys.stdin and sys.stdin.isatty()):
        raise Failure(f"{found}\nRun `shutbox flash --yes` to set it aside under another name.")
    if not click.confirm(f"{found} Set it aside as {', '.join(backups.values())}?"):
        raise Failure("Nothing was changed.\nPlug in another Pico, or answer y to use this one.")
