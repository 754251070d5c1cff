"""The `shutbox` command. Each subcommand's module is loaded only when it is called."""

import contextlib
import errno
import gc
import importlib
import io
import logging
import os
import sys
from typing import TextIO, cast

import click

from shutbox.box.run import BackgroundWriter, on_stop
from shutbox.errors import Failure

COMMANDS = (
    "sim",
    "play",
    "check",
    "doctor",
    "odds",
    "scores",
    "standings",
    "export",
    "forget",
    "backup",
    "restore",
    "owner",
    "league",
    "service",
    "flash",
)
# The others are in a module of their name.
_MODULES = {"standings": "scores", "export": "scores", "restore": "backup"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="shutbox")
def shutbox() -> None:
    """A wooden Shut the Box that referees itself. Start with `shutbox sim`."""


def main() -> None:
    if sys.argv[1:2] not in (["play"], ["sim"], ["league"]):
        _run()
        return
    on_stop(lambda: sys.exit(0))  # to be stopped is their normal end, however early
    gc.disable()  # start-up makes much and drops nothing; `until_stopped` starts it again
    errors = BackgroundWriter(sys.stderr)
    with contextlib.redirect_stderr(cast(TextIO, errors)):
        try:
            _run()
        finally:
            errors.finish()


def _run() -> None:
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows gives a pipe or a file few letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        shutbox(prog_name="shutbox")
    except Failure as failure:
        click.echo(failure, err=True)
        sys.exit(failure.exit_status)
    except Exception as error:
        if os.environ.get("SHUTBOX_DEBUG"):
            raise
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            click.echo(f"shutbox cannot write: {error.strerror}.\nMake room on the disk.", err=True)
            sys.stdout = None  # Python's last flush would only fail again, and loudly
            sys.exit(1)
        click.echo(
            f"shutbox stopped unexpectedly: {error!r}\n"
            "Run it again with SHUTBOX_DEBUG=1, and report what that prints.",
            err=True,
        )
        sys.exit(1)
