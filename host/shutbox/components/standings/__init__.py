"""Who is winning: tonight's places, the page and its poster. The store does the counting."""

from typing import Any, ClassVar

from shutbox.box.component import Component, Parts
from shutbox.components.standings import words
from shutbox.referee.commands import PostStandings


class Standings(Component):
    links: ClassVar = {"/standings": words.STANDINGS}

    def __init__(self, parts: Parts) -> None:
        from shutbox.storage.standings import of_nights

        def post(db: Any, tonight: str) -> None:
            parts.box.submit(PostStandings(tuple(of_nights(db, [tonight]).placings)))

        super().__init__(parts)
        parts.store.on_records.append(post)

    def routes(self) -> list[Any]:
        from shutbox.components.standings.routes import routes

        return routes(self.parts.store.folder, self.parts.store.tonight)
