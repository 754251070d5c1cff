"""The owner's Wi-Fi page, on a virtual box with a fake radio."""

import asyncio
import threading

import pytest
from playwright.sync_api import expect
from support.double_taps import DoubleTapper, buttons_in
from support.fake_radio import BAR, BARS_PASSWORD, HOTSPOT, FakeRadio
from support.owner import STORED, go_to, log_in, news, owners_page
from support.pages import button, expect_accessible
from support.program import Program, eventually
from support.stored_box import StoredBox

from shutbox.box.component import Parts
from shutbox.components.wifi import Wifi
from shutbox.components.wifi.local_name import LocalName
from shutbox.components.wifi.radio import Link, Network, Security
from shutbox.keys.addresses import Address
from shutbox.settings.file import SettingsFile
from shutbox.web.app import Site
from shutbox.web.server import Server

ODD = Network(b'-<b>"a:\\\xff\n', Security.WPA, 90)
OFFICE = Network(b"office", Security.UNSUPPORTED, 10)


class Served(Program):
    """In this process, as no program outside a guest has a radio."""

    def __init__(self, folder):
        self.data, self.box = folder, StoredBox(folder)
        box = self.box.box
        self.radio = FakeRadio(box, self.box.clock)
        self.radio.routers |= {ODD: BARS_PASSWORD, OFFICE: ""}
        self.box.wait(15)
        name, file = LocalName(), SettingsFile(folder / "box.toml", None, self.box.settings)
        name.answering = "shutbox.local"
        wifi = Wifi(parts := Parts(box, self.box.store, file, self.box.clock))
        wifi.workers = self.radio.chooser, name
        self.server = Server(Address("127.0.0.1", 0))
        self.server.listen()
        self.url = self.server.url.rstrip("/")
        self.site = Site(self.server, box).complete(parts, [wifi])

    def agree(self):
        eventually(lambda: self.box.box.view().menu)
        self.box.wait(1)
        self.box.tap()
        eventually(lambda: self.radio.chooser.is_busy)
        self.box.wait(15)


@pytest.fixture
def served(tmp_path, mocker):
    mocker.patch("shutbox.web.clock.PATIENCE", 0)  # for a store that moves only with the test
    served, loop = Served(tmp_path), asyncio.SelectorEventLoop()
    serving = loop.create_task(served.site.serving(served.server.listener))
    thread = threading.Thread(target=loop.run_until_complete, args=[asyncio.wait([serving])])
    thread.start()
    yield served
    loop.call_soon_threadsafe(serving.cancel)
    thread.join()
    served.box.pull_plug()


def test_an_owner_mistypes_joins_and_forgets(served, open_page):
    page, name = owners_page(open_page, served, "wifi"), '-<b>"a:\\\\xff\\n'
    section = page.locator("main")
    expect(section).to_contain_text(f"offers its own network, “\u2068{HOTSPOT.name}\u2069”")
    expect(page.locator("main bdi")).to_have_text([name, "Red Lion", "office"])
    expect_accessible(page)
    for password, outcome in ("a bad guess", "refused the password"), (BARS_PASSWORD, "is on “"):
        button(page, f"Join {name}").click()
        page.get_by_label("Wi-Fi password").fill(password)
        button(page, "Join").click()
        expect(news(page)).to_contain_text("tap ROLL")
        served.agree()
        expect(section).to_contain_text(f"http://shutbox.local:{served.server.address.port}/owner")
        expect(section).to_contain_text(HOTSPOT.password)
        button(page, "Look again").click()
        expect(section).to_contain_text(outcome)
    assert (served.radio.link, served.radio.ssid) == (Link.OWNERS, ODD.ssid)
    button(page, f"Forget {name}").click()
    button(page, "Forget").click()
    served.agree()
    assert (served.radio.link, served.radio.profiles) == (Link.OWN, {})


@pytest.mark.slow
def test_a_double_tap_on_any_button_counts_once(served, open_page):
    def tap_roll_if_asked():
        if served.box.box.view().menu:
            served.agree()

    page = owners_page(open_page, served, "wifi", double_taps=True)
    typed = {"name": "Red Lion", "password": BARS_PASSWORD}
    tapper = DoubleTapper(page, typed, tap_roll_if_asked)
    assert tapper.go_through("wifi") >= buttons_in("wifi")
    assert served.request("/api/owner/wifi/forget", {"name": "gone"}, log_in(served))[0] == 202


def test_a_network_and_its_password_outlast_a_change_of_tab(served, open_page):
    page = owners_page(open_page, served, "wifi")
    button(page, "Join Red Lion").tap()
    page.get_by_label("Wi-Fi password").fill(BARS_PASSWORD)
    for tab in "Password", "Wi-Fi":
        go_to(page, tab)
    expect(page.get_by_label("Wi-Fi password")).to_have_value(BARS_PASSWORD)
    assert BARS_PASSWORD not in page.evaluate(STORED)


def test_what_cannot_be_joined_is_refused_before_any_tap(served):
    cookie, good = log_in(served), {"password": BARS_PASSWORD}
    for body, why in [
        (good, "from 1 to 32"),
        (good | {"name": "é" * 17}, "from 1 to 32"),
        (good | {"ssid": "no hex"}, "no longer in the list"),
        (good | {"name": "office"}, "this kind of network"),
        *(
            ({"ssid": BAR.ssid.hex(), "password": password}, "from 8 to 63")
            for password in ("", "short", "x" * 64, "two\nlines", "\ud800" * 8)
        ),
    ]:
        status, said = served.request("/api/owner/wifi/join", body, cookie)
        assert (status, why in said.decode()) == (400, True), body
    assert served.request("/api/owner/wifi/forget", {}, cookie)[0] == 409
    served.box.roll(6, 5)
    assert served.request("/api/owner/wifi/join", good | {"name": "Red Lion"}, cookie)[0] == 409
    assert not served.radio.chooser.is_busy


def test_the_simulator_leaves_the_wifi_alone_and_answers_to_its_local_name(sim):
    running = sim()
    cookie = log_in(running) | {"Host": "shutbox.local"}
    assert running.request("/api/owner/wifi", None, cookie) == (200, b'{"link": "unmanaged"}')
    assert running.request("/api/owner/wifi/join", {"name": "Red Lion"}, cookie)[0] == 409
