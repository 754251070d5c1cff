"""The owner's page's lesson, for which a running box lends its board."""

import threading
from collections.abc import Collection
from math import inf
from typing import TYPE_CHECKING, Any

from shutbox.boards import held_pins, probe
from shutbox.box.component import Parts
from shutbox.components.health import words
from shutbox.worker import Worker

if TYPE_CHECKING:
    from shutbox.components.health.lesson import Lesson


class Tutor(Worker):
    name = "wiring"

    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self._parts = parts
        self._lock = threading.Lock()  # it comes before the box's, and no flap waits for it
        self._lesson: Lesson | None = None  # kept when its maker walks away
        self._is_on = self._is_saved = False
        self._is_rewired = False  # then the old outputs may be switches, and stay off

    def begin(self) -> None:
        """Or goes on. Raises Refused."""
        from shutbox.components.health.lesson import Lesson

        parts = self._parts
        with self._lock:
            if self._is_on:
                return
            if not self._is_rewired:
                parts.box.lend_board(words.LEARNING())
            wiring = parts.settings.current.wiring
            if not self._lesson or self._lesson.learner.wiring != wiring:
                held: Collection[int] = () if parts.is_simulated else held_pins()
                board = parts.probe or probe
                self._lesson = Lesson(wiring, board, held, parts.clock, lambda: self.wake())
            self._is_on, self._is_saved = True, False
        self.wake()

    def answer(self, number: int, answer: str) -> None:
        """Raises as `SettingsFile.replace` does, and the lesson then stays as it is."""
        with self._lock:
            lesson, file = self._lesson, self._parts.settings
            if lesson and self._is_on and lesson.answer(number, answer) and answer == "save":
                file.reload()  # a faulty file cannot be edited
                file.replace(lesson.written_into(content := file.content()), was=content)
                self._is_rewired |= lesson.learner.learnt != lesson.learner.wiring
                self._pause()
                self._lesson, self._is_saved = None, True

    def stop(self) -> None:
        with self._lock:
            self._pause()
            self._lesson = None

    def shown(self) -> dict[str, Any]:
        with self._lock:
            lesson = self._lesson
            return {
                "question": lesson.question()._asdict() if lesson and self._is_on else None,
                "is_paused": bool(lesson) and not self._is_on,
                "is_saved": self._is_saved,
                "needs_restart": self._is_rewired,
            }

    def step(self) -> float:
        with self._lock:
            if not (self._lesson and self._is_on):
                return inf
            if self._lesson.is_deserted:
                self._pause()
                return inf
            return self._lesson.step()

    def close(self) -> None:
        with self._lock:
            if self._lesson:
                self._lesson.close()

    def _pause(self) -> None:
        if self._lesson and self._is_on:
            self._is_on = False
            self._lesson.close()
            if self._is_rewired:
                self._parts.box.board_lost(words.SWITCH_OFF_AND_ON())
            else:
                self._parts.box.take_board_back()
