"""An owner's first day with the Wi-Fi, on real NetworkManager and simulated radios."""

import re
from functools import partial

import pytest
from support.probes import PROBES
from tools.vm import radios
from tools.vm.box import PORT, Box, until
from tools.vm.guest import Guest

pytestmark = pytest.mark.xdist_group("wifi")  # they share one guest, and run in order

BAR, BARS_PASSWORD = b'-Lion: "d\'or" \\ \xff;', "--ask 'the' \\staff"
BAR_AS_TEXT = '-Lion: "d\'or" \\ \\xff;'
MAKER, MAKERS_PASSWORD = b"workshop", "sawdust and glue"
# Looking often would take the guest's one processor from NetworkManager.
patiently = partial(until, seconds=400, pause=3)


class Owner:
    def __init__(self, guest, password):
        self.guest, self.box, self.password = guest, Box(guest), password
        self.phone = radios.Phone(guest)
        self.bar, self.maker = radios.Router(guest, "bar"), radios.Router(guest, "maker")

    def network(self):
        """The profile in use, by NetworkManager's own word."""
        said = self.guest.run("nmcli -g GENERAL.STATE,GENERAL.CONNECTION device show wlan0")
        return said.splitlines()[1] if said.startswith("100") else None

    def wait_for(self, profile):
        patiently(self.network, lambda network: network == profile)

    def go_to_the_boxs_network(self):
        """The guest's screen cannot be read, so its words are taken from NetworkManager."""
        self.wait_for("shutbox-hotspot")
        shown = self.guest.run("nmcli device wifi show-password")
        name, password = re.findall(r"(?:SSID|Password): (\S+)", shown)
        return self.go_to(name.encode(), password)

    def go_to(self, ssid, password):
        self.phone.join(ssid, password)
        until(lambda: self.phone.ask("/api/owner/login", {"password": self.password}) or True)
        return until(self.wifi, lambda wifi: not wifi["busy"] and wifi["host"])

    def wifi(self):
        return self.phone.ask("/api/owner/wifi")

    def change(self, route, body):
        asking = self.phone.begin(f"/api/owner/wifi/{route}", body)
        until(self.box.state, lambda state: state["menu"])
        self.box.tap()
        assert until(asking) == "{}"

    def profiles(self):
        return self.guest.run("ls /etc/NetworkManager/system-connections").split()


@pytest.fixture(scope="module")
def owner(disk, password):
    with Guest(disk, resume=True) as guest:
        yield Owner(guest, password)


@pytest.fixture
def box(owner):
    """So that a failure shows the service's journal."""
    return owner.box


def test_with_no_network_a_phone_joins_the_boxs_own_and_finds_it_by_name(owner, box):
    owner.guest.run("nmcli radio wifi off")  # until the router is there to be seen
    radios.plug_in(owner.guest)
    owner.bar.switch_on(BAR, BARS_PASSWORD, "192.168.7")
    owner.guest.run("nmcli radio wifi on")
    wifi = owner.go_to_the_boxs_network()
    assert (wifi["link"], wifi["host"]) == ("own", "shutbox.local")
    assert [(each["ssid"], each["name"]) for each in wifi["nearby"]] == [(BAR.hex(), BAR_AS_TEXT)]
    assert owner.phone.find("box.local") == owner.phone.find("shutbox.local") == "10.42.0.1"
    assert "entrance.js" in owner.phone.open("/owner", name="10.42.0.1")
    assert owner.phone.fingerprint() == owner.guest.run("shutbox owner fingerprint").strip()
    with pytest.raises(OSError, match="403"):
        owner.phone.run(f"curl -sS --fail http://10.42.0.1:{PORT}/api/owner/login")


def test_each_systems_probe_leads_to_the_pages_and_then_finds_the_network_good(owner, box):
    phone, pages = owner.phone, f"http://10.42.0.1:{PORT}"
    assert phone.fetch(*PROBES) == [(302, f"{pages}/welcome")] * len(PROBES)
    assert "/welcome/table" in phone.open("/welcome", name="10.42.0.1")
    assert "phone.js" in phone.run(f"curl -sSL --data '' {pages}/welcome/table")
    assert phone.fetch(*PROBES) == list(PROBES.values())
    assert phone.run("getent ahosts connectivitycheck.gstatic.com").startswith("203.0.113.1 ")
    assert phone.run("getent hosts dns.msftncsi.com").startswith("131.107.255.255 ")
    with pytest.raises(OSError, match="ended with 6"):  # no other name is taken
        phone.fetch("http://elsewhere.test/")


