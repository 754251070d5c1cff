"""How the switches and the computer are doing, and what the box's own test has found."""

from typing import Any

from shutbox.box.component import Component, Parts


class Health(Component):
    def __init__(self, parts: Parts) -> None:
        from shutbox.components.health.power_on import keeping_findings
        from shutbox.components.health.tutor import Tutor
        from shutbox.components.health.wear import WearMonitor

        super().__init__(parts)
        self._wear = WearMonitor(parts.box, parts.store, parts.clock)
        parts.box.subscribe(keeping_findings(parts.store))
        self.tutor = Tutor(parts)
        parts.box.workers.append(self.tutor)

    def owner_routes(self) -> list[Any]:
        from shutbox.components.health.routes import routes, wiring_routes

        return routes(self.parts, self._wear) + wiring_routes(self.tutor)
