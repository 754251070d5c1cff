"""The box in a guest, as its players and its owner meet it: by pins, pages and commands."""

import itertools
import json
import shlex
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from tools.vm import images
from tools.vm.guest import HEADER, Guest

State = dict[str, Any]
T = TypeVar("T")

FLAPS = range(1, 10)
SWITCHES = dict(zip(FLAPS, range(4, 13), strict=True))  # the profile pi-9
LEDS = dict(zip(FLAPS, range(16, 25), strict=True))
ROLL = 13
PORT = 8099
SETTINGS = "/etc/shutbox/settings.toml"
GAMES = "/var/lib/shutbox"
INSTALLED_FROM = ("install.sh", "pyproject.toml", "host", "firmware_py")


def until(
    look: Callable[[], T],
    holds: Callable[[T], object] = bool,
    seconds: float = 180,
    pause: float = 0.03,
) -> T:
    """Looks again and again. A look that fails, as before the box answers, does not count."""
    end = time.monotonic() + seconds
    while True:
        seen: object
        try:
            if holds(seen := look()):
                return seen
        except OSError as error:
            seen = error
        if time.monotonic() > end:
            raise AssertionError(f"After {seconds} s it is still: {seen}")
        time.sleep(max(pause, 0.2) if isinstance(seen, OSError) else pause)


def moves(state: State) -> list[tuple[int, ...]]:
    """The classic rule, worked out apart from the box."""
    choices = (itertools.combinations(state["open"], size) for size in FLAPS)
    return [move for move in itertools.chain(*choices) if sum(move) == sum(state["dice"])]


def scores(state: State) -> list[list[int]]:
    return [player["scores"] for player in state["players"]]


def standing(state: State) -> State:
    """What must outlive a restart."""
    return {"scores": scores(state)} | {key: state[key] for key in ("player", "open", "dice")}


class Players(ABC):
    """Hands on a box with the profile pi-9."""

    def __init__(self) -> None:
        self.down: set[int] = set()

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def switch(self, pin: int, closed: bool) -> None: ...

    def have_down(self, flaps: Iterable[int]) -> State:
        self.down = set(flaps)
        for flap, pin in SWITCHES.items():
            self.switch(pin, flap in self.down)
        until(self.state, lambda state: set(state["down"]) == self.down)
        time.sleep(0.1)  # for the switches to count as steady
        return self.state()

    def tap(self) -> None:
        self.switch(ROLL, True)
        time.sleep(0.2)
        self.switch(ROLL, False)

    def play_on(self) -> State:
        """Does what the box asks for next, and returns as soon as it shows what came of that."""
        before = self.state()
        if before["phase"] == "move":
            self.have_down([*self.down, *moves(before)[0]])
        elif self.down:
            self.have_down(())
            return until(self.state, lambda state: state["phase"] != "reset")
        if len(self.down) < len(FLAPS):
            self.tap()
        return until(
            self.state,
            lambda state: (
                state["phase"] in ("move", "reset")
                and (state["phase"], standing(state)) != (before["phase"], standing(before))
            ),
        )

    def play_until(self, holds: Callable[[State], object]) -> State:
        while not holds(state := self.play_on()):
            pass
        return state

    def play_to_a_throw(self) -> State:
        state = self.state()
        return (
            state if state["phase"] == "move" else self.play_until(lambda s: s["phase"] == "move")
        )

    def play_a_turn(self) -> State:
        before = scores(self.play_to_a_throw())
        return self.play_until(lambda state: scores(state) != before)


class Box(Players):
    def __init__(self, guest: Guest) -> None:
        super().__init__()
        self.guest = guest

    def state(self) -> State:
        state: State = json.loads(self.guest.get(PORT, "/api/state"))
        return state

    def leds(self) -> set[int]:
        values = self.guest.read(*(f"{HEADER}/sim_gpio{pin}/value" for pin in LEDS.values()))
        return {flap for flap, value in zip(LEDS, values, strict=True) if int(value)}

    def switch(self, pin: int, closed: bool) -> None:
        self.guest.write(f"{HEADER}/sim_gpio{pin}/pull", "pull-down" if closed else "pull-up")

    def ask(self, route: str, body: object = None, *headers: str) -> Any:
        """As a browser on the box itself would, with its cookies."""
        command = ["curl", "-sS", "--fail-with-body", "-b", "/run/cookies", "-c", "/run/cookies"]
        command += ["--json", json.dumps(body)] if body else []
        command += [f"-H{header}" for header in headers]
        said = self.guest.run(shlex.join([*command, f"http://localhost:{PORT}{route}"]))
        return json.loads(said or "null")

    # The owner

    def as_owner(self, command: str) -> tuple[int, str]:
        return self.guest.attempt(f"su --login owner --command '{command}'")

    def install(self, folder: str) -> tuple[int, str]:
        return self.as_owner(f"cd {folder} && sudo sh install.sh")

    def service(self, name: str) -> str:
        return self.guest.run(f"systemctl show shutbox --value --property {name}").strip()

    def journal(self) -> str:
        return self.guest.run("journalctl --boot --unit shutbox --output cat")

    def exported(self) -> list[dict[str, Any]]:
        turns: list[dict[str, Any]] = json.loads(self.guest.run("shutbox export --format json"))
        return turns

    def restart(self, settings: str | None = None) -> State:
        if settings is not None:
            self.guest.write(SETTINGS, settings)
        self.guest.run("systemctl restart shutbox")
        return self.started()

    def started(self) -> State:
        """gpio-sim opens a switch when its pull-up is asked for, so the flaps are put back."""
        until(self.state, lambda state: state["phase"] != "offline", seconds=300)
        return self.have_down(self.down)


def installed() -> Path:
    """A disk on which the working tree was installed on plain Debian, running after a reboot.

    What the installer printed is beside it, in `printed`.
    """

    def build(folder: Path) -> None:
        with Guest() as guest:
            (folder / "printed").write_text(_install(guest, None))
            guest.boot()
            Box(guest).started()
            guest.run("systemctl is-system-running --wait; sync")
            guest.keep(folder / "disk")

    listed = images.git("ls-files", "-z", "-co", "--exclude-standard", *INSTALLED_FROM)
    files = [images.PROJECT / name for name in sorted(listed.split("\0"))]
    tree = [(path.name, path.read_bytes()) for path in files if path.is_file()]
    return images.cached("installed", f"{images.system()}{images.supplies()}{tree}", build) / "disk"


def released() -> Path:
    """A disk on which the released commit was installed as on Raspberry Pi OS, shut down."""

    def build(folder: Path) -> None:
        with Guest() as guest:
            guest.run("sh /srv/supplies/like-a-pi.sh")
            _install(guest, images.RELEASED)
            guest.keep(folder / "disk")

    recipe = (
        f"{images.system()}{images.RELEASED}{(images.HERE / 'inside/like-a-pi.sh').read_text()}"
    )
    return images.cached("released", recipe, build) / "disk"


def _install(guest: Guest, commit: str | None) -> str:
    folder = f"/home/owner/{commit or 'shutbox'}"
    guest.copy_project(folder, commit)
    status, output = Box(guest).install(folder)
    if status:
        raise AssertionError(f"install.sh ended with {status}:\n{output}")
    guest.shut_down()
    return output
