"""The radio, through NetworkManager. The numbers are those of its D-Bus interface."""

import contextlib
import os
import subprocess
import time
import uuid
from collections.abc import Callable
from typing import Any

from shutbox.components.wifi import probes
from shutbox.components.wifi.bus import Bus
from shutbox.components.wifi.radio import Known, Link, Network, RadioError, Security, State, Trouble

# The box's two profiles. Any other is the maker's.
HOTSPOT, OWNERS = "shutbox-hotspot", "shutbox-owners-wifi"
LONGEST_JOIN, LONGEST_SCAN = 90, 15  # seconds

_ROOT = "/org/freedesktop/NetworkManager"
_SETTINGS = f"{_ROOT}/Settings"
_NONE = "/"
_ETHERNET, _WIFI = 1, 2
_UNMANAGED, _UNAVAILABLE, _DISCONNECTED, _PREPARING, _ACTIVATED, _FAILED = 10, 20, 30, 40, 100, 120
_PRIVACY, _PSK, _SAE = 0x1, 0x100, 0x400
_TO_DISK = 0x1
_LOCAL_ROUTES = 255  # the kernel's table
_REASONS = {
    5: Trouble.NO_ADDRESS,
    7: Trouble.WRONG_PASSWORD,
    17: Trouble.NO_ADDRESS,
    53: Trouble.NOT_FOUND,
}
_WIRELESS, _SECURITY = "802-11-wireless", "802-11-wireless-security"
_SIGNATURES = {str: "s", bytes: "ay", bool: "b", int: "i", list: "as"}

Profile = dict[str, dict[str, Any]]


