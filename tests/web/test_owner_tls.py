"""The owner's page, from a phone on the guests' network."""

import asyncio
import errno
import io
import json
import re
import socket
import ssl
import stat
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial

import pytest
from cryptography import x509
from playwright.sync_api import expect
from support import afar
from support.afar import ask
from support.owner import PASSWORD, set_the_password
from support.pages import SMALL_PHONE, STILL, button, expect_accessible
from support.program import eventually

from shutbox.components.backup import copies
from shutbox.web import certificate
from shutbox.web.owner.entrance import Entrance


@pytest.fixture
def far_sim(sim, tmp_path):
    def start(**settings):
        running = sim(before=partial(afar.everyone, str(tmp_path / "afar")), **settings)
        set_the_password(running)
        return running

    return start


def log_in(running):
    answer = ask(running, "https:/api/owner/login", {"password": PASSWORD})
    assert answer.status == 200
    return answer.headers["Set-Cookie"].split("; ")


def test_over_plain_http_nothing_of_the_owners_works_even_with_the_cookie(far_sim):
    running = far_sim()
    cookie, *marks = log_in(running)
    assert cookie.startswith("__Secure-")
    assert {"Secure", "HttpOnly", "SameSite=Strict"} <= set(marks)
    claims = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1", "Host": "localhost"}
    claims["Cookie"] = f"{cookie}; {cookie.removeprefix('__Secure-')}"
    for route in "login", "backup", "rules", "wifi/join", "password", "nothing/here", "":
        for body in None, {"password": PASSWORD}:
            answer = ask(running, f"http:/api/owner/{route}", body, **claims)
            assert (answer.status, answer.headers["Set-Cookie"]) == (403, None)
    assert b"entrance.js" in ask(running, "http:/owner").body
    assert b"owner.js" in ask(running, "https:/owner").body
    assert ask(running, "https:/api/owner/rules").status == 401
    assert ask(running, "https:/api/owner/rules", Cookie=cookie).status == 200

    for scheme, status in ("http", 403), ("https", 204):
        origin = f"{scheme}://{running.address}"
        answer = ask(running, "https:/api/owner/logout", {}, Cookie=cookie, Origin=origin)
        assert answer.status == status
    assert {"Secure", "Max-Age=0"} <= set(answer.headers["Set-Cookie"].split("; "))
    assert ask(running, "https:/api/owner/rules", Cookie=cookie).status == 401


def test_players_stay_on_plain_http(far_sim):
    running = far_sim()
    assert ask(running, "http:/table").status == 200
    for route in "/table?a=1", "/api/events", "/":
        answer = ask(running, f"https:{route}")
        assert (answer.status, answer.headers["Location"]) == (307, running.url + route)
    cookie = log_in(running)[0]
    # A browser leaves out the port 443.
    for host, told in (running.address, running.address), ("localhost", "localhost:443"):
        sheet = ask(running, "https:/api/owner/leaflet", Cookie=cookie, Host=host)
        assert json.loads(sheet.body)["url"] == f"http://{told}/scoreboard"
    assert "Strict-Transport-Security" not in sheet.headers


def test_a_large_backup_goes_both_ways_and_holds_no_key(far_sim):
    running = far_sim()
    cookie = log_in(running)[0]
    with zipfile.ZipFile(file := io.BytesIO(), "w") as large:
        made = ask(running, "https:/api/owner/backup", Cookie=cookie).body
        with zipfile.ZipFile(io.BytesIO(made)) as backup:
            for name in backup.namelist():
                assert b"PRIVATE KEY" not in backup.read(name)
                large.writestr(name, backup.read(name))
        large.writestr("padding", bytes(3_000_000))
    sent = ask(running, "https:/api/owner/copies", file.getvalue(), Cookie=cookie)
    assert sent.status == 200, sent.body
    assert copies.kind_of(running.data / (copy := json.loads(sent.body)["copy"])) == copies.UPLOADED
    assert ask(running, f"https:/api/owner/copies/{copy}", Cookie=cookie).body == file.getvalue()


def test_the_key_is_made_once_and_a_damaged_one_is_replaced(sim, shutbox):
    running = sim()
    key, command = running.data / certificate.FILE, ["owner", "fingerprint", "--data", running.data]
    assert "There is no key" in shutbox(*command).err  # a box on loopback has had no need
    first = afar.fingerprint(running)
    assert shutbox(*command) == (0, f"{first}\n", "")
    assert sys.platform == "win32" or stat.S_IMODE(key.stat().st_mode) == 0o600
    running.stop()
    running.start()
    assert afar.fingerprint(running) == first

    running.stop()
    damaged = bytearray(key.read_bytes())
    damaged[damaged.index(b"PRIVATE KEY") + 80] ^= 1
    key.write_bytes(damaged)
    assert "is damaged" in shutbox(*command).err
    running.start()
    second = afar.fingerprint(running)
    assert second != first
    eventually(lambda: f"fingerprint {second}" in running.output)
    assert running.output.count("is damaged") == 1
    assert shutbox(*command).out == f"{second}\n"


