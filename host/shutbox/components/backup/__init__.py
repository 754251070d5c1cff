"""Backups: the file, the box's own copies of each night, and putting one back."""

from typing import Any

from shutbox.box.component import Component, Parts


class Backups(Component):
    def __init__(self, parts: Parts) -> None:
        from shutbox.components.backup.nightly import NightlyCopies

        super().__init__(parts)
        box, store, settings = parts.box, parts.store, parts.settings
        box.workers.append(NightlyCopies(store, settings.path, box.submit, box.say, parts.clock))

    def owner_routes(self) -> list[Any]:
        from shutbox.components.backup.routes import routes

        return routes(self.parts)
