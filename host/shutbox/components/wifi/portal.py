"""Has a phone that joins the box's own network open its pages, and then keep to that network.

A new phone's probe is sent to the welcome page. Once its guest has gone on from there, the probe
gets the answer that means "online", or the phone would send its pages over mobile data.
"""

import threading
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from shutbox.components.wifi import probes, words
from shutbox.components.wifi.probes import Answer
from shutbox.keys.addresses import Address
from shutbox.web import network

if TYPE_CHECKING:
    from shutbox.components.wifi.listener import Listener

WELCOME = "/welcome"
REMEMBERED = 4 * 3600.0  # seconds since a phone's last probe, so that each night begins anew
MOST_PHONES = 256  # the network's addresses


class Portal:
    """The Wi-Fi's thread opens it, and those of the listener and the pages ask it."""

    def __init__(
        self, pages: Address, say: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        self.is_open = False
        self.shares_the_port = pages.port == probes.PORT  # then the pages' server takes the probes
        self._pages, self._say, self._clock = pages, say, clock
        self._listener: Listener | None = None
        self._has_complained = False
        self._last_heard: dict[str, float] = {}  # from each phone that is in, the oldest first
        self._lock = threading.Lock()

    def follow(self, is_on_own_network: bool) -> None:
        """Called at every look at the radio, so a port that was taken is tried again."""
        if is_on_own_network:
            self._open()
        elif self.is_open:
            self._close()

    def _open(self) -> None:
        self.is_open = True
        if self.shares_the_port:
            network.borrowed_names.update(probes.SUCCESS)
        elif not self._listener:
            from shutbox.components.wifi.listener import Listener  # the LEDs must not wait for it

            try:
                self._listener = Listener((probes.ADDRESS, probes.PORT), self.answer)
                self._has_complained = False
            except OSError as error:
                if not self._has_complained:
                    self._has_complained = True
                    self._say(words.NO_PORTAL(port=probes.PORT, error=error.strerror))

    def _close(self) -> None:
        self.is_open = False
        network.borrowed_names.clear()
        if self._listener:
            self._listener.close()
            self._listener = None
        with self._lock:
            self._last_heard.clear()

    def let_in(self, phone: str) -> None:
        with self._lock:
            self._last_heard.pop(phone, None)
            self._last_heard[phone] = self._clock()
            if len(self._last_heard) > MOST_PHONES:
                del self._last_heard[next(iter(self._last_heard))]

    def answer(self, phone: str, host: str, path: str) -> Answer:
        name = host.lower().partition(":")[0].removesuffix(".")
        success = probes.SUCCESS.get(name, {}).get(path)
        if success and self._clock() < self._last_heard.get(phone, -inf) + REMEMBERED:
            self.let_in(phone)
            return success
        if not (pages := network.public_address(self._pages)):
            return Answer(503, {})
        url = f"http://{pages}{WELCOME}"
        return Answer(302, {"Location": url, "Content-Type": "text/plain"}, f"{url}\n")
