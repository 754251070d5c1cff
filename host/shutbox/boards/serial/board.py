"""The serial board: one thread that finds the port, talks on it, and starts over when it fails.

Only that thread touches the port. Other threads leave what they want shown, and nudge it.
"""

import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from serial import Serial

from shutbox.boards.serial.link import Link, Pieces, lit_mask
from shutbox.boards.serial.ports import PORT_ERRORS, Ports, PortTrouble, read, shut, write
from shutbox.box.run import start_thread
from shutbox.game.pieces import Flaps
from shutbox.wiring import Wiring
from shutbox.wiring.board import NO_SIGNAL, Picture, Signal, Switches
from shutbox.words import troubles

SEARCH_EVERY = 0.2
STARTING_UP = 2.0  # a port appears before its firmware runs
SOFT_REBOOT = b"\r\x04"

log = logging.getLogger(__name__)


class SerialBoard:
    """It is also the screen's Display."""

    def __init__(
        self, wiring: Wiring, ports: Ports, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._wiring, self._clock = wiring, clock
        self._search = Search(ports)
        self._pieces = Pieces(wiring.display, wiring.rotate)
        self._pictures: deque[Picture] = deque(maxlen=1)  # waiting to be cut into pieces
        self._lit = self._hertz = 0
        self._signal = NO_SIGNAL
        self._line: tuple[Serial, Link] | None = None
        self._trouble: str | None = None
        self._nudged = False
        self._closing = threading.Event()
        self._port_lock = threading.Lock()  # a port must not close under a nudge
        self._thread: threading.Thread | None = None

    def open(self, listener: Switches) -> None:
        """Also after `close`."""
        if self._thread:
            self._thread.join()
        self._closing.clear()
        self._listener, self._trouble = listener, None
        self._thread = start_thread("serial", self._run)

    def poll(self, now: float) -> float:
        return inf

    def light(self, flaps: Flaps, roll: bool, signal: Signal) -> None:
        lit = lit_mask(self._wiring, flaps, roll)
        if (lit, signal) != (self._lit, self._signal):
            self._lit, self._signal = lit, signal
            self._nudge()

    def sound(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            self._nudge()

    def show(self, picture: Picture) -> None:
        """A failure is known only after the board's answer, so it is the next call that raises."""
        if not self._wiring.has_screen:
            return
        self._pictures.append(picture)
        self._nudge()
        if self._pieces.failed:
            raise OSError(troubles.NO_SCREEN_ANSWERS())

    def close(self) -> None:
        self._closing.set()
        self._nudge()
        if self._thread:
            self._thread.join(timeout=1)

    def _nudge(self) -> None:
        if not self._thread or threading.get_ident() != self._thread.ident:
            self._nudged = True
            with self._port_lock:
                if self._line and hasattr(self._line[0], "cancel_read"):
                    self._line[0].cancel_read()

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                pause = self.step()
            except Exception:
                log.exception("The serial link failed. It starts over.")
                self._hang_up()
                pause = 1
            if pause:
                self._closing.wait(pause)
        self.say_goodbye()

    def step(self) -> float:
        """One search, or one exchange on the port. Returns how long to pause before the next."""
        if not self._line:
            port = self._search.open_next(self._clock())
            if not port:
                self._report(self._search.trouble)
                return SEARCH_EVERY
            self._pieces.start_over()
            self._line = port, Link(self._wiring, self._listener, self._pieces, self._clock())
        port, link = self._line
        with contextlib.suppress(*PORT_ERRORS):
            self._exchange(port, link)
            if not link.has_ended:
                return 0
            if link.saw_prompt and not link.is_up and self._search.may_reboot():
                port.write(SOFT_REBOOT)
        self._hang_up()
        return 0 if link.is_up else SEARCH_EVERY

    def _exchange(self, port: Serial, link: Link) -> None:
        self._nudged = False
        if self._pictures:
            self._pieces.show(self._pictures.pop())
        write(port, link.to_send(self._lit, self._hertz, self._signal, self._clock()))
        if not self._nudged:  # meanwhile, when there was no read to cancel
            link.receive(read(port), self._clock())
            write(
                port, link.lights(self._lit, self._hertz, self._signal)
            )  # before any work for the screen

    def _take_line(self) -> tuple[Serial, Link] | None:
        with self._port_lock:
            line, self._line = self._line, None
        return line

    def _hang_up(self) -> None:
        if line := self._take_line():
            port, link = line
            self._search.ended(link, self._clock())
            if link.is_up:
                self._trouble = None
            self._report(self._search.trouble)
            shut(port)

    def _report(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._listener.board_lost(trouble)

    def say_goodbye(self) -> None:
        if line := self._take_line():
            port, link = line
            with contextlib.suppress(*PORT_ERRORS):
                port.write(link.goodbye())
            shut(port)


@dataclass
class _Candidate:
    silent_since: float
    tried_at: float = -inf
    trouble: str = ""
    rebooted: bool = False
    is_ours: bool = False


class Search:
    """Which port to try next, and what the tries so far say is wrong."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._candidates: dict[str, _Candidate] = {}
        self._name = ""

    @property
    def trouble(self) -> str:
        """Of the likeliest port; empty while it is too early to tell."""
        likeliest = sorted(self._candidates.values(), key=lambda port: not port.is_ours)
        return likeliest[0].trouble if likeliest else troubles.NO_BOARD()

    def open_next(self, now: float) -> Serial | None:
        """New ports first, then each in turn."""
        known = self._candidates
        self._candidates = {name: known.get(name, _Candidate(now)) for name in self._ports.find()}
        for name, candidate in sorted(self._candidates.items(), key=lambda port: port[1].tried_at):
            candidate.tried_at, self._name = now, name
            try:
                return self._ports.open(name)
            except PortTrouble as trouble:
                candidate.silent_since, candidate.trouble = now, str(trouble)
                candidate.rebooted = False
        return None

    def may_reboot(self) -> bool:
        """Once for each time a port appears: with no firmware, the prompt would only return."""
        candidate = self._candidates[self._name]
        first, candidate.rebooted = not candidate.rebooted, True
        return first

    def ended(self, link: Link, now: float) -> None:
        candidate = self._candidates[self._name]
        if link.is_up or link.trouble:
            tried_at = -inf if link.is_up else now  # a board that was playing is tried again first
            self._candidates[self._name] = _Candidate(now, tried_at, link.trouble, is_ours=True)
        elif now - candidate.silent_since >= STARTING_UP:
            candidate.trouble = _silence(link, candidate).format(port=self._name)


def _silence(link: Link, candidate: _Candidate) -> str:
    if candidate.is_ours and not link.saw_prompt:
        return troubles.BOARD_IS_SILENT()
    return troubles.NO_FIRMWARE()
