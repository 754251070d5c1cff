"""The table [mqtt]."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from shutbox.keys import Control, Label, setting
from shutbox.keys.addresses import Broker, broker_or_none
from shutbox.keys.readers import Reader, or_empty, secret, shown, text
from shutbox.settings.reading import Reading, Section

BOX_NAME = re.compile(r"[A-Za-z0-9_-]{1,40}")


def _box(value: Any) -> str:
    if isinstance(value, bool) or not BOX_NAME.fullmatch(name := str(value).strip()):
        raise ValueError(f"{shown(value)} will not do; use up to 40 letters, digits and hyphens")
    return name


def _certificate(value: Any) -> str:
    if not isinstance(value, str) or "BEGIN CERTIFICATE" not in value or "PRIVATE KEY" in value:
        raise ValueError("will not do; give the text that begins -----BEGIN CERTIFICATE-----")
    return value


def _key(default: Any, read: Reader, about: str = "", refusal: str = "", **more: Any) -> Any:
    more = {"show": lambda value: str(value) if value else None} | more
    return setting(default, read, about, table="mqtt", owner=Control(refusal=refusal), **more)


@dataclass(frozen=True, repr=False)
class MqttSettings(Section):
    broker: Broker | None = _key(
        None,
        broker_or_none,
        "is told of each event, for Home Assistant or a league; mqtts:// for TLS",
        Label("Give the broker as mqtt://HOST:PORT. For TLS, or with a certificate, use mqtts://."),
        example='"mqtt://192.168.1.10"',
    )
    box: str = _key(
        "",
        or_empty(_box),
        "this box's name in topics. Without it, one is made up and kept.",
        Label("The box’s name may have up to 40 plain letters, digits and hyphens."),
        example='"back-room"',
    )
    username: str = _key(
        "", secret, "for the broker", Label("A password needs a username."), example='"back-room"'
    )
    password: str = _key(
        "",
        secret,
        "the box moves it to a file of its own",
        example='"its password"',
        show=lambda password: None,
    )
    ca_file: str = _key("", or_empty(text))
    ca_certificate: str = _key(  # as the owner's page stores it
        "",
        or_empty(_certificate),
        refusal=Label(
            "That is no certificate. Choose a PEM file, such as ca.crt, with no key in it."
        ),
    )

    @classmethod
    def read(cls, reading: Reading) -> Self:
        mqtt = super().read(reading)
        if mqtt.username and (kept := reading.secrets()):
            mqtt = replace(mqtt, password=kept.password_for(reading.tables["mqtt"]))
        if mqtt.ca_file and reading.path:
            mqtt = replace(mqtt, ca_file=str(reading.path.absolute().parent / mqtt.ca_file))
        if mqtt.broker and not mqtt.broker.uses_tls and (mqtt.ca_file or mqtt.ca_certificate):
            reading.add("mqtt", [("broker", "has a certificate, so it must begin with mqtts://")])
        if mqtt.password and not mqtt.username:
            reading.add("mqtt", [("username", "is missing, and a password needs one")])
        return mqtt
