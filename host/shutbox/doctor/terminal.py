"""The walk with a keyboard at hand."""

import contextlib
import os
import queue
import re
import sys
import time
from collections.abc import Callable
from dataclasses import replace

import click

from shutbox.box.box import assemble
from shutbox.box.run import box_lock, start_thread
from shutbox.errors import Failure
from shutbox.game.pieces import Flaps, flaps_up_to
from shutbox.referee.commands import AnswerTest, BeginTest, StopTest
from shutbox.referee.view import Ask
from shutbox.selftest.findings import Part
from shutbox.selftest.walk import YES_OR_NO, Progress, Prompt, Step, Walk
from shutbox.settings import Settings
from shutbox.wiring.board import DARK, Board, Display
from shutbox.words.self_test import prompt_lines

FINDING_THE_BOARD = 4.0
SCREEN_ANSWERS = 0.5  # a Pico's answer comes with the next picture
LONGEST_NAP = 0.25


def has_person() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


class Keyboard:
    """It keeps the time too, since waiting for a line is all the waiting that there is."""

    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def clock(self) -> float:
        return time.monotonic()

    def wake(self) -> None:
        self._lines.put(None)

    def listen(self) -> None:
        start_thread("keyboard", self._read)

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


class Examination:
    """A box that is there only for its self-test, stepped between the keyboard's lines."""

    def __init__(
        self, settings: Settings, board: Board, display: Display | None, keyboard: Keyboard
    ) -> None:
        self._wiring, self._display, self._keyboard = settings.wiring, display, keyboard
        table = replace(settings.venue.table, language="en")
        settings = replace(settings, venue=replace(settings.venue, table=table))
        self.box = assemble(settings, board, display=display, clock=keyboard.clock, lock=box_lock())
        self.box.wake = keyboard.wake
        self.box.submit(BeginTest(()))  # so that it does not play meanwhile

    def close(self) -> None:
        self.box.submit(StopTest())
        self.box.close()
        for worker in self.box.workers:
            worker.close()

    def step_aside(self, why: str) -> None:
        """For another user of the board, while a page still shows this box."""
        self.find_board()
        self.box.submit(StopTest())
        self.box.close()
        self.box.board_lost(why)
        self.box.step()

    @property
    def walk(self) -> Walk | None:
        """Once it is over, if it had any part to test."""
        walk = self._test.finished
        return walk if walk and walk.parts else None

    @property
    def _test(self) -> Progress:
        test = self.box.view().test
        assert test
        return test

    def find_board(self) -> str:
        self.box.open()
        self._pass(FINDING_THE_BOARD, lambda: self.box.view().ask is not Ask.FIND_BOARD)
        self._fail_if_lost()
        is_serial = self._wiring.kind == "serial"
        return "The Pico's firmware answers." if is_serial else "The pins are free."

    def find_screen(self) -> str:
        assert self._display
        try:
            self._display.show(DARK)
            if self._wiring.kind == "serial":
                self._pass(SCREEN_ANSWERS)
                self._display.show(DARK)
        except OSError as error:
            otherwise = 'If there is no screen, set display = "none".'
            raise Failure(f"{_two_lines(str(error))}\n{otherwise}") from error
        return "A screen answers on I2C."

    def walk_through(self, parts: list[Part]) -> None:
        self.box.submit(BeginTest(parts))
        self._keyboard.listen()
        shown = None
        while True:
            due = min([self.box.step(), *(worker.step() for worker in self.box.workers)])
            test = self._test
            if not (prompt := test.prompt):
                break
            if prompt != shown:
                _print(shown := prompt, test)
            if (line := self._keyboard.wait(due)) is not None:
                self._take(line.strip().lower(), prompt, test)
        self._fail_if_lost()

    def _pass(self, seconds: float, is_over: Callable[[], bool] = bool) -> None:
        until = self._keyboard.clock() + seconds
        while not is_over() and self._keyboard.clock() < until:
            self._keyboard.wait(min(self.box.step(), until))

    def _fail_if_lost(self) -> None:
        if (view := self.box.view()).ask is Ask.FIND_BOARD:
            silence = "The Pico does not answer. Unplug it and plug it in again."
            raise Failure(_two_lines(view.trouble or silence))

    def _take(self, line: str, prompt: Prompt, test: Progress) -> None:
        answer = _answer_in(line, prompt.step, self._wiring.size)
        if answer is None:
            click.echo(f"  That is no answer.{_keys(prompt, test)}")
        else:
            self.box.submit(AnswerTest(answer))


def _print(prompt: Prompt, test: Progress) -> None:
    order, hint = prompt_lines(prompt, test)
    if prompt.mistaken is not None:
        click.echo(f"  {hint}")
    if prompt.step is Step.SCREEN:
        order = "Does the screen show a question, whole and upright?"
    click.echo(f"  {order}{click.style(_keys(prompt, test), dim=True)}")


def _keys(prompt: Prompt, test: Progress) -> str:
    enter = "Enter or ROLL" if test.takes_taps else "Enter"
    match prompt.step:
        case Step.HANDS_OFF:
            return ""
        case Step.RAISE_ALL:
            return "  (then Enter)"
        case Step.WHICH_LED:
            return f"  ({'or ' * test.knows_flaps}type its number; {enter} if none)"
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
