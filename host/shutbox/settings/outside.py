"""The settings that reach other programs: `[mqtt]` and `[[webhooks]]`.

An address or a password may be a secret, so no refusal here repeats what was typed.
"""

import contextlib
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from shutbox.keys.readers import Address, Reader, nearest, or_none, plain, shown, text
from shutbox.referee.moments import MOMENTS

BOX_NAME = re.compile(r"[A-Za-z0-9_-]{1,40}")
MOST_WEBHOOKS = 20
LONGEST_SECRET = 500
PORT, TLS_PORT = 1883, 8883
USES_TLS = {"mqtt": False, "tcp": False, "mqtts": True, "ssl": True, "tls": True}  # by scheme


class Broker(NamedTuple):
    address: Address
    uses_tls: bool

    def __str__(self) -> str:
        return f"mqtt{'s' * self.uses_tls}://{self.address}"


@dataclass(frozen=True)
class Mqtt:
    broker: Broker | None = None
    box: str = ""  # else the name that was made with the database
    username: str = ""
    password: str = field(default="", repr=False)
    ca_file: str = ""
    ca_certificate: str = ""  # as the owner's page stores it


class Webhook(NamedTuple):
    event: str
    url: str
    body: str = ""


def _broker(value: Any) -> Broker:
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


def _host(host: str | None) -> str:
    if not re.fullmatch(r"[\w.:-]{1,253}", name := (host or "").encode("idna").decode()):
        raise ValueError("no host")
    return name


def _url(value: Any) -> str:
    with contextlib.suppress(ValueError):
        url = urlsplit(text(value))
        if url.scheme in ("http", "https") and _host(url.hostname) and url.port != 0:
            return text(value)
    raise ValueError('will not do; give a whole address, as "http://wled.local/json/state"')


def _box(value: Any) -> str:
    if isinstance(value, bool) or not BOX_NAME.fullmatch(name := str(value).strip()):
        raise ValueError(f"{shown(value)} will not do; use up to 40 letters, digits and hyphens")
    return name


def _secret(value: Any) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_SECRET or "\0" in value:
        raise ValueError(f"will not do; give up to {LONGEST_SECRET} characters between quotes")
    return value


def _certificate(value: Any) -> str:
    if not isinstance(value, str) or "BEGIN CERTIFICATE" not in value or "PRIVATE KEY" in value:
        raise ValueError("will not do; give the text that begins -----BEGIN CERTIFICATE-----")
    return value


def _body(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("""will not do; give text between single quotes, as '{"ps": 1}'""")
    return value


def _event(value: Any) -> str:
    if (event := plain(str(value), "_")) not in MOMENTS:
        raise ValueError(f"{shown(value)} is unknown; {nearest(event, MOMENTS)}")
    return event


def _or_empty(reader: Reader) -> Reader:
    return lambda value: "" if value == "" else reader(value)


MQTT: dict[str, Reader] = {
    "broker": lambda value: None if value == "" else or_none(_broker)(value),
    "box": _or_empty(_box),
    "username": _secret,
    "password": _secret,
    "ca_file": _or_empty(text),
    "ca_certificate": _or_empty(_certificate),
}
WEBHOOK: dict[str, Reader] = {"event": _event, "url": _url, "body": _body}


def webhook_tables(value: Any) -> list[dict[str, Any]]:
    """One under a plain [webhooks] will do too."""
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in tables):
        raise ValueError("will not do; give each a table of its own, headed [[webhooks]]")
    if len(tables) > MOST_WEBHOOKS:
        raise ValueError(f"there are {len(tables)}; keep {MOST_WEBHOOKS}")
    return tables
