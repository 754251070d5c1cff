"""The host's end of the protocol, with no I/O: bytes and the time in, reports and bytes out.

A link is one attempt on one port. It offers the wiring under a fresh session name until the
board answers, then lasts while the board keeps reporting. Once it has ended it is thrown away,
and with its name goes every press that it had not heard.
"""

import secrets
from binascii import b2a_base64
from collections import deque
from collections.abc import Iterable
from math import inf

from shutbox.boards.oled import Piece, pieces_of
from shutbox.game.pieces import Flaps
from shutbox.wiring import Wiring
from shutbox.wiring.board import Meaning, Picture, Signal, Switches, flaps_of, mask_of
from shutbox.words import troubles
from shutbox_firmware import frames
from shutbox_firmware.frames import Frame

OFFER_EVERY = 0.025
HANDSHAKE = 0.5
PIECE_WIDTH = 32  # columns: 0.8 ms on the I2C bus
PIECE_PATIENCE = 0.05  # before a piece is sent again
PROMPT = b">>> "
LEAVE_RAW_REPL = b"\x02"  # Ctrl+B. The raw REPL swallows frames and shows no prompt.


class Pieces:
    """The screen's picture, cut small enough never to hold up a flap.

    One piece is under way at a time, and only those that the panel lacks are sent.
    """

    def __init__(self, kind: str, rotate: int = 0) -> None:
        self.failed = False
        self._kind, self._rotate = kind, rotate
        self._wanted: list[Piece] = []
        self._held: dict[int, Piece] = {}
        self._place = -1
        self._under_way: Piece | None = None
        self._copies: deque[int] = deque(maxlen=20)  # the numbers of the frames that carried it
        self._again_at = -inf

    def show(self, picture: Picture) -> None:
        """The same picture twice sets the panel up anew."""
        wanted = pieces_of(picture, self._kind, self._rotate, PIECE_WIDTH)
        # Another length is to or from the dark, in which the panel may have lost its memory.
        if wanted == self._wanted or len(wanted) != len(self._wanted):
            self.start_over()
        self._wanted = wanted

    def start_over(self) -> None:
        self._held, self._place, self._under_way = {}, -1, None

    def next(self, number: int, now: float) -> tuple[str, str] | None:
        """The fields of the piece to send now, as frame `number`."""
        if self._under_way and now < self._again_at:
            return None
        # Round and round, so that a corner which keeps changing cannot starve the rest.
        first = self._place + (not self._under_way)
        for step in range(len(self._wanted)):
            place = (first + step) % len(self._wanted)
            piece = self._wanted[place]
            if self._held.get(place) != piece:
                self._held.pop(place, None)
                if (place, piece) != (self._place, self._under_way):
                    self._copies.clear()
                self._place, self._under_way = place, piece
                self._again_at = now + PIECE_PATIENCE
                self._copies.append(number)
                return _field(piece[0]), _field(piece[1])
        return None

    def done(self, number: int, taken: bool) -> None:
        """An answer to any copy will do, or a busy board would never get past one piece."""
        if self._under_way and number in self._copies:
            self._held[self._place], self._under_way = self._under_way, None
            self.failed = not taken
            if self.failed:
                self._wanted = []  # until the next `show`


