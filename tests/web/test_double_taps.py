"""Every button of every players' page is tapped thrice at one spot, and acts once.

The second tap comes before the box has answered, and the third after.
"""

import pytest
from playwright.sync_api import expect
from support.pages import PHONE, QUICK, STILL, button, double_tap, expect_phase, table_code
from support.program import eventually

CONTROLS = "button, summary, [role=switch]"
# Clicks that get as far as the page's own handlers, and requests that can be kept on their way.
WATCH = """
window.clicks = 0;
document.addEventListener("click", () => clicks++, true);
window.posts = [];
window.unanswered = 0;
window.network = Promise.resolve();
const send = fetch;
window.fetch = async (path, options) => {
    if (options?.body && !/join|clock|touch/.test(path)) posts.push(path + options.body);
    unanswered++;
    try {
        await network;
        const response = await send(path, options);
        await response.clone().text();
        return response;
    } finally {
        unanswered--;
    }
};
"""
# By what they do: the rows of a list differ only in whom they name.
OFFERED = """(controls) => controls.map((each) =>
    each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]")
    && (each.matches("[data-phase=menu] #offers *") ? "item" : each.id || each.name
        || each.dataset.flap || each.ariaLabel || each.firstChild.textContent))"""
STILL_FOR_A_FRAME = """async () => {
    const before = posts.length;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return !unanswered && posts.length === before;
}"""
TINY = {"flaps": 3, "dice": 1, "fewer_dice": [], "move": "single"}


class Thumb:
    def __init__(self, page):
        self.page = page
        self.seen, self.tapped, self._questions = set(), set(), []
        page.on("dialog", lambda dialog: (self._questions.append(dialog), dialog.accept()))
        page.add_init_script(WATCH)
        page.reload()

    def settle(self):
        eventually(lambda: self.page.evaluate(STILL_FOR_A_FRAME), "every answer")

    def tap_all(self, prepare=lambda: None, only=None):
        """`prepare` brings the page back to the same scene before each button."""
        while True:
            prepare()
            self.settle()
            controls = self.page.locator(CONTROLS)
            offered = enumerate(controls.evaluate_all(OFFERED))
            left = [(at, name) for at, name in offered if name and name not in self.tapped]
            self.seen.update(name for _at, name in left)
            if not (left := [(at, name) for at, name in left if not only or name in only]):
                return
            self._tap(controls.nth(left[0][0]), left[0][1])

    def tap_the_form(self):
        """With its list of games open, and then with a name refused."""
        page = self.page
        self.tap_all()
        self.tap_all(lambda: page.locator("details").evaluate("list => list.open = true"))
        page.get_by_label("Name of player 1").fill("x" * 21)
        page.keyboard.press("Enter")
        expect(button(page, "Undo")).to_be_visible()
        self.tap_all()
        assert {"Pairs", "hints", "real_dice", "Undo"} <= self.tapped

    def _tap(self, control, name):
        page = self.page
        self.tapped.add(name)
        self._questions.clear()
        is_of_the_box = control.evaluate("control => control.matches('.flap, #roll')")

        def clicked():
            page.wait_for_function("() => clicks")

        def answered():
            page.evaluate("arrive()")
            self.settle()

        page.evaluate("clicks = posts.length = 0")
        page.evaluate("void (network = new Promise((resolve) => (window.arrive = resolve)))")
        double_tap(control, clicked, *[answered] * (not is_of_the_box))
        page.evaluate("arrive()")
        self.settle()
        clicks, posts = page.evaluate("[clicks, posts]")
        if not is_of_the_box:  # whose switches follow the hand, and leave the rest to the referee
            assert (clicks, sorted(posts)) == (1, sorted(set(posts))), name
        assert len(self._questions) <= 1, name
        assert not any(page.get_by_role("alert").all_text_contents()), name


@pytest.fixture
def thumb(open_page):
    """A test fails if its page has shown a button that it did not get round to."""
    made = []

    def thumb(running, path, **options):
        page = open_page(running, path, **(PHONE | STILL | options))
        made.append(Thumb(page))
        return made[-1]

    yield thumb
    assert [each.seen - each.tapped for each in made] == [set()]


def play_a_match(running):
    running.request("/api/name", {"player": 1, "name": "Regular"})
    running.tap()
    running.expect(phase="move")
    running.flaps(3)
    running.tap()
    running.expect(phase="reset")
    running.flaps(3, down=False)
    running.expect(phase="lobby")


