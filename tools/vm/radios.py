"""Simulated radios in a guest: the box's, and others in namespaces that the box cannot see into."""

import hashlib
import json
import re
import shlex
import ssl
from collections.abc import Callable
from typing import Any

from tools.vm.box import PORT, until
from tools.vm.guest import Guest

NAME = "shutbox.local"
_OTHERS = "phone", "bar", "maker"


def plug_in(guest: Guest) -> None:
    """Needed again after each boot."""
    guest.run(f"modprobe mac80211_hwsim radios={1 + len(_OTHERS)} support_p2p_device=0")
    for number, name in enumerate(_OTHERS, 1):
        guest.run(
            f"udevadm settle && ip netns add {name} && iw phy phy{number} set netns name {name}"
            f" && ip -n {name} link set wlan{number} down name air"
        )


class _Device:
    def __init__(self, guest: Guest, name: str) -> None:
        self._guest, self._name = guest, name

    def run(self, command: str) -> str:
        status, output = self._guest.attempt(f"ip netns exec {self._name} {command}")
        if status:
            raise OSError(f"`{command}` ended with {status} on the {self._name}:\n{output}")
        return output

    def switch_off(self) -> None:
        self._guest.run(f"ip netns pids {self._name} | xargs -r kill")
        until(lambda: not self._guest.run(f"ip netns pids {self._name}"))
        self.run("ip address flush dev air")

    def _associate(self, ssid: bytes, password: str, more: str) -> None:
        self.switch_off()
        config = f"/run/{self._name}.conf"
        self._guest.write(
            config,
            f"ctrl_interface=/run/{self._name}-control\n"
            f'network={{\nssid={ssid.hex()}\npsk="{password}"\nkey_mgmt=WPA-PSK\n{more}\n}}\n',
        )
        self.run(f"wpa_supplicant -B -i air -c {config}")
        status = f"wpa_cli -p /run/{self._name}-control -i air status"
        until(lambda: self.run(status), lambda said: "wpa_state=COMPLETED" in said, pause=1)


class Router(_Device):
    def switch_on(self, ssid: bytes, password: str, subnet: str, hidden: bool = False) -> None:
        access_point = "mode=2\nfrequency=2437\nproto=RSN\npairwise=CCMP\ngroup=CCMP"
        self._associate(ssid, password, f"{access_point}\nignore_broadcast_ssid={int(hidden)}")
        self.run(f"ip address add {subnet}.1/24 dev air")
        self.run(
            f"dnsmasq --port=0 --dhcp-range={subnet}.10,{subnet}.99 --no-ping"
            " --leasefile-ro --pid-file="
        )


class Phone(_Device):
    def __init__(self, guest: Guest) -> None:
        super().__init__(guest, "phone")

    def join(self, ssid: bytes, password: str) -> None:
        self._associate(ssid, password, "scan_ssid=1")
        until(lambda: self.run("busybox udhcpc -i air -n -q -s /srv/supplies/lease.sh"))

    def find(self, name: str) -> str:
        """The address that answers to a name under .local."""
        return until(lambda: self.run(f"python3 -IS /srv/supplies/find.py {name}").strip())

    def fetch(self, *urls: str) -> list[tuple[int, str]]:
        """By the network's own name server. Each status, with where it leads or else its body."""
        end = "\n@%{http_code}@%{redirect_url}@"
        said = self.run(shlex.join(["curl", "-sS", "-m", "90", "--write-out", end, *urls]))
        answers = re.findall(r"(.*?)\n@(\d+)@(.*?)@", said, re.DOTALL)
        return [(int(status), onwards or body) for body, status, onwards in answers]

    def ask(self, route: str, body: object = None, name: str = NAME) -> Any:
        return json.loads(self.open(route, body, name) or "null")

    def open(self, route: str, body: object = None, name: str = NAME) -> str:
        return self.run(self._request(route, body, name))

    def fingerprint(self) -> str:
        """Of the certificate that the box gives this phone."""
        fetch = f"import ssl; print(ssl.get_server_certificate({(self.find(NAME), PORT)}))"
        pem = self.run(shlex.join(["python3", "-ISc", fetch])).strip()
        return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).digest().hex(" ").upper()

    def begin(self, route: str, body: object) -> Callable[[], str]:
        """For a request that waits for a tap. Gives a way to look for its answer."""
        self.run(f"{self._request(route, body, NAME)} >/run/answer 2>&1 &")
        return lambda: self._guest.read("/run/answer")[0].decode()

    def _request(self, route: str, body: object, name: str) -> str:
        is_owners = route.startswith("/api/owner/")
        url = f"{'https' if is_owners else 'http'}://{name}:{PORT}{route}"
        # As after "Proceed". `fingerprint` gives what the owner would compare.
        command = ["curl", "-sS", "--fail-with-body", "-m", "90", "--insecure", url]
        command += ["--cookie", "/run/cookies", "--cookie-jar", "/run/cookies"]
        if name.endswith(".local"):
            command += ["--resolve", f"{name}:{PORT}:{self.find(name)}"]
        if body is not None:
            command += ["--json", json.dumps(body)]
        return shlex.join(command)
