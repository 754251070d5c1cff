"""Films a match on the television and the box's screen, for the README: docs/images/match.webp."""

import argparse
import base64
import io
import shutil
import time
from bisect import bisect
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright
from tools.benchmark.site import QUIET
from tools.benchmark.television import simulator

ROOT = Path(__file__).resolve().parent.parent
SHUT = [((6, 6), (9, 3)), ((6, 6), (8, 4)), ((6, 6), (7, 5)), ((5, 4), (6, 2, 1))]
NEAR_MISS = [((6, 5), (9, 2)), ((4, 3), (7,)), ((5, 4), (8, 1)), ((6, 5), (6, 5)), ((6, 2), ())]
TURNS = NEAR_MISS, SHUT
VIEWPORT, SIZE = (960, 540), (720, 405)
SCREEN_ZOOM, BACKGROUND = 2, "#1a0d04"
FRAME = 0.1  # seconds

WATCH_THE_SCREEN = """async () => {
  const { drawScreen } = await import("/static/sim/oled.js");
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 64 });
  window.screens = [];
  new EventSource("/api/sim/events").addEventListener("screen", ({ data }) => {
    drawScreen(canvas, JSON.parse(data));
    screens.push([Date.now() / 1000, canvas.toDataURL().split(",")[1]]);
  });
}"""

Reel = list[tuple[float, str]]  # each picture's time, and its base64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=Path, help="a folder for every frame of the whole match")
    options = parser.parse_args()
    dice = ",".join(str(face) for turn in TURNS for dice, _move in turn for face in dice)
    television: Reel = []
    with simulator(dice) as url, sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        page = browser.new_page(
            base_url=url, viewport={"width": VIEWPORT[0], "height": VIEWPORT[1]}
        )
        page.request.post("/api/table", data={"players": len(TURNS)})
        page.goto("/scoreboard")
        page.evaluate(WATCH_THE_SCREEN)
        camera = page.context.new_cdp_session(page)

        def keep(frame: dict[str, Any]) -> None:
            television.append((frame["metadata"]["timestamp"], frame["data"]))
            camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        camera.on("Page.screencastFrame", keep)
        camera.send("Page.startScreencast", {"format": "jpeg", "quality": 92})
        page.wait_for_timeout(2000)
        began, best_bits = time.time(), play(page)
        camera.send("Page.stopScreencast")
        screen: Reel = page.evaluate("screens")
    if options.frames:
        for number, moment in enumerate(moments(began, best_bits[-1][1])):
            shot(moment, television, screen).save(options.frames / f"{number:04}.jpg")
    first, *rest = (shot(each, television, screen) for bit in best_bits for each in moments(*bit))
    path = ROOT / "docs" / "images" / "match.webp"
    first.save(path, save_all=True, append_images=rest, duration=FRAME * 1000, quality=55)


def play(page: Page) -> list[tuple[float, float]]:
    """Gives when each turn's last throw was announced, and when its show was over."""
    best_bits = []
    for turn in TURNS:
        for flap in range(1, 10):
            page.request.post("/api/sim/flap", data={"flap": flap, "down": False})
        for _dice, move in turn:
            announced = time.time()
            page.wait_for_timeout(1300)
            for pressed in True, False:
                page.request.post("/api/sim/roll", data={"pressed": pressed})
                page.wait_for_timeout(100)
            page.wait_for_selector("body:is([data-phase=move], [data-phase=reset])")
            for flap in move:
                page.wait_for_timeout(350)
                page.request.post("/api/sim/flap", data={"flap": flap, "down": True})
        page.wait_for_timeout(4200 if move else 2400)
        best_bits.append((announced, time.time()))
    return best_bits


def moments(start: float, end: float) -> list[float]:
    return [start + number * FRAME for number in range(int((end - start) / FRAME))]


def shot(moment: float, television: Reel, screen: Reel) -> Image.Image:
    def then(reel: Reel) -> Image.Image:
        _time, data = reel[max(bisect(reel, moment, key=lambda each: each[0]) - 1, 0)]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")

    oled = then(screen).resize((128 * SCREEN_ZOOM, 64 * SCREEN_ZOOM), Image.Resampling.NEAREST)
    whole = Image.new("RGB", (SIZE[0], SIZE[1] + oled.height + 20), BACKGROUND)
    whole.paste(then(television).resize(SIZE, Image.Resampling.LANCZOS))
    whole.paste(oled, ((SIZE[0] - oled.width) // 2, SIZE[1] + 10))
    return whole


if __name__ == "__main__":
    main()
