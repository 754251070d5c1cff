"""The standings as a sheet to print and as a picture to post."""

import struct
import zlib
from collections.abc import Sequence
from html import escape

from shutbox.components.standings import words
from shutbox.referee.view import Placing, ranked
from shutbox.screen.sprite import STRIDE, Sprite
from shutbox.screen.text import large, legible_name, shortened, small, wrapped
from shutbox.words import records
from shutbox.words.language import spoken

ON_A_PICTURE = 12  # names
_WIDTH, _MARGIN, _ROW, _SCALE = 360, 12, 14, 3
_SLATE, _CHALK, _GOLD = range(3)
_PALETTE = bytes.fromhex("1d201e f1efe6 ecc677")

STYLE = """
body { max-width: 44rem; margin: 1rem auto; padding: 0 0.6rem; font: 1rem/1.4 sans-serif; }
h1 { font-size: 1.4rem; }
h1 span { white-space: nowrap; }
table { width: 100%; border-collapse: collapse; font-size: clamp(12px, 3.4vw, 1.1rem); }
th, td { padding: 0.4em 0.25em; border-bottom: 1px solid #999; text-align: right; }
th:nth-child(2) { width: 100%; text-align: left; }
tbody th { overflow-wrap: anywhere; }
thead th { font-weight: normal; }
tr { break-inside: avoid; }
"""


def as_html(
    period: str,
    placings: Sequence[Placing],
    notes: Sequence[str],
    head: str = "",
    above: str = "",
    below: str = "",
) -> str:
    """The last three are markup. With none of them, the sheet stands alone."""
    titles = "".join(f"<th>{escape(title)}</th>" for title in ["#", *records.columns()])
    rows = "".join(
        f"<tr><td>{rank}</td><th scope='row'><bdi>{escape(name)}</bdi></th>"
        + "".join(f"<td>{figure}</td>" for figure in figures)
        + "</tr>\n"
        for rank, (name, *figures) in ranked(placings)
    )
    table = f"<table><thead><tr>{titles}</tr></thead><tbody>\n{rows}</tbody></table>"
    title = escape(words.STANDINGS())
    return f"""<!doctype html><html lang="{spoken()}"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
{head or f"<style>{STYLE}</style>"}
<main><h1>{title} <span>{escape(period)}</span></h1>
{above}<section class="slate"><div>{table * bool(placings)}
{"".join(f"<p>{escape(note)}</p>" for note in notes)}</div></section>{below}</main></html>
"""


def as_png(period: str, placings: Sequence[Placing], notes: Sequence[str]) -> bytes:
    """In the screen's own letters, so it needs no font from the computer."""
    shown, room = placings[:ON_A_PICTURE], _WIDTH - 2 * _MARGIN
    feet = [line for note in notes for line in wrapped(note, width=room)]
    height = 2 * _MARGIN + _ROW * (len(shown) + len(feet) + 4)
    pixels = [[_SLATE] * _WIDTH for _y in range(height)]

    def chalk(sprite: Sprite, left: int, row: int, colour: int = _CHALK) -> None:
        for x in range(min(sprite.width, _WIDTH - left)):
            for y in range(sprite.height):
                if sprite.bits >> x * STRIDE + y & 1:
                    pixels[_MARGIN + row * _ROW + y][left + x] = colour

    chalk(large(words.STANDINGS()), _MARGIN, 0, _GOLD)
    chalk(small(period), _WIDTH - _MARGIN - small(period).width, 0, _GOLD)
    right = _WIDTH - _MARGIN
    for column, title in reversed(list(enumerate(records.columns()))[1:]):
        cells = [small(title), *(small(str(placing[column])) for placing in shown)]
        for row, cell in enumerate(cells if shown else (), 2):
            chalk(cell, right - cell.width, row, _GOLD if row == 2 else _CHALK)
        right -= max(cell.width for cell in cells) + 7
    for row, (rank, placing) in enumerate(ranked(shown), 3):
        line = shortened(f"{rank}. {legible_name(placing.name)}", right - _MARGIN)
        chalk(small(line), _MARGIN, row)
    for row, line in enumerate(feet, len(shown) + 4):
        chalk(small(line), _MARGIN, row, _GOLD)
    return _png([bytes(dot for dot in line for _x in range(_SCALE)) for line in pixels])


def _png(lines: list[bytes]) -> bytes:
    """Three colours are not worth installing Pillow on every box."""
    header = struct.pack(">II5B", len(lines[0]), len(lines) * _SCALE, 8, 3, 0, 0, 0)
    data = zlib.compress(b"".join((b"\0" + line) * _SCALE for line in lines))
    chunks = b"IHDR" + header, b"PLTE" + _PALETTE, b"IDAT" + data, b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def notes_on(placings: Sequence[Placing], left_out: int) -> list[str]:
    ranking = records.RANKING() if placings else words.NOBODY()
    return [ranking, words.undated(left_out)] if left_out else [ranking]
