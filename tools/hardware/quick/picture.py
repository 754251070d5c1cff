"""The header beside the parts. Each lead ends in its pin's number, so that no two lines cross."""

from tools.hardware.electrics.headers import PI, Header, header_of
from tools.hardware.mechanics.svg import Point, document, group, points, tag, text
from tools.hardware.quick.wires import (
    BUZZER_RESISTOR,
    DATA_RESISTOR,
    DIODE,
    OPTIONAL,
    Wire,
    wires,
)

from shutbox.wiring import Wiring

_POWER = {"GND": "#222", "5V": "#c00", "3V3": "#b35900"}
_STAGES = {"button": "#a0206e", "flaps": "#0645ad", "strip": "#1a7f37"}
_GREY, _PALE = "#666", "#eee"
_PARTS_AT, _APART, _ROW = 520, 74, 32

Leads = dict[str, Wire]  # those from the header, by where they go


def picture(wiring: Wiring) -> str:
    every = wires(wiring)
    leads = {wire.end: wire for wire in every if isinstance(wire.start, int)}
    needed = sum(wire.stage not in OPTIONAL for wire in every)
    title = f"Wiring {wiring.profile}"
    parts = [*_switches(leads, wiring.size), *_strip(leads), *_extras(leads)]
    children = [
        text(20, 36, title, 24, font_weight="bold"),
        text(
            20, 62, "Unplug the power first. Join each numbered lead to the pin of that number.", 16
        ),
        text(
            20,
            84,
            f"{needed} connections, or {len(every)} with the buzzer and the screen. "
            "Nobody has built this yet.",
            16,
        ),
        *_header(header_of(wiring), leads),
        group(parts, transform=f"translate({_PARTS_AT} 0)"),
    ]
    return document(title, _PARTS_AT + (wiring.size + 1) * _APART + 30, 880, "", children)


def _colour(wire: Wire) -> str:
    return _POWER.get(wire.signal) or _STAGES.get(wire.stage, "#6b3fc0")


def _middle(x: float, y: float, words: str, size: float = 14, fill: str = "#000") -> str:
    return text(x, y, words, size, text_anchor="middle", fill=fill)


def _line(colour: str, *corners: Point) -> str:
    return tag("polyline", points=points(corners), fill="none", stroke=colour, stroke_width=3)


def _block(x: float, y: float, width: float, height: float, fill: str = _PALE) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=3, fill=fill, stroke=_GREY)


def _pin(x: float, y: float, wire: Wire) -> str:
    disc = tag("circle", cx=x, cy=y, r=13, fill=_colour(wire))
    return group([disc, _middle(x, y + 5, str(wire.start), fill="#fff")], data_to=wire.end)


def _lead(wire: Wire, start: Point, end: Point) -> list[str]:
    return [_line(_colour(wire), start, end), _pin(*start, wire)]


def _heading(x: float, y: float, words: str, *notes: str) -> list[str]:
    lines = [text(x, y + 20 * row, note, 14, fill="#444") for row, note in enumerate(notes, 1)]
    return [text(x, y, words, 17, font_weight="bold"), *lines]


def _header(header: Header, leads: Leads) -> list[str]:
    by_pin, top, centre = {wire.start: wire for wire in leads.values()}, 225, 250
    half = 17 if header is PI else 45
    if header is PI:
        notes = (
            "The card's end is at the top, and the board's edge on the right.",
            "Pin 1 has a square pad underneath.",
        )
    else:
        notes = (
            "The chips face you, and the USB socket is at the top.",
            "Seen from below, left and right change places.",
        )
    drawn = [
        *_heading(20, 130, f"The {header.board}'s pins, from above", *notes),
        _block(centre - half - 19, top - 22, 2 * half + 38, 19 * _ROW + 44, "#dcefdc"),
        _block(centre - 26, top - 42, 52, 26),
        _middle(centre, top - 24, "card" if header is PI else "USB"),
    ]
    for pin in range(1, 41):
        if header is PI:
            row, is_right = divmod(pin - 1, 2)
        else:
            row, is_right = (pin - 1, 0) if pin <= 20 else (40 - pin, 1)
        side, y = (1 if is_right else -1), top + row * _ROW
        x = centre + side * half
        if wire := by_pin.get(pin):
            label = f"{_short(wire)} ({header.name(pin)})"
            anchor = "start" if is_right else "end"
            drawn.append(_pin(x, y, wire))
            drawn.append(
                text(x + side * 26, y + 5, label, 14, text_anchor=anchor, fill=_colour(wire))
            )
        else:
            drawn.append(tag("circle", cx=x, cy=y, r=11, fill="#fff", stroke="#bbb"))
            drawn.append(_middle(x, y + 4, str(pin), 11, _GREY))
    return drawn


