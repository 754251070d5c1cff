"""Draws every page of the screen, in each language, for the manual: docs/images/screens-*.png."""

import argparse
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from screen.scenes import Scene, scenes  # noqa: E402

from shutbox.screen.render import render  # noqa: E402
from shutbox.screen.sprite import STRIDE  # noqa: E402
from shutbox.screen.text import LINE, small  # noqa: E402
from shutbox.wiring.board import COLUMNS, PAGES  # noqa: E402
from shutbox.words import language  # noqa: E402

ACROSS = 4
BEZEL = 3
CELL = COLUMNS + 2 * BEZEL + 6, STRIDE + 2 * BEZEL + LINE + 8
PAPER, CAPTION, GLASS, LIGHT = "#3a322b", "#c9b79c", "#000000", "#e4f4ff"


def mask(columns: bytes) -> Image.Image:
    """From 8 bytes a column, top pixel in the lowest bit."""
    sideways = Image.frombytes("1", (STRIDE, len(columns) // PAGES), columns, "raw", "1;R")
    return sideways.transpose(Image.Transpose.TRANSPOSE)


def sheet(shown: list[Scene]) -> Image.Image:
    rows = -(-len(shown) // ACROSS)
    image = Image.new("RGB", (ACROSS * CELL[0] + 6, rows * CELL[1] + 6), PAPER)
    for number, scene in enumerate(shown):
        x, y = 6 + number % ACROSS * CELL[0], 4 + number // ACROSS * CELL[1]
        caption = small(scene.title)
        image.paste(CAPTION, (x, y), mask(caption.bits.to_bytes(caption.width * PAGES, "little")))
        y += LINE + 1
        image.paste(GLASS, (x, y, x + COLUMNS + 2 * BEZEL, y + STRIDE + 2 * BEZEL))
        picture, _due = render(scene.view, scene.now)
        columns = b"".join(picture.pages[column::COLUMNS] for column in range(COLUMNS))
        image.paste(LIGHT, (x + BEZEL, y + BEZEL), mask(columns))
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "docs" / "images")
    parser.add_argument("--zoom", type=int, default=2)
    options = parser.parse_args()
    for spoken in language.LANGUAGES:
        language.speak(spoken)
        image = sheet(list(scenes()))
        size = image.width * options.zoom, image.height * options.zoom
        path = options.into / f"screens-{spoken}.png"
        image.resize(size, Image.Resampling.NEAREST).quantize(4).save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main()
