"""Which network the box is on."""

from dataclasses import replace

import pytest
from support.fake_radio import BAR, BARS_PASSWORD, HOTSPOT, FakeRadio

from shutbox.box.component import Parts
from shutbox.components import wifi
from shutbox.components.wifi.chooser import RETRY_EVERY, ROUTER_STARTS, hotspot_of
from shutbox.components.wifi.radio import Hotspot, Link, Network, Security, Trouble
from shutbox.keys.addresses import Address

WORKSHOP = Network(b"workshop", Security.WPA, 30)
A_WHILE = 15


def offered(box):
    """The network that the screen gives."""
    return next((Hotspot(*dict(card.captions).values()) for card in box.qr_cards), None)


@pytest.fixture
def radio(box):
    return FakeRadio(box.box, box.clock)


@pytest.fixture
def join(box, radio):
    def join(network=BAR, password=BARS_PASSWORD):
        radio.chooser.join(network, password)
        box.wait(A_WHILE)

    return join


def test_with_no_known_network_the_box_offers_its_own_and_remembers_what_it_saw(box, radio):
    radio.routers |= {BAR._replace(strength=20): "", WORKSHOP._replace(is_hidden=True): ""}
    box.wait(A_WHILE)
    assert (radio.link, offered(box), radio.chooser.nearby) == (Link.OWN, HOTSPOT, [BAR])
    radio.chooser.watch()
    box.wait(3 * RETRY_EVERY)
    assert radio.hotspots_opened == 1


@pytest.mark.parametrize(
    ("network", "notice"), [(BAR, "wrong password"), (WORKSHOP, "network not found")]
)
def test_a_failure_brings_the_boxs_own_back_with_the_reason(box, radio, join, network, notice):
    box.wait(A_WHILE)
    join(network, "a bad guess")
    assert (offered(box), radio.profiles, notice in box.message) == (HOTSPOT, {}, True)
    join()
    assert (radio.link, offered(box), "Wi-Fi" in box.message) == (Link.OWNERS, None, False)


def test_the_last_network_is_kept_until_a_new_one_works(box, radio, join):
    radio.routers[WORKSHOP] = "sawdust"
    join()
    join(WORKSHOP, "a bad guess")
    assert (radio.link, radio.ssid) == (Link.OWNERS, BAR.ssid)
    assert radio.chooser.trouble == (Trouble.WRONG_PASSWORD, WORKSHOP.ssid)
    join(WORKSHOP, "sawdust")
    assert [known.ssid for known in radio.profiles] == [radio.ssid] == [WORKSHOP.ssid]


@pytest.mark.parametrize("bar", [BAR, BAR._replace(is_hidden=True)])
def test_a_slow_router_is_rejoined_only_when_no_guest_would_be_thrown_off(box, radio, join, bar):
    radio.routers = {bar: BARS_PASSWORD}
    join(bar)
    routers, radio.routers = radio.routers, {}
    box.wait(ROUTER_STARTS - A_WHILE)
    assert offered(box) is None
    box.wait(2 * A_WHILE + RETRY_EVERY)
    radio.routers, radio.guests = routers, 1
    box.wait(3 * RETRY_EVERY)
    assert (offered(box), radio.guests) == (HOTSPOT, 1)
    radio.guests = 0
    box.wait(A_WHILE)
    assert (radio.link, offered(box), radio.chooser.trouble) == (Link.OWNERS, None, None)


def test_a_router_whose_password_has_changed_leaves_the_box_on_its_own(box, radio, join):
    join()
    radio.routers[BAR], radio.link = "changed", Link.JOINING  # NetworkManager keeps trying
    box.wait(ROUTER_STARTS + A_WHILE)
    assert (offered(box), "wrong password" in box.message) == (HOTSPOT, True)


def test_the_makers_network_is_never_left_or_forgotten(box, radio, join):
    radio.set_up_by_the_maker(WORKSHOP, "sawdust")
    join()
    radio.chooser.forget()
    box.wait(ROUTER_STARTS + A_WHILE)
    assert (radio.link, [known.ssid for known in radio.profiles]) == (Link.OWN, [WORKSHOP.ssid])
    radio.routers[WORKSHOP] = "sawdust"
    box.wait(RETRY_EVERY)
    join()
    assert (radio.link, len(radio.profiles)) == (Link.MAKERS, 1)


def test_a_cable_takes_the_place_of_the_boxs_own_network(box, radio):
    box.wait(A_WHILE)
    radio.has_cable, radio.guests = True, 1
    box.wait(RETRY_EVERY)
    assert (radio.link, offered(box)) == (Link.IDLE, None)
    radio.has_cable = False
    box.wait(A_WHILE)
    assert offered(box) == HOTSPOT


@pytest.mark.parametrize("link", [Link.OFF, Link.ABSENT])
def test_a_radio_that_is_off_or_not_ours_is_left_so(box, radio, link):
    radio.link = link
    box.wait(RETRY_EVERY)
    assert radio.link is link


def test_faults_are_told_once_and_the_box_recovers(box, radio):
    radio.fault, radio.can_serve = "NetworkManager is not running.", False
    box.wait(RETRY_EVERY)
    assert sum(radio.fault in line for line in box.said) == 1
    assert radio.chooser.state.link is Link.ABSENT
    radio.fault = None
    box.wait(A_WHILE)
    assert "The box’s Wi-Fi has failed" in box.message
    radio.can_serve = True
    box.wait(ROUTER_STARTS + A_WHILE)
    assert (offered(box), "Wi-Fi" in box.message) == (HOTSPOT, False)


def test_each_box_has_a_network_of_its_own_that_stays_the_same():
    one, other = hotspot_of(b"one"), hotspot_of(b"other")
    assert (one == hotspot_of(b"one"), {*one} & {*other}) == (True, set())


@pytest.mark.parametrize(
    ("hotspot", "host", "runs"),
    [(True, "0.0.0.0", True), (False, "0.0.0.0", False), (True, "127.0.0.1", False)],
)
def test_the_wifi_is_managed_only_where_asked_for(box, mocker, tmp_path, hotspot, host, runs):
    mocker.patch.object(wifi, "MACHINE_ID", tmp_path / "machine-id").write_text("0123")
    sections = (wifi.WifiSettings(hotspot),)
    file = mocker.Mock(current=replace(box.settings, sections=sections, http=Address(host, 8099)))
    assert bool(wifi.Wifi(Parts(box.box, None, file, box.clock)).workers) is runs
    assert not wifi.Wifi(Parts(box.box, None, file, box.clock, is_simulated=True)).workers
