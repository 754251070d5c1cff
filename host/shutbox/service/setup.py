"""Installing and removing the service, as steps that can be shown before they are taken."""

import contextlib
import os
import shutil
import stat
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import shutbox
from shutbox import places
from shutbox.boards import spi
from shutbox.components import SECTIONS, load
from shutbox.components.wifi import POLKIT_RULE, WifiSettings, pi_os, probes
from shutbox.errors import Failure
from shutbox.files import write_whole
from shutbox.service import control, trial
from shutbox.service.control import UNIT
from shutbox.settings import secrets
from shutbox.settings.document import read_document
from shutbox.settings.editing import edited
from shutbox.settings.settings import DEFAULT_HTTP
from shutbox.storage import password
from shutbox.wiring import Wiring

USER = "shutbox"
GROUPS = ("gpio", "i2c", "spi", "dialout")
UDEV = Path("/etc/udev/rules.d")
RULES = ("55-shutbox-pins.rules", "70-shutbox.rules")
WIFI_RULE = Path("/etc/polkit-1/rules.d", POLKIT_RULE.name)
PROBE_NAMES = Path("/etc/NetworkManager/dnsmasq-shared.d/shutbox.conf")
RESET_UNIT = "shutbox-password.service"
_HERE = Path(__file__).parent


class Step(NamedTuple):
    shown: str  # by a dry run
    take: Callable[[], object]


def _write(path: Path, content: bytes) -> Step:
    text = content.decode(errors="replace").rstrip()
    return Step(f"Write {path}:\n{text}\n", lambda: write_whole(path, content))


def _remove(path: Path) -> Step:
    return Step(f"Remove {path}", lambda: path.unlink(missing_ok=True))


def _run(command: str) -> Step:
    return Step(f"Run: {command}", lambda: control.run(*command.split()))


def _keep_secrets(source: Path, settings: Path) -> None:
    """Those of the new settings. Where they have none the box's own stay, as in a restore."""
    old, new = secrets.in_force(settings), secrets.in_force(source)
    chosen = new if new.password and not new.is_held else old
    secrets.keep(settings, replace(chosen.held(), urls={**old.urls, **new.urls}))


def _close_secrets(settings: Path) -> None:
    secrets.clean_copies(settings)
    if (file := secrets.file_of(settings)).exists():  # root may have made it
        control.run("chown", "--no-dereference", f"{USER}:", str(file))


def _make_a_password() -> None:
    password.keep(places.SERVICE_DATA, made_up := password.made_up())
    print(f"\nThe owner's password is {made_up}\nWrite it down: it is not shown again.\n")


def _start() -> None:
    began = time.time()
    if control.complaint("systemctl", "restart", UNIT):
        raise Failure(
            f"The box is installed, but does not start. It said:\n{control.said(UNIT, began)}\n"
            f"It keeps trying. Its settings are in {places.SERVICE_CONFIG}, and "
            "`shutbox doctor` looks for the fault."
        )


