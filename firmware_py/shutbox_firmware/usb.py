"""Frames over the USB serial port, which MicroPython offers as stdin and stdout. Nothing waits."""

import select
import sys
import time
from array import array

from shutbox_firmware import codec
from shutbox_firmware.frames import CRC_LENGTH, LONGEST, NUMBERS, VERSION

BYTES_BETWEEN_SCANS = 3  # when they are written one by one
ROOM = 256  # bytes in MicroPython's buffer toward the host
READING_MS = 100  # for which a host that has read a frame is taken to be reading still
FIRST_FIELD = 3  # among a frame's words, after its version, number and kind
_REMEMBERED = 32  # frames whose place in the stream is known
_COUNTED = 0xFFFFFF  # where counts of bytes wrap


class Receiver:
    """Holds the last frame until the next `receive`."""

    def __init__(self) -> None:
        stdin, poll = sys.stdin.buffer, select.poll()  # the text streams would rewrite line ends
        poll.register(stdin, select.POLLIN)
        self._ready, self._read = poll.ipoll, stdin.readinto  # `poll.poll` would allocate
        self._byte = bytearray(1)
        self._length = 0  # while outside a frame
        self.line = bytearray(LONGEST)
        self.words = 0
        self.starts = bytearray(LONGEST)
        self.numbers = array("I", [0] * LONGEST)

    def receive(self) -> int:
        """The letter of a host's frame, or 0."""
        length = codec.take(self._ready, self._read, self._byte, self.line, self._length)
        self._length = length if length > 0 else 0
        return self._kind(-length - CRC_LENGTH) if -length > CRC_LENGTH + 1 else 0

    def _kind(self, end: int) -> int:
        line, starts, numbers = self.line, self.starts, self.numbers
        if codec.seal(line, end, codec.CRC_TABLE):
            return 0
        self.words = codec.split(line, end, starts, numbers)
        if self.words < FIRST_FIELD or numbers[0] == codec.NO_NUMBER:
            return 0
        kind = line[starts[2]]
        is_capital = starts[3] - starts[2] == 2 and 65 <= kind <= 90
        return kind if is_capital and numbers[1] != codec.NO_NUMBER else 0

    def fields(self) -> list[str]:
        """Allocates."""
        text = bytes(self.line[1 : self.starts[self.words] - 1]).decode()
        return text.split(" ")[FIRST_FIELD:]


class Sender:
    """A write that does not fit stalls for 500 ms, and a poll promises room for one byte only.

    So a frame goes whole only if it fits beside all that may still be unread, or if there is room
    and the host has just been reading. Otherwise it goes byte by byte, as there is room.
    """

    def __init__(self) -> None:
        self._output = sys.stdout.buffer
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLOUT)
        self._line = bytearray(f"#{VERSION}".encode() + bytes(2 * LONGEST))
        self._number = array("I", [0])
        self._ends = [0] * _REMEMBERED
        self._total = self._at = 0
        self.left = 0  # bytes of the last frame that are still to go
        self.unread = self._read = 0  # bytes that may be in the buffer; the last frame known read
        self._read_at = time.ticks_ms()
        self.numbers = array("I", [0] * 7)
        self._has_room()  # a poll allocates at its first use

    @property
    def number(self) -> int:
        """Of the last frame."""
        return self._number[0]

    def send(self, words: bytearray, count: int) -> int:
        """Sends `words` and `count` of `numbers`, unless bytes are `left`. Gives its number."""
        if self.left:
            return self._number[0]
        line = self._line
        number = self._number[0] = (self._number[0] + 1) % NUMBERS
        end = codec.put_numbers(line, 2, self._number, 1)
        end = codec.put_text(line, end, words, len(words))
        end = codec.put_numbers(line, end, self.numbers, count)
        codec.seal(line, end, codec.CRC_TABLE)
        end += CRC_LENGTH + 2
        if end > LONGEST + 2:
            raise ValueError("frame too long")
        line[end - 2], line[end - 1] = 13, 10
        self.unread = min(self.unread + end, ROOM + 1)
        if self.unread <= ROOM or self._is_read_from():
            self._output.write(line, 0, end)
        else:
            self._at, self.left = 0, end
        self._total = self._ends[number % _REMEMBERED] = self._total + end & _COUNTED
        return number

    def send_more(self) -> None:
        for _ in range(BYTES_BETWEEN_SCANS):
            if not self.left or not self._has_room():
                return
            self._output.write(self._line, self._at, 1)
            self._at += 1
            self.left -= 1

    def was_read(self, number: int) -> None:
        """The host has shown that it has this frame."""
        behind = (self._number[0] - number) % NUMBERS
        if behind < _REMEMBERED and behind < (self._number[0] - self._read) % NUMBERS:
            self._read, self._read_at = number, time.ticks_ms()
            self.unread = self._total - self._ends[number % _REMEMBERED] & _COUNTED

    def _is_read_from(self) -> bool:
        since = time.ticks_diff(time.ticks_ms(), self._read_at)
        return 0 <= since < READING_MS and self._has_room()

    def _has_room(self) -> bool:
        for _ in self._poll.ipoll(0):
            return True
        return False


def words(*parts: str) -> bytearray:
    """A frame's kind and its first fields, as `Sender.send` takes them."""
    return bytearray((" " + " ".join(parts)).encode())
