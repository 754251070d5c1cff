"""The paper template: where each switch goes, and which pixel falls beside each flap."""

import math
from dataclasses import dataclass
from functools import cached_property

from tools.hardware.mechanics.box import Impossible, within
from tools.hardware.mechanics.svg import Point, document, group, number, points, tag, text

from shutbox.wiring import Wiring
from shutbox.wiring.lamps.strip import LONGEST

MARGIN, HEIGHT = 5.0, 135.0
PAGE = 259.0  # Letter on its side less 10 mm margins; A4 is longer
SPAN = PAGE - 2 * MARGIN
OVERLAP = 20.0  # of two pages, to be glued
SWITCHES, TIPS, STRIP = 46.0, 52.0, 62.0  # down the page, toward the player
PRINT = "<style>@page { size: landscape; margin: 10mm }</style>"


@dataclass(frozen=True)
class Row:
    """Lengths are in millimetres, from flap 1's centre."""

    wiring: Wiring
    pitch: float
    per_metre: float

    def __post_init__(self) -> None:
        advice = "Measure in millimetres from one flap's left edge to the next one's."
        within("pitch", self.pitch, 10, 50, advice)
        within("per-metre", self.per_metre, 20, 200, "Strips usually have 30, 60 or 144 pixels.")
        if len(set(self.pixels)) < len(self.pixels) or self.worst > self.pitch / 2:
            raise Impossible(
                f"Pixels {self.spacing:.1f} mm apart cannot give each flap its own. Choose a strip "
                f"with {math.ceil(1000 / self.pitch)} or more a metre."
            )
        if self.length > LONGEST:
            raise Impossible(
                f"This row needs {self.length} pixels, and the box drives at most {LONGEST}. "
                "Choose a strip with fewer a metre."
            )

    @property
    def spacing(self) -> float:
        return 1000 / self.per_metre

    @property
    def centres(self) -> list[float]:
        return [flap * self.pitch for flap in range(self.wiring.size)]

    def _nearest(self, start: float) -> list[int]:
        return [math.floor((x - start) / self.spacing + 0.5) for x in self.centres]

    def _worst(self, start: float) -> float:
        pairs = zip(self._nearest(start), self.centres, strict=True)
        return round(max(abs(start + pixel * self.spacing - x) for pixel, x in pairs), 6)

    @cached_property
    def start(self) -> float:
        """Where pixel 0 goes, so that the flap furthest from its pixel is nearest."""
        return min((self.spacing * step / 200 for step in range(-99, 100)), key=self._worst)

    @property
    def pixels(self) -> list[int]:
        return self._nearest(self.start)

    @property
    def worst(self) -> float:
        return self._worst(self.start)

    @property
    def length(self) -> int:
        return self.pixels[-1] + 1

    @property
    def setting(self) -> str:
        assert self.wiring.strip
        pin = self.wiring.strip.strip
        return f"leds = {{ strip = {pin}, pixels = {self.pixels}, length = {self.length} }}"


def pages(row: Row) -> dict[str, str]:
    """At true size, by their files' names."""
    left = min(-row.pitch / 2, row.start - row.spacing / 2)
    right = max(row.centres[-1] + row.pitch / 2, row.start + (row.length - 0.5) * row.spacing)
    step = SPAN - OVERLAP
    count = max(math.ceil((right - left - OVERLAP) / step), 1)
    joins = [left + page * step + OVERLAP / 2 for page in range(1, count)]
    drawn = _flaps(row) + _strip(row)
    drawn += [_line((x, 22), (x, STRIP + 14), stroke_dasharray="2 1") for x in joins]
    found = {}
    for page in range(count):
        title = (
            f"{row.wiring.profile}: flaps {row.pitch:g} mm apart, {row.per_metre:g} pixels a metre"
        )
        title += f", page {page + 1} of {count}" if joins else ""
        children = [
            PRINT,
            text(MARGIN, 8, title, 5, font_weight="bold"),
            text(
                MARGIN, 15, "Seen from above, with the hinge at the top and the player below.", 3.5
            ),
            group(drawn, id="row", transform=f"translate({number(MARGIN - left - page * step)} 0)"),
            *_notes(row, bool(joins)),
        ]
        found[f"template-{page + 1}.svg"] = document(title, PAGE, HEIGHT, "mm", children)
    return found


def _line(*corners: Point, **attributes: str | float) -> str:
    return tag(
        "polyline",
        points=points(corners),
        fill="none",
        stroke="#000",
        stroke_width=0.25,
        **attributes,
    )


def _block(x: float, y: float, width: float, height: float, fill: str, **more: str) -> str:
    """Centred on its point."""
    corner = {"x": x - width / 2, "y": y - height / 2}
    return tag(
        "rect",
        **corner,
        width=width,
        height=height,
        fill=fill,
        stroke="#666",
        stroke_width=0.2,
        **more,
    )


def _flaps(row: Row) -> list[str]:
    drawn = []
    for flap, x in enumerate(row.centres, 1):
        drawn += [
            _block(x, TIPS - 14, row.pitch - 1, 28, "none"),
            text(x, TIPS - 17, str(flap), 6, text_anchor="middle"),
            _line((x - 3, SWITCHES), (x + 3, SWITCHES)),
            _line((x, SWITCHES - 3), (x, SWITCHES + 3), id=f"switch-{flap}"),
        ]
    return drawn


def _strip(row: Row) -> list[str]:
    middle = row.start + (row.length - 1) * row.spacing / 2
    drawn = [_block(middle, STRIP, row.length * row.spacing, 10, "none")]
    for pixel in range(row.length):
        x, fill = row.start + pixel * row.spacing, "#fb4" if pixel in row.pixels else "none"
        drawn.append(_block(x, STRIP, 5, 5, fill, id=f"pixel-{pixel}"))
        drawn.append(text(x, STRIP + 9, str(pixel), 3, text_anchor="middle"))
    for centre, pixel in zip(row.centres, row.pixels, strict=True):
        drawn.append(_line((centre, TIPS), (row.start + pixel * row.spacing, STRIP - 2.5)))
    return drawn


def _notes(row: Row, has_joins: bool) -> list[str]:
    notes = [
        "Each lowered flap lies in its outline. The end of its switch's lever, "
        "or its sensor, goes on the cross.",
        f"Cut the strip to {row.length} pixels, with DIN on the left. The shaded ones light. "
        "Write this under [board]:",
    ]
    ruler = HEIGHT - 14
    drawn = [text(MARGIN, 84 + 6 * line, note, 3.5) for line, note in enumerate(notes)]
    drawn.append(text(MARGIN, 99, row.setting, 4, font_family="monospace"))
    if has_joins:
        join = "Cut each later page on its first dashed line, and glue it to the same line before."
        drawn.append(text(MARGIN, 108, join, 3.5))
    return [
        *drawn,
        _line((MARGIN, ruler), (MARGIN + 100, ruler), id="ruler"),
        *(_line((MARGIN + x, ruler), (MARGIN + x, ruler - 3)) for x in range(0, 101, 10)),
        text(MARGIN, ruler + 6, "Print at 100 %: this ruler must measure 100 mm.", 3.5),
    ]
