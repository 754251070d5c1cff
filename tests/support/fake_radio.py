"""A radio and the routers around it, which behave as NetworkManager does in `dev.py vm`."""

from shutbox.components.wifi.chooser import Chooser
from shutbox.components.wifi.radio import (
    Hotspot,
    Known,
    Link,
    Network,
    RadioError,
    Security,
    State,
    Trouble,
)

HOTSPOT = Hotspot("shutbox-8040", "mmwwmmwwm")
BAR, BARS_PASSWORD = Network(b"Red Lion", Security.WPA, 70), "ask the staff"


class FakeRadio:
    def __init__(self, box, clock):
        self.routers = {BAR: BARS_PASSWORD}
        self.profiles = {}  # each with its password
        self.link, self.ssid, self.has_cable, self.guests = Link.IDLE, b"", False, 0
        self.hotspots_opened, self.fault, self.can_serve = 0, None, True
        self.chooser = Chooser(self, HOTSPOT, box.submit, box.say, clock)
        box.workers.append(self.chooser)

    def set_up_by_the_maker(self, network, password):
        self.profiles[Known("maker's", network.ssid, False, network.is_hidden)] = password

    def state(self):
        if self.fault:
            raise RadioError(self.fault)
        if self.link in (Link.OWNERS, Link.MAKERS) and not self._router(self.ssid):
            self.link = Link.IDLE
        return State(self.link, self.ssid, self.has_cable, tuple(self.profiles))

    def scan(self):
        assert self.link is not Link.OWN, "one radio cannot serve and search at once"
        return [each._replace(ssid=b"") if each.is_hidden else each for each in self.routers]

    def join(self, network, password):
        known = Known(object(), network.ssid, True, network.is_hidden)
        if not (trouble := self._connect(known, password)):
            self.profiles[known] = password
        return trouble

    def rejoin(self, known):
        return self._connect(known, self.profiles[known])

    def forget(self, known):
        del self.profiles[known]
        if self.link is Link.OWNERS and self._in_use == known:
            self.link = Link.IDLE

    def open_hotspot(self, name, password):
        if not self.can_serve:
            return Trouble.NO_HOTSPOT
        self.link, self.ssid = Link.OWN, name.encode()
        self.hotspots_opened += 1
        return None

    def close_hotspot(self):
        self.link, self.guests = Link.IDLE, 0

    def has_guests(self):
        return self.guests > 0

    def _router(self, ssid):
        return next((router for router in self.routers if router.ssid == ssid), None)

    def _connect(self, known, password):
        self.link, self.guests = Link.IDLE, 0
        if not (router := self._router(known.ssid)):
            return Trouble.NOT_FOUND
        if self.routers[router] != password:
            return Trouble.WRONG_PASSWORD
        self.link = Link.OWNERS if known.is_owners else Link.MAKERS
        self.ssid, self._in_use = known.ssid, known
        return None
