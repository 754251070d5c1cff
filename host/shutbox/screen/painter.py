"""Draws beside the game: a slow or missing screen holds nothing up."""

import logging
from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING

from shutbox.referee.commands import ScreenStatus
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.wiring.board import Display, Picture
from shutbox.worker import Worker

if TYPE_CHECKING:
    from shutbox.screen.render import Layouts

RETRY = 2.0
# A panel that loses power for a moment comes back dark, and nothing on the bus says so.
RESEND = 5.0
UNATTENDED = 60.0  # takes the place of both while no hand is on the box
ATTENDED_FOR = 120.0  # after a touch, for a screen that has failed: someone may be plugging it in
BREATH = 0.25  # before a resend, which a serial board would else take for the picture just sent

log = logging.getLogger(__name__)


class Painter(Worker):
    name = "screen"

    def __init__(
        self, display: Display, submit: Callable[[ScreenStatus], None], clock: Callable[[], float]
    ) -> None:
        super().__init__()
        self._display, self._submit, self._clock = display, submit, clock
        self._view: View | None = None
        self._drawn: View | None = None
        self._picture: Picture | None = None
        self._sent: Picture | None = None
        self._draw_at = inf
        self._sent_at = self._whole_at = -inf  # the last try; and the last to send everything
        self._layouts: Layouts = {}
        self._draws = True
        self._works: bool | None = None

    def show(self, view: View, news: Sequence[Entry]) -> None:
        """A view that is not drawn by the time the next one comes is skipped."""
        self._view = view
        self.wake()

    def step(self) -> float:
        view, now = self._view, self._clock()
        if view and (view is not self._drawn or now >= self._draw_at):
            self._draw(view, now)
        if not view or not self._picture:
            return self._draw_at
        if self._works and self._picture != self._sent:
            self._send(self._picture, now)
        elif now >= self._resend_at(view.touched_at):
            self._whole_at = now
            self._send(self._picture, now)
        return min(self._draw_at, self._resend_at(view.touched_at))

    def _resend_at(self, touched_at: float) -> float:
        if not self._works:
            is_attended = self._sent_at < touched_at + ATTENDED_FOR
            return self._sent_at + (RETRY if is_attended else UNATTENDED)
        is_attended = self._whole_at < touched_at + RESEND
        return max(self._whole_at + (RESEND if is_attended else UNATTENDED), self._sent_at + BREATH)

    def _draw(self, view: View, now: float) -> None:
        if view is not self._drawn:
            self._drawn, self._layouts = view, {}
        try:
            from shutbox.screen.render import render  # here, so that start-up does not wait

            self._picture, self._draw_at = render(view, now, self._layouts)
        except Exception:
            if self._draws:
                log.exception("The screen could not be drawn. Play goes on.")
            self._draws, self._draw_at = False, now + RETRY
        else:
            self._draws = True

    def _send(self, picture: Picture, now: float) -> None:
        self._sent_at = now
        try:
            self._display.show(picture)
        except Exception as error:
            if self._works is not False:
                if not isinstance(error, OSError):
                    log.exception("The screen's driver failed. Play goes on.")
                self._works = False
                self._submit(ScreenStatus(str(error) or repr(error)))
        else:
            self._sent = picture
            if not self._works:
                self._works = True
                self._submit(ScreenStatus(""))

    def close(self) -> None:
        try:
            self._display.close()
        except OSError as error:
            log.debug("The screen could not be blanked: %s", error)