def test_the_queue(sim, thumb):
    running = sim(dice=[3, 3], game=TINY, board=QUICK)
    play_a_match(running)
    hand = thumb(running, "/next")
    expect(button(hand.page, "Regular")).to_be_visible()

    def prepare():
        if "save" in hand.tapped and "Leave" not in hand.tapped:
            expect(button(hand.page, "Leave Regular")).to_be_visible()

    hand.tap_all(prepare)
    assert hand.tapped == {"Regular", "save", "Leave"}
    expect(hand.page.get_by_text("Nobody is waiting.")).to_be_visible()


@pytest.mark.slow
def test_the_knock_out(sim, thumb):
    running = sim(dice=[3, 3], game=TINY, board=QUICK)
    play_a_match(running)
    hand = thumb(running, "/knockout", refusals=True)
    page, tapped = hand.page, hand.tapped

    def prepare():
        if not tapped:  # put in with no event, or the page would not wait for its button
            page.locator("#code").evaluate("(it, code) => it.value = code", table_code(running, 2))
            expect(page.locator("#enter")).to_be_visible()
        elif "draw" not in tapped:
            page.get_by_label("Everyone’s names").fill("A, B, C, D, E, F, G")
        elif "add" not in tapped:
            page.get_by_label("A late entry").fill("Late")
        elif "No-show" in tapped and "Replay" not in tapped:
            expect(page.locator(".absent")).to_have_count(1)

    hand.tap_all(prepare)
    assert tapped == {"enter", "Regular", "draw", "casual", "add", "No-show", "Replay", "end"}
    expect(page.locator("#bracket")).to_be_hidden()


@pytest.mark.slow
def test_the_table(sim, thumb):
    running = sim(dice=[3, 3], game=TINY, board=QUICK)
    for name in "Gone", "Next":
        running.request("/api/queue", {"names": [name]})
    hand = thumb(running, f"/table#{table_code(running)}", refusals=True)
    page = hand.page
    expect(button(page, "Skip this group")).to_be_visible()
    hand.tap_all(only={"skip"})
    expect(page.get_by_label("Name of player 1")).to_have_value("Next")

    play_a_match(running)
    expect(page.locator("#enter")).to_be_visible()
    page.locator("#code").evaluate("(it, code) => it.value = code", table_code(running, 2))
    hand.tap_all(only={"enter", "rematch"})
    expect(button(page, "Add a player")).to_be_visible()
    hand.tap_all(only={"seat"})
    expect(page.get_by_label("Name of player 2")).to_be_visible()
    assert len(running.state()["players"]) == 2

    running.request("/api/sim/new-match", {})
    page.get_by_label("The table’s code").fill(table_code(running, 3))
    expect(page.locator("#door")).to_be_hidden()
    running.request("/api/name", {"player": 1, "name": ""})
    expect(button(page, "Regular")).to_be_visible()
    hand.tap_the_form()
    assert {"Regular", "save", "sound"} <= hand.tapped


@pytest.mark.slow
def test_the_simulator(sim, thumb):
    game = {"flaps": 4, "score": "count"}
    running = sim(dice=[2] * 99, game=game, board=QUICK | {"profile": "pico-9"})
    hand = thumb(running, "/", refusals=True)
    page = hand.page

    def tap(*names, then):
        eventually(lambda: hand.tap_all(only=names) or hand.tapped >= {*names}, names)
        running.expect(**then)

    tap(*"123456789", "sound", then={"down": []})
    tap("roll", then={"phase": "move", "dice": [2, 2]})
    running.flaps(2)
    tap("Put back", then={"down": []})
    tap("seat", "Lower 3 + 1", then={"down": [1, 3]})
    tap("Lower 4", then={"phase": "roll", "down": [4]})
    tap("Use 2 dice", then={"next_dice": 2})
    tap("Use 1 die", then={"next_dice": 1})
    tap("menu", then={"phase": "menu"})
    expect(page.get_by_role("group", name="Menu")).to_be_visible()
    tap("item", then={"phase": "roll", "next_dice": 2})
    tap("rematch", then={"phase": "roll", "dice": [], "down": []})
    tap("new-match", then={"phase": "lobby"})
    running.flaps(1, 2)
    tap("Raise all", then={"down": []})
    running.request("/api/table", {"players": 1, "opponent": "fair"})
    eventually(lambda: running.tap() or running.state()["phase"] == "move")
    running.flaps(1, 3)
    running.tap()
    running.expect(phase="move")
    running.flaps(2)
    running.tap()
    tap("Luck and choice", then={"phase": "reset"})
    running.flaps(1, 2, 3, down=False)
    tap("Skip to the result", then={"phase": "lobby"})
    tap("Play again", then={"phase": "roll"})
    running.request("/api/sim/new-match", {})
    tap("cable", then={"phase": "offline"})
    running.request("/api/sim/cable", {"plugged": True})
    expect_phase(page, "lobby")
    hand.tap_the_form()
