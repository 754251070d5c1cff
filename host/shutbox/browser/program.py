"""A whole box with no thread. It answers the simulator's routes, and sends the same events."""

import asyncio
import json
import time
from math import inf
from typing import Any
from urllib.parse import parse_qs

from shutbox.box import pages
from shutbox.box.box import assemble, fair_dice
from shutbox.box.state import bests_of
from shutbox.browser import Tell
from shutbox.browser.board import PinlessBox
from shutbox.browser.link import Link
from shutbox.browser.records_file import Unusable
from shutbox.browser.solver import SolverWorker
from shutbox.browser.store import NEWS_SHOWN, BrowserStore
from shutbox.referee.commands import Post
from shutbox.referee.view import View
from shutbox.simulator.hands import Gestures, looks_of, picture_of
from shutbox.table.notice import Notice, Refused
from shutbox.words import language, notices


class Program:
    """The page calls the public methods, by way of static/game-worker.js."""

    def __init__(self, tell: Tell, query: str, spoken: str, games: bytes, notes: str) -> None:
        self._tell, self._loop = tell, asyncio.get_event_loop()
        self._next_step: asyncio.Handle | None = None
        self._view: View | None = None
        self._sent: dict[str, object] = {}
        self._gesturing: set[asyncio.Task[None]] = set()

        link, simulated = Link(query, spoken), PinlessBox(time.monotonic)
        store, solver = BrowserStore(tell, bytes(games), notes), SolverWorker(tell)
        store.stored = link.laid_over(store.stored)
        throw = fair_dice(link.dice)
        box = assemble(link.settings, simulated, store, solver, display=simulated, throw=throw)
        self._box, self._simulated, self._store, self._solver = box, simulated, store, solver
        self._gestures = Gestures(box, simulated)
        if link.wrong:
            notice = Notice(notices.LINK_WRONG, {"parts": ", ".join(link.wrong)})
            box.submit(Post("link", notice, NEWS_SHOWN))
            tell("wrong", *link.wrong)

        box.subscribe(simulated.follow)
        simulated.keep_flaps_in(store)
        simulated.on_bench_change = lambda: self._send("bench", looks_of(simulated))
        simulated.on_screen_change = lambda: self._send("screen", picture_of(simulated))
        box.wake = self._wake
        for worker in box.workers:
            worker.wake = self._wake
        box.open()

    def request(self, number: int, address: str, body: str) -> None:
        """The page is sent a `reply` with that number."""
        route, _, query = address.removeprefix("/api/").partition("?")
        if (gesture := route.removeprefix("sim/")) != route and gesture in self._gestures.by_name:
            task = self._loop.create_task(self._make(number, gesture))
            self._gesturing.add(task)
            task.add_done_callback(self._gesturing.discard)
            return
        try:
            self._reply(number, 200, self._serve(route, query, json.loads(body)))
        except Refused as refused:
            self._reply(number, 409, {"error": str(refused)})

    def saved(self, number: int, is_stored: bool) -> None:
        self._store.saved(number, is_stored)

    def save_records(self) -> None:
        self._tell("file", *self._store.as_a_file())

    def check_records(self, name: str, file: bytes) -> None:
        """It changes nothing. If the player agrees, the page stores them and starts again."""
        try:
            self._tell("usable", name, *self._store.compared_with(bytes(file)))
        except Unusable as error:
            self._tell("unusable", name, error.why)

    def answered(self, answer: bytes) -> None:
        self._solver.answered(bytes(answer))
        self._wake()

    def _serve(self, route: str, query: str, fields: dict[str, Any]) -> object:
        match route:
            case "sim/flap":
                self._simulated.bench.set_flap(fields["flap"], fields["down"])
            case "sim/roll":
                self._simulated.bench.set_roll(fields["pressed"])
            case "spelling":
                with language.speaking(self._box.view().language):
                    return pages.spellings(parse_qs(query, keep_blank_values=True)["name"])
            case _:
                self._box.submit(pages.CHOICES[route].command(**fields))
                self._step()  # so that the form is up to date when the reply comes
        return None

    async def _make(self, number: int, gesture: str) -> None:
        language.speak(self._box.view().language)  # for this task alone
        try:
            await self._gestures.make(gesture)
        except Refused as refused:
            self._reply(number, 409, {"error": str(refused)})
        else:
            self._reply(number, 200, None)

    def _reply(self, number: int, status: int, answer: object) -> None:
        self._tell("reply", number, status, json.dumps(answer))

    def _send(self, topic: str, value: object) -> None:
        if value != self._sent.get(topic):
            self._sent[topic] = value
            self._tell("event", topic, json.dumps(value))

    def _wake(self, delay: float = 0) -> None:
        if self._next_step:
            self._next_step.cancel()
        self._next_step = self._loop.call_later(delay, self._step)

    def _step(self) -> None:
        self._next_step = None
        due = min(self._box.step(), *(worker.step() for worker in self._box.workers))
        if (view := self._box.view()) != self._view:
            self._view = view
            with language.speaking(view.language):
                self._send("bests", bests_of(view.leaders))
                self._send("form", pages.form_of(view))
                self._send("state", pages.page_state(view))
        if not self._next_step and due < inf:
            self._wake(max(due - time.monotonic(), 0))