def installing(settings: Path, for_image: bool = False) -> list[Step]:
    """Nothing before the trial's end changes what an installed box does.

    An image's system is not running, and each of its cards will make its own password.
    """

    def live(*steps: Step) -> tuple[Step, ...]:
        return () if for_image else steps

    steps = [_run(f"groupadd --system {group}") for group in GROUPS if not _exists("grp", group)]
    if not _exists("pwd", USER):
        home = f"--home-dir {places.SERVICE_DATA} --no-create-home"
        steps.append(_run(f"useradd --system --user-group {home} --shell /usr/sbin/nologin {USER}"))
    owner = os.environ.get("SUDO_USER", "root")
    if owner != "root" and _exists("pwd", owner):  # so that the doctor may use the pins
        steps.append(_run(f"usermod --append --groups {','.join(GROUPS)} {owner}"))
    steps += [
        *(_write(UDEV / name, (_HERE / name).read_bytes()) for name in RULES),
        *live(_run("udevadm control --reload")),
        *live(_run("udevadm trigger --settle -s gpio -s i2c-dev -s spidev -s tty")),
        _run("sync"),  # the program must be on the disk before a unit that names it
    ]
    steps += live(*_switching_spi(load(settings).wiring))
    if places.SERVICE_UNIT.exists():
        shown = f"Stop the box, and try this one for {trial.SECONDS} s on a copy of the games"
        steps.append(Step(shown, lambda: trial.run(settings, unit)))
    kept, content = places.SERVICE_CONFIG, secrets.without_secrets(settings.read_bytes())
    is_first = not (kept.exists() or places.SERVICE_UNIT.exists())
    shown = f"Keep any password in {secrets.file_of(kept)}, for {USER} alone"
    keep_secrets = Step(shown, lambda: _keep_secrets(settings, kept))
    if not kept.exists():
        steps += keep_secrets, _write(kept, _opened(settings) if is_first else content)
    elif not kept.samefile(settings):  # else the box moves its own password, once it has started
        steps.append(keep_secrets)
        if kept.read_bytes() != content:
            old = secrets.next_copy(kept)
            link = partial(os.link, kept, old, follow_symlinks=False)  # the service may write there
            steps += Step(f"Keep {kept} as {old}", link), _write(kept, content)
    if load(settings).of(WifiSettings).hotspot or (is_first and _is_silent_on_hotspot(settings)):
        steps.append(_write(WIFI_RULE, POLKIT_RULE.read_bytes()))
        steps.append(_write(PROBE_NAMES, probes.dnsmasq_lines().encode()))
    else:
        steps += (_remove(path) for path in (WIFI_RULE, PROBE_NAMES) if path.exists())
    if not for_image:  # whose /proc and /run are not those of the Pi that will run it
        steps += keeping_the_wifi()
    if not password.kept(places.SERVICE_DATA):
        steps += live(Step("Make up the owner's password, and print it", _make_a_password))
    return [
        *steps,
        _run(f"chown {USER}: {kept.parent}"),  # for the owner's page
        Step(f"Take any password out of the old copies of {kept}", lambda: _close_secrets(kept)),
        _write(places.SERVICE_UNIT.with_name(RESET_UNIT), unit(name=RESET_UNIT).encode()),
        _write(places.SERVICE_UNIT, unit().encode()),
        *live(_run("systemctl daemon-reload")),
        _run(f"systemctl enable {UNIT}"),
        _run("sync"),  # the plug may be pulled next
        *live(Step("Start the box, and wait until it plays", _start)),
    ]


def _switching_spi(wiring: Wiring) -> list[Step]:
    if not (path := spi.config_file()):
        return []
    has_strip = spi.is_needed(wiring)
    before = path.read_bytes().decode("latin-1")
    if (after := spi.configured(before, has_strip)) == before:
        return []
    # At once too, so that the box can start. The clock stands still only from the next boot.
    now = [_run(f"dtparam spi={'on' if has_strip else 'off'}")] * bool(shutil.which("dtparam"))
    told = Step("Ask for a restart", lambda: print(f"{path} has changed: restart the Pi."))
    return [_write(path, after.encode("latin-1")), *now, _run("udevadm settle"), told]


def keeping_the_wifi() -> list[Step]:
    steps = [_write(path, content) for path, content in pi_os.driver_options().items()]
    for path, content in pi_os.spare_profiles().items():
        shown = f"Keep a spare of netplan's Wi-Fi in {path}"  # and not its password
        steps.append(Step(shown, partial(write_whole, path, content, 0o600)))
    return steps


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
    stop = [_run(f"systemctl disable --now {UNIT}")] * places.SERVICE_UNIT.exists()
    units = map(places.SERVICE_UNIT.with_name, (UNIT, RESET_UNIT))
    files = *units, WIFI_RULE, PROBE_NAMES, *(UDEV / name for name in RULES)
    return [*stop, *map(_remove, files), _run("systemctl daemon-reload")]


def take(steps: list[Step]) -> None:
    """Whatever stops it halfway, a dropped SSH link too, a box that was running runs again."""
    was_running = control.is_running()
    with control.stops_as_ctrl_c():
        try:
            for step in steps:
                step.take()
        except BaseException:
            if was_running:
                control.complaint("systemctl", "start", UNIT)
            raise


def unit(config: Path | None = None, data: Path | None = None, name: str = UNIT) -> str:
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
