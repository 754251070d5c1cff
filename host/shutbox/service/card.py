"""Preparing a box that runs from the card image, as root: at its first start, and after a change.

Every step can be cut short and taken again. tools/image/init says when it is due.
"""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from shutbox import places
from shutbox.boards import spi
from shutbox.components import load
from shutbox.components.card import FIRST_PASSWORD, NOTES, REFUSED, CardSettings
from shutbox.errors import Failure, WrongSettings
from shutbox.files import write_whole
from shutbox.service import boot_partition, control
from shutbox.service.setup import USER
from shutbox.settings.document import read_content, read_document
from shutbox.settings.editing import edited
from shutbox.storage import password

BOOT, DATA = places.BOOT_PARTITION[0], Path("/data")
FACTORY = Path("/usr/lib/shutbox/settings.toml")
MAKERS, TAKEN = "shutbox-settings.txt", "taken-settings.txt"  # on BOOT, and its copy in DATA


def prepare() -> None:
    for folder in places.SERVICE_CONFIG.parent, places.SERVICE_DATA:
        shutil.chown(folder, USER, USER)
    if not places.SERVICE_CONFIG.exists():
        (DATA / TAKEN).unlink(missing_ok=True)
        write_whole(places.SERVICE_CONFIG, FACTORY.read_bytes())
    refusals = []
    for step in _take_the_settings, _take_a_password:
        try:
            step()
        except (Failure, OSError) as failure:
            refusals.append(str(failure))
    if not password.kept(places.SERVICE_DATA):
        _make_a_password()
    _tell("\n".join(refusals))
    _write_the_facts(is_refused=bool(refusals))


def _take_the_settings() -> None:
    """Only what the maker has changed, so that the owner's later choices stay."""
    if (content := _content(BOOT / MAKERS)) == (before := _content(DATA / TAKEN)):
        return
    makers = read_document(BOOT / MAKERS, content)
    changes = _changes(read_document(DATA / TAKEN, before), makers, read_document(FACTORY))
    if changes:
        settings = edited(_content(places.SERVICE_CONFIG), changes)
        load(BOOT / MAKERS, content=settings)
        write_whole(places.SERVICE_CONFIG, settings)
    write_whole(DATA / TAKEN, content, 0o600)


def _changes(old: dict[str, Any], new: dict[str, Any], factory: dict[str, Any]) -> dict[str, Any]:
    """A line that has gone takes the factory's value again."""
    changes: dict[str, Any] = {}
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        tables = [each.get(key, {}) for each in (old, new, factory)]
        if key != "leds" and all(isinstance(table, dict) for table in tables):
            changes |= {key: inner} if (inner := _changes(*tables)) else {}
        else:
            changes[key] = new.get(key, factory.get(key))
    return changes


def _take_a_password() -> None:
    if path := boot_partition.password_file():
        with _writable():
            boot_partition.take_the_password(path, places.SERVICE_DATA)


def _make_a_password() -> None:
    """The card gets it first, so that no power cut leaves a password that nobody can know."""
    made_up = password.made_up()
    told = f"The owner's first password is\r\n\r\n{made_up}\r\n"
    path = BOOT / "first-password.txt"
    with contextlib.suppress(Failure, OSError), _writable():  # the screen will still show it
        path.touch()
        with path.open("r+b") as file:
            file.write(told.encode().ljust(path.stat().st_size))
    password.keep(places.SERVICE_DATA, made_up)
    if not (NOTES / "damaged").exists():  # else the guests would see one every night
        write_whole(NOTES / FIRST_PASSWORD, made_up.encode(), 0o400)
        shutil.chown(NOTES / FIRST_PASSWORD, USER)


def _tell(refusal: str) -> None:
    path = BOOT / boot_partition.REFUSED
    if refusal:
        (NOTES / REFUSED).touch()
    if _content(path) != refusal.encode():
        with contextlib.suppress(Failure, OSError), _writable():
            path.write_bytes(refusal.encode()) if refusal else path.unlink()


def _write_the_facts(is_refused: bool) -> None:
    """For the parts of the system that cannot wait for Python."""
    content = _content(places.SERVICE_CONFIG)
    digest = hashlib.sha256(content + _content(BOOT / MAKERS)).hexdigest()
    facts: dict[str, object] = {}
    with contextlib.suppress(WrongSettings):  # the box tells of that itself
        settings = load(places.SERVICE_CONFIG, content=content)
        if spi.is_needed(settings.wiring):
            (DATA / "strip").touch()
        else:
            (DATA / "strip").unlink(missing_ok=True)
        facts = {
            "DIGEST": None if is_refused else digest,
            "LAMP": settings.wiring.roll_led if settings.wiring.kind == "gpio" else None,
            "PORT": settings.http and settings.http.port,
            "COUNTRY": settings.of(CardSettings).country,
        }
    lines = (f"{name}={value}\n" for name, value in facts.items() if value)
    write_whole(DATA / "facts", "".join(lines).encode())


def _content(path: Path) -> bytes:
    return read_content(path) if path.exists() else b""


@contextlib.contextmanager
def _writable() -> Iterator[None]:
    control.run("mount", "-o", "remount,rw", str(BOOT))
    try:
        yield
    finally:
        os.sync()
        control.run("mount", "-o", "remount,ro", str(BOOT))
