"""The addresses and names at which phones reach the box. Nothing is sent to find them."""

import re
import socket
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from typing import Any

from shutbox.keys.addresses import Address

# Containers, virtual machines and tunnels, which no phone in the bar is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tap", "wg", "tailscale")
_VIRTUAL_ON_LAPTOPS = ("bridge1", "virtualbox", "vmware")
# What mDNS and home routers put after a machine's name. No stranger can register under these.
_LOCAL_DOMAINS = (
    *("", "local", "lan", "home", "home.arpa", "internal", "localdomain", "localnet"),
    *("fritz.box", "speedport.ip", "attlocal.net"),
)
RESOLVER = Path("/etc/resolv.conf")
# Others' names that lead here while the box runs the network, and so is its only name server.
borrowed_names: set[str] = set()


def is_this_machine(name: str) -> bool:
    """Asked afresh each time, as the network may come up, and name the machine, after the box."""
    machine = socket.gethostname().lower()
    if name in ("localhost", "localhost.localdomain", machine) or name in borrowed_names:
        return True
    if re.fullmatch(r"shutbox(-[0-9]+)?\.local", name):  # which wifi/local_name.py announces
        return True
    first, _dot, domain = name.partition(".")
    # mDNS and routers number a name that is taken.
    if not re.fullmatch(rf"{re.escape(machine.partition('.')[0])}(-[0-9]+)?", first):
        return False
    return domain in _LOCAL_DOMAINS or domain in _domains_of_this_network()


def _domains_of_this_network() -> list[str]:
    try:
        lines = RESOLVER.read_text(errors="replace").lower()
    except OSError:
        return []
    listed = re.findall(r"^(?:search|domain)[ \t]([^#;\n]*)", lines, re.MULTILINE)
    return [domain.removesuffix(".") for domain in " ".join(listed).split()]


def unmapped(address: tuple[Any, ...]) -> tuple[Any, ...]:
    """A socket's address. One that listens on [::] calls 192.0.2.7 ::ffff:192.0.2.7."""
    host, port, *_ = address
    ipv4 = IPv6Address(host).ipv4_mapped if ":" in host else None
    return (str(ipv4), port) if ipv4 else address


def local_address(listening: Address) -> Address:
    """For a browser on the box's own machine."""
    host = "127.0.0.1" if listening.host in ("0.0.0.0", "::") else listening.host
    return Address(host, listening.port)


def public_address(listening: Address) -> Address | None:
    """None on loopback, and while the network is not up. `listening` is numeric."""
    own = ip_address(listening.host)
    if not own.is_unspecified:
        return None if own.is_loopback else listening
    found = [
        # Wi-Fi first, as phones are on it. Then IPv4, which is short enough to show and to type.
        (not name.startswith(("wl", "wi-fi")), ip.version, not ip.is_private, str(ip))
        for name, host in _interfaces()
        if (ip := ip_address(host)).version in (4, own.version)
        and not (ip.is_loopback or ip.is_link_local)
        and not name.startswith(_VIRTUAL + _VIRTUAL_ON_LAPTOPS)
    ]
    return Address(min(found)[-1], listening.port) if found else None


def _interfaces() -> list[tuple[str, str]]:
    try:
        import ifaddr  # loading it runs a program, which a box on loopback can do without

        adapters = ifaddr.get_adapters()
    except Exception:  # the pages work without it, and the doctor tells of a broken library
        return []
    return [
        # Windows' own name for an adapter is only a number.
        (each.nice_name.lower(), each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in adapters
        for each in adapter.ips
    ]
