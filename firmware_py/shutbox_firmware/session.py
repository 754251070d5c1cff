"""One host's time with the board, from its wiring to its silence.

Once it has begun it allocates nothing, so no garbage collection stops it, and it does one short
job between two scans. Routine news waits while earlier reports are unanswered. That keeps room in
the USB buffer for urgent news, and keeps the host's answers from piling up.
"""

import time

from shutbox_firmware import frames, usb
from shutbox_firmware.codec import NO_NUMBER
from shutbox_firmware.debounce import PLACES
from shutbox_firmware.lamps import Buzzer, Lamps
from shutbox_firmware.screen import Screen
from shutbox_firmware.switches import NOTHING, URGENT, Switches
from shutbox_firmware.usb import FIRST_FIELD, Receiver, Sender

TYPE_CHECKING = False  # MicroPython has no typing module
if TYPE_CHECKING:
    from time import _TicksMs  # type: ignore[attr-defined]

HEARTBEAT_MS = 200
REPEAT_MS = 25  # until the host answers
_LIGHTS, _AHEAD, _PIECE = ord(frames.LIGHTS), ord(frames.AHEAD), ord(frames.PIECE)
_PIECE_DONE = usb.words(frames.PIECE_DONE)


def _pins(field: str) -> list[int]:
    return [] if field == frames.NONE else [int(pin) for pin in field.split(",")]


class Session:
    def __init__(self, receiver: Receiver, sender: Sender) -> None:
        """From the wiring that `receiver` holds."""
        fields = receiver.fields()
        self.name, debounce, inverted = fields[:3]
        switches, leds, chain, roll_led, buzzer, i2c = [_pins(field) for field in fields[3:9]]
        strip = _pins(fields[9]) if len(fields) > 9 else []
        self.lamps = Lamps(len(switches) - 1, leds, chain, roll_led, strip)
        self._light_words = FIRST_FIELD + (7 if strip else 4)
        self._buzzer = Buzzer(buzzer)
        self._screen = Screen(i2c)
        self._switches = Switches(switches, int(inverted), int(debounce))
        self._receiver, self._sender = receiver, sender
        self._state = usb.words(frames.STATE, self.name)
        self._heard: int = receiver.numbers[1]
        self._heard_at = self._reported_at = time.ticks_ms()
        self._reported, self._pause = 0, REPEAT_MS
        self._hertz = 0  # as the host wants it
        self._done, self._done_at = 0, self._heard_at  # the last `p` frame
        self._piece_at = 0  # how far the piece in `receiver` is written, if it holds one
        self._written = -1  # the number of a piece that is yet to be answered
        self._ahead = [NO_NUMBER] * len(switches)  # the lights for each switch's next edge
        self._ahead_of = 0  # the levels that they are for
        self._lit_after = -1  # the last frame before such an edge, until the host has a later one
        self.news = URGENT
        self.has_ended = False

    def step(self) -> bool:
        """Scans, and does a job if one is due. Whether it did."""
        now, sender = time.ticks_ms(), self._sender
        scanned = self._switches.scan(now)
        news = self.news = self.news | scanned
        if scanned & URGENT and self._light_ahead():
            return True
        if time.ticks_diff(now, self._heard_at) > frames.PATIENCE_MS:
            self.has_ended = True
        elif news and not sender.left and (news & URGENT or sender.unread <= usb.ROOM // 2):
            self._report(now, False)
        elif self._hertz != self._buzzer.hertz:
            self._buzzer.sound(self._hertz)
        elif self._piece_at:
            self._write_piece()
        elif sender.left:
            return False
        elif self._written >= 0:
            sender.numbers[0], sender.numbers[1] = self._written, int(self._screen.taken)
            self._done, self._done_at, self._written = sender.send(_PIECE_DONE, 2), now, -1
        elif time.ticks_diff(now, self._reported_at) >= self._pause:
            self._report(now, self._pause == REPEAT_MS)
        else:
            return False
        return True

    def _light_ahead(self) -> bool:
        place = PLACES.get(self._switches.levels ^ self._ahead_of)
        if place is None or self._ahead[place] == NO_NUMBER:
            return False
        self.lamps.show(self._ahead[place])
        self._lit_after = self._sender.number
        return True

    def _report(self, now: "_TicksMs", again: bool) -> None:
        self._switches.tell(self._sender.numbers)
        number = self._sender.send(self._state, 7)
        if not again:  # an answer to any copy will do, or late answers would breed repeats
            self._reported = number
        self._reported_at, self._pause, self.news = now, REPEAT_MS, NOTHING

    def obey(self, kind: int) -> None:
        """The frame that the receiver holds."""
        frame = self._receiver
        if not frames.is_newer(frame.numbers[1], self._heard):
            return
        self._heard, self._heard_at = frame.numbers[1], time.ticks_ms()
        if kind == _LIGHTS:
            self._light()
        elif kind == _AHEAD and frame.words == FIRST_FIELD + len(self._ahead):
            self._ahead_of = frame.numbers[FIRST_FIELD]
            for place in range(self.lamps.flaps):
                self._ahead[place] = frame.numbers[FIRST_FIELD + 1 + place]
        elif kind == _PIECE:
            if frame.words < FIRST_FIELD + 2:
                raise ValueError("bad piece")
            self._piece_at = frame.starts[FIRST_FIELD]
            if 0 <= time.ticks_diff(self._heard_at, self._done_at) < REPEAT_MS:
                self._sender.was_read(self._done)  # too soon for a repeat, so it is an answer

    def _light(self) -> None:
        numbers = self._receiver.numbers
        lit, hertz = numbers[FIRST_FIELD], numbers[FIRST_FIELD + 1]
        state, presses = numbers[FIRST_FIELD + 2], numbers[FIRST_FIELD + 3]
        if (
            self._receiver.words != self._light_words
            or max(lit, hertz, state, presses) == NO_NUMBER
        ):
            raise ValueError("bad lights")
        if self._lit_after < 0 or frames.is_newer(state, self._lit_after):
            self._lit_after = -1
            self.lamps.paint(
                numbers[FIRST_FIELD + 4], numbers[FIRST_FIELD + 5], numbers[FIRST_FIELD + 6]
            )
            self.lamps.show(lit)  # not after another scan: a player is waiting
        self._hertz = hertz
        self._sender.was_read(state)
        if not frames.is_newer(self._reported, state):
            self._pause = HEARTBEAT_MS
        if self._switches.heard(presses):
            self.news = URGENT

    def _write_piece(self) -> None:
        frame, screen, at = self._receiver, self._screen, self._piece_at
        pixels, end = frame.starts[FIRST_FIELD + 1], frame.starts[FIRST_FIELD + 2] - 1
        if at < pixels:
            screen.write_commands(frame.line, at, pixels - 1)
            self._piece_at = pixels
        elif at < end and screen.taken:
            self._piece_at = screen.write_pixels(frame.line, at, end)
        else:
            self._piece_at, self._written = 0, frame.numbers[1]

    def end(self) -> None:
        self.lamps.show(0)
        self._buzzer.sound(0)
        self._screen.switch_off()
