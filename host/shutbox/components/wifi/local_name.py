"""Has Avahi answer to shutbox.local, beside the machine's own name."""

import time

from shutbox.components.wifi.bus import Bus
from shutbox.components.wifi.radio import RadioError
from shutbox.worker import Worker

LOOK_EVERY = 5.0
_ESTABLISHED, _COLLISION = 2, 3
_IPV4, _NO_REVERSE = 0, 0x10  # the way back from an address stays with the machine's own name


class LocalName(Worker):
    name = "local name"

    def __init__(self) -> None:
        super().__init__()
        self.answering = ""  # the name, once no other machine disputes it
        self._avahi = Bus("org.freedesktop.Avahi")
        self._group, self._number = "", 1
        self._published: set[tuple[int, str]] = set()

    def step(self) -> float:
        try:
            self.answering = self._publish()
        except RadioError:  # Avahi is missing, or has started again and forgotten us
            self.answering, self._group, self._published = "", "", set()
        return time.monotonic() + LOOK_EVERY

    def _publish(self) -> str:
        call = self._avahi.call
        self._group = group = self._group or call("/", "Server.EntryGroupNew")
        state, addresses = call(group, "EntryGroup.GetState"), _addresses()
        self._number += state == _COLLISION  # with a second box
        name = "shutbox.local" if self._number == 1 else f"shutbox-{self._number}.local"
        if name == call("/", "Server.GetHostNameFqdn"):
            return name
        if addresses == self._published and state != _COLLISION:
            return name if state == _ESTABLISHED else ""
        call(group, "EntryGroup.Reset")
        for index, address in addresses:
            call(group, "EntryGroup.AddAddress", "iiuss", index, _IPV4, _NO_REVERSE, name, address)
        if addresses:
            call(group, "EntryGroup.Commit")
        self._published = addresses
        return ""


def _addresses() -> set[tuple[int, str]]:
    """Each is told only on its own interface."""
    import ifaddr  # loading it runs a program, which the LEDs must not wait for

    return {
        (adapter.index, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if adapter.index and isinstance(each.ip, str) and not each.ip.startswith("127.")
    }
