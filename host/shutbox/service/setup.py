"""Installing and removing the service, as steps that can be shown before they are taken."""

import contextlib
import itertools
import os
import signal
import stat
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import shutbox
from shutbox import places
from shutbox.errors import Failure
from shutbox.service import control
from shutbox.service.control import UNIT
from shutbox.service.trial import Trial

USER = "shutbox"
GROUPS = ("gpio", "i2c", "dialout")
UDEV = Path("/etc/udev/rules.d")
RULES = ("55-shutbox-pins.rules", "70-shutbox.rules")
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Write:
    path: Path
    content: bytes

    def __str__(self) -> str:
        return f"# Write {self.path}:\n{self.content.decode(errors='replace').rstrip()}\n"

    def take(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f".{self.path.name}.new")
        try:
            with draft.open("wb") as file:  # a full disk or a power cut leaves the old one whole
                file.write(self.content)
                file.flush()
                os.fsync(file.fileno())
            draft.chmod(0o644)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Copy:
    source: Path
    path: Path

    def __str__(self) -> str:
        return f"# Copy {self.source} to {self.path}"

    def take(self) -> None:
        Write(self.path, self.source.read_bytes()).take()


@dataclass(frozen=True)
class Remove:
    path: Path

    def __str__(self) -> str:
        return f"# Remove {self.path}"

    def take(self) -> None:
        self.path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Run:
    command: str

    def __str__(self) -> str:
        return f"# Run: {self.command}"

    def take(self) -> None:
        control.run(*self.command.split())


class Start:
    def __str__(self) -> str:
        return "# Start the box, and wait until it plays"

    def take(self) -> None:
        began = time.time()
        if control.complaint("systemctl", "restart", UNIT):
            raise Failure(
                f"The box is installed, but does not start. It said:\n{control.said(UNIT, began)}\n"
                f"It keeps trying. Its settings are in {places.SERVICE_CONFIG}, and "
                "`shutbox doctor` looks for the fault."
            )


Step = Write | Copy | Remove | Run | Trial | Start


def installing(settings: Path) -> list[Step]:
    """Nothing before the trial's end changes what an installed box does."""
    steps: list[Step] = [
        Run(f"groupadd --system {group}") for group in GROUPS if not _exists("grp", group)
    ]
    if not _exists("pwd", USER):
        home = f"--home-dir {places.SERVICE_DATA} --no-create-home"
        steps.append(Run(f"useradd --system --user-group {home} --shell /usr/sbin/nologin {USER}"))
    owner = os.environ.get("SUDO_USER", "root")
    if owner != "root" and _exists("pwd", owner):  # so that the doctor may use the pins
        steps.append(Run(f"usermod --append --groups {','.join(GROUPS)} {owner}"))
    steps += [
        *(Write(UDEV / name, (_HERE / name).read_bytes()) for name in RULES),
        Run("udevadm control --reload"),
        Run("udevadm trigger --settle -s gpio -s i2c-dev -s tty"),
        Run("sync"),  # the program must be on the disk before a unit that names it
    ]
    if places.SERVICE_UNIT.exists():
        steps.append(Trial(settings, unit))
    kept = places.SERVICE_CONFIG
    if not kept.exists():
        steps.append(Copy(settings, kept))
    elif kept.read_bytes() != settings.read_bytes():
        olds = (kept.with_name(f"settings.old-{number}.toml") for number in itertools.count(1))
        steps += [Copy(kept, next(old for old in olds if not old.exists())), Copy(settings, kept)]
    return [
        *steps,
        Write(places.SERVICE_UNIT, unit().encode()),
        Run("systemctl daemon-reload"),
        Run(f"systemctl enable {UNIT}"),
        Run("sync"),  # the plug may be pulled next
        Start(),
    ]


def uninstalling() -> list[Step]:
    """The settings, the games and their user stay."""
    stop: list[Step] = (
        [Run(f"systemctl disable --now {UNIT}")] if places.SERVICE_UNIT.exists() else []
    )
    files = places.SERVICE_UNIT, *(UDEV / name for name in RULES)
    return [*stop, *map(Remove, files), Run("systemctl daemon-reload")]


def take(steps: list[Step]) -> None:
    """Whatever stops it halfway, a dropped SSH link too, a box that was running runs again."""
    was_running = control.is_running()
    with contextlib.ExitStack() as closing:
        for stop in signal.SIGHUP, signal.SIGTERM:
            closing.callback(signal.signal, stop, signal.signal(stop, signal.default_int_handler))
        try:
            for step in steps:
                step.take()
        except BaseException:
            if was_running:
                control.complaint("systemctl", "start", UNIT)
            raise


def unit(config: Path | None = None, data: Path | None = None) -> str:
    in_a_home = any(path.parts[1] in ("home", "root") for path in _program())
    python = sys.executable.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return (
        (_HERE / UNIT)
        .read_text()
        .format(
            python=f'"{python}"' if " " in python else python,
            config=config or places.SERVICE_CONFIG,
            data=data or places.SERVICE_DATA,
            groups=" ".join(GROUPS),
            home="read-only" if in_a_home else "yes",
        )
    )


def closed_folder() -> Path | None:
    """One that would keep the service's user from the program."""
    folders = (folder for path in _program() for folder in path.parents)
    return next((folder for folder in folders if not folder.stat().st_mode & stat.S_IXOTH), None)


def can_be_installed() -> bool:
    return Path("/run/systemd/system").is_dir()


def is_root() -> bool:
    return os.geteuid() == 0


def _program() -> list[Path]:
    return [Path(sys.executable), Path(sys.executable).resolve(), Path(shutbox.__file__)]


def _exists(database: str, name: str) -> bool:
    with contextlib.suppress(ImportError, KeyError):
        import grp
        import pwd

        return bool(pwd.getpwnam(name) if database == "pwd" else grp.getgrnam(name))
    return False
