"""Runs as root in the guest, and prints one program's figures as JSON. See `kernel.py`.

    in_guest.py bare | gpiod | lgpio

The times come from the kernel's own trace, so the program under measurement is not changed at all.
"""

import contextlib
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

HEADER, TRACING = Path("/run/header"), Path("/sys/kernel/tracing")
SWITCHES, ROLL, LEDS = dict(enumerate(range(4, 13), 1)), 13, range(16, 25)  # of the pi-9 profile
FLAP = 5  # on a throw of 3 and 3, it changes five LEDs
MATCH = ([6], [1, 5], [2, 4])  # on four such throws, of which the last has no move
PORT = 8099
EDGES, PAUSE = 300, 0.04
IDLE, SETTLING = 30, 10  # seconds
COUNTED_EDGES = 50

BARE = f"""
import signal
from gpiozero import LED, DigitalInputDevice
switch, led = DigitalInputDevice({SWITCHES[FLAP]}, pull_up=True), LED({LEDS[0]})
switch.when_activated, switch.when_deactivated = led.on, led.off
signal.pause()
"""
_EVENT = re.compile(r" (\d+\.\d+): (\w+):")

Figures = dict[str, Any]


class Event(NamedTuple):
    at: float
    name: str


def switch(gpio: int, closed: bool) -> None:
    (HEADER / f"sim_gpio{gpio}/pull").write_text("pull-down" if closed else "pull-up")


def move_the_flap(edges: int) -> None:
    # This script must not stand between an edge and the program that waits for it.
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    for edge in range(edges):
        switch(SWITCHES[FLAP], edge % 2 == 0)
        time.sleep(PAUSE + edge * 0.618 % 1 / 1000)  # or the edges could keep step with a poll
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


# What the kernel knows


def threads(pid: int) -> list[Path]:
    """With those of its children: the solver and the buzzer's tone."""
    own = list(Path(f"/proc/{pid}/task").iterdir())
    children = [child for thread in own for child in (thread / "children").read_text().split()]
    return own + [thread for child in children for thread in threads(int(child))]


def spent(pid: int) -> tuple[float, int]:
    """Seconds on the processor, and how often a thread has gone to sleep."""
    nanoseconds = sleeps = 0
    for thread in threads(pid):
        nanoseconds += int((thread / "schedstat").read_text().split()[0])
        status = (thread / "status").read_text()
        sleeps += int(status.partition("\nvoluntary_ctxt_switches:")[2].split()[0])
    return nanoseconds / 1e9, sleeps


def traced(filters: dict[str, str], during: Callable[[], None]) -> list[Event]:
    (TRACING / "buffer_size_kb").write_text("16384")
    (TRACING / "trace").write_text("")
    for event, condition in filters.items():
        (TRACING / "events" / event / "filter").write_text(condition)
        (TRACING / "events" / event / "enable").write_text("1")
    during()
    (TRACING / "events/enable").write_text("0")
    if "\noverrun: 0\n" not in (TRACING / "per_cpu/cpu0/stats").read_text():
        sys.exit("The kernel's trace has overflowed.")
    return [Event(float(at), name) for at, name in _EVENT.findall((TRACING / "trace").read_text())]


def system_calls_of(pid: int) -> dict[str, str]:
    return {"raw_syscalls/sys_enter": " || ".join(f"common_pid == {t.name}" for t in threads(pid))}


def switch_and_leds() -> dict[str, str]:
    chips = Path("/sys/kernel/debug/gpio").read_text()
    (first,) = map(int, re.findall(r"GPIOs (\d+)-.*gpio-sim", chips))
    return {
        "irq/irq_handler_entry": 'name == "shutbox" || name == "lg"',  # who holds the line
        "gpio/gpio_value": f"get == 0 && gpio >= {first + LEDS[0]} && gpio <= {first + LEDS[-1]}",
    }


