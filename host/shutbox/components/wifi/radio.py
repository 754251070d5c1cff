"""What the box asks of a Wi-Fi radio."""

import re
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from shutbox.components.wifi import words
from shutbox.referee.view import QrCard


class RadioError(Exception):
    """The system's network programs are missing, or have refused."""


class Link(StrEnum):
    ABSENT = auto()  # there is no radio, or it is not NetworkManager's
    OFF = auto()
    IDLE = auto()
    JOINING = auto()
    OWN = auto()
    OWNERS = auto()  # on the network that the owner's page chose
    MAKERS = auto()  # on any other


class Security(StrEnum):
    OPEN = auto()
    WPA = auto()
    WPA3 = auto()
    UNSUPPORTED = auto()  # WEP, or a login for each user


class Trouble(StrEnum):
    WRONG_PASSWORD = auto()
    PASSWORD_OR_WPA3 = auto()  # NetworkManager cannot tell which
    NOT_FOUND = auto()
    NO_ADDRESS = auto()
    NOT_JOINED = auto()
    NO_HOTSPOT = auto()


class Network(NamedTuple):
    ssid: bytes
    security: Security
    strength: int = 0  # percent
    is_hidden: bool = False


class Hotspot(NamedTuple):
    """The box's own network."""

    name: str
    password: str

    @property
    def card(self) -> QrCard:
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in self)
        captions = (words.WIFI, self.name), (words.PASSWORD, self.password)
        return QrCard(f"WIFI:T:WPA;S:{name};P:{password};;", captions)


class Known(NamedTuple):
    """A network that the machine joins by itself."""

    key: str
    ssid: bytes
    is_owners: bool
    is_hidden: bool


class State(NamedTuple):
    link: Link
    ssid: bytes = b""
    has_cable: bool = False  # or another way to the bar's network, such as a second radio
    known: tuple[Known, ...] = ()

    @property
    def can_be_used(self) -> bool:
        return self.link not in (Link.ABSENT, Link.OFF)


class Radio(Protocol):
    """Each call waits until its work is done, and may raise RadioError."""

    def state(self) -> State: ...

    def scan(self) -> list[Network]: ...

    def join(self, network: Network, password: str) -> Trouble | None:
        """The network becomes known only if this succeeds."""

    def rejoin(self, known: Known) -> Trouble | None: ...

    def forget(self, known: Known) -> None: ...

    def open_hotspot(self, name: str, password: str) -> Trouble | None: ...

    def close_hotspot(self) -> None: ...

    def has_guests(self) -> bool: ...


def readable(ssid: bytes) -> str:
    """A network's name is any 32 bytes. Those that are no letter are shown by their number."""
    text = ssid.decode(errors="backslashreplace")
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
