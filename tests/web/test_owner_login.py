"""Who may use the owner's page."""

import asyncio
import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from playwright.sync_api import expect
from support.owner import PASSWORD, log_in, news, owners_page
from support.pages import button, expect_accessible

from shutbox.service import boot_partition
from shutbox.storage import password
from shutbox.web.owner.login import LASTS, Login


def guess(running, typed, source="127.0.0.1"):
    connection = HTTPConnection(running.address, source_address=(source, 0))
    body = json.dumps({"password": typed})
    connection.request("POST", "/api/owner/login", body, {"Content-Type": "application/json"})
    with connection.getresponse() as answer:
        return answer.status


def test_only_the_password_opens_the_routes_and_a_guesser_delays_only_itself(sim):
    running = sim()
    assert b"no password yet" in running.request("/api/owner/login", {"password": ""})[1]
    for route in "backup", "rules", "login", "nothing/here", "":
        for body in None, {"password": "x"}:
            assert running.request(f"/api/owner/{route}", body)[0] == 401
    cookie = log_in(running)
    assert {"HttpOnly", "SameSite=Strict"} <= set(running.headers["Set-Cookie"].split("; "))
    assert running.request("/api/owner/login", headers={"Cookie": "owner=guess"})[0] == 401

    assert [guess(running, "\ud800") for _ in range(6)] == [401] * 5 + [429]
    assert guess(running, PASSWORD) == 429
    assert running.request("/api/owner/login", headers=cookie)[0] == 204
    if sys.platform == "linux":  # others have only the one loopback address
        assert guess(running, PASSWORD, source="127.0.0.2") == 200

    password.keep(running.data, "reset by the maker")
    assert running.request("/api/owner/login", headers=cookie)[0] == 401


def test_a_login_lasts_one_evening(tmp_path):
    password.keep(tmp_path, PASSWORD)
    now = [0]
    login, app = Login(tmp_path, lambda: now[0]), web.Application()
    owners = web.Application(middlewares=[login.required])
    owners.add_routes(login.routes())
    app.add_subapp("/api/owner", owners)

    async def statuses():
        async with TestClient(TestServer(app)) as phone:
            await phone.post("/api/owner/login", json={"password": PASSWORD})
            for now[0] in LASTS - 1, LASTS + 1:
                yield (await phone.get("/api/owner/login")).status

    async def listed():
        return [status async for status in statuses()]

    with ThreadPoolExecutor() as apart:  # Playwright may have an event loop in this thread
        assert apart.submit(asyncio.run, listed()).result() == [204, 401]


def test_the_owner_changes_the_password_and_logs_out(sim, open_page):
    running = sim()
    page = owners_page(open_page, running, "password")
    expect_accessible(page)
    for old, told in ("not it", "not the password"), (PASSWORD, "is changed"):
        for name, typed in (
            ("old", old),
            ("chosen", "café de la gare"),
            ("again", "café de la gare"),
        ):
            page.locator(f"[name={name}]").fill(typed)
        button(page, "Change it").click()
        expect(news(page)).to_contain_text(told)
    button(page, "Log out").click()
    expect(button(page, "Log in")).to_be_visible()
    expect_accessible(page)
    assert (guess(running, PASSWORD), guess(running, "cafe\u0301 de la gare ")) == (401, 200)


@pytest.fixture
def set_password(shutbox, mocker, tmp_path):
    def run(typed, *options):
        mocker.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return shutbox("owner", "password", "--data", tmp_path / "new", *options)

    return run


def test_the_command_keeps_only_a_hash_and_refuses_a_weak_password(set_password, tmp_path):
    assert set_password(b"long enough\n").status == 0
    for typed in b"", b"short\n", b"two\nlong lines", b"x" * 10**6:
        assert set_password(typed).status == 2
    kept = password.kept(tmp_path / "new")
    assert (password.matches(kept, "long enough"), "long enough" in kept) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_on_the_card_resets_it(set_password, tmp_path, mocker, encoding):
    mocker.patch("shutbox.places.BOOT_PARTITION", [card := tmp_path / "boot"])
    card.mkdir()
    (card / "Shutbox-password.txt.txt").write_text("short")
    assert set_password(b"", "--from-card").status == 2
    assert "8 to 200 characters" in (card / boot_partition.REFUSED).read_text()

    (card / "Shutbox-password.txt.txt").write_bytes("crème brûlée\r\n".encode(encoding))
    assert set_password(b"", "--from-card").status == 0
    assert password.matches(password.kept(tmp_path / "new"), "crème brûlée")
    assert list(card.iterdir()) == []


def test_the_command_warns_of_a_folder_that_no_box_has_used(set_password):
    warned = ["check --data" in set_password(b"long enough").err for _try in range(2)]
    assert warned == [True, False]
