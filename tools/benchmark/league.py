"""The league beside a bare subscriber, on one Mosquitto."""

import contextlib
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from paho.mqtt import client as paho
from paho.mqtt.enums import CallbackAPIVersion
from playwright.sync_api import sync_playwright
from tools.benchmark.measure import Options, Row
from tools.benchmark.site import QUIET
from tools.league import player
from tools.league.broker import OPEN, Broker
from tools.ports import free_port

from shutbox.box.box import fair_dice
from shutbox.game import PRESETS
from shutbox.referee.sheet import Lowered, Started, Thrown, entered
from shutbox.storage import database, events, writing
from shutbox.storage.clock import Stamp
from shutbox.table.table import NO_NAMES, Table

BOXES, SECONDS = 200, 40
EVENT_EVERY, STATES_AN_EVENT = 1.5, 3  # a throw or a move, with each flap's change of state
MATCHES_BEHIND, BOXES_BEHIND = 1000, 3
# Notes when each box's count of turns changes on the page.
WATCH = """window.seen = [];
const note = (node) => node.dataset?.box
  && seen.push([node.dataset.box, node.querySelector(".about").textContent, Date.now()]);
new MutationObserver((changes) => changes.forEach((each) => each.addedNodes.forEach(note)))
  .observe(document.getElementById("tables"), { childList: true, subtree: true });"""


def rows(options: Options) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        log = _played(folder / "played")
        broker = Broker(folder, OPEN + "max_queued_messages 0\n")
        try:
            yield _catching_up(folder, broker, log)
            yield _playing(folder, broker, log)
        finally:
            broker.kill()


def _played(folder: Path) -> list[events.Event]:
    """Matches for two, among 100 names."""
    folder.mkdir()
    throw, stamp = fair_dice(), Stamp("2026-03-14", None)
    with contextlib.closing(database.connect(folder)) as db, database.transaction(db):
        for match in range(MATCHES_BEHIND):
            names = f"Player {match % 50}", f"Guest {match * 7 % 50}", *NO_NAMES[2:]
            entry = entered(None, Started(Table("classic", PRESETS["classic"], 2, names), False))
            stamp = stamp._replace(time=f"2026-03-14T20:{match // 60:02}:{match % 60:02}+00:00")
            writing.write(db, entry, stamp)
            while not entry.ended_match:
                turn = entry.sheet.turn
                moves = turn.legal_moves
                event = (
                    Lowered(moves[0]) if moves else Thrown(throw(turn.rules.usual_dice(turn.open)))
                )
                writing.write(db, entry := entered(entry.sheet, event), stamp)
        return events.after(db, 0, 10**7)


