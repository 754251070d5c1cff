"""Trying this shutbox in the service's place, on a copy of the games, before it may take over.

All but the copy is under /run, so after a power cut the old box starts as if nothing had happened.
"""

import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

from shutbox import places
from shutbox.errors import Failure
from shutbox.service import control
from shutbox.settings import last_good
from shutbox.settings.secrets import without_secrets

UNIT = Path("/run/systemd/system/shutbox-trial.service")
SETTINGS = Path("/run/shutbox-trial.toml")
SECONDS = 5
# Should we be killed, systemd ends the trial and brings the old box back.
_ONCE = f"""
[Unit]
OnFailure={control.UNIT}

[Service]
Restart=no
RuntimeMaxSec=120
"""


def run(settings: Path, unit_for: Callable[[Path, Path], str]) -> None:
    """Leaves the service stopped."""
    games = places.SERVICE_DATA.with_name(UNIT.stem)
    overrides = Path(f"{UNIT}.d")
    try:
        for folder in games, overrides:
            shutil.rmtree(folder, ignore_errors=True)
        SETTINGS.write_bytes(without_secrets(settings.read_bytes()))
        SETTINGS.chmod(0o644)
        UNIT.write_text(unit_for(SETTINGS, games) + _ONCE, encoding="utf-8")
        _copy(Path(f"{places.SERVICE_UNIT}.d"), overrides)
        control.run("systemctl", "daemon-reload")
        control.run("systemctl", "stop", control.UNIT)
        games.mkdir(parents=True)
        _copy(places.SERVICE_DATA, games)
        (games / last_good.FILE).unlink(missing_ok=True)  # or wrong settings would pass
        if fault := _fault_on(games):
            raise Failure(
                f"The new box failed its trial, so the old one stays.\n{fault}\n"
                "Mend that and try again. To install it untried, first run "
                "`sudo shutbox service uninstall`."
            )
    finally:
        for command in "stop", "reset-failed":
            control.complaint("systemctl", command, UNIT.name)
        for folder in games, overrides:
            shutil.rmtree(folder, ignore_errors=True)
        for file in UNIT, SETTINGS:
            file.unlink(missing_ok=True)


def _copy(folder: Path, to: Path) -> None:
    if folder.is_dir():
        control.run("cp", "--archive", f"{folder}/.", str(to))  # with the files' owners


def _fault_on(games: Path) -> str | None:
    damaged = set(games.glob("games.damaged-*"))
    began = time.time()
    works = control.complaint("systemctl", "start", UNIT.name) is None
    if works:
        time.sleep(SECONDS)
        works = control.state(UNIT.name) == "active"
        control.run("systemctl", "stop", UNIT.name)  # one that has frozen fails here
    # A box plays on when it cannot use the games, so running proves nothing about them.
    if not works or control.state(UNIT.name) == "failed":
        return f"It did not keep running. It said:\n{control.said(UNIT.name, began)}"
    if set(games.glob("games.damaged-*")) - damaged:
        return "It took the stored games for damaged ones."
    return control.complaint(sys.executable, "-m", "shutbox", "scores", "--data", str(games))
