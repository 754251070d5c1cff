"""Cards as a power cut would have left them, from QEMU's log of a start's writes."""

import hashlib
import random
import re
import subprocess
import tomllib
from collections.abc import Container, Iterator
from itertools import pairwise
from pathlib import Path

from tools.pi.card import DATA, Card
from tools.vm.write_log import Entry, entries


def _writes(log: Path) -> list[Entry]:
    return [entry for entry in entries(log.read_bytes()) if entry.content]


def seeded_moments(log: Path, count: int) -> set[int]:
    """Where the writing moves to another place, as a long run of blank blocks proves nothing."""
    moves = [
        number
        for number, (last, this) in enumerate(pairwise(_writes(log)), 1)
        if this.offset != last.offset + len(last.content)
    ]
    return {0, *random.Random(0).sample(moves, min(count, len(moves)))}


def cut_short(before: Card, log: Path, moments: Container[int], folder: Path) -> Iterator[Card]:
    """After each of so many writes. It is the same card each time."""
    card = Card(before.path, folder / "card")
    with card.path.open("r+b", buffering=0) as file:
        for number, write in enumerate(_writes(log)):
            if number in moments:
                yield card
            file.seek(write.offset)
            file.write(write.content)


def is_whole(card: Card) -> str | None:
    """Asserts it of a copy of the data, repaired as at a start. Gives the password in force."""
    data, part = card.path.with_name("data"), card.partition(DATA)
    view = f"driver=raw,offset={part.start},size={len(part)},file.filename={card.path}"
    subprocess.run(["qemu-img", "convert", "--image-opts", view, data], check=True)
    repair = subprocess.run(["/usr/sbin/e2fsck", "-p", data], capture_output=True)
    assert repair.returncode < 4, repair.stdout + repair.stderr
    subprocess.run(["/usr/sbin/e2fsck", "-fn", data], capture_output=True, check=True)

    def content(path: str) -> str:
        command = ["/usr/sbin/debugfs", "-R", f"cat {path}", str(data)]
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)

    assert re.fullmatch("([0-9a-f]{32}\n)?", content("machine-id"))
    assert {"config.txt", "kernel8.img", "first-password.txt"} <= card.names()
    if not (hashed := content("games/owner-password")):
        return None
    assert tomllib.loads(content("settings/settings.toml"))["hotspot"]
    _scheme, salt, key = hashed.split("$")
    told = card.first_password
    assert (
        hashlib.scrypt(told.encode(), salt=salt.encode(), n=16384, r=8, p=5, dklen=32).hex() == key
    )
    return told
