"""Each system's probe of a new network, and the status and body that it takes for "online"."""

APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>\n"
FIREFOX = (
    '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
)
PROBES = {
    "http://connectivitycheck.gstatic.com/generate_204": (204, ""),
    "http://connect.rom.miui.com/generate_204": (204, ""),
    "http://captive.apple.com/hotspot-detect.html": (200, APPLE),
    "http://www.msftconnecttest.com/connecttest.txt": (200, "Microsoft Connect Test"),
    "http://www.msftncsi.com/ncsi.txt": (200, "Microsoft NCSI"),
    "http://detectportal.firefox.com/canonical.html": (200, FIREFOX),
    "http://detectportal.firefox.com/success.txt?ipv4": (200, "success\n"),
    "http://nmcheck.gnome.org/check_network_status.txt": (200, "NetworkManager is online\n"),
    "http://network-test.debian.org/nm": (200, "NetworkManager is online\n"),
}
