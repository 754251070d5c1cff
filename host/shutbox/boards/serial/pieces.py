"""The screen's picture, cut into pieces small enough never to hold up a flap."""

from binascii import b2a_base64
from collections import deque
from math import inf

from shutbox.boards.oled import Picture, Piece, pieces_of
from shutbox_firmware.frames import NONE

WIDTH = 32  # columns in a piece: 0.8 ms on the I2C bus
PATIENCE = 0.05  # before a piece is sent again


class Pieces:
    """One piece is under way at a time, and only those that the panel lacks are sent."""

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
        wanted = pieces_of(picture, self._kind, self._rotate, WIDTH)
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
                self._again_at = now + PATIENCE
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


def _field(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode() or NONE