@pytest.mark.parametrize(
    ("asked", "trouble", "notice"),
    [
        ({"ssid": BAR.hex()}, "wrong_password", "Wi-Fi: wrong password"),
        ({"name": "nowhere"}, "not_found", "Wi-Fi: network not found"),
    ],
)
def test_a_failure_brings_the_boxs_own_back_with_the_reason(owner, box, asked, trouble, notice):
    owner.change("join", asked | {"password": "not the password"})
    patiently(box.state, lambda state: notice in state["message"])
    assert owner.go_to_the_boxs_network()["trouble"]["kind"] == trouble
    assert owner.profiles() == []


def test_the_right_password_puts_the_box_on_the_bars_network(owner, box):
    owner.change("join", {"ssid": BAR.hex(), "password": BARS_PASSWORD})
    owner.wait_for("shutbox-owners-wifi")
    wifi = owner.go_to(BAR, BARS_PASSWORD)
    assert (wifi["link"], wifi["name"], wifi["trouble"]) == ("owners", BAR_AS_TEXT, None)
    assert owner.phone.find("shutbox.local").startswith("192.168.7.")
    assert "staff" not in owner.guest.run("journalctl --boot")
    assert owner.guest.run("ip route show table all 203.0.113.1; ss -Hltn sport = 80") == ""


def test_after_a_power_cut_a_slow_router_is_rejoined_once_the_guests_have_left(owner, box):
    owner.guest.pull_the_plug()
    owner.guest.boot()
    radios.plug_in(owner.guest)
    assert owner.go_to_the_boxs_network()["known"] == [{"name": BAR_AS_TEXT, "owners": True}]
    owner.bar.switch_on(BAR, BARS_PASSWORD, "192.168.7")
    activation = "nmcli -g GENERAL.CON-PATH device show wlan0"
    before = owner.guest.run(activation)
    owner.guest.run("sleep 130")  # longer than the box waits between two tries
    assert (owner.guest.run(activation), owner.wifi()["link"]) == (before, "own")
    owner.phone.switch_off()
    owner.wait_for("shutbox-owners-wifi")


def test_a_hidden_network_takes_the_place_of_the_last_and_can_be_forgotten(owner, box):
    owner.maker.switch_on(b"cellar", MAKERS_PASSWORD, "192.168.8", hidden=True)
    owner.go_to(BAR, BARS_PASSWORD)
    owner.change("join", {"name": "cellar", "password": MAKERS_PASSWORD})
    assert owner.go_to(b"cellar", MAKERS_PASSWORD)["known"] == [{"name": "cellar", "owners": True}]
    owner.change("forget", {})
    assert (owner.go_to_the_boxs_network()["known"], owner.profiles()) == ([], [])


def test_the_makers_network_is_left_alone(owner, box):
    owner.maker.switch_on(MAKER, MAKERS_PASSWORD, "192.168.8")
    owner.guest.run(
        "nmcli connection add type wifi con-name workshop ssid workshop"
        f" wifi-sec.key-mgmt wpa-psk wifi-sec.psk '{MAKERS_PASSWORD}'"
    )
    owner.phone.switch_off()
    owner.wait_for("workshop")
    looks = "nmcli -g GENERAL.CON-PATH device show wlan0; cat /etc/NetworkManager/system-conn*/*"
    before = owner.guest.run(looks)
    box.restart()
    assert owner.go_to(MAKER, MAKERS_PASSWORD)["link"] == "makers"
    with pytest.raises(OSError, match="its maker set up"):
        owner.phone.ask("/api/owner/wifi/join", {"name": "other", "password": BARS_PASSWORD})
    with pytest.raises(OSError, match="No network has been joined"):
        owner.phone.ask("/api/owner/wifi/forget", {})
    assert owner.guest.run(looks) == before


def test_a_spare_takes_the_place_of_a_network_that_netplan_has_lost(owner, box):
    netplans = "/run/NetworkManager/system-connections/netplan-wlan0-workshop.nmconnection"
    python = "/opt/shutbox/versions/*/bin/python"
    step = "from shutbox.service import setup; setup.take(setup.keeping_the_wifi())"
    owner.guest.run(
        f"mkdir -p $(dirname {netplans}) && mv /etc/NetworkManager/system-conn*/work* {netplans}"
        f" && {python} -c '{step}'"
    )
    assert owner.network() == "workshop"
    (spare,) = owner.profiles()
    owner.guest.run(f"rm {netplans} && nmcli connection reload")
    owner.wait_for(spare.removesuffix(".nmconnection"))


def test_the_service_has_no_more_rights_than_it_needs(owner):
    rights = owner.guest.run("setpriv --reuid shutbox nmcli --wait 120 -t general permissions")
    assert set(re.findall(r"NetworkManager\.(\S+):yes", rights)) == {
        *("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
    }
