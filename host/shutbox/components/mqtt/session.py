"""What one box publishes to one broker."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from pathlib import Path

from shutbox.box.state import state_of
from shutbox.components.mqtt import catching_up, home_assistant
from shutbox.components.mqtt.connection import Connection
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.errors import Failure
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.storage import database, events, log
from shutbox.storage.events import Mark
from shutbox.words.language import speaking

CURSOR_FILE = "published.json"
AT_ONCE = 100  # events, which the broker must take before it is sent more
KEEP_EVERY = 5.0  # seconds, to spare the card. After a power cut, that much may be sent again.
STATE_EVERY = 0.1  # seconds at least, so that a chattering flap floods nobody


class Session:
    def __init__(
        self,
        mqtt: MqttSettings,
        box: str,
        folder: Path,
        wake: Callable[[], None],
        say: Callable[[str], None],
    ) -> None:
        self.box, self._folder, self._topic = box, folder, f"shutbox/{box}"
        self._run, self._to = os.urandom(8).hex(), f"{mqtt.broker} {box}"
        heard = f"{self._topic}/ask", f"{self._topic}/status", home_assistant.STATUS
        will = f"{self._topic}/status", "offline"
        self.connection = Connection(mqtt, heard, wake, say, will=will)
        self.has_unsent = True
        self._history, self._kept = self._stored_cursor()
        self._sent = self._taken = self._kept
        self._asked: bytes | None = None
        self._retained: dict[str, str] = {}
        self._shown: View | None = None
        self._kept_at = self._shown_at = -inf

    def step(self, view: View, news: Sequence[Entry]) -> float:
        connection, now = self.connection, time.monotonic()
        if connection.keep_up():
            self._sent, self.has_unsent, news = self._taken, True, ()
            self._announce()
        due = inf
        if connection.is_up:
            self._hear()
            news = () if connection.is_stalled else news  # or they would all fire late
            with speaking(view.language):
                for moment in (each for entry in news for each in home_assistant.moments(entry)):
                    connection.publish(f"{self._topic}/now", json.dumps(moment))
                due = self._show(view, now)
        if connection.is_confirmed:
            self._taken = self._sent
            self._send_more()
        if now >= self._kept_at + KEEP_EVERY:
            self._keep_cursor()
        return min(due, connection.due)

    def close(self, for_good: bool) -> None:
        """A name that is given up leaves nothing on the broker."""
        self._keep_cursor()
        status = f"{self._topic}/status"
        gone = *self._retained, home_assistant.discovery_topic(self.box), status
        for topic, text in (dict.fromkeys(gone, "") if for_good else {status: "offline"}).items():
            self.connection.publish(topic, text, retain=True)
        self.connection.close()

    def _announce(self) -> None:
        discovery = json.dumps(home_assistant.discovery(self.box))
        # At QoS 0, as a broker may forbid this one and still want the rest.
        self.connection.publish(home_assistant.discovery_topic(self.box), discovery, retain=True)
        self.connection.publish(f"{self._topic}/status", "online", qos=1, retain=True)
        self._shown, self._retained = None, {}

    def _hear(self) -> None:
        inbox = self.connection.inbox
        heard = {each.topic: each for each in [inbox.popleft() for _ in range(len(inbox))]}
        if asked := heard.get(f"{self._topic}/ask"):
            self._asked = bytes(asked.payload)
        # The will of our last connection may come after this one has begun. And a second box of
        # this name clears our topics when it takes another.
        for topic, texts in (
            (home_assistant.STATUS, [b"online"]),
            (f"{self._topic}/status", [b"offline", b""]),
        ):
            if topic in heard and heard[topic].payload in texts and not heard[topic].retain:
                self._announce()

    def _show(self, view: View, now: float) -> float:
        if view is self._shown:
            return inf
        if now < self._shown_at + STATE_EVERY:
            return self._shown_at + STATE_EVERY
        self._shown, self._shown_at = view, now
        for name, value in ("state", state_of(view)), ("summary", home_assistant.summary(view)):
            if (text := json.dumps(value)) != self._retained.get(topic := f"{self._topic}/{name}"):
                self._retained[topic] = text
                self.connection.publish(topic, text, retain=True)
        return inf

    def _send_more(self) -> None:
        if not (self.has_unsent or self._asked):
            return
        # Once the disk is better, this goes on.
        with contextlib.suppress(Failure), database.reading(self._folder) as db:
            asked, self._asked = self._asked, None
            fits = partial(self.connection.fits, f"{self._topic}/page")
            if asked and (page := catching_up.answer(db, asked, self.box, self._run, fits)):
                self.connection.publish(f"{self._topic}/page", page, qos=1)
            if not events.has(db, self._history, self._sent):  # the games have been restored
                self._history, self._sent, self._taken = log.history(db), Mark(), Mark()
            unsent = events.after(db, self._sent.seq, AT_ONCE, self.box)
            self.has_unsent = len(unsent) == AT_ONCE
            for event in unsent:
                self.connection.publish(f"{self._topic}/event", json.dumps(event), qos=1)
                self._sent = Mark(event["seq"], event["time"])

    def _stored_cursor(self) -> tuple[str, Mark]:
        """Another broker, or another name, is told all from the start."""
        note = database.read_note(self._folder / CURSOR_FILE)
        with contextlib.suppress(*log.NOT_UNDERSTOOD):
            if note["to"] == self._to and 0 < note["seq"] < 2**63:
                return note["history"], Mark(int(note["seq"]), note["time"] and str(note["time"]))
        return "", Mark()

    def _keep_cursor(self) -> None:
        if self._taken != self._kept:
            self._kept, self._kept_at = self._taken, time.monotonic()
            cursor = {"to": self._to, "history": self._history, **self._kept._asdict()}
            database.write_note(self._folder / CURSOR_FILE, cursor)
