"""What the owner's routes work on."""

import asyncio
from dataclasses import dataclass, field

from aiohttp import web

from shutbox.box.box import Box
from shutbox.referee.commands import AskForTap
from shutbox.settings.file import SettingsFile
from shutbox.storage.store import SqliteStore
from shutbox.web.guard import refusal
from shutbox.words import owner

GLANCE = 0.1  # seconds


@dataclass
class Owned:
    box: Box
    store: SqliteStore
    settings: SettingsFile
    scoreboard: str  # that page's path
    _asking: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def tapped(self, topic: str) -> None:
        """Asks on the box's screen, so that a stolen password is not enough from afar."""
        if self._asking.locked():
            raise refusal(web.HTTPConflict, owner.ALREADY_ASKING())
        async with self._asking:
            before = self.box.view().agreed
            self.box.submit(AskForTap(topic))
            try:
                while (view := self.box.view()).menu and view.menu.topic == topic:
                    await asyncio.sleep(GLANCE)
            finally:
                self.box.submit(AskForTap())  # the phone may have left
        if view.agreed == before:
            raise refusal(web.HTTPConflict, owner.NO_TAP())