class Link:
    def __init__(self, wiring: Wiring, listener: Switches, pieces: Pieces, now: float) -> None:
        self.is_up = False
        self.has_ended = False
        self.trouble = ""  # what the board's answers showed to be wrong
        self.saw_prompt = False
        self._wiring, self._listener, self._pieces = wiring, listener, pieces
        self._flaps = (1 << wiring.size) - 1  # their bits, below ROLL's
        self._name = secrets.token_hex(3)
        self._reader, self._writer = frames.Reader(), frames.Writer()
        self._ends_at, self._offer_at = now + HANDSHAKE, -inf
        self._tail = b""
        self._heard = self._presses = 0
        self._down = self._steady = 0
        self._held = self._restless = self._roll = False
        self._told: tuple[int, ...] = ()
        strip = wiring.strip
        self._inks = strip and {each: [*map(int.from_bytes, strip.inks(each))] for each in Meaning}
        self._foreseen: tuple[int, Signal] | None = None
        self._has_any_ahead = False

    def receive(self, data: bytes, now: float) -> None:
        # First the time: what waited in a buffer while the host stood still is stale.
        self.has_ended |= now > self._ends_at
        if not self.is_up:
            self._tail = self._tail[-len(PROMPT) :] + data
            self.saw_prompt |= PROMPT in self._tail
        for frame in self._reader.feed(data):
            if not self.has_ended:
                self._take(frame, now)

    def to_send(self, lit: int, hertz: int, signal: Signal, now: float) -> bytes:
        if not self.is_up:
            if now < self._offer_at:
                return b""
            first, self._offer_at = self._offer_at == -inf, now + OFFER_EVERY
            return LEAVE_RAW_REPL * first + self._writer.line(
                frames.WIRING, self._name, *wiring_fields(self._wiring)
            )
        lines = self.lights(lit, hertz, signal) + self._lights_ahead(signal)
        if piece := self._pieces.next((self._writer.number + 1) % frames.NUMBERS, now):
            lines += self._writer.line(frames.PIECE, *piece)
        return lines

    def lights(self, lit: int, hertz: int, signal: Signal) -> bytes:
        """If they are news. So every report is answered, which is the host's heartbeat."""
        lights = lit, hertz, self._heard, self._presses, *self._colours(signal)
        if lights == self._told or self.has_ended or not self.is_up:
            return b""
        self._told = lights
        return self._writer.line(frames.LIGHTS, *lights)

    def _colours(self, signal: Signal) -> tuple[int, ...]:
        if not self._inks:
            return ()
        colour, of_the_move = self._inks[signal.meaning]
        return colour, mask_of(signal.move), of_the_move

    def _lights_ahead(self, signal: Signal) -> bytes:
        """For each flap's next edge, so that its lights need not wait for the cable."""
        if self._down != self._steady or self._foreseen == (self._down, signal):
            return b""
        self._foreseen = self._down, signal
        ahead = map(self._listener.lighting_after, range(1, self._wiring.size + 1))
        masks = [  # a strip keeps its colours until the host answers
            lit_mask(self._wiring, each.flaps, each.roll)
            if each and self._colours(each.signal) == self._colours(signal)
            else frames.NONE
            for each in ahead
        ]
        had_any, self._has_any_ahead = self._has_any_ahead, set(masks) != {frames.NONE}
        is_news = had_any or self._has_any_ahead
        return self._writer.line(frames.AHEAD, self._down, *masks) if is_news else b""

    def goodbye(self) -> bytes:
        return self._writer.line(frames.HELLO)

    def _take(self, frame: Frame, now: float) -> None:
        if frame.version != frames.VERSION:
            self._end(troubles.OTHER_PROTOCOL().format(theirs=frame.version, ours=frames.VERSION))
        elif frame.kind == frames.STATE and frame.fields[:1] == [self._name]:
            state = _numbers(frame.fields[1:], 7)
            if state and (not self.is_up or frames.is_newer(frame.number, self._heard)):
                self._heard, self._ends_at = frame.number, now + frames.PATIENCE_MS / 1000
                self._report(*state)
        elif frame.kind == frames.PIECE_DONE and (done := _numbers(frame.fields, 2)):
            self._pieces.done(done[0], bool(done[1]))
        elif frame.kind == frames.NO_SESSION and frame.fields not in ([], [frames.NONE]):
            # The first firmware stumbles on the wiring's last field.
            is_too_old = self._wiring.strip and "too_many_values" in frame.fields[0]
            why = troubles.TOO_OLD_FOR_A_STRIP() if is_too_old else troubles.FIRMWARE_FAILED()
            self._end(why.format(fault=" ".join(frame.fields[0].replace("_", " ").split())))
        elif frame.kind == frames.NO_SESSION and self.is_up:
            self._end("")

    def _report(
        self, down: int, steady: int, held: int, presses: int, unheard: int, length: int, then: int
    ) -> None:
        if self._roll != (down > self._flaps):
            self._roll = not self._roll
            self._listener.roll_moved(self._roll)
        if not self.is_up:
            self.is_up = True
            self._down = self._steady = (then if unheard else steady) & self._flaps
            self._listener.board_found(self._wiring.size, flaps_of(self._steady))
        if unheard and presses - unheard == self._presses:
            # The tap is judged on the flaps as they were, however late it is heard.
            self._move(then, then)
            self._presses, self._held = self._presses + 1, False
            self._listener.roll_released(length / 1000)
        if presses == self._presses:
            self._move(down, steady)
            if held and not self._held:
                self._listener.roll_pressed()
            self._held = bool(held)

    def _move(self, down: int, steady: int) -> None:
        down, steady = down & self._flaps, steady & self._flaps
        moved = down != self._down
        if moved:
            self._listener.flaps_moved(flaps_of(down))
        # A spike changes no steady level, but the next report that is calm ends it.
        if steady != self._steady or (self._restless and not moved):
            self._listener.flaps_settled(flaps_of(steady))
        self._down, self._steady, self._restless = down, steady, moved

    def _end(self, trouble: str) -> None:
        self.has_ended, self.trouble = True, trouble


def lit_mask(wiring: Wiring, flaps: Flaps, roll: bool) -> int:
    """ROLL's lamp is the bit above the flaps'."""
    return mask_of(flaps) & (1 << wiring.size) - 1 | roll << wiring.size


def wiring_fields(wiring: Wiring) -> list[object]:
    def pins(numbers: Iterable[int | None]) -> str:
        return ",".join(str(pin) for pin in numbers if pin is not None) or frames.NONE

    leds, chain, *strip = map(pins, wiring.leds.pico_fields())
    return [
        wiring.debounce_ms,
        mask_of(wiring.invert),
        pins([*wiring.switches, wiring.roll]),
        leds,
        chain,
        pins([wiring.roll_led]),
        pins([wiring.buzzer]),
        pins([wiring.sda, wiring.scl] if wiring.has_screen else ()),
        *strip,
    ]


def _numbers(fields: list[str], count: int) -> list[int] | None:
    return (
        list(map(int, fields)) if len(fields) == count and all(map(str.isdigit, fields)) else None
    )


def _field(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode() or frames.NONE