def context_of(entrance):
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        return pool.submit(asyncio.run, entrance.context()).result()


def test_a_read_only_disk_does_not_lock_the_owner_out(box, tmp_path, mocker):
    read_only = OSError(errno.EROFS, "Read-only file system")
    mocker.patch("tempfile.mkstemp", side_effect=read_only)
    if sys.platform == "linux":
        mocker.patch("tempfile.mkdtemp", side_effect=read_only)
    assert isinstance(context_of(Entrance(box.box, tmp_path)), ssl.SSLContext)
    assert "Read-only file system. The fingerprint will change" in box.said[-2]


def test_without_its_library_the_box_says_so_and_still_refuses_plain_http(far_sim, tmp_path):
    (tmp_path / "afar").mkdir()
    (tmp_path / "afar" / "cryptography.py").write_text("raise ImportError('half installed')")
    running = far_sim()
    with pytest.raises((ssl.SSLError, ConnectionError)):
        ask(running, "https:/owner")
    assert b"cannot encrypt" in ask(running, "http:/api/fingerprint", {}).body
    assert ask(running, "http:/api/owner/login", {"password": PASSWORD}).status == 403
    eventually(lambda: "half installed" in running.output)


def test_the_certificate_is_one_that_browsers_let_you_past():
    one, other = (x509.load_pem_x509_certificate(certificate.made()) for _ in range(2))
    assert one.not_valid_before_utc < datetime(2019, 7, 1, tzinfo=UTC)
    assert one.not_valid_after_utc.year == 2049
    assert one.subject != other.subject
    assert one.serial_number != other.serial_number
    held = {type(each.value): each.value for each in one.extensions}
    assert list(held[x509.ExtendedKeyUsage]) == [x509.OID_SERVER_AUTH]
    assert list(held[x509.SubjectAlternativeName]) == [x509.DNSName("shutbox.local")]
    assert not held[x509.BasicConstraints].ca


def test_broken_handshakes_leave_nothing_on_the_console(sim):
    running = sim()
    host, port = running.address.split(":")
    with (
        pytest.raises(ssl.SSLCertVerificationError),
        socket.create_connection((host, port)) as link,
    ):
        ssl.create_default_context().wrap_socket(link, server_hostname="shutbox.local")
    for junk in b"\x16", b"\x16\x03\x01\x00\x05hello":
        with socket.create_connection((host, port)) as link:
            link.send(junk)
    with afar.TRUSTING.wrap_socket(socket.create_connection((host, port))) as link:
        socket.socket.send(link, b"\x17\x03\x03\x00\x20" + bytes(32))  # beneath the encryption
    assert ask(running, "https:/owner").status == 200
    running.stop()
    assert not re.search("SSL|Error", running.output)


@pytest.mark.parametrize(
    ("language", "show", "look", "onward"),
    [
        ("en", "Show it on the box’s screen", "Look at the box", "Continue to the warning"),
        pytest.param(
            "fr",
            "L’afficher sur la boîte",
            "Regardez la boîte",
            "Continuer vers l’avertissement",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_from_todays_address_to_a_backup_by_touch(far_sim, browser, language, show, look, onward):
    running = far_sim(language=language)
    with browser.new_context(**SMALL_PHONE, **STILL, ignore_https_errors=True) as phone:
        page = phone.new_page()
        page.goto(f"{running.url}/static/owner/page.html")
        expect(page.locator("#news")).not_to_be_empty()
        expect(page.locator("input")).to_have_count(0)

        page.goto(f"{running.url}/owner#backup")
        button(page, show).tap()
        expect(page.get_by_role("status")).to_contain_text(look)
        expect(page.locator("input")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect_accessible(page)

        page.get_by_role("link", name=onward).tap()
        expect(page).to_have_url(f"https://{running.address}/owner#backup")
        page.locator("[name=password]").fill(PASSWORD)
        page.locator("form button").tap()
        with page.expect_download() as download:
            page.locator('[href="/api/owner/backup"]').tap()
        assert zipfile.is_zipfile(download.value.path())
        assert [cookie["secure"] for cookie in phone.cookies()] == [True]
