"""Looking at the box on a page."""

import contextlib
import io
import json
import re
import time

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from support.program import eventually

QUICK = {"tumble_ms": 0}
# Without animation, Playwright need not wait for things to stand still.
STILL = {"reduced_motion": "reduce"}
# With no graphics card, painting takes a third of a test's time, and wood and felt far more.
UNPAINTED = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(`
  :root { --grain: none; --grain-upright: none; --nap: none }
  :root:not([data-painted]) { opacity: 0 }`);
"""
NO_COVER = 'document.adoptedStyleSheets[0].insertRule("#cover { display: none !important }");'
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def table_code(running, edition=1):
    """Read from the console, where a box on loopback prints each one."""
    return eventually(lambda: re.findall(r"/table#(\d{6})", running.output)[edition - 1 :])[0]


def flap(page, number):
    return page.locator(f'[data-flap="{number}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, label, value):
    page.get_by_role("combobox", name=label).select_option(value)


def expect_flaps(page, kind, numbers):
    """Wait until exactly these flaps are `down`, `glowing`, `wrong` or `unused`."""
    expect(page.locator(f".flap.{kind} .leaf-front")).to_have_text([str(n) for n in numbers])


def expect_phase(page, phase):
    expect(page.locator("body")).to_have_attribute("data-phase", phase)


def expect_dice(page, *faces):
    shown = " + ".join(map(str, faces)) + (f" = {sum(faces)}" if len(faces) > 1 else "")
    expect(page.locator("#sum")).to_have_text(shown)
    # The sum may still be that of an equal throw before, and the next dice in the air.
    pips = "tops => tops.map(top => top.children.length)"
    eventually(lambda: page.locator(".face-top").evaluate_all(pips) == list(faces), faces)


# Names, seats and badges that lie over a figure, or over each other.
OVERLAPS = """() => {
    const ink = (part) => {
        if (part.matches(".tag, .seat")) return [part.getBoundingClientRect()];
        const range = new Range();
        range.selectNodeContents(part);
        return [...range.getClientRects()];
    };
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 3;
    return [...document.querySelectorAll("#scores tbody tr")].flatMap((row) => {
        const parts = [...row.querySelectorAll(".seat, .name, .tag, td")]
            .filter((part) => getComputedStyle(part).clipPath === "none");
        return parts.flatMap((one, at) => parts.slice(at + 1)
            .filter((other) => ink(one).some((a) => ink(other).some((b) => meet(a, b))))
            .map((other) => `${one.textContent} / ${other.textContent}`));
    });
}"""
SMALL_PRINT = """() => [...document.querySelectorAll("body *")]
    .filter((part) => part.checkVisibility() && !part.closest(".spoken"))
    .filter((part) => [...part.childNodes].some((node) => node.data?.trim() && node.nodeType === 3))
    .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12)
    .map((part) => `${part.textContent} ${getComputedStyle(part).fontSize}`)"""


@contextlib.contextmanager
def painted(page):
    """For a screenshot, or a look at the colours."""
    page.evaluate("document.documentElement.dataset.painted = ''")
    yield
    page.evaluate("delete document.documentElement.dataset.painted")


def qr_code(picture):
    with painted(picture.page):
        return zxingcpp.read_barcode(Image.open(io.BytesIO(picture.screenshot()))).text


def expect_accessible(page):
    with painted(page):
        found = Axe().run(page, options={"runOnly": AXE_RULES, "resultTypes": ["violations"]})
    assert not found.violations_count, found.generate_report()


SCRIPTED_EVENTS = """window.EventSource = class extends EventTarget {
    constructor() { super(); window.source = this; }
    close() {}
}"""


def scripted(page):
    """The page is told its state from here: 15 digits for nine players take minutes to play."""
    page.add_init_script(SCRIPTED_EVENTS)
    page.reload()
    page.wait_for_function("() => window.source")

    def tell(topic, value):
        send = "([topic, data]) => source.dispatchEvent(new MessageEvent(topic, { data }))"
        page.evaluate(send, [topic, json.dumps(value)])

    tell("open", None)
    tell("table", {"size": 12})
    return tell


def touch_elsewhere(page):
    """A test is quicker than a thumb, so its next tap could count as the second of its last."""
    page.dispatch_event("body", "pointerdown", {"clientX": -99, "clientY": -99})


def double_tap(control, *between):
    """A touch, and one more at that spot after each of `between`.

    They are stamped 0.15 s apart, however long those take.
    """
    page = control.page
    touch_elsewhere(page)
    control.evaluate("control => control.scrollIntoView({ block: 'center', inline: 'center' })")
    spot, began = control.bounding_box(), time.time()
    touch(page, spot, began)
    for count, meanwhile in enumerate(between, 1):
        meanwhile()
        touch(page, spot, began + 0.15 * count)


def touch(page, box, stamp):
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    finger = page.context.new_cdp_session(page)
    for kind, points, late in ("touchStart", [spot], 0), ("touchEnd", [], 0.04):
        event = {"type": kind, "touchPoints": points, "timestamp": stamp + late}
        finger.send("Input.dispatchTouchEvent", event)
    finger.detach()
