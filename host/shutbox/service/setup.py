"""Installing and removing the service, as steps that can be shown before they are taken."""

import contextlib
import os
import signal
import stat
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import shutbox
from shutbox import places
from shutbox.components import SECTIONS, load
from shutbox.components.wifi import POLKIT_RULE, WifiSettings
from shutbox.errors import Failure
from shutbox.files import write_whole
from shutbox.service import control
from shutbox.service.control import UNIT
from shutbox.service.trial import Trial
from shutbox.settings import secrets
from shutbox.settings.document import read_document
from shutbox.settings.editing import edited
from shutbox.settings.settings import DEFAULT_HTTP
from shutbox.storage import password

USER = "shutbox"
GROUPS = ("gpio", "i2c", "dialout")
UDEV = Path("/etc/udev/rules.d")
RULES = ("55-shutbox-pins.rules", "70-shutbox.rules")
WIFI_RULE = Path("/etc/polkit-1/rules.d", POLKIT_RULE.name)
RESET_UNIT = "shutbox-password.service"
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Write:
    path: Path
    content: bytes

    def __str__(self) -> str:
        return f"# Write {self.path}:\n{self.content.decode(errors='replace').rstrip()}\n"

    def take(self) -> None:
        write_whole(self.path, self.content)


@dataclass(frozen=True)
class Keep:
    path: Path
    old: Path

    def __str__(self) -> str:
        return f"# Keep {self.path} as {self.old}"

    def take(self) -> None:
        os.link(self.path, self.old, follow_symlinks=False)  # the service may write that folder


@dataclass(frozen=True)
class KeepSecrets:
    """Those of the new settings. Where they have none the box's own stay, as in a restore."""

    source: Path
    settings: Path

    def __str__(self) -> str:
        return f"# Keep any password in {secrets.file_of(self.settings)}, for {USER} alone"

    def take(self) -> None:
        old, new = secrets.in_force(self.settings), secrets.in_force(self.source)
        chosen = new if new.password and not new.is_held else old
        secrets.keep(self.settings, replace(chosen.held(), urls={**old.urls, **new.urls}))


@dataclass(frozen=True)
class CloseSecrets:
    settings: Path

    def __str__(self) -> str:
        return f"# Take any password out of the old copies of {self.settings}"

    def take(self) -> None:
        secrets.clean_copies(self.settings)
        if (file := secrets.file_of(self.settings)).exists():  # root may have made it
            control.run("chown", "--no-dereference", f"{USER}:", str(file))


class MakePassword:
    def __str__(self) -> str:
        return "# Make up the owner's password, and print it"

    def take(self) -> None:
        password.keep(places.SERVICE_DATA, made_up := password.made_up())
        print(f"\nThe owner's password is {made_up}\nWrite it down: it is not shown again.\n")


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


Step = Write | Keep | KeepSecrets | CloseSecrets | MakePassword | Remove | Run | Trial | Start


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
    kept, content = places.SERVICE_CONFIG, secrets.without_secrets(settings.read_bytes())
    is_first = not (kept.exists() or places.SERVICE_UNIT.exists())
    if not kept.exists():
        steps += (
            KeepSecrets(settings, kept),
            Write(kept, _opened(settings) if is_first else content),
        )
    elif not kept.samefile(settings):  # else the box moves its own password, once it has started
        steps.append(KeepSecrets(settings, kept))
        if kept.read_bytes() != content:
            steps += Keep(kept, secrets.next_copy(kept)), Write(kept, content)
    if load(settings).of(WifiSettings).hotspot or (is_first and _is_silent_on_hotspot(settings)):
        steps.append(Write(WIFI_RULE, POLKIT_RULE.read_bytes()))
    elif WIFI_RULE.exists():
        steps.append(Remove(WIFI_RULE))
    if not password.kept(places.SERVICE_DATA):
        steps.append(MakePassword())
    return [
        *steps,
        Run(f"chown {USER}: {kept.parent}"),  # for the owner's page
        CloseSecrets(kept),
        Write(places.SERVICE_UNIT.with_name(RESET_UNIT), _filled_in(RESET_UNIT).encode()),
        Write(places.SERVICE_UNIT, unit().encode()),
        Run("systemctl daemon-reload"),
        Run(f"systemctl enable {UNIT}"),
        Run("sync"),  # the plug may be pulled next
        Start(),
    ]


def _opened(settings: Path) -> bytes:
    """A first install lets phones in, unless the maker has chosen an address, or none."""
    changes: dict[str, object] = {}
    if load(settings).http == DEFAULT_HTTP:
        changes["http"] = f"0.0.0.0:{DEFAULT_HTTP.port}"
    if _is_silent_on_hotspot(settings):
        changes["hotspot"] = True
    return edited(secrets.without_secrets(settings.read_bytes()), changes)


def _is_silent_on_hotspot(settings: Path) -> bool:
    return WifiSettings in SECTIONS and "hotspot" not in map(str.lower, read_document(settings))


def uninstalling() -> list[Step]:
    """The settings, the games and their user stay."""
    stop: list[Step] = (
        [Run(f"systemctl disable --now {UNIT}")] if places.SERVICE_UNIT.exists() else []
    )
    units = map(places.SERVICE_UNIT.with_name, (UNIT, RESET_UNIT))
    files = *units, WIFI_RULE, *(UDEV / name for name in RULES)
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
    return _filled_in(UNIT, config, data)


def _filled_in(name: str, config: Path | None = None, data: Path | None = None) -> str:
    in_a_home = any(path.parts[1] in ("home", "root") for path in _program())
    python = sys.executable.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return (
        (_HERE / name)
        .read_text("utf-8")
        .format(
            python=f'"{python}"' if " " in python else python,
            config=config or places.SERVICE_CONFIG,
            data=data or places.SERVICE_DATA,
            settings=places.SERVICE_CONFIG.parent,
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
