import compileall
import importlib
import sys

import click
from tools.benchmark.measure import Options

import shutbox
import shutbox_firmware

PARTS = ("flaps", "strip", "serial_link", "start_up", "idle", "solver", "house", "storage", "soak")
# These need QEMU, Chromium, Node.js or Mosquitto.
BY_NAME_ONLY = ("kernel", "boot", "site", "television", "league")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS + BY_NAME_ONLY))
@click.option("--solver", metavar="COMMAND", help="An outside solver to time beside ours.")
def benchmark(parts: tuple[str, ...], solver: str | None) -> None:
    """Print a table of these parts, or of all that need no other program.

    Exits 1 if a target is missed. Needs Linux.
    """
    for package in shutbox, shutbox_firmware:  # as pip does at install, and did for the peers
        compileall.compile_dir(package.__path__[0], quiet=1)
    missed = False
    click.echo("| Measure | shutbox | Beside | Target |\n|---|---|---|---|")
    for part in parts or PARTS:
        for row in importlib.import_module(f"tools.benchmark.{part}").rows(Options(solver)):
            missed |= row.met is False
            click.echo(f"| {' | '.join(row[:4])}{' **missed**' * (row.met is False)} |")
    sys.exit(missed)


benchmark(prog_name="dev.py benchmark")
