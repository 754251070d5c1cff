"""Flap to LED and idling on the kernel's GPIO character device, in the guest of tools/vm."""

import contextlib
import json
import sys
from collections.abc import Iterator

from tools.benchmark.in_guest import Figures
from tools.benchmark.measure import Options, Row, Times, under
from tools.vm import images
from tools.vm.guest import Guest

# The guest's clock goes on by 1 ns an instruction, and jumps to the next timer when it is idle.
# So neither the speed of emulation nor the host's other work shows in a time.
COUNTING = ("-icount", "shift=0,sleep=off")
PYTHON = "PYTHONPATH=/opt/shutbox/host:/opt/shutbox/firmware_py:/opt/libraries python3"
BARE = "a bare gpiozero callback on lgpio"
COUNTS = {
    "wake_ups": "Wake-ups in an idle second",
    "idle_calls": "System calls in an idle second",
    "led_calls": "System calls from an edge to its last LED",
    "edge_calls": "System calls from an edge to the next",
}

# pip would take many minutes under emulation.
UNPACK = """
import importlib.metadata, pathlib, zipfile
for wheel in pathlib.Path("/srv/supplies/wheels").iterdir():
    if not any(importlib.metadata.distributions(name=wheel.name.partition("-")[0])):
        zipfile.ZipFile(wheel).extractall("/opt/libraries")
"""
SET_UP = f"""set -e
dpkg --install /srv/repository/python3-lgpio*.deb
python3 -c '{UNPACK}'
modprobe i2c-dev
# gpiozero's lgpio factory wants to know which Pi this is.
(cat /proc/cpuinfo; printf 'Revision\\t: c03114\\n') >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo
"""


def rows(options: Options) -> Iterator[Row]:
    if lacking := images.lacking():
        raise SystemExit(lacking)
    with contextlib.redirect_stdout(sys.stderr), Guest(options=COUNTING) as guest:
        guest.run(SET_UP)
        guest.copy_project("/opt/shutbox")
        (bare,), ours, on_lgpio = (
            json.loads(guest.run(f"{PYTHON} /opt/shutbox/tools/benchmark/in_guest.py {program}"))
            for program in ("bare", "gpiod", "lgpio")
        )

    yield from table(bare, ours, on_lgpio)


def table(bare: Figures, ours: list[Figures], on_lgpio: list[Figures]) -> Iterator[Row]:
    floor, also = Times.of(bare["times"]), "shutbox on lgpio"
    for when, box, other in zip(("before a match", "after a match"), ours, on_lgpio, strict=True):
        yield under(0.5, f"Flap to LED, {when}", Times.of(box["times"]), BARE, floor)
        yield Row("", "", f"{also}: {Times.of(other['times'])}", "", None)

        ratio = box["processor"] / bare["processor"]
        yield Row(
            f"Idle processor time, {when}",
            f"{box['processor']:.3%}",
            f"the bare callback: {bare['processor']:.3%}; {also}: {other['processor']:.3%}",
            f"{ratio:.3f}×, under 0.1×",
            ratio < 0.1,
        )
        for key, measure in COUNTS.items():
            beside = f"the bare callback: {bare[key]:,.1f}; {also}: {other[key]:,.1f}"
            yield Row(f"{measure}, {when}", f"{box[key]:,.1f}", beside, "", None)
