"""The box's side of the broker. It is given no way to submit a command, so none can move a game."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING

from shutbox.components.mqtt.settings import MqttSettings
from shutbox.errors import Failure
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.storage import database, log
from shutbox.storage.store import SqliteStore
from shutbox.worker import Worker

if TYPE_CHECKING:
    from shutbox.components.mqtt.session import Session

LOOK_EVERY = 4.0  # seconds, for other settings


class Publisher(Worker):
    """Has a session with whichever broker the settings name. With none, it loads nothing."""

    name = "mqtt"

    def __init__(
        self, settings: Callable[[], MqttSettings], store: SqliteStore, say: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.settings, self._store, self._say = settings, store, say
        self.session: Session | None = None
        self._view: View | None = None
        self._news: deque[Entry] = deque(maxlen=100)
        self._name, self._is_log_unread = "", True
        store.on_logged.append(self._logged)

    def show(self, view: View, news: Sequence[Entry]) -> None:
        self._view = view
        if self.session and self.session.connection.is_up:
            self._news += news
            self.wake()

    def _logged(self) -> None:
        self._is_log_unread = True
        if self.session:
            self.wake()

    def step(self) -> float:
        news = [self._news.popleft() for _ in range(len(self._news))]
        due = inf
        if (session := self._session_for(self.settings())) and self._view:
            due = session.step(self._view, news)
        return min(due, time.monotonic() + LOOK_EVERY)

    def _session_for(self, mqtt: MqttSettings) -> "Session | None":
        if mqtt.broker and self._is_log_unread:
            self._is_log_unread = False
            self._name = self._stored_name()
            if self.session:
                self.session.has_unsent = True
        box, old = mqtt.box or self._name, self.session
        if old and (old.connection.mqtt, old.box) != (mqtt, box):
            self.session = None
            old.close(for_good=(old.connection.mqtt.broker, old.box) != (mqtt.broker, box))
        if mqtt.broker and box and not self.session:
            from shutbox.components.mqtt.session import Session  # here: it loads paho and OpenSSL

            self.session = Session(mqtt, box, self._store.folder, lambda: self.wake(), self._say)
        return self.session

    def _stored_name(self) -> str:
        """A restore may change it. There is none while the disk has no games."""
        if database.size(folder := self._store.folder):
            with contextlib.suppress(Failure), database.reading(folder) as db:  # the store tells
                return log.box_name(db)
        return self._name

    def close(self) -> None:
        if self.session:
            self.session.close(for_good=False)
