"""Decides which network the box is on."""

import base64
import hmac
from collections.abc import Callable
from functools import partial
from math import inf

from shutbox.components.wifi import words
from shutbox.components.wifi.radio import (
    Hotspot,
    Known,
    Link,
    Network,
    Radio,
    RadioError,
    State,
    Trouble,
)
from shutbox.referee.commands import Post, PostQrCard
from shutbox.table.commands import Command
from shutbox.table.notice import Notice
from shutbox.worker import Worker

LOOK_EVERY = 5.0
ANSWER_FIRST = 2.0  # for the page's answer to leave before its network does
ROUTER_STARTS = 60.0  # how long a known network is awaited before the box offers its own
RETRY_EVERY = 120.0
SCAN_EVERY = 30.0  # while the owner's page is open
TROUBLE_SHOWN = 10 * 60.0


def hotspot_of(machine_id: bytes) -> Hotspot:
    """The same at every start, so that phones remember it, and different for each box."""
    digest = hmac.digest(machine_id, b"shutbox hotspot", "sha256")
    letters = base64.b32encode(digest).decode().lower().translate(str.maketrans("lo", "89"))
    return Hotspot(f"shutbox-{int.from_bytes(digest[-4:]) % 10_000:04}", letters[:9])


class Chooser(Worker):
    """The owner's page reads its attributes and calls its methods, from another thread."""

    name = "Wi-Fi"

    def __init__(
        self,
        radio: Radio,
        hotspot: Hotspot,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__()
        self.hotspot, self.state = hotspot, State(Link.IDLE)
        self.nearby: list[Network] = []
        self.trouble: tuple[Trouble, bytes] | None = None  # and with which network
        self.tell_if_own: Callable[[bool], None] = lambda is_own: None  # at every look
        self._radio, self._submit, self._say, self._clock = radio, submit, say, clock
        self._order: tuple[float, Callable[[], None]] | None = None
        self._offer_at: float | None = None
        self._retry_at = self._scanned_at = -inf
        self._is_watched, self._complaint = False, ""

    @property
    def is_busy(self) -> bool:
        return self._order is not None

    def join(self, network: Network, password: str) -> None:
        self._ask(partial(self._join, network, password))

    def forget(self) -> None:
        self._ask(lambda: self._forget(self.state.known))

    def watch(self) -> None:
        """Asks for a fresh list of nearby networks, if that can be had without disturbing any."""
        self._is_watched = True

    def _ask(self, order: Callable[[], None]) -> None:
        self._order = self._clock() + ANSWER_FIRST, order
        self.wake()

    def step(self) -> float:
        if self._order and self._clock() < self._order[0]:
            return self._order[0]
        try:
            self._obey()
            self._choose()
            self._complaint = ""
        except RadioError as error:
            if self._complaint != str(error):
                self._complaint = str(error)
                self._say(words.CANNOT_MANAGE(error=error))
            elif self.state.link is not Link.ABSENT:  # once may be a change in mid-question
                self._show(State(Link.ABSENT))
        return self._clock() + LOOK_EVERY

    def _obey(self) -> None:
        if self._order:
            try:
                self._look()
                self._tell(None)
                self._order[1]()
            finally:
                self._order = None

    def _choose(self) -> None:
        now, state = self._clock(), self._look()
        if state.link is Link.OWN:
            if state.has_cable:  # NetworkManager would let its guests through to the cable
                self._radio.close_hotspot()
                self._look()
            elif state.known and now >= self._retry_at and not self._radio.has_guests():
                self._radio.close_hotspot()  # one radio cannot serve and search at once
                self._fall_back()
        elif _is_cut_off(state):
            if self._offer_at is None:
                has_hope = state.known or state.link is Link.JOINING
                self._offer_at = now + (ROUTER_STARTS if has_hope else LOOK_EVERY)
            if now >= self._offer_at:
                self._fall_back()
        elif state.can_be_used and self._is_watched and now >= self._scanned_at + SCAN_EVERY:
            self._scan()

    def _fall_back(self) -> None:
        """To a known network in range, or else to the box's own."""
        self._scan()
        in_range = {network.ssid for network in self.nearby}
        for known in self.state.known:
            if (known.is_hidden or known.ssid in in_range) and _is_cut_off(self._look()):
                self._tell(self._radio.rejoin(known), known.ssid)
        self._offer()

    def _offer(self) -> None:
        if _is_cut_off(self._look()):
            self._offer_at = self._clock() + ROUTER_STARTS  # again, should this fail
            if trouble := self._radio.open_hotspot(*self.hotspot):
                self._tell(trouble)
            elif self.trouble and self.trouble[0] is Trouble.NO_HOTSPOT:
                self._tell(None)
            self._retry_at = self._clock() + RETRY_EVERY
            self._look()

    def _join(self, network: Network, password: str) -> None:
        before = self.state
        if before.link is Link.MAKERS:  # it has come back since the owner asked
            return
        self._show(before._replace(link=Link.JOINING, ssid=network.ssid))
        try:
            trouble = self._radio.join(network, password)
        except RadioError as error:
            self._say(words.CANNOT_MANAGE(error=error))
            trouble = Trouble.NOT_JOINED
        if not trouble:
            self._forget(before.known)
            return
        self._tell(trouble, network.ssid)
        for known in before.known:
            if known.is_owners and before.link is Link.OWNERS:  # where the owner's phone still is
                self._radio.rejoin(known)
        self._offer()

    def _forget(self, known: tuple[Known, ...]) -> None:
        for each in known:
            if each.is_owners:
                self._radio.forget(each)
        self._look()

    def _scan(self) -> None:
        self._is_watched, self._scanned_at = False, self._clock()
        found = self._radio.scan() or self._radio.scan()  # a change of mode cuts a scan short
        found.sort(key=lambda network: network.strength)
        strongest = {network.ssid: network for network in found if network.ssid.strip(b"\0")}
        strongest.pop(self.hotspot.name.encode(), None)
        self.nearby = sorted(strongest.values(), key=lambda network: -network.strength)

    def _look(self) -> State:
        self._show(self._radio.state())
        return self.state

    def _show(self, state: State) -> None:
        self.tell_if_own(state.link is Link.OWN)
        if (state.link is Link.OWN) != (self.state.link is Link.OWN):
            self._submit(PostQrCard("wifi", self.hotspot.card if state.link is Link.OWN else None))
        if not _is_cut_off(state):
            self._offer_at = None
        is_on = state.link in (Link.OWNERS, Link.MAKERS)
        if is_on and self.trouble and self.trouble[1] == state.ssid:
            self._tell(None)
        self.state = state

    def _tell(self, trouble: Trouble | None, ssid: bytes = b"") -> None:
        if (told := (trouble, ssid) if trouble else None) != self.trouble:
            self.trouble = told
            notice = Notice(words.NOTICES[trouble]) if trouble else None
            self._submit(Post("wifi", notice, TROUBLE_SHOWN))


def _is_cut_off(state: State) -> bool:
    return state.link in (Link.IDLE, Link.JOINING) and not state.has_cable
