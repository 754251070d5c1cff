import sqlite3
import sys
from math import inf
from pathlib import Path
from typing import Any

import click

from shutbox import places
from shutbox.box import run
from shutbox.cli import options
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.errors import Failure, WrongSettings
from shutbox.keys.addresses import broker_or_none
from shutbox.league import words
from shutbox.league.league import League
from shutbox.league.site import league_site
from shutbox.settings import secrets
from shutbox.settings.document import read_content
from shutbox.storage import database
from shutbox.web.server import Server


@click.command()
@click.option(
    "--broker",
    type=options.ReadAs(broker_or_none),
    metavar="mqtt://HOST:PORT",
    help="The boxes' broker. A login goes under [mqtt] in the settings.",
)
@options.each(options.config, options.data, options.http)
def league(config: Path | None, data: Path | None, **flags: Any) -> None:
    """Serve one scoreboard for many boxes."""
    settings = options.settings_from(config, flags, fit_box=True)
    if not settings.of(MqttSettings).broker or not settings.http:
        raise WrongSettings(
            "The league needs a broker, and an address for its pages.\n"
            "Run `shutbox league --broker mqtt://HOST --http 127.0.0.1:8099`."
        )
    server, console = Server(settings.http, settings.hosts), run.BackgroundWriter(sys.stdout)
    server.listen()
    options.warn(settings)
    if (path := config or places.config()).is_file():
        secrets.put_away(path, read_content(path), console.say)
    folder = places.league_data(data)
    try:
        league = League(settings, folder, console.say)
    except sqlite3.Error as error:
        raise database.unusable(folder, error) from error
    except OSError as error:
        raise Failure(f"{folder} cannot be used: {error}\nGive --data another folder.") from error
    with run.working(league):
        run.start_thread("web", league_site(server, league).serve, server.listener)
        console.say(words.LEAGUE_AT(url=server.url))
        run.until_stopped(run.Loop(lambda: inf, run.LONGEST_NAP))
    console.finish()
