"""The link's lines: `#VERSION NUMBER KIND FIELDS...*CRC`, and the host's reading and writing."""

from binascii import crc32

VERSION = 1
LONGEST = 160  # bytes from "#" to the end of the CRC
NUMBERS = 65536
PATIENCE_MS = 900  # of silence, before either end takes the other for gone
MOST_PRESSES = 8  # that the board keeps until the host has them

# The host's kinds are capitals and the board's are not, so neither end heeds its own echo.
HELLO, WIRING, LIGHTS, AHEAD, PIECE = "H", "W", "L", "A", "P"
NO_SESSION, STATE, PIECE_DONE = "n", "s", "p"
NONE = "-"  # in place of a field

CRC_LENGTH = len("*00000000")


class Frame:
    def __init__(self, version: int, number: int, kind: str, fields: list[str]) -> None:
        self.version = version
        self.number = number
        self.kind = kind
        self.fields = fields


def is_newer(number: int, than: int) -> bool:
    return 0 < (number - than) % NUMBERS < NUMBERS // 2


class Writer:
    def __init__(self) -> None:
        self.number = 0  # of the last frame

    def line(self, kind: str, *fields: object) -> bytes:
        """It begins with "#" so that a REPL, if that is what listens, takes it for a comment."""
        self.number = (self.number + 1) % NUMBERS
        body = " ".join(map(str, (VERSION, self.number, kind) + fields)).encode()
        if 1 + len(body) + CRC_LENGTH > LONGEST:
            raise ValueError("frame too long")
        return b"#" + body + _seal(body) + b"\r\n"


class Reader:
    """Takes any bytes at all, keeps a frame's worth at most, and gives the frames among them."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[Frame]:
        lines = (self._rest + data).replace(b"\r", b"\n").split(b"\n")
        self._rest = lines.pop()[-LONGEST:]
        found = []
        for line in lines:
            start = line.rfind(b"#")
            if start >= 0 and len(line) - start <= LONGEST and (frame := _parse(line[start + 1 :])):
                found.append(frame)
        return found


def _seal(body: bytes) -> bytes:
    return b"*%08x" % crc32(body)


def _parse(line: bytes) -> "Frame | None":
    body = line[:-CRC_LENGTH]
    if line[-CRC_LENGTH:] != _seal(body) or not body.isascii():
        return None
    text = body.decode()
    parts = text.split(" ")
    if len(parts) < 3 or not (text.isprintable() and parts[0].isdigit() and parts[1].isdigit()):
        return None
    return Frame(int(parts[0]), int(parts[1]), parts[2], parts[3:])