@contextlib.contextmanager
def _running(command: str, data: Path, route: str) -> Iterator[str]:
    url = f"http://127.0.0.1:{free_port()}"
    program = [
        sys.executable,
        "-m",
        "shutbox",
        *command.split(),
        "--data",
        str(data),
        "--http",
        url,
    ]
    with subprocess.Popen(program, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not _answers(url + route):
                time.sleep(0.01)
            yield url
        finally:
            process.terminate()


def _answers(url: str) -> bool:
    with contextlib.suppress(OSError):
        return bool(player.ask(url))
    return False


def _client(broker: Broker, session: str = "", hear: Callable[[Any], None] = print) -> paho.Client:
    client = paho.Client(CallbackAPIVersion.VERSION2, session, clean_session=not session)
    client.on_message = lambda _client, _data, message: hear(json.loads(message.payload))
    client.connect("127.0.0.1", broker.port)
    client.loop_start()
    return client


def _catching_up(folder: Path, broker: Broker, log: list[events.Event]) -> Row:
    """The bare subscriber reads the same events from the broker's queue, with nothing else on."""
    count, heard = BOXES_BEHIND * len(log), list[object]()
    bare = _client(broker, "bare")
    bare.subscribe("shutbox/+/event", 1)
    time.sleep(0.5)
    bare.disconnect()
    with contextlib.ExitStack() as running:
        for box in range(BOXES_BEHIND):
            data = Path(shutil.copytree(folder / "played", folder / f"box{box}"))
            with contextlib.closing(database.connect(data)) as db:  # or they would be one history
                db.execute("UPDATE log SET time = replace(time, '2026', ?)", [str(2020 + box)])
            (config := data / "box.toml").write_text(
                f'mqtt = {{broker = "{broker.url}", box = "old{box}"}}'
            )
            running.enter_context(
                _running(f"sim --no-browser --config {config}", data, "/api/state")
            )
        for box in range(BOXES_BEHIND):
            while database.read_note(folder / f"box{box}" / "published.json").get("seq", 0) < len(
                log
            ):
                time.sleep(0.5)

        start, bare = time.monotonic(), _client(broker, "bare", heard.append)
        while len(heard) < count:
            time.sleep(0.01)
        bare_rate = count / (time.monotonic() - start)
        bare.unsubscribe("shutbox/+/event")
        bare.disconnect()

        turns = BOXES_BEHIND * sum(event["type"] == "turn_ended" for event in log)
        start = time.monotonic()
        with _running(f"league --broker {broker.url}", folder / "late", "/api/league") as url:
            while sum(box["turns"] for box in player.ask(f"{url}/api/league")["boxes"]) < turns:
                time.sleep(0.05)
            rate = count / (time.monotonic() - start)
    return Row(
        f"Catching up on {count:,} events from {BOXES_BEHIND} boxes",
        f"{rate:,.0f} a second",
        f"a bare subscriber: {bare_rate:,.0f} a second",
        f"{rate / bare_rate:.2f}×, at least 0.25×",
        rate >= bare_rate / 4,
    )


def _playing(folder: Path, broker: Broker, log: list[events.Event]) -> Row:
    """One client stands in for all the boxes, each at its own place in the log."""
    with _running("sim --no-browser", folder / "sample", "/api/state") as url:
        state = player.ask(f"{url}/api/state")
    sent: dict[tuple[str, str], float] = {}
    lags: list[float] = []

    def hear(event: events.Event) -> None:
        if event["type"] == "turn_ended":
            lags.append(time.time() - event["sent"])

    with (
        _running(f"league --broker {broker.url}", folder, "/api/league") as url,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        boxes, bare = _client(broker), _client(broker, hear=hear)
        bare.subscribe("shutbox/+/event", 1)
        turns = {f"box{number}": 0 for number in range(BOXES)}
        for box in turns:
            boxes.publish(f"shutbox/{box}/status", "online", 1, retain=True)
        (page := browser.new_page(viewport={"width": 1920, "height": 1080})).goto(url)
        page.wait_for_selector(f"[data-box=box{BOXES - 1}]", state="attached")
        page.evaluate(WATCH)
        start = time.monotonic()
        for step in range(int(SECONDS / EVENT_EVERY * BOXES)):
            time.sleep(max(start + step * EVENT_EVERY / BOXES - time.monotonic(), 0))
            box, at = f"box{step % BOXES}", step % BOXES * 37 + step // BOXES
            for change in range(STATES_AN_EVENT):
                changed = state | {"dice": [1 + step // BOXES % 6, 1 + change]}
                boxes.publish(f"shutbox/{box}/state", json.dumps(changed), retain=True)
            if log[at]["type"] == "turn_ended":
                turns[box] += 1
                sent[box, f"Turns: {turns[box]}"] = time.time()
            event = log[at] | {"box": box, "sent": time.time()}
            boxes.publish(f"shutbox/{box}/event", json.dumps(event), 1)
        time.sleep(3)
        shown = {(box, text): ms / 1000 for box, text, ms in reversed(page.evaluate("seen"))}
        for client in boxes, bare:
            client.disconnect()
    ours = [shown[turn] - at for turn, at in sent.items()]

    def told(times: list[float]) -> str:
        return f"{statistics.median(times) * 1000:.0f} ms, longest {max(times) * 1000:.0f} ms"

    measure = f"A turn reaches the page, with {BOXES} boxes playing ({len(ours)} turns)"
    return Row(
        measure, told(ours), f"a bare subscriber: {told(lags)}", "all within 1 s", max(ours) < 1
    )
