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

    def __init__(self, parts: Parts) -> None:
        """It does nothing unless asked to, and unless a phone on a new network could get in."""
        super().__init__(parts)
        box, settings = parts.box, parts.settings.current
        is_wanted = settings.of(WifiSettings).hotspot and not parts.is_simulated
        is_open = settings.http and settings.http.host in ("0.0.0.0", "::")
        if is_wanted and is_open and MACHINE_ID.exists():
            from shutbox.components.wifi.chooser import Chooser, hotspot_of
            from shutbox.components.wifi.local_name import LocalName
            from shutbox.components.wifi.network_manager import NetworkManager

            hotspot = hotspot_of(MACHINE_ID.read_bytes())
            chooser = Chooser(NetworkManager(), hotspot, box.submit, box.say, parts.clock)
            self.workers = chooser, LocalName()
            box.workers += self.workers

    def owner_routes(self) -> list[Any]:
        from shutbox.components.wifi.routes import routes

        return routes(self.parts.box, *self.workers)