def flaps_to_leds(events: list[Event], count: int) -> list[list[Event]]:
    """From each interrupt of the switch's line to the last LED that is set before the next."""
    starts = [at for at, event in enumerate(events) if event.name == "irq_handler_entry"]
    ways = []
    for start, end in itertools.pairwise([*starts, len(events)]):
        if leds := [at for at in range(start, end) if events[at].name == "gpio_value"]:
            ways.append(events[start : leds[-1] + 1])
    if not len(ways) == len(starts) == count:
        sys.exit(f"Of {count} edges, {len(starts)} were heard and {len(ways)} changed an LED.")
    return ways


# The measures. System calls are counted in a pass of their own, because tracing them takes time.


def left_alone(pid: int) -> Figures:
    time.sleep(SETTLING)
    before = spent(pid)
    time.sleep(IDLE)
    after = spent(pid)
    return {
        "processor": (after[0] - before[0]) / IDLE,
        "wake_ups": (after[1] - before[1]) / IDLE,
        "idle_calls": len(traced(system_calls_of(pid), lambda: time.sleep(IDLE))) / IDLE,
    }


def handled(pid: int) -> Figures:
    timed = traced(switch_and_leds(), lambda: move_the_flap(EDGES))
    counted = traced(switch_and_leds() | system_calls_of(pid), lambda: move_the_flap(COUNTED_EDGES))

    def calls_an_edge(events: Iterable[Event]) -> float:
        return sum(event.name == "sys_enter" for event in events) / COUNTED_EDGES

    return {
        "times": [way[-1].at - way[0].at for way in flaps_to_leds(timed, EDGES)],
        "led_calls": calls_an_edge(itertools.chain(*flaps_to_leds(counted, COUNTED_EDGES))),
        "edge_calls": calls_an_edge(counted),
    }


# The programs


@contextlib.contextmanager
def started(*arguments: str, **env: str) -> Iterator[int]:
    """In a folder in memory, because the guest's clock runs on while it waits for a disk."""
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as folder,
        subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | env,
            stdout=subprocess.DEVNULL,
        ) as process,
    ):
        try:
            yield process.pid
        finally:
            process.terminate()


def bare() -> list[Figures]:
    with started("-c", BARE, GPIOZERO_PIN_FACTORY="lgpio") as pid:
        return [left_alone(pid) | handled(pid)]


def wait_for(phase: str) -> None:
    state = {}
    for _second in range(120):
        time.sleep(1)
        with (
            contextlib.suppress(OSError),
            urllib.request.urlopen(f"http://127.0.0.1:{PORT}/api/state") as answer,
        ):
            state = json.load(answer)
            if state["phase"] == phase:
                return
    sys.exit(f"The box has not come to the phase {phase}: {state}")


def throw(then: str) -> None:
    for closed in True, False:
        time.sleep(0.2)
        switch(ROLL, closed)
    wait_for(then)
    time.sleep(SETTLING)  # for the solver


def finish_the_match() -> None:
    for move in MATCH:
        for flap in move:
            switch(SWITCHES[flap], True)
        throw("reset" if move is MATCH[-1] else "move")
    for flap in itertools.chain(*MATCH):
        switch(SWITCHES[flap], False)


def has_a_screen(pid: int) -> bool:
    """The driver closes the bus when a write fails."""
    return any(file.resolve() == Path("/dev/i2c-1") for file in Path(f"/proc/{pid}/fd").iterdir())


def box(driver: str) -> list[Figures]:
    """Before a match, and after it."""
    (settings := Path("/dev/shm/box.toml")).write_text(
        f'http = "127.0.0.1:{PORT}"\n[board]\nprofile = "pi-9"\ndriver = "{driver}"'
    )
    dice = ",".join("33" * (len(MATCH) + 2))
    figures = []
    with started(
        "-m", "shutbox", "play", f"--config={settings}", "--data=.", f"--dice={dice}"
    ) as pid:
        for is_first in True, False:
            wait_for("lobby")
            idle = left_alone(pid)
            if not has_a_screen(pid):
                sys.exit("The box is playing without its screen.")
            throw("move")
            figures.append(idle | handled(pid))
            if is_first:
                finish_the_match()
    return figures


if __name__ == "__main__":
    print(json.dumps(bare() if sys.argv[1] == "bare" else box(sys.argv[1])))
