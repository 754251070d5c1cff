"""The walk with a keyboard at hand."""

import contextlib
import os
import queue
import re
import sys
import threading
import time
from collections.abc import Callable

import click

from shutbox.boards.board import Board
from shutbox.boards.oled import Display
from shutbox.boards.wiring import Wiring
from shutbox.doctor import cards, signs
from shutbox.doctor.easel import Easel
from shutbox.doctor.findings import Part
from shutbox.doctor.sitting import Sitting
from shutbox.doctor.walk import YES_OR_NO, Prompt, Step, Walk
from shutbox.errors import Failure
from shutbox.game.pieces import Flaps, flaps_up_to

FINDING_THE_BOARD = 4.0
SCREEN_ANSWERS = 0.5  # a Pico's answer comes with the next picture
LONGEST_NAP = 0.25


def has_person() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


class Desk:
    """The clock and the keyboard."""

    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def clock(self) -> float:
        return time.monotonic()

    def wake(self) -> None:
        self._lines.put(None)

    def listen(self) -> None:
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    def wait(self, until: float) -> str | None:
        """A line, if one is typed by then."""
        try:
            line = self._lines.get(timeout=min(max(until - self.clock(), 0), LONGEST_NAP))
        except queue.Empty:
            return None
        if line == "":  # Ctrl+D, or the terminal is gone
            raise KeyboardInterrupt
        return line

    def _read(self) -> None:
        # Unbuffered: a read that is still waiting must not hold stdin's lock while Python exits.
        with contextlib.suppress(OSError, ValueError):
            while typed := os.read(sys.stdin.fileno(), 1024):
                self._lines.put(typed.decode(errors="replace"))
        self._lines.put("")


class Visit:
    """The doctor at one board."""

    def __init__(self, board: Board, display: Display | None, wiring: Wiring, desk: Desk) -> None:
        self.walk: Walk | None = None
        self.tell: Callable[[str], None] = lambda line: None  # each prompt, for a page
        self._board, self._wiring, self._desk = board, wiring, desk
        self._easel = Easel(display) if display else None
        self._sitting = Sitting(board, wiring, desk.clock, desk.wake)

    def close(self) -> None:
        self._board.close()
        if self._easel:
            with contextlib.suppress(OSError):
                self._easel.close()

    def find_board(self) -> str:
        self._board.open(self._sitting)
        self._pass(FINDING_THE_BOARD, lambda: self._sitting.trouble is None)
        self._fail_if_lost()
        return (
            "The Pico's firmware answers."
            if self._wiring.kind == "serial"
            else "The pins are free."
        )

    def find_screen(self) -> str:
        assert self._easel
        picture = cards.picture_of(cards.prompt_card("shutbox doctor", ""))
        try:
            self._easel.show(picture)
            if self._wiring.kind == "serial":
                self._pass(SCREEN_ANSWERS)
                self._easel.show(picture)
        except OSError as error:
            otherwise = 'If there is no screen, set display = "none".'
            raise Failure(f"{_two_lines(str(error))}\n{otherwise}") from error
        return "A screen answers on I2C."

    def walk_through(self, parts: list[Part]) -> None:
        self.walk = walk = self._sitting.begin(parts, alone=False)
        self._sitting.on_prompt = lambda prompt: self._show(prompt, walk)
        self._desk.listen()
        while True:
            due = self._sitting.step()
            if not walk.prompt:
                break
            if (line := self._desk.wait(due)) is not None:
                self._take(line.strip().lower(), walk.prompt, walk)
        self._fail_if_lost()

    def _pass(self, seconds: float, is_over: Callable[[], bool] = bool) -> None:
        until = self._desk.clock() + seconds
        while not is_over() and self._desk.clock() < until:
            self._desk.wait(min(self._sitting.step(), until))

    def _fail_if_lost(self) -> None:
        if (trouble := self._sitting.trouble) is not None:
            silence = "The Pico does not answer. Unplug it and plug it in again."
            raise Failure(_two_lines(trouble or silence))

    def _show(self, prompt: Prompt, walk: Walk) -> None:
        order, hint = signs.words(prompt, walk)
        if prompt.step is Step.WHICH_LED and Part.FLAPS not in walk.done:
            order = "Which LED is lit?"
        if self._easel:
            self._easel.cover(cards.picture_of(cards.prompt_card(order, hint)))
        where = "Answer in the terminal." if prompt.step in YES_OR_NO else hint
        self.tell(f"{order} {where}".strip())
        if prompt.mistaken is not None:
            click.echo(f"  {hint}")
        if prompt.step is Step.SCREEN:
            order = "Does the screen show a question, whole and upright?"
        click.echo(f"  {order}{click.style(_keys(prompt, walk), dim=True)}")

    def _take(self, line: str, prompt: Prompt, walk: Walk) -> None:
        answer = _answer_in(line, prompt.step, self._wiring.size)
        if answer is None:
            click.echo(f"  That is no answer.{_keys(prompt, walk)}")
        else:
            walk.answer(answer)


def _keys(prompt: Prompt, walk: Walk) -> str:
    enter = "Enter or ROLL" if walk.takes_taps else "Enter"
    match prompt.step:
        case Step.HANDS_OFF:
            return ""
        case Step.RAISE_ALL:
            return "  (then Enter)"
        case Step.WHICH_LED:
            return f"  ({'or ' * (Part.FLAPS in walk.done)}type its number; {enter} if none)"
        case step if step in YES_OR_NO:
            return "  (y or n)"
        case _:
            return f"  ({enter} if nothing happens)"


def _answer_in(line: str, step: Step, size: int) -> Flaps | bool | None:
    if step in YES_OR_NO:
        return {"y": True, "yes": True, "n": False, "no": False}.get(line)
    if line in ("", "n", "no", "none"):
        return False
    if step is Step.WHICH_LED and re.fullmatch(r"[0-9]{1,2}([ ,]+[0-9]{1,2})*", line):
        flaps = frozenset(map(int, re.findall("[0-9]+", line)))
        return flaps if flaps <= flaps_up_to(size) else None
    return False if step is Step.RAISE_ALL else None


def _two_lines(trouble: str) -> str:
    return trouble.replace(". ", ".\n", 1)
