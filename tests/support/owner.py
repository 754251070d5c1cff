"""Being the owner of a running program."""

from playwright.sync_api import expect

from shutbox.storage import password
from support.login import HASHED, PASSWORD
from support.pages import PHONE, STILL

STORED = "JSON.stringify([sessionStorage, localStorage])"


def set_the_password(running):
    (running.data / password.FILE).write_text(HASHED)


def log_in(running):
    """Gives the headers that carry the cookie, for `running.request`."""
    set_the_password(running)
    assert running.request("/api/owner/login", {"password": PASSWORD})[0] == 200
    return {"Cookie": running.headers["Set-Cookie"].partition(";")[0]}


def owners_page(open_page, running, section="", **options):
    """Logged in, on a phone, with that section open."""
    set_the_password(running)
    page = open_page(running, f"/owner#{section}", refusals=True, **PHONE | STILL | options)
    give_the_password(page)
    return page


def give_the_password(page):
    page.locator("main:not([data-name]) [name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("main[data-name]")).to_be_visible()


def go_to(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()
    expect(page.locator("#tabs [aria-current]")).to_have_text(tab)
    expect(page.locator("main")).to_have_attribute("data-name", page.url.partition("#")[2])


def answer(page, label):
    """To the question that the page has put."""
    page.get_by_role("dialog").get_by_role("button", name=label).tap()
    expect(page.get_by_role("dialog")).to_have_count(0)


def news(page):
    return page.locator("#news")
