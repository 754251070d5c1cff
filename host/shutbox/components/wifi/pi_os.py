"""Two ways in which Raspberry Pi OS loses its Wi-Fi, and the files that prevent them.

The installer may be running over that Wi-Fi. So these are only written, and count from the next
boot. They stay when the box is removed, as the machine's network may by then depend on them.
"""

import re
import uuid
from pathlib import Path

from shutbox.components.wifi.network_manager import HOTSPOT, OWNERS

ROOT = Path("/")
_MODEL = "proc/device-tree/model"
_PROFILES = "NetworkManager/system-connections"
# The last value counts, and this name sorts after the system's rpi-brcmfmac.conf.
_DRIVER_OPTIONS = "etc/modprobe.d/shutbox-brcmfmac.conf"
_WITHOUT_WPA3 = b"""\
# Written by shutbox's installer. Without it, a Zero 2 W chooses WPA3 on a router that
# offers both that and WPA2, and never connects.
options brcmfmac feature_disable=0x2282000
"""


def driver_options() -> dict[Path, bytes]:
    """Not where the maker has chosen, nor for another kernel, whose bits mean other things."""
    if b"Zero 2" not in _read(ROOT / _MODEL) or not (ROOT / "etc/rpi-issue").exists():
        return {}
    chosen = ROOT / "proc/cmdline", *ROOT.glob("etc/modprobe.d/*.conf")
    # One of the system's own values is no choice.
    choice = rb"(?m)^[^#\n]*brcmfmac\b.*feature_disable=(?!0x2?82000\b)"
    if any(re.search(choice, _read(path)) for path in chosen):
        return {}
    profiles = *ROOT.glob(f"etc/{_PROFILES}/*"), *ROOT.glob(f"run/{_PROFILES}/*")
    if any(_has(_read(path), "key-mgmt=sae") for path in profiles):
        return {}  # a network with WPA3 alone would be lost
    return {ROOT / _DRIVER_OPTIONS: _WITHOUT_WPA3}


def spare_profiles() -> dict[Path, bytes]:
    """A copy of each network that netplan gives NetworkManager, as a power cut can empty its files.

    They hold passwords. nmcli is not asked to make them, as it may hand them back to netplan.
    """
    spares = {}
    for path in sorted(ROOT.glob(f"run/{_PROFILES}/netplan-*.nmconnection")):
        profile = _read(path)
        is_wifi = _has(profile, "type=(wifi|802-11-wireless)") and not _has(profile, "mode=ap")
        if is_wifi and not _has(profile, f"id=({HOTSPOT}|{OWNERS})"):
            key = uuid.uuid5(uuid.NAMESPACE_URL, path.as_uri())
            name = f"shutbox-spare-{key.hex[:8]}"
            spares[ROOT / "etc" / _PROFILES / f"{name}.nmconnection"] = _spare(profile, name, key)
    return spares


def _spare(profile: bytes, name: str, key: uuid.UUID) -> bytes:
    """It ranks below the original, which the maker may yet change."""
    own = f"[connection]\nid={name}\nuuid={key}\nautoconnect-priority=-1\n".encode()

    def renamed(group: re.Match[bytes]) -> bytes:
        return own + re.sub(rb"(?m)^(id|uuid|autoconnect-priority)=.*\n?", b"", group[1])

    return re.sub(rb"(?ms)^\[connection\]\n(.*?)(?=^\[|\Z)", renamed, profile, count=1)


def _has(profile: bytes, line: str) -> bool:
    return bool(re.search(f"(?m)^{line}$".encode(), profile))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # also in a dry run without sudo
        return b""
