"""The wiring list and the bill of materials."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from tools.hardware.electrics import parts
from tools.hardware.electrics.headers import PI
from tools.hardware.electrics.netlist import BUS, HEADER, Leg, Netlist
from tools.hardware.electrics.parts import Part
from tools.hardware.mechanics.parts import MAGNET_DIAMETER, MAGNET_THICKNESS

MAGNET = (
    f"Neodymium disc, {MAGNET_DIAMETER:g} mm across, {MAGNET_THICKNESS:g} mm thick, N42, "
    "magnetised through its thickness"
)


def markdown(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def _described(box: Netlist, leg: Leg) -> str:
    if leg.ref == HEADER:
        return f"{box.header.board} pin {leg.name} ({box.header.name(int(leg.name))})"
    if leg.ref == BUS:
        return f"{leg.name} bus"
    part = box.parts[leg.ref]
    if part.value:
        return f"{leg.ref} ({part.ascii_marking}) {leg.name}"
    number = f" (pin {part.kind.legs.index(leg.name) + 1})" if part.kind.numbered else ""
    return f"{leg.ref} {leg.name}{number}"


def wiring_csv(box: Netlist) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(("signal", "gpio", "header_pin", "from", "goes_to", "stage"))
    for stage, signal, start, end in box.wires:
        pin = int(start.name) if start.ref == HEADER else None
        gpio = box.header.gpio(pin) if pin else None
        table.writerow((signal, gpio, pin, _described(box, start), _described(box, end), stage))
    return text.getvalue()


def _runs(refs: list[str]) -> str:
    """R1, R2, R101 to R109."""
    split = sorted(
        (ref.rstrip("0123456789"), int(re.sub(r"\D", "", ref) or 0), ref) for ref in refs
    )
    runs = []
    for _, group in groupby(enumerate(split), lambda item: (item[1][0], item[1][1] - item[0])):
        run = [ref for _, (_, _, ref) in group]
        runs += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return ", ".join(runs)


def bom(box: Netlist) -> str:
    alike: dict[Part, list[str]] = {}
    for ref, part in box.parts.items():
        alike.setdefault(part, []).append(ref)
    if box.header is PI:
        board = (
            "Raspberry Pi",
            "Zero 2 W, 3, 4 or 5, with header, microSD card and its own supply",
        )
    else:
        board = ("Raspberry Pi Pico or Pico 2", "With headers, a USB data cable, and a computer")
    rows: list[Sequence[object]] = [(1, board[0], "", "", board[1])]
    for part in sorted(alike, key=lambda part: (part.value > 0, part.kind.name, part.value)):
        name = f"{part.kind.name}, {part.marking}" if part.value else part.kind.name
        rows.append((len(alike[part]), name, _runs(alike[part]), part.kind.order, part.kind.note))
    flaps = len(box.refs(parts.SENSOR))
    rows.append((flaps, "Magnet", "", "", MAGNET))
    return (
        f"# Parts for {box.wiring.profile}\n\n"
        "Written by `python3 dev.py hardware`. No box has been built from this list.\n\n"
        + markdown(("Quantity", "Part", "In the schematic", "Part number", "Notes"), rows)
        + "\n"
    )
