"""The scoreboard's frames in Chromium, with the page's processor slowed as in a television."""

import contextlib
import shutil
import socket
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from tools.benchmark.measure import Options, Row
from tools.benchmark.processes import started
from tools.benchmark.site import QUIET

SLOWER = 6
LONGEST_MS = 34  # for 19 frames in 20: two beats of a 60 Hz screen
DICE, MOVES, LAST_MOVE = "6,6,6,6,6,6,5,4", [(9, 3), (8, 4), (7, 5)], (6, 2, 1)

WATCH = """() => {
  const stamps = window.stamps = [];
  const note = (now) => stamps === window.stamps && stamps.push(now) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""
INTERVALS = "stamps.splice(0).map((now, at, all) => now - all[at - 1]).slice(1)"


def rows(options: Options) -> Iterator[Row]:
    with simulator(DICE) as url, sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        page = browser.new_page(base_url=url, viewport={"width": 1280, "height": 720})
        page.goto("/scoreboard")
        for move in MOVES:
            _throw(page)
            _lower(page, move)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        time.sleep(2)
        with _frames(page) as big_throw:
            _throw(page)
        time.sleep(2)
        with _frames(page) as at_rest:
            time.sleep(3)
        with _frames(page) as shut_box:
            _lower(page, LAST_MOVE)
            page.wait_for_selector(".scene", state="attached")
            time.sleep(6)
    for name, frames in {"a big throw": big_throw, "a shut box": shut_box}.items():
        measure = f"Television, slowed {SLOWER} times: frames in {name}"
        beside, is_met = f"at rest: {_told(at_rest)}", _p95(frames) <= LONGEST_MS
        yield Row(measure, _told(frames), beside, f"p95 {LONGEST_MS} ms", is_met)


@contextlib.contextmanager
def simulator(dice: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    with tempfile.TemporaryDirectory() as folder:
        (config := Path(folder, "box.toml")).touch()
        options = ["--config", str(config), "--data", folder, "--http", f"{host}:{port}"]
        command = [sys.executable, "-m", "shutbox", "sim", "--no-browser", "--dice", dice]
        with started([*command, *options]) as box:
            while box.process.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection((host, port)):
                    break
                time.sleep(0.1)
            yield f"http://{host}:{port}"


def _throw(page: Page) -> None:
    page.wait_for_selector("body:is([data-phase=lobby], [data-phase=roll])")
    for pressed in True, False:
        page.request.post("/api/sim/roll", data={"pressed": pressed})
        time.sleep(0.1)
    page.wait_for_selector("body[data-phase=move]")


def _lower(page: Page, flaps: tuple[int, ...]) -> None:
    for flap in flaps:
        page.request.post("/api/sim/flap", data={"flap": flap, "down": True})
        time.sleep(0.1)


@contextlib.contextmanager
def _frames(page: Page) -> Iterator[list[float]]:
    """Afterwards, the list holds the milliseconds from each frame to the next."""
    intervals: list[float] = []
    page.evaluate(WATCH)
    yield intervals
    intervals += page.evaluate(INTERVALS)


def _p95(frames: list[float]) -> float:
    return statistics.quantiles(frames, n=20, method="inclusive")[18]


def _told(frames: list[float]) -> str:
    median = statistics.median(frames)
    return f"{median:.0f} ms, p95 {_p95(frames):.0f} ms, longest {max(frames):.0f} ms"
