"""What the table is told of the address and the code, on made-up interfaces."""

import ifaddr
import pytest

from shutbox.keys.addresses import Address
from shutbox.referee.commands import ScreenStatus
from shutbox.referee.view import Invitation
from shutbox.web.code import TableCode
from shutbox.web.inviter import Inviter
from shutbox.web.network import public_address


@pytest.fixture(autouse=True)
def interfaces(mocker):
    found = {"lo": "127.0.0.1"}

    def adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]

    mocker.patch("ifaddr.get_adapters", adapters)
    return found


def about_pages(box):
    return [line for line in box.said if "http" in line]


@pytest.fixture
def inviter_on(box):
    def start(host):
        inviter = Inviter(box.box, TableCode(box.clock), Address(host, 8099), "/")
        inviter.step()
        return inviter

    return start


def test_the_address_is_shown_when_wifi_comes_up_and_again_when_it_changes(
    box, interfaces, inviter_on
):
    box.submit(ScreenStatus(""))
    inviter = inviter_on("0.0.0.0")
    assert (box.invitation, box.notices) == (None, ())
    for ip in "192.168.1.20", "192.168.1.21":
        interfaces["wlan0"] = ip
        inviter.step()
        code = inviter.code.digits
        assert box.invitation == Invitation(f"{ip}:8099", code, f"http://{ip}:8099/table#{code}")
        assert box.notices == (f"Scores: {ip}:8099",)
        assert about_pages(box)[-1] == f"The scoreboard is at http://{ip}:8099/"
        box.idle(minutes=3)
        inviter.step()
        assert box.notices == ()
    del interfaces["wlan0"]
    inviter.step()
    assert box.invitation is None


def test_the_screen_has_the_new_code_as_soon_as_a_match_ends(box, inviter_on):
    box.submit(ScreenStatus(""))
    inviter = inviter_on("192.168.1.20")
    first = box.invitation.code
    box.score_43()
    assert box.invitation.code == inviter.code.digits != first
    assert about_pages(box) == ["The scoreboard is at http://192.168.1.20:8099/"]


@pytest.mark.parametrize(("host", "has_screen"), [("127.0.0.1", True), ("192.168.1.20", False)])
def test_otherwise_the_console_prints_each_code_once(box, inviter_on, host, has_screen):
    box.submit(ScreenStatus("" if has_screen else "No screen."))
    inviter = inviter_on(host)
    codes = [inviter.code.digits]
    box.idle(minutes=11)
    inviter.step()
    inviter.step()
    codes.append(inviter.code.digits)
    assert about_pages(box)[1:] == [
        f"The table’s code is {code}: http://{host}:8099/table#{code}" for code in codes
    ]


def test_a_box_on_loopback_invites_nobody(box, interfaces, inviter_on):
    interfaces["wlan0"] = "192.168.1.20"
    inviter_on("127.0.0.1")
    assert (box.invitation, box.notices) == (None, ())


@pytest.mark.parametrize(
    ("listening", "found", "chosen"),
    [
        ("0.0.0.0", {"eth0": "10.0.0.2", "wlan0": "192.168.1.20"}, "192.168.1.20:80"),
        ("0.0.0.0", {"docker0": "172.17.0.1", "eth0": "192.168.1.9"}, "192.168.1.9:80"),
        ("0.0.0.0", {"eth0": "169.254.3.4", "wlan0": ("fd00::2", 0, 0)}, "None"),
        ("::", {"eth0": ("fd00::2", 0, 0), "wlan0": ("fe80::2", 0, 3)}, "[fd00::2]:80"),
        ("::", {"eth0": ("fd00::2", 0, 0), "eth1": "192.168.1.9"}, "192.168.1.9:80"),
    ],
)
def test_the_interface_is_one_that_phones_can_reach(interfaces, listening, found, chosen):
    interfaces.update(found)
    assert str(public_address(Address(listening, 80))) == chosen


def test_it_looks_often_only_while_it_awaits_the_network(interfaces, inviter_on):
    everywhere = inviter_on("0.0.0.0")
    assert everywhere.step() == 3
    interfaces["wlan0"] = "192.168.1.20"
    assert everywhere.step() == 15
    assert inviter_on("127.0.0.1").step() == pytest.approx(10 * 60)  # when the code changes
