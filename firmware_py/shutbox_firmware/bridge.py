"""The main loop: with a host, a session; without one, a pattern and silence."""

import time

from machine import WDT, Pin

from shutbox_firmware import frames, usb
from shutbox_firmware.lamps import Lamps
from shutbox_firmware.session import Session
from shutbox_firmware.switches import URGENT

WATCHDOG_MS = 8000
BLINK_MS = 512  # a power of two, so that it keeps time when the ticks wrap
FAULT_PAUSE_MS = 100
_HELLO, _WIRING = ord(frames.HELLO), ord(frames.WIRING)


class Bridge:
    def __init__(self) -> None:
        self._receiver, self._sender = usb.Receiver(), usb.Sender()
        self._kind = 0  # of a frame that was read in the last step, to be obeyed after a scan
        self._led = Pin("LED", Pin.OUT)
        self._led_level, self._born = -1, time.ticks_ms()
        self._session: Session | None = None
        self._lamps: Lamps | None = None  # the last session's, for the "no host" pattern
        self._watchdog: WDT | None = None

    def run(self) -> None:
        """Until Ctrl+C, which is how mpremote gets in."""
        try:
            while True:
                self.step()
        finally:
            self._hang_up()

    def step(self) -> None:
        if self._watchdog:
            self._watchdog.feed()
        try:
            session = self._session
            if not (session and session.step()):
                kind, self._kind = self._kind, 0
                if kind:
                    self._obey(kind)
                else:
                    self._kind = self._receiver.receive()
            elif session.has_ended:
                self._hang_up()
            if self._sender.left:
                self._sender.send_more()
            if not self._session and not self._kind:
                self._show_no_host()
                time.sleep_ms(1)  # not machine.idle(), which on 1.22 can sleep for ever
        except Exception as fault:  # or the REPL would take over the port
            self._recover(fault)

    def _obey(self, kind: int) -> None:
        known = self._receiver.numbers[0] == frames.VERSION
        if known and kind == _WIRING:
            self._answer()
        elif known and self._session and kind != _HELLO:
            self._session.obey(kind)
        else:
            self._hang_up()
            self._sender.send(usb.words(frames.NO_SESSION, frames.NONE), 0)

    def _answer(self) -> None:
        if self._session and self._session.name == self._receiver.fields()[0]:
            self._session.news = URGENT
            return
        self._hang_up()
        self._session = Session(self._receiver, self._sender)
        self._led(1)
        self._led_level = 1
        self._lamps = self._session.lamps
        # Only now: it cannot be stopped, and would reset a board that is being programmed.
        self._watchdog = self._watchdog or WDT(timeout=WATCHDOG_MS)

    def _hang_up(self) -> None:
        session, self._session = self._session, None
        if session:
            session.end()
        elif self._lamps:
            self._lamps.show(0)

    def _show_no_host(self) -> None:
        """The Pico's LED blinks, and the first and last flaps' LEDs take turns."""
        level = time.ticks_diff(time.ticks_ms(), self._born) // BLINK_MS & 1
        if level != self._led_level:
            self._led(level)
            self._led_level = level
        if self._lamps:
            self._lamps.show(1 if level else 1 << self._lamps.flaps - 1)

    def _recover(self, fault: Exception) -> None:
        try:
            self._hang_up()
            words = [c if c.isalpha() or c.isdigit() else "_" for c in repr(fault)[:80] if c < "~"]
            self._sender.send(usb.words(frames.NO_SESSION, "".join(words)), 0)
        except Exception:  # there is nobody left to tell
            pass
        time.sleep_ms(FAULT_PAUSE_MS)
