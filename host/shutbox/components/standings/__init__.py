"""Who is winning: the page and its poster. The store counts the results, with or without this."""

from typing import Any, ClassVar

from shutbox.box.component import Component
from shutbox.components.standings import words


class Standings(Component):
    links: ClassVar = {"/standings": words.STANDINGS}

    def routes(self) -> list[Any]:
        from shutbox.components.standings.routes import routes

        return routes(self.parts.store.folder, self.parts.store.tonight)
