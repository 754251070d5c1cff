"""Reading the log of Linux's dm-log-writes, which lists a write only once it has been flushed.

So the disk up to any entry is one that a power cut could have left. The format is described in
the kernel's `drivers/md/dm-log-writes.c`.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_MAGIC = 0x6A736677736872
_DISCARD, _MARK = 4, 8


class Entry(NamedTuple):
    offset: int
    content: bytes
    mark: str = ""

    def replay(self, disk: bytearray) -> None:
        disk[self.offset : self.offset + len(self.content)] = self.content


def entries(log: bytes) -> Iterator[Entry]:
    magic, _version, count, sector = struct.unpack_from("<QQQI", log)
    if magic != _MAGIC:
        raise ValueError("This is no log of dm-log-writes.")
    at = sector
    for _ in range(count):
        first, sectors, flags, length = struct.unpack_from("<QQQQ", log, at)
        mark = log[at + 32 : at + 32 + length].decode() if flags & _MARK else ""
        size = 0 if flags & _DISCARD else sectors * sector
        yield Entry(first * sector, log[at + sector : at + sector + size], mark)
        at += sector + size
