"""The box's Wi-Fi: the bar's network if it can be had, and otherwise one of its own."""

import time
from pathlib import Path

from shutbox.box.box import Box
from shutbox.components.wifi.chooser import Chooser, hotspot_of
from shutbox.components.wifi.local_name import LocalName
from shutbox.components.wifi.network_manager import NetworkManager
from shutbox.settings import Settings
from shutbox.worker import Worker

MACHINE_ID = Path("/etc/machine-id")


def workers(settings: Settings, box: Box) -> list[Worker]:
    """None unless asked for, and unless a phone on a new network could open the pages."""
    is_open = settings.http and settings.http.host in ("0.0.0.0", "::")
    if not (settings.hotspot and is_open and MACHINE_ID.exists()):
        return []
    hotspot = hotspot_of(MACHINE_ID.read_bytes())
    return [Chooser(NetworkManager(), hotspot, box.submit, box.say, time.monotonic), LocalName()]