def _short(wire: Wire) -> str:
    if wire.stage == "flaps":
        return wire.signal
    if wire.stage == "strip":
        return "strip " + wire.signal.replace("LED strip", "DIN")
    return "buzzer" if wire.stage == "buzzer" else wire.end


def _switches(leads: Leads, flaps: int) -> list[str]:
    drawn = _heading(
        0,
        130,
        "ROLL, and a switch under each flap",
        "One ground wire runs from COM to COM. Leave each NC tab bare.",
        "A reed switch goes either way round.",
    )
    for place, name in enumerate(["ROLL", *(f"switch {flap}" for flap in range(1, flaps + 1))]):
        x = 40 + place * _APART
        drawn += [
            *_lead(leads[f"{name} NO"], (x, 205), (x, 250)),
            _line(_POWER["GND"], (x, 312), (x, 340), (x - (_APART if place else 0), 340)),
            tag("circle", cx=x, cy=340, r=5),
            _block(x - 32, 250, 64, 62, _PALE if place else "#fbdcec"),
            _middle(x, 264, "NO", 11),
            _middle(x, 287, str(place or name), 18),
            _middle(x, 307, "COM", 11),
        ]
    return drawn + _lead(leads["ROLL COM"], (40, 378), (40, 340))


def _resistor(x: float, y: float, name: str) -> list[str]:
    return [_block(x - 22, y - 8, 44, 16, "#e8d2a6"), _middle(x, y - 14, name, 13)]


def _strip(leads: Leads) -> list[str]:
    drawn = _heading(
        0,
        440,
        "The strip",
        "Use the end marked DIN, where the arrows point away from the wires.",
        "Go by the lettering, as the pads' order varies. The diode's band faces the strip.",
    )
    drawn.append(_block(290, 505, 440, 120, "#fafafa"))
    pads = {"5V": f"{DIODE} plain end", "DIN": f"{DATA_RESISTOR} a", "GND": "strip GND"}
    for row, (pad, end) in enumerate(pads.items()):
        y = 522 + 43 * row
        drawn += _lead(leads[end], (40, y), (292, y))
        drawn += [_block(290, y - 8, 20, 16, "#d9915b"), text(316, y + 5, pad, 14)]
    drawn += [_block(138, 514, 44, 16, "#222"), _block(170, 514, 7, 16, "#fff")]
    drawn += [_middle(160, 508, DIODE, 13), *_resistor(160, 565, DATA_RESISTOR)]
    for pixel in range(3):
        x = 410 + 115 * pixel
        drawn += [
            _block(x - 22, 543, 44, 44, "#fff"),
            tag("circle", cx=x, cy=565, r=15, fill="#ffc966"),
            _middle(x, 608, f"pixel {pixel}"),
            tag("polygon", points=points([(x + 50, 557), (x + 66, 565), (x + 50, 573)])),
        ]
    return drawn


def _extras(leads: Leads) -> list[str]:
    drawn = [
        *_heading(0, 675, "A buzzer, if you like", "A passive piezo, either way round."),
        *_lead(leads[f"{BUZZER_RESISTOR} a"], (40, 750), (250, 750)),
        *_lead(leads["buzzer b"], (40, 790), (250, 790)),
        *_resistor(135, 750, BUZZER_RESISTOR),
        tag("circle", cx=255, cy=770, r=36, fill="#444"),
        tag("circle", cx=255, cy=770, r=5, fill="#fff"),
        *_heading(
            390, 675, "A small screen, if you like", "Go by its lettering. Never give it 5 V."
        ),
        _block(520, 715, 200, 140),
        _block(575, 748, 132, 74, "#123"),
    ]
    for row, leg in enumerate(("GND", "VCC", "SCL", "SDA")):
        y = 737 + 32 * row
        drawn += [*_lead(leads[f"screen {leg}"], (430, y), (520, y)), text(528, y + 5, leg, 14)]
    return drawn
