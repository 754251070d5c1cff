"""A card in a laptop's reader: a file that the image was written to."""

import struct
import subprocess
from pathlib import Path

SIZE = 4 * 2**30  # QEMU takes only a power of two
SECTOR = 512
BOOT, SYSTEM, DATA = 1, 2, 3


class Card:
    def __init__(self, image: Path, path: Path) -> None:
        self.path = path
        subprocess.run(["cp", "--sparse=always", "--no-preserve=all", image, path], check=True)
        with path.open("r+b") as file:
            file.truncate(SIZE)

    def partition(self, number: int) -> range:
        """Its bytes."""
        with self.path.open("rb") as file:
            first, count = struct.unpack_from("<II", file.read(SECTOR), 438 + 16 * number)
        return range(first * SECTOR, (first + count) * SECTOR)

    # The boot partition

    def names(self) -> set[str]:
        return {line.removeprefix("::/") for line in self._fat("mdir", "-b").decode().splitlines()}

    def read(self, name: str) -> bytes:
        return self._fat("mcopy", f"::{name}", "-")

    def write(self, name: str, content: bytes) -> None:
        self._fat("mcopy", "-o", "-", f"::{name}", content=content)

    @property
    def first_password(self) -> str:
        return self.read("first-password.txt").decode().split()[-1]

    def _fat(self, program: str, *arguments: str, content: bytes = b"") -> bytes:
        drive = f"{self.path}@@{self.partition(BOOT).start}"
        return subprocess.check_output([program, "-i", drive, *arguments], input=content)

    # The others, which only Linux can read

    def ext4(self, number: int) -> str:
        """Its name for e2fsck and debugfs."""
        return f"{self.path}?offset={self.partition(number).start}"

    def repair(self) -> None:
        """Until then, what was last written to the data partition is only in its journal."""
        subprocess.run(["/usr/sbin/e2fsck", "-fy", self.ext4(DATA)], capture_output=True)

    def debugfs(self, number: int, request: str, writes: bool = False) -> bytes:
        command = ["/usr/sbin/debugfs", *["-w"] * writes, "-R", request, self.ext4(number)]
        return subprocess.check_output(command, stderr=subprocess.DEVNULL)
