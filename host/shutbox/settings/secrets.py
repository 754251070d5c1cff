"""The passwords of a settings file, kept beside it in a file that only its owner can read.

The broker's password follows an edit of the broker's address, as it would in the settings. Before
other settings take their place it is *held*: it is then used only with a broker that it has had.
A webhook's password is only ever used with its own host and username.
"""

import contextlib
import glob
import itertools
import json
import os
import stat
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from shutbox.errors import WrongSettings
from shutbox.files import DRAFT, remove, replacing, write_whole
from shutbox.keys.addresses import broker_or_none, web_address
from shutbox.keys.readers import Reader, read_table, secret
from shutbox.settings.document import read_content, read_document
from shutbox.settings.redacting import without_login, without_secrets
from shutbox.words import troubles

__all__ = ["for_restore", "without_secrets"]  # what backups need


class EditedMeanwhile(Exception):
    """The file is no longer the one that a change was made to."""


@dataclass(frozen=True, repr=False)
class Secrets:
    password: str = ""
    brokers: tuple[str, ...] = ()  # that it was given for, or has followed an edit to
    is_held: bool = False
    urls: Mapping[str, str] = field(default_factory=dict)  # whole, by what the settings have left

    def __bool__(self) -> bool:
        return bool(self.password or self.urls)

    def password_for(self, mqtt: Mapping[str, Any]) -> str:
        """`mqtt` is that table, as read."""
        is_meant = mqtt.get("username") and (not self.is_held or _broker(mqtt) in self.brokers)
        return str(mqtt.get("password", self.password if is_meant else ""))

    def url_for(self, url: str) -> str:
        given = urlsplit(url)
        for bare in sorted(self.urls, key=lambda bare: bare != url):
            if urlsplit(bare)[:2] == given[:2]:
                return url.replace(given.netloc, urlsplit(self.urls[bare]).netloc, 1)
        return url

    def after(self, content: bytes) -> "Secrets":
        """What is to be kept once these settings are in force."""
        mqtt, written = _written_in(content)
        urls = {**self.urls, **written}
        if not mqtt.get("password", self.password):
            return Secrets(urls=urls)
        if password := self.password_for(mqtt):
            brokers = {_broker(mqtt), *(self.brokers if password == self.password else ())}
            return Secrets(password, tuple(sorted(brokers)), False, urls)
        return replace(self.held(), urls=urls)

    def held(self) -> "Secrets":
        return replace(self, is_held=bool(self.password))


def file_of(settings: Path) -> Path:
    """By the whole name, as one folder may hold a box's settings and a league's."""
    real = Path(os.path.realpath(settings))
    return real.with_name(f"{real.name}.secrets")


def kept(settings: Path) -> Secrets:
    """Raises OSError if there are some that cannot be read."""
    try:
        found = json.loads(file_of(settings).read_bytes())
        urls = {without_login(url): url for url in map(web_address, found["urls"].values())}
        password, brokers = secret(found["password"]), tuple(map(str, found["brokers"]))
        return Secrets(password, brokers, bool(found["is_held"]), urls)
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return Secrets()


def in_force(settings: Path) -> Secrets:
    """Also those that are still in the settings themselves."""
    try:
        read_document(settings, content := read_content(settings))
    except WrongSettings:
        return kept(settings)
    return kept(settings).after(content)


def keep(settings: Path, secrets: Secrets) -> None:
    path = file_of(settings)

    def give_away(draft: Path) -> None:
        """What root writes, the box's own user must read next."""
        if sys.platform != "win32" and os.geteuid() == 0:
            owners = (each.stat() for each in (path.parent, settings) if each.exists())
            if owner := next((each for each in owners if each.st_uid), None):
                os.lchown(draft, owner.st_uid, owner.st_gid)

    if secrets == kept(settings):
        return
    if not secrets:
        remove(path)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, 0o600, give_away) as file:
        file.write(json.dumps(asdict(secrets), indent=2).encode())


def hold(settings: Path) -> None:
    keep(settings, kept(settings).held())


