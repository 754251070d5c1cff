"""Putting the certificate's fingerprint on the screen. Any guest may ask, so play comes first."""

import time
from collections.abc import Callable, Sequence
from math import ceil, inf

from shutbox.box.box import Box
from shutbox.game.pieces import NO_FLAPS
from shutbox.referee.commands import Post
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.table.notice import Notice
from shutbox.words import owner

TOPIC = "fingerprint"
SHOWN = 3 * 60  # seconds: a browser hides its own copy well
REST = 60  # after a showing or a match, for the result, the table's code and the Wi-Fi's password


class NotShown(Exception):
    """Its text is for the owner."""


class FingerprintNotice:
    def __init__(self, box: Box, clock: Callable[[], float] = time.monotonic) -> None:
        self._box, self._clock = box, clock
        self._ends_at, self._down = -inf, NO_FLAPS
        box.subscribe(self._show)

    def post(self, fingerprint: str) -> None:
        """To ask again while it shows changes nothing."""
        with self._box.lock:
            view, now = self._box.view(), self._clock()
            if not view.has_screen:
                raise NotShown(owner.NO_SCREEN())
            if not view.is_idle:
                raise NotShown(owner.BOX_IN_USE())
            if now < self._ends_at:
                return
            if (wait := self._ends_at + REST - now) > 0:
                raise NotShown(owner.PLAYERS_FIRST(seconds=ceil(wait)))
            self._ends_at, self._down = now + SHOWN, view.down
            notice = Notice(owner.FINGERPRINT_SHOWN, {"fingerprint": fingerprint})
            self._box.submit(Post(TOPIC, notice, SHOWN))

    def _show(self, view: View, news: Sequence[Entry]) -> None:
        now = self._clock()
        if now < self._ends_at and (view.down != self._down or not view.is_idle):
            self._ends_at = now
            self._box.submit(Post(TOPIC, None))
        elif any(entry.ended_match for entry in news):
            self._ends_at = now
