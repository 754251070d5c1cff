"""A learner at work on a board of its own, for the terminal and the owner's page alike."""

import re
import threading
from collections.abc import Callable, Collection
from math import inf
from typing import Any, NamedTuple

from shutbox.components.health import words
from shutbox.errors import Failure
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.selftest.learning import Learner, Pins, Stage
from shutbox.settings.board import PI_HIGHEST, PICO_PINS
from shutbox.settings.editing import edited
from shutbox.wiring import Wiring
from shutbox.wiring.board import Board
from shutbox.words import troubles
from shutbox.words.language import all_of

PATIENCE = 300.0  # seconds with no new question, after which the board is given back


class Question(NamedTuple):
    number: int  # an answer names it, so that a repeat cannot answer the next
    lines: list[str]
    hint: str
    answers: dict[str, str]  # each with its label


class Lesson:
    """One thread calls `step` and `close`. To its board it is the `Switches`."""

    def __init__(
        self,
        wiring: Wiring,
        probe: Callable[[Wiring], Board],
        held: Collection[int],
        clock: Callable[[], float],
        wake: Callable[[], None],
    ) -> None:
        """`held` are the pins of a Pi that must be left alone."""
        pins = PICO_PINS if wiring.kind == "serial" else {*range(2, PI_HIGHEST + 1)} - {*held}
        self.learner = Learner(wiring, sorted(pins))
        self.lock, self.wake = threading.RLock(), wake
        self._probe, self._clock = probe, clock
        self._board: Board | None = None
        self._opened: Wiring | None = None
        self._down, self._is_pressed = NO_FLAPS, False
        self._trouble: str | None = ""  # None while the board answers
        self._asked, self._number, self._asked_at = self.learner.known, 0, inf

    def step(self) -> float:
        """Says when more will be due."""
        due = self._board.poll(self._clock()) if self._board else inf
        with self.lock:
            due = min(due, self.learner.step(self._clock()))
            wanted, signal = self.learner.probe, self.learner.signal
            self._count()
        if wanted != self._opened:
            self._open(wanted)
            due = self._clock()
        if self._board:
            with self.lock:
                self._board.light(signal.flaps, False, signal)
        return min(due, self._asked_at + PATIENCE)

    @property
    def is_deserted(self) -> bool:
        return self._clock() >= self._asked_at + PATIENCE

    def close(self) -> None:
        """What was learnt stays, and the next `step` goes on from there."""
        if self._board:
            self._board.close()
        with self.lock:
            self._board = self._opened = None
            self._trouble, self._is_pressed, self._asked_at = "", False, inf

    def _open(self, wiring: Wiring) -> None:
        self.close()
        self._opened, self._asked_at = wiring, self._clock()
        try:
            self._board = self._probe(wiring)
            self._board.open(self)
        except Failure as failure:
            # Only trying shows which pins an overlay or another program holds.
            busy, pins = re.match(r"GPIO(\d+) is busy", str(failure)), self.learner.pins
            if busy and int(busy[1]) in pins and not wiring.strip and len(pins) > 2:
                pins.remove(int(busy[1]))
            else:
                self.board_lost(str(failure))

    def _count(self) -> None:
        if self.learner.known != self._asked:
            self._asked, self._asked_at = self.learner.known, self._clock()
            self._number += 1

    # The maker

    def question(self) -> Question:
        with self.lock:
            self._count()
            learner, trouble = self.learner, self._trouble
            known, answers = learner.known, learner.answers
            hint = words.STUMBLES[learner.stumble] if learner.stumble else None
            if known.stage is Stage.END:
                lines, answers = _summary(learner.wiring, learner.learnt), ["save", *answers]
            else:
                flap = min(learner.down, default=0) if known.stage is Stage.RAISE else 0
                flap = flap or len(known.switches) + 1
                again = known.stage is Stage.COLOUR and known.order
                order = words.WHICH_COLOUR_NOW if again else words.ORDERS[known.stage]
                lines = [order(flap=flap, pixel=known.pixel)]
                if trouble is not None:  # a strip that cannot be driven can still be skipped
                    answers = [each for each in answers if each in ("skip", "back")]
            return Question(
                self._number,
                lines,
                trouble or (hint(flap=learner.used_flap) if hint else ""),
                {answer: words.ANSWERS[answer]() for answer in answers},
            )

    def answer(self, number: int, answer: str) -> bool:
        """Whether it answers the present question. To `save` is the caller's work."""
        with self.lock:
            question = self.question()
            fits = number == question.number and answer in question.answers
            if fits and answer != "save":
                self.learner.answer(answer)
        self.wake()
        return fits

    @property
    def keys(self) -> dict[str, Any]:
        """Of [board]: those that were learnt, and those that must change with them."""
        was, new = self.learner.wiring, self.learner.learnt
        # Pins with no profile would be the only pins.
        keys: dict[str, Any] = {"profile": new.profile} if new.profile else {"kind": new.kind}
        keys |= {"switches": list(new.switches), "roll": new.roll, "invert": sorted(new.invert)}
        keys |= dict.fromkeys(_dropped(was, new), "none")
        if new.broken != was.broken:
            keys["broken"] = sorted(new.broken)
        if new.leds != was.leds:
            keys["leds"] = new.leds.setting()
        return keys

    def written_into(self, content: bytes) -> bytes:
        return edited(content, {"board": self.keys})

    # The board

    def board_found(self, size: int, down: Flaps) -> None:
        with self.lock:
            self._down, self._trouble = down, None
            self.learner.found(self._grounded)
        self.wake()

    def board_lost(self, trouble: str) -> None:
        with self.lock:
            self._trouble, self._is_pressed = trouble or troubles.BOARD_IS_SILENT(), False
            self.learner.found(self._grounded)
        self.wake()

    def flaps_moved(self, down: Flaps) -> None:
        with self.lock:
            self._down = down
            self._hear()

    def roll_moved(self, pressed: bool) -> None:
        with self.lock:
            self._is_pressed = pressed
            self._hear()

    def _hear(self) -> None:
        if self._trouble is None:
            self.learner.hear(self._grounded, self._clock())
            self.wake()

    @property
    def _grounded(self) -> Pins:
        if not (wiring := self._opened):
            return frozenset()
        flaps = (pin for flap, pin in enumerate(wiring.switches, 1) if flap in self._down)
        return frozenset([*flaps, *[wiring.roll] * self._is_pressed])

    def flaps_settled(self, steady: Flaps) -> None:
        """The learner debounces every pin alike, as it cannot know which is ROLL."""

    def roll_pressed(self) -> None: ...

    def roll_released(self, seconds: float) -> None: ...

    def lighting_after(self, flap: int) -> None: ...


def _dropped(was: Wiring, new: Wiring) -> list[str]:
    gone = {
        "leds": bool(was.leds) and not new.leds,
        "roll_led": was.roll_led != new.roll_led,
        "buzzer": was.buzzer != new.buzzer,
        "display": was.display != new.display,
    }
    return [key for key in gone if gone[key]]


def _summary(was: Wiring, new: Wiring) -> list[str]:
    def in_a_row(numbers: Collection[int]) -> str:
        return ", ".join(map(str, numbers))

    lines = [words.PINS(count=new.size, pins=in_a_row(new.switches), roll=new.roll)]
    if new.invert:
        lines.append(words.INVERTED(flaps=all_of(sorted(new.invert))))
    if strip := new.strip:
        lines.append(words.PIXELS(pixels=in_a_row(strip.pixels), order=strip.order))
    return lines + [words.DROPPED[key]() for key in _dropped(was, new)]
