"""Asking after the service, and pausing it while something else needs the pins."""

import contextlib
import os
import signal
import subprocess
import sys
import textwrap
from collections.abc import Iterator

from shutbox.errors import Failure

UNIT = "shutbox.service"
if sys.platform == "win32":
    STOPS = signal.SIGTERM, signal.SIGBREAK
else:
    STOPS = signal.SIGTERM, signal.SIGHUP


def is_running() -> bool:
    """Also between two restarts, as it would take the pins again at any moment."""
    return state(UNIT) in ("active", "activating", "reloading")


def state(unit: str) -> str:
    return _output("systemctl", "is-active", unit)


def said(unit: str, since: float) -> str:
    """The end of a unit's journal, indented."""
    _output("journalctl", "--sync")
    options = f"--unit={unit}", f"--since=@{since:.6f}", "--lines=15", "--output=cat"
    return textwrap.indent(_output("journalctl", *options), "    ")


@contextlib.contextmanager
def paused() -> Iterator[None]:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    run(*sudo, "systemctl", "stop", UNIT)
    try:
        yield
    finally:
        run(*sudo, "systemctl", "start", "--no-block", UNIT)


@contextlib.contextmanager
def stops_as_ctrl_c() -> Iterator[None]:
    """So that the service is started again after a dropped SSH link too."""
    with contextlib.ExitStack() as closing:
        for stop in STOPS:
            closing.callback(signal.signal, stop, signal.signal(stop, signal.default_int_handler))
        yield


def run(*command: str) -> None:
    try:
        subprocess.run(command, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Failure(
            f"`{' '.join(command)}` failed: {error}\nMend that, and try again."
        ) from error


def complaint(*command: str) -> str | None:
    """What a command said, if it failed."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return done.stderr.strip() or f"`{' '.join(command)}` failed." if done.returncode else None


def _output(*command: str) -> str:
    try:
        asked = subprocess.run(command, capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return asked.stdout.decode(errors="replace").strip()