class NetworkManager:
    def __init__(self) -> None:
        self._bus = Bus("org.freedesktop.NetworkManager")
        self._radio = _NONE

    def state(self) -> State:
        get = self._bus.get
        kinds = {device: get(device, "Device.DeviceType") for device in get(_ROOT, "Devices")}
        states = {d: get(d, "Device.State") for d in kinds if kinds[d] in (_ETHERNET, _WIFI)}
        radios = (d for d in states if kinds[d] == _WIFI and states[d] > _UNMANAGED)
        self._radio = next(radios, _NONE)
        state = states.pop(self._radio, None)
        has_cable = _ACTIVATED in states.values() or any(map(self._has_gateway, states))
        if state is None:
            return State(Link.ABSENT, has_cable=has_cable)
        link, ssid = Link.OFF if state == _UNAVAILABLE else Link.IDLE, b""
        if _PREPARING <= state <= _ACTIVATED:
            active = get(self._radio, "Device.ActiveConnection")
            profile = self._profile(get(active, "Connection.Active.Connection"))
            whose = {HOTSPOT: Link.OWN, OWNERS: Link.OWNERS}.get(profile["connection"]["id"])
            link = (whose or Link.MAKERS) if state == _ACTIVATED else Link.JOINING
            ssid = profile[_WIRELESS]["ssid"]
        return State(link, ssid, has_cable, self._known())

    def _has_gateway(self, device: str) -> bool:
        """Also true of a cable that some other program manages."""
        config = self._bus.get(device, "Device.Ip4Config")
        return config != _NONE and bool(self._bus.get(config, "IP4Config.Gateway"))

    def _known(self) -> tuple[Known, ...]:
        known = []
        for path in self._bus.get(_SETTINGS, "Settings.Connections"):
            profile = self._profile(path)
            wireless, connection = profile.get(_WIRELESS), profile["connection"]
            if wireless and connection.get("autoconnect", True):
                is_owners, is_hidden = connection["id"] == OWNERS, wireless.get("hidden", False)
                known.append(Known(path, wireless["ssid"], is_owners, is_hidden))
        return tuple(known)

    def _profile(self, path: str) -> Profile:
        try:
            groups = self._bus.call(path, "Settings.Connection.GetSettings")
        except RadioError:  # it is private to another user
            return {"connection": {"id": "", "autoconnect": False}, _WIRELESS: {"ssid": b""}}
        return {
            name: {key: value for key, (_signature, value) in group.items()}
            for name, group in groups.items()
        }

    def scan(self) -> list[Network]:
        get = self._bus.get
        before = get(self._radio, "Device.Wireless.LastScan")
        self._bus.call(self._radio, "Device.Wireless.RequestScan", "a{sv}", {})
        _wait(lambda: get(self._radio, "Device.Wireless.LastScan") != before, LONGEST_SCAN)
        return [network for network, _keys in self._seen()]

    def _seen(self) -> list[tuple[Network, int]]:
        """Each with the kinds of key that it offers."""
        get, found = self._bus.get, []
        for point in get(self._radio, "Device.Wireless.AccessPoints"):
            with contextlib.suppress(RadioError):  # it has just gone out of range
                ssid, strength, flags, wpa, rsn = (
                    get(point, f"AccessPoint.{name}")
                    for name in ("Ssid", "Strength", "Flags", "WpaFlags", "RsnFlags")
                )
                found.append((Network(ssid, _security(flags, wpa | rsn), strength), wpa | rsn))
        return found

    def _doubting(self, trouble: Trouble | None, ssid: bytes) -> Trouble | None:
        """NetworkManager tries WPA3 wherever it is offered, whatever the profile says.

        When that fails it blames the password, or says that a network in plain sight was not found.
        """
        if trouble in (Trouble.WRONG_PASSWORD, Trouble.NOT_FOUND) and any(
            keys & _SAE for network, keys in self._seen() if network.ssid == ssid
        ):
            return Trouble.PASSWORD_OR_WPA3
        return trouble

    def join(self, network: Network, password: str) -> Trouble | None:
        key = str(uuid.uuid4())
        profile: Profile = {
            "connection": {"id": OWNERS, "uuid": key, "type": _WIRELESS},
            _WIRELESS: {"ssid": network.ssid, "hidden": network.is_hidden},
        }
        if network.security is not Security.OPEN:
            kind = "sae" if network.security is Security.WPA3 else "wpa-psk"
            profile[_SECURITY] = {"key-mgmt": kind, "psk": password}
        if trouble := self._activate(lambda: self._add(profile)):
            return self._doubting(trouble, network.ssid)
        # All of it again, as NetworkManager takes for hidden what it had not yet seen.
        path = self._bus.call(_SETTINGS, "Settings.GetConnectionByUuid", "s", key)
        self._bus.call(
            path, "Settings.Connection.Update2", "a{sa{sv}}ua{sv}", _packed(profile), _TO_DISK, {}
        )
        os.sync()  # the plug may be pulled next
        return None

    def rejoin(self, known: Known) -> Trouble | None:
        trouble = self._activate(
            lambda: self._bus.call(
                _ROOT, "ActivateConnection", "ooo", known.key, self._radio, _NONE
            )
        )
        return self._doubting(trouble, known.ssid)

    def forget(self, known: Known) -> None:
        self._bus.call(known.key, "Settings.Connection.Delete")

    def open_hotspot(self, name: str, password: str) -> Trouble | None:
        # A route and not a second address, which Avahi and the screen would give out.
        route = {"dest": probes.ADDRESS, "type": "local"}
        for_probes = _variants(route | {"prefix": ("u", 32), "table": ("u", _LOCAL_ROUTES)})
        profile: Profile = {
            "connection": {"id": HOTSPOT, "autoconnect": False},
            # 2.4 GHz needs no country. WPA2 without protected frames suits every Pi and phone.
            _WIRELESS: {"ssid": name.encode(), "mode": "ap", "band": "bg"},
            _SECURITY: {"key-mgmt": "wpa-psk", "psk": password, "pmf": 1}
            | {"proto": ["rsn"], "pairwise": ["ccmp"], "group": ["ccmp"]},
            "ipv4": {"method": "shared", "route-data": ("aa{sv}", [for_probes])},
            "ipv6": {"method": "disabled"},
        }
        ends_with_us = {"bind-activation": "dbus-client"}
        return self._activate(lambda: self._add(profile, ends_with_us)) and Trouble.NO_HOTSPOT

    def close_hotspot(self) -> None:
        active = self._bus.get(self._radio, "Device.ActiveConnection")
        if self._bus.get(active, "Connection.Active.Id") == HOTSPOT:
            self._bus.call(_ROOT, "DeactivateConnection", "o", active)
            _wait(lambda: self._bus.get(self._radio, "Device.State") < _ACTIVATED, LONGEST_SCAN)

    def has_guests(self) -> bool:
        """NetworkManager cannot tell. In doubt, nobody is thrown off."""
        command = ["iw", "dev", self._bus.get(self._radio, "Device.Interface"), "station", "dump"]
        try:
            return bool(subprocess.check_output(command, timeout=LONGEST_SCAN).strip())
        except (OSError, subprocess.SubprocessError):
            return True

    def _add(self, profile: Profile, options: dict[str, str] | None = None) -> None:
        """The profile is volatile: once it is not in use, NetworkManager drops it."""
        self._bus.call(
            _ROOT,
            "AddAndActivateConnection2",
            "a{sa{sv}}ooa{sv}",
            _packed(profile),
            self._radio,
            _NONE,
            _variants({"persist": "volatile", **(options or {})}),
        )

    def _activate(self, begin: Callable[[], None]) -> Trouble | None:
        """By signals, as the reason for a failure is gone a moment later."""
        end = time.monotonic() + LONGEST_JOIN
        with self._bus.hearing(self._radio, "Device.StateChanged") as hear:
            begin()
            has_begun = False
            while change := hear(end - time.monotonic()):
                state, _before, reason = change
                has_begun |= state == _PREPARING
                if has_begun and state == _ACTIVATED:
                    return None
                if has_begun and (state == _FAILED or state <= _DISCONNECTED):
                    return _REASONS.get(reason, Trouble.NOT_JOINED)
        return Trouble.NOT_JOINED


def _security(flags: int, keys: int) -> Security:
    if keys & _PSK:
        return Security.WPA
    if keys & _SAE:
        return Security.WPA3
    return Security.UNSUPPORTED if flags & _PRIVACY else Security.OPEN


def _packed(profile: Profile) -> Profile:
    return {name: _variants(group) for name, group in profile.items()}


def _variants(values: dict[str, Any]) -> dict[str, tuple[str, Any]]:
    """A tuple has its signature already."""
    return {
        key: value if isinstance(value, tuple) else (_SIGNATURES[type(value)], value)
        for key, value in values.items()
    }


def _wait(is_done: Callable[[], bool], seconds: float) -> None:
    end = time.monotonic() + seconds
    while not is_done() and time.monotonic() < end:
        time.sleep(0.5)
