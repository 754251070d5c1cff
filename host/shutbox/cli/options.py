"""The options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import click

from shutbox import places
from shutbox.components import load
from shutbox.errors import WrongSettings
from shutbox.game.pieces import FACES
from shutbox.keys.readers import Reader, numbers
from shutbox.settings import Settings
from shutbox.settings.document import read_document
from shutbox.settings.load import reader_of
from shutbox.words import language

F = TypeVar("F", bound=Callable[..., Any])


class ReadAs(click.ParamType):  # type: ignore[type-arg]
    """Reads a flag as the settings file would read its key."""

    name = "text"

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            read = self._reader(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)
        return OFF if read is None else read


OFF = object()  # to click, None means that the flag was not given


def _for_key(flag: str, key: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(flag, key, type=ReadAs(reader_of(key)), metavar=metavar, help=help)


config = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file."
)
data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder of stored games.",
)
rules = click.option("--rules", metavar="NAME", help="A preset, such as pub, or a house game.")
players = _for_key("--players", "players", "N", "How many play, 1 to 9.")
profile = _for_key(
    "--profile", "profile", "NAME", "A built-in wiring, such as pi-12, in place of the file's pins."
)
board = _for_key("--board", "kind", "gpio|serial", "How it is wired.")
port = _for_key("--port", "port", "DEVICE", "The Pico's serial port.  [default: auto]")
http = _for_key(
    "--http", "http", "HOST:PORT|off", "Where the pages are served.  [default: 127.0.0.1:8099]"
)
dice = click.option(
    "--dice",
    type=ReadAs(numbers(FACES)),
    metavar="6,5,...",
    help="Loaded dice: these faces come up first. Matches count as practice.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def each(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def of_a_box(command: F) -> F:
    return each(config, data, rules, players, profile, board, http)(command)


def settings_from(config: Path | None, flags: dict[str, Any], **how: Any) -> Settings:
    """`how` is as for `load`."""
    given = {
        key: None if value is OFF else value for key, value in flags.items() if value is not None
    }
    if config is None and places.config().exists():
        config = places.config()
    settings = load(config, given, **how)
    language.speak(settings.language)
    return settings


def warn(settings: Settings) -> None:
    for warning in settings.warnings:
        click.echo(f"Warning: {warning}", err=True)


def need_folder(data: Path | None) -> None:
    if data and not data.exists():
        raise WrongSettings(f"There is no folder {data}.\nGive --data the one that the box uses.")


def of_stored_games(command: F, may_be_new: bool = False) -> F:
    """Gives the command a `folder`."""

    @each(config, data)
    @click.option("--sim", is_flag=True, help="The simulator's games, not the real box's.")
    @functools.wraps(command)
    def with_folder(config: Path | None, data: Path | None, sim: bool, **others: Any) -> None:
        if config:  # nothing in it matters here, but a wrong one should not pass in silence
            read_document(config)
        if not may_be_new:
            need_folder(data)
        command(folder=data or (places.simulator_data() if sim else places.data()), **others)

    return cast(F, with_folder)
