"""A copy of the settings that the box last played on, kept with its games. It has no secret."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from shutbox.errors import WrongSettings
from shutbox.files import write_whole
from shutbox.settings import Settings

FILE = "last-good-settings.toml"


class LastGood:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, it lasts only as long as the program."""
        self._path = folder and folder / FILE
        self.content: bytes | None = None
        with contextlib.suppress(OSError):
            self.content = self._path.read_bytes() if self._path else None
        self._saved = self.content

    def save(self) -> None:
        """Call it often: it writes only what is new, and tries again after a full disk."""
        if self._path and (content := self.content) is not None and content != self._saved:
            with contextlib.suppress(OSError):
                write_whole(self._path, content, 0o600)
                self._saved = content

    def in_place_of(self, path: Path, load: Callable[..., Settings]) -> Settings | None:
        if self.content is None:
            return None
        try:
            # The password that is kept may be newer, and meant for another broker.
            return load(path, content=self.content, holds_secrets=True)
        except WrongSettings:
            return None
