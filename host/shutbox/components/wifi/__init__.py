"""The box's Wi-Fi: the bar's network if it can be had, and otherwise one of its own."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shutbox.box.component import Component, Parts
from shutbox.keys import setting
from shutbox.keys.readers import boolean
from shutbox.settings.reading import Section

if TYPE_CHECKING:
    from shutbox.components.wifi.chooser import Chooser
    from shutbox.components.wifi.local_name import LocalName
    from shutbox.components.wifi.portal import Portal

MACHINE_ID = Path("/etc/machine-id")
POLKIT_RULE = Path(__file__).with_name("50-shutbox-wifi.rules")


@dataclass(frozen=True)
class WifiSettings(Section):
    hotspot: bool = setting(
        False,
        boolean,
        "with no known Wi-Fi, the box offers its own",
        example="true",
        needs_restart=True,
    )


class Wifi(Component):
    section = WifiSettings
    workers: "tuple[Chooser, LocalName] | tuple[()]" = ()
    portal: "Portal | None" = None

    def __init__(self, parts: Parts) -> None:
        """It does nothing unless asked to, and unless a phone on a new network could get in."""
        super().__init__(parts)
        box, settings = parts.box, parts.settings.current
        is_wanted = settings.of(WifiSettings).hotspot and not parts.is_simulated
        pages = settings.http
        if is_wanted and pages and pages.host in ("0.0.0.0", "::") and MACHINE_ID.exists():
            from shutbox.components.wifi.chooser import Chooser, hotspot_of
            from shutbox.components.wifi.local_name import LocalName
            from shutbox.components.wifi.network_manager import NetworkManager
            from shutbox.components.wifi.portal import Portal

            hotspot = hotspot_of(MACHINE_ID.read_bytes())
            chooser = Chooser(NetworkManager(), hotspot, box.submit, box.say, parts.clock)
            self.portal = Portal(pages, box.say, parts.clock)
            chooser.tell_if_own = self.portal.follow
            self.workers = chooser, LocalName()
            box.workers += self.workers

    def routes(self) -> list[Any]:
        if not self.portal:
            return []
        from shutbox.components.wifi.welcome import routes

        return routes(self.parts.box, self.portal)

    def owner_routes(self) -> list[Any]:
        from shutbox.components.wifi.routes import routes

        return routes(self.parts.box, *self.workers)
