"""What each system asks a new network, to learn whether it has the internet or a sign-in page."""

from typing import NamedTuple

# Android may give up on a probe whose host has a private address. This one is kept for
# documentation, so it is nobody's, and the box takes it only while it offers its own network.
ADDRESS, PORT = "203.0.113.1", 80


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: str = ""


def _found(body: str, kind: str = "plain") -> Answer:
    return Answer(200, {"Content-Type": f"text/{kind}"}, body)


_NOTHING = Answer(204, {})
_APPLE = _found("<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>\n", "html")
_FIREFOX = (
    '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
)
_ONLINE = _found("NetworkManager is online\n")

# By host and path, what the real server says.
SUCCESS: dict[str, dict[str, Answer]] = {
    **{
        host: {"/generate_204": _NOTHING}
        for host in (
            *("connectivitycheck.gstatic.com", "connectivitycheck.android.com"),
            *("clients3.google.com", "www.gstatic.com"),
            *("connect.rom.miui.com", "connectivitycheck.platform.hicloud.com"),  # Xiaomi, Huawei
        )
    },
    "captive.apple.com": {"/hotspot-detect.html": _APPLE},
    "www.apple.com": {"/library/test/success.html": _APPLE},
    "www.msftconnecttest.com": {"/connecttest.txt": _found("Microsoft Connect Test")},
    "www.msftncsi.com": {"/ncsi.txt": _found("Microsoft NCSI")},
    "detectportal.firefox.com": {
        "/canonical.html": _found(_FIREFOX, "html"),
        "/success.txt": _found("success\n"),
    },
    "nmcheck.gnome.org": {"/check_network_status.txt": _ONLINE},
    "network-test.debian.org": {"/nm": _ONLINE},
    "ping.archlinux.org": {"/nm-check.txt": _ONLINE},
    "fedoraproject.org": {"/static/hotspot.txt": _found("OK")},
    "connectivity-check.ubuntu.com": {"/": Answer(204, {"X-NetworkManager-Status": "online"})},
}
WINDOWS_OPENS = "/redirect"  # in a browser, once its probe has been redirected


def dnsmasq_lines() -> str:
    """`local` makes the answer for IPv6 an empty one, where it would be a refusal."""
    lines = (
        "# Written by shutbox's installer. It leads phones on the box's own network to its pages.",
        *(f"address=/{host}/{ADDRESS}\nlocal=/{host}/" for host in SUCCESS),
        "# Windows also looks this name up, and compares the address. It sends nothing there.",
        "address=/dns.msftncsi.com/131.107.255.255\nlocal=/dns.msftncsi.com/",
    )
    return "".join(f"{line}\n" for line in lines)
