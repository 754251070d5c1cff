"""The screen stays awake during a match. Chromium with no screen has no lock, so this lends one."""

import pyjsparser
from support.pages import QUICK, STILL, expect_phase

LOCKS = """
window.locks = [];
window.refusals = 0;
Object.defineProperty(navigator, "wakeLock", { value: { async request(type) {
    if (window.isRefused) throw new DOMException(String(++refusals), "NotAllowedError");
    locks.push({ type, released: false, async release() { this.released = true; } });
    return locks.at(-1);
} } });
window.hide = (isHidden) => {
    Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
    if (isHidden) for (const lock of locks) lock.released = true;
    document.dispatchEvent(new Event("visibilitychange"));
};
"""


def having(script, page):
    page.add_init_script(script)
    page.reload()
    return page


def expect_held(page, *held):
    """For each lock that the page has ever taken."""
    now = "locks.map((lock) => lock.type === 'screen' && !lock.released)"
    page.wait_for_function(f"(held) => String({now}) === String(held)", arg=list(held))


def test_each_page_holds_one_lock_for_a_match_and_takes_it_again_on_its_return(sim, open_page):
    running = sim(dice=[6, 5], board=QUICK)
    paths = "/", "/scoreboard", "/plain"
    pages = [having(LOCKS, open_page(running, path, outage=True, **STILL)) for path in paths]
    expect_phase(pages[0], "lobby")
    expect_held(pages[0])
    running.tap()
    for page in pages:
        expect_held(page, True)
        page.evaluate("hide(true)")
        expect_held(page, False)
        page.evaluate("hide(false)")
        expect_held(page, False, True)
    running.request("/api/sim/new-match", {})
    for page in pages:
        expect_held(page, False, False)
    pyjsparser.parse(running.request("/static/shared/awake.js")[1].decode())


def test_a_browser_with_no_lock_or_one_that_refuses_plays_on(sim, open_page):
    running = sim(dice=[6, 5], board=QUICK)
    lacking = having("delete Navigator.prototype.wakeLock", open_page(running, outage=True))
    refusing = having(f"{LOCKS} isRefused = true", open_page(running, outage=True, **STILL))
    running.tap()
    expect_phase(lacking, "move")
    refusing.wait_for_function("() => refusals")
    refusing.evaluate("isRefused = false")
    running.flaps(9)
    expect_held(refusing, True)
