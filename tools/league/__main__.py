import contextlib
import subprocess
import sys
import time
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tools.league import player
from tools.league.broker import Broker
from tools.ports import free_port

from shutbox.box.run import on_stop
from shutbox.errors import Failure
from shutbox.settings.effective import as_toml

# Each box's rules, and what its players call themselves.
BOXES = {
    "front-bar": ("pub", ["Amber", "Porter", "Stout"]),
    "back-room": ("best-of-3", ["Mild", "Amber"]),
    "garden": ("twelve", ["Cider", "Perry", "Porter"]),
}
PACE = 0.6  # seconds between movements


@click.command()
@click.option("--http", metavar="HOST:PORT", help="Where the league's page is served.")
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
def league(http: str | None, no_browser: bool) -> None:
    """Run a broker, a league and three boxes that play by themselves. Nothing is kept."""
    on_stop(lambda: sys.exit(0))
    with contextlib.ExitStack() as running:
        # On Windows, a box that has just been ended may still have its games open.
        folder = Path(running.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        try:
            running.callback((broker := Broker(folder)).kill)
        except Failure as failure:
            raise click.ClickException(str(failure)) from failure

        def start(name: str, command: str, settings: dict[str, object], route: str) -> str:
            (config := folder / f"{name}.toml").write_text(as_toml(settings), encoding="utf-8")
            places = "--config", str(config), "--data", str(folder / name)
            program = [sys.executable, "-m", "shutbox", *command.split(), *places]
            process = running.enter_context(subprocess.Popen(program, stdout=subprocess.DEVNULL))
            running.callback(process.terminate)
            while process.poll() is None:
                with contextlib.suppress(OSError):
                    player.ask((url := f"http://{settings['http']}") + route)
                    return url
                time.sleep(0.1)
            sys.exit(1)  # it has said why

        address = http or f"127.0.0.1:{free_port()}"
        url = start("league", f"league --broker {broker.url}", {"http": address}, "/api/league")
        boxes = {}
        for name, (rules, names) in BOXES.items():
            mqtt, game = (
                {"broker": broker.url, "box": name},
                {"rules": rules, "players": len(names)},
            )
            settings = {"http": f"127.0.0.1:{free_port()}", "game": game, "mqtt": mqtt}
            boxes[name] = start(name, "sim --no-browser", {**settings}, "/api/state")
            for seat, each in enumerate(names, 1):
                player.ask(f"{boxes[name]}/api/name", {"player": seat, "name": each})
            click.echo(f"The box {name} is at {boxes[name]}/")
        click.echo(f"The league is at {url}/, and its broker at {broker.url}. Ctrl+C ends it all.")
        if not no_browser:
            webbrowser.open(url)
        while True:
            for box in boxes.values():
                with contextlib.suppress(OSError):
                    player.move(box)
            time.sleep(PACE)


league(prog_name="dev.py league")
