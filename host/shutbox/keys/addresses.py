"""Reading addresses. One may hold a secret, so a refusal repeats only those that cannot."""

import contextlib
import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from shutbox.keys.readers import or_none, shown, text


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def address(value: Any) -> Address:
    pattern = r"(?:(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]*))\s*:\s*)?([0-9]{1,5})"
    parts = re.fullmatch(pattern, _bare(value))
    if not parts or int(parts[3]) > 65535:
        raise ValueError(
            f'{shown(value)} will not do; give HOST:PORT, as "127.0.0.1:8099", or "off"'
        )
    return Address(parts[1] or parts[2] or "127.0.0.1", int(parts[3]))


def host_name(value: Any) -> str:
    """As a browser sends it. A pasted URL will do."""
    name = re.sub(r":[0-9]+$", "", _bare(text(value))).removesuffix(".")
    with contextlib.suppress(UnicodeError):
        name = name.encode("idna").decode()
    if not re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*", name):
        raise ValueError(f'{shown(value)} will not do; give whole names, as "box.example.org"')
    return name


def _bare(url: object) -> str:
    return str(url).strip().lower().removeprefix("http://").removesuffix("/")


PORT, TLS_PORT = 1883, 8883
USES_TLS = {"mqtt": False, "tcp": False, "mqtts": True, "ssl": True, "tls": True}  # by scheme


class Broker(NamedTuple):
    address: Address
    uses_tls: bool

    def __str__(self) -> str:
        return f"mqtt{'s' * self.uses_tls}://{self.address}"


def broker(value: Any) -> Broker:
    typed = str(value).strip()
    if "@" in typed:
        raise ValueError("may hold no login; put that in `username` and `password`, under [mqtt]")
    with contextlib.suppress(ValueError):  # of the port, or of a host that no name server takes
        url = urlsplit(typed if "://" in typed else f"mqtt://{typed}")
        host, is_bare = _host(url.hostname), not (url.path.strip("/") or url.query)
        if isinstance(value, str) and url.scheme in USES_TLS and is_bare and url.port != 0:
            uses_tls = USES_TLS[url.scheme]
            return Broker(Address(host, url.port or (TLS_PORT if uses_tls else PORT)), uses_tls)
    raise ValueError('will not do; give "mqtt://HOST:PORT", or "mqtts://HOST:PORT" for TLS')


def broker_or_none(value: Any) -> Broker | None:
    return None if value == "" else or_none(broker)(value)


def _host(host: str | None) -> str:
    if not re.fullmatch(r"[\w.:-]{1,253}", name := (host or "").encode("idna").decode()):
        raise ValueError("no host")
    return name


def web_address(value: Any) -> str:
    with contextlib.suppress(ValueError):
        url = urlsplit(text(value))
        if url.scheme in ("http", "https") and _host(url.hostname) and url.port != 0:
            return text(value)
    raise ValueError('will not do; give a whole address, as "http://wled.local/json/state"')
