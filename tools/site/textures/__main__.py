"""Draws the pages' wood and felt from the SVG files here: `python -m tools.site.textures`.

A browser would run their filters at every visit, and for each pixel of a phone's dense screen.
"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright
from tools.site.build import SIMULATOR


def drawn(browser: Browser, name: str) -> Image.Image:
    page = browser.new_page()
    page.goto(Path(__file__).with_name(name).as_uri())
    return Image.open(io.BytesIO(page.locator("svg").screenshot(omit_background=True)))


with sync_playwright() as playwright:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = playwright.chromium.launch(executable_path=program)
    grain, felt = drawn(chromium, "grain.svg"), drawn(chromium, "felt.svg")
upright = grain.transpose(Image.Transpose.TRANSPOSE)  # CSS cannot turn a background
for name, picture in {"grain": grain, "grain-upright": upright, "felt": felt}.items():
    picture.save(SIMULATOR / "shared" / f"{name}.webp", quality=30, alpha_quality=50, method=6)