def for_restore(content: bytes, settings: Path) -> bytes:
    """What to write in place of `settings`. It puts the secrets in their file, and holds them.

    The box's own stay, and one in `content` is used only if the box has none. Raises OSError.
    """
    ours, theirs = in_force(settings), Secrets().after(content)
    chosen = ours if ours.password else theirs
    urls = {bare: url for bare, url in theirs.urls.items() if ours.url_for(bare) == bare}
    keep(settings, replace(chosen.held(), urls={**urls, **ours.urls}))
    return without_password_key(content)


def save(settings: Path, content: bytes, was: bytes | None = None) -> bytes:
    """Writes sound settings with their secrets apart, and returns what the file then holds.

    Raises OSError, or EditedMeanwhile if the file is not what it `was`. The secrets go first, so a
    power cut may leave a password in both files, but never in neither.
    """

    def check(draft: Path) -> None:
        if was is not None and was != (settings.read_bytes() if settings.exists() else b""):
            raise EditedMeanwhile

    need_unlocked(settings)
    settings.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as undoing:
        if (bare := without_password_key(content)) != content:
            before = kept(settings)
            keep(settings, before.after(content).held())  # the old settings may name another broker
            undoing.callback(keep, settings, before)
        with replacing(settings.resolve(), check=check) as file:
            file.write(bare)
        undoing.pop_all()
    return bare


def need_unlocked(settings: Path) -> None:
    if settings.exists() and not settings.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(f"{settings} has been made read-only")


def put_away(settings: Path, content: bytes, say: Callable[[str], None]) -> bool:
    """`content` is what the file holds, and is sound. Returns whether the file was written."""
    has_secrets, is_written = Secrets().after(content), False
    if without_password_key(content) != content:
        with contextlib.suppress(OSError, EditedMeanwhile):
            save(settings, content, was=content)
            is_written = True
    with contextlib.suppress(OSError):  # they may be another user's
        keep(settings, kept(settings).after(content))
    if has_secrets and is_written:
        say(troubles.PASSWORD_MOVED(path=file_of(settings)))
    elif has_secrets:
        say(troubles.PASSWORD_STAYS(path=settings))
    clean_copies(settings)
    return is_written


def clean_copies(settings: Path) -> None:
    """Of the settings that were set aside, and of drafts that a power cut has left."""
    settings = Path(os.path.realpath(settings))
    for copy in settings.parent.glob(f"{glob.escape(settings.stem)}.old-*.toml"):
        with contextlib.suppress(OSError):
            if not copy.is_symlink() and (bare := without_secrets(old := copy.read_bytes())) != old:
                write_whole(copy, bare)
    for draft in settings.parent.glob(f"{DRAFT}*"):
        with contextlib.suppress(OSError, WrongSettings):
            if draft.is_file() and Secrets().after(read_content(draft)):
                draft.unlink()


def next_copy(settings: Path) -> Path:
    """Where settings that are replaced may be set aside."""
    olds = (settings.with_name(f"{settings.stem}.old-{n}.toml") for n in itertools.count(1))
    return next(old for old in olds if not os.path.lexists(old))


def without_password_key(content: bytes) -> bytes:
    """An empty password is no secret, but if it stayed it would clear the one that is kept."""
    bare = without_secrets(content)
    if "password" not in _written_in(bare)[0]:
        return bare
    from shutbox.settings.editing import edited  # here, as it loads tomlkit

    return edited(bare, {"mqtt": {"password": None}})


def _written_in(content: bytes) -> tuple[dict[str, Any], dict[str, str]]:
    """What reads well of [mqtt], and the webhooks' addresses that hold a password."""

    def read(table: Any, readers: Mapping[str, Reader]) -> dict[str, Any]:
        return read_table(table, readers, lambda *_: None) if isinstance(table, dict) else {}

    try:
        document = read_document(Path(), content)
    except WrongSettings:
        return {}, {}
    top = read(document, dict.fromkeys(["mqtt", "webhooks"], lambda value: value))
    hooks = hooks if isinstance(hooks := top.get("webhooks"), list) else [hooks]
    urls = (read(hook, {"url": web_address}).get("url", "") for hook in hooks)
    readers = {"broker": broker_or_none, "username": secret, "password": secret}
    login = read(top.get("mqtt"), readers)
    return login, {bare: url for url in urls if (bare := without_login(url)) != url}


def _broker(mqtt: Mapping[str, Any]) -> str:
    return str(mqtt.get("broker") or "")
