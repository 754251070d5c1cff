"""The static site in Chromium, served from a sub-folder by a plain file server."""

import json
import os
import random
import re
import shutil
import time
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen.scenes import CoachedBox
from support.pages import (
    PHONE,
    STILL,
    UNPAINTED,
    button,
    choose,
    expect_accessible,
    expect_flaps,
    flap,
)
from support.program import eventually
from support.virtual_box import VirtualBox
from tools.site import build, supplies
from tools.site.file_server import FileServer

from shutbox.errors import Failure
from shutbox.game import PRESETS
from shutbox.table.commands import Choose

pytestmark = pytest.mark.xdist_group("site")  # so that it is built once

STARTED = 60_000  # ms, for Python on a busy machine
# Plays whole matches by the keys, and gives the state after each throw and each move.
PLAY_EVERY_PRESET = """async (presets) => {
    const pause = () => new Promise((go) => setTimeout(go, 10));
    const press = (code, key = " ") => ["keydown", "keyup"].forEach((type) =>
        document.body.dispatchEvent(new KeyboardEvent(type, { code, key, bubbles: true })));
    async function until(is) {
        for (let tries = 0; tries < 9000; tries++, await pause()) {
            const state = shutbox.state();
            if (is(state)) return state;
        }
        throw new Error(`${is} never came: ${JSON.stringify(shutbox.state())}`);
    }
    document.body.hidden = true;  // to draw it all would take most of the time
    const states = [], rules = document.querySelector("[name=rules]");
    for (const preset of presets) {
        rules.value = preset;
        rules.dispatchEvent(new Event("change", { bubbles: true }));
        // A tap is lost while the box is being swapped for one of another size.
        const size = () => document.querySelectorAll(".flap").length;
        await until((s) => s.rules === preset && size() === Math.max(9, ...s.flaps));
        let state = await until((s) => s.phase === "lobby");
        do {
            const told = (s) => JSON.stringify([s.title, s.play, s.players]), before = told(state);
            press("Space");
            state = await until((s) => !s.in_the_air && told(s) !== before);
            states.push(state);
            const move = state.moves.at(-1) ?? [];
            for (const flap of move) press(`Digit${flap % 10}`);
            state = await until((s) => s.phase !== "move" && move.every((f) => s.down.includes(f)));
            states.push(state);
            if (state.phase !== "reset") continue;
            press("KeyR", "r");
            state = await until((s) => ["roll", "lobby"].includes(s.phase) && !s.down.length);
        } while (state.phase !== "lobby");
    }
    return JSON.stringify(states);  // Playwright is slow to carry so many objects
}"""
# Python's clock runs ahead just after each release of ROLL, so that no test waits for a tumble.
NO_TUMBLE = """() => {
    const now = performance.now.bind(performance);
    let skipped = 0;
    performance.now = () => now() + skipped;
    addEventListener("message", ({ data }) => {
        if (String(data[3]).includes('"pressed":false')) setTimeout(() => (skipped += 500));
    });
}"""
# Loaded dice would set no record, and fair ones would sometimes let the house draw level.
ONLY_ONES = "() => { crypto.getRandomValues = (bytes) => bytes.fill(0); }"
FROM_THE_SOLVER = {
    "luck_and_choice",
    "review",
    "costliest",
    "chances",
}  # these come when they are ready


# What the page tells Python waits for `release()`, as if Python were still on its way.
HOLD_PYTHON = """{
    const send = Worker.prototype.postMessage;
    window.held = [];
    Worker.prototype.postMessage = function (message) { held.push([this, message]); };
    window.release = () => {
        Worker.prototype.postMessage = send;
        for (const [worker, message] of held) worker.postMessage(message);
    };
}"""
COUNT_PERSISTS = "window.persists = 0; navigator.storage.persist = async () => ++persists"
HAS_SNAPSHOT = """() => caches.match(
    new URL("snapshot", document.querySelector("script").src)).then(Boolean)"""
CHOOSE_A_HUGE_FILE = """() => {
    const picker = document.querySelector("[type=file]"), chosen = new DataTransfer();
    chosen.items.add(new File(Array(51).fill(new Blob([new Uint8Array(1e6)])), "film.mp4"));
    picker.files = chosen.files;
    picker.dispatchEvent(new Event("change"));
}"""
IN_FRENCH = "Object.defineProperty(navigator, 'languages', { value: ['fr-CA'] })"
NO_STORAGE = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }"
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && !["activated", "redundant"].includes(installing.state)) {
        await new Promise((go) => (installing.onstatechange = go));
    }
}"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("no Node.js: `sudo apt install npm` brings it")
    folder = tmp_path_factory.mktemp("site") / "games" / "box"
    build.write_site(folder)
    return folder


class Visitor:
    """One browser profile. An exception, or a request that leaves the folder, is a fault."""

    def __init__(self, browser, server, options):
        self.server, self.url, self.faults = server, f"{server.url}/games/box/", []
        self.context = browser.new_context(**STILL | options)
        self.context.add_init_script(UNPAINTED)
        self.context.set_default_timeout(STARTED)
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("request", self._requested)
        self.context.on("console", self._logged)

    def _requested(self, request):
        if not request.url.startswith((self.url, "data:")):
            self.faults.append(request.url)

    def _logged(self, message):
        if re.search("Traceback|Content Security", message.text):
            self.faults.append(message.text)

    def go(self, path="", script=""):
        page = self.context.new_page()
        page.add_init_script(script)
        page.goto(self.url + path)
        return page

    def play(self, query="", script=""):
        return ready(self.go(query, script))

    def lose(self, kinds):
        cleared = {"origin": self.server.url, "storageTypes": kinds}
        page = self.context.pages[0]
        self.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)


@pytest.fixture(scope="module")
def has_been_before(browser, built):
    """A first visit costs three later ones, so the quick tests share a phone that has made it."""
    visitor = Visitor(browser, FileServer(built.parents[1]), PHONE)
    visitor.context.new_page()  # which stays, for `lose`
    page = visitor.play()
    wait_until_kept_for_offline(page)
    eventually(lambda: page.evaluate(HAS_SNAPSHOT))
    page.close()
    assert sum(path.endswith("wasm.packed") for path in visitor.server.asked) == 1
    yield visitor
    visitor.context.close()
    visitor.server.close()


@pytest.fixture
def phone(has_been_before):
    """It has the site, and no games."""
    visitor = has_been_before
    visitor.lose("indexeddb,local_storage")
    yield visitor
    for page in visitor.context.pages[1:]:
        page.close()
    visitor.context.set_offline(False)
    faults, visitor.faults, visitor.server.missing = visitor.faults, [], ()
    assert not faults


@pytest.fixture
def visit(browser, built, tmp_path):
    """For first visits, to a copy of the site that the test may change."""
    shutil.copytree(built, tmp_path / "games" / "box", ignore=shutil.ignore_patterns("guide"))
    server, visitors = FileServer(tmp_path), []

    def visit(**options):
        visitors.append(Visitor(browser, server, options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    server.close()
    assert not [fault for visitor in visitors for fault in visitor.faults]


def until(page, is_so):
    page.wait_for_function(f"() => {is_so}", polling=20)  # by frames, it would force them all


def ready(page):
    until(page, "window.shutbox")
    return page


def state_when(page, condition):
    until(page, f"(s => {condition})(shutbox.state())")
    return page.evaluate("shutbox.state()")


def throw(page):
    page.keyboard.press("Space")
    return state_when(page, "['move', 'reset'].includes(s.phase)")


def lower(page, *flaps):
    for each in flaps:
        page.keyboard.press(f"Digit{each}")
    return state_when(page, f"{list(flaps)}.every((flap) => s.down.includes(flap))")


def wait_until_kept_for_offline(page):
    until(page, "navigator.serviceWorker.controller")


def comparable(state):
    """Without the notices, such as the one that a busy machine is slow to save."""
    told = state["message"]
    for notice in state["notices"]:
        told = told.replace(f" {notice}.", "")
    return {key: state[key] for key in state.keys() - FROM_THE_SOLVER - {"notices"}} | {
        "message": told
    }


def every_preset_on_a_box(dice):
    """As PLAY_EVERY_PRESET plays."""
    box = VirtualBox("twelve", practice=True)
    box.faces.extend(dice)
    for preset in PRESETS:
        box.submit(Choose(rules=preset))
        while True:
            box.tap()
            yield (state := box.state)
            box.lower(*(state["moves"] or [[]])[-1])
            yield box.state
            if box.phase == "reset":
                box.lift()
            if box.phase == "lobby":
                break


def test_names_and_choices_are_taken_while_python_loads(phone):
    page = phone.go("?players=2", HOLD_PYTHON)
    button(page, "Meanwhile, choose names and rules").tap()
    names = page.locator(".names input:visible")
    expect(names).to_have_count(2)
    choose(page, "Rules", "twelve")
    expect(page.locator(".explained")).to_contain_text("12")
    choose(page, "Players", "4")
    page.get_by_role("switch", name="Real dice").tap()
    for seat, name in enumerate(["Ann", "Zoë Жук", "ann", "Still typ"]):
        names.nth(seat).fill(name)
    assert page.evaluate("window.shutbox") is None

    page.evaluate("release()")
    state = state_when(ready(page), "s.players.length === 4")
    seated = [player["name"] for player in state["players"]]
    assert seated == ["Ann", "Zoë Жук", "Player 3", "Player 4"]
    assert (state["rules"], state["real_dice"]) == ("twelve", True)
    expect(page.locator(".problems")).to_contain_text("already has a seat")
    expect(page.locator(".spelling").nth(1)).to_contain_text("Zhuk")
    expect(names.nth(2)).to_have_value("ann")
    page.keyboard.type("ing\n")
    state_when(page, "s.players[3].name === 'Still typing'")

    page.goto(phone.url)  # where Python is held again
    expect(names.first).to_have_value("Ann")
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("twelve")


def test_a_match_goes_on_offline_in_the_tab_that_was_opened_last(phone):
    first = phone.play("?dice=6,5")
    throw(first)
    before = comparable(lower(first, 9))
    phone.server.missing = ("",)
    phone.context.set_offline(True)
    second, requested = phone.play(), []
    second.on("request", lambda request: requested.append(request.url))
    assert comparable(second.evaluate("shutbox.state()")) == before
    expect(first.locator("#message")).to_have_text("The game has moved to another tab.")
    expect(button(first, "Play here")).to_be_visible()
    second.get_by_role("switch", name="Hints").click()
    assert state_when(second, "s.hint")["hint"] == [2, 9]
    assert not [url for url in requested if "numpy" in url]
    expect(phone.go("rules/fr/pub.html").get_by_role("heading", level=1)).to_have_text("Bistrot")


def test_records_are_saved_as_a_file_and_replace_others_only_when_the_player_agrees(phone):
    page = phone.play("?dice=1,1,1,1,6,5,4,3", COUNT_PERSISTS)
    page.workers[0].evaluate(NO_TUMBLE)
    for move in [2], [9, 2]:
        throw(page)
        lower(page, *move)
        assert page.evaluate("persists") == (move == [9, 2])  # once a match has ended
        page.keyboard.press("Space")
        if state_when(page, "!s.in_the_air && !s.chosen.length")["phase"] == "reset":
            page.keyboard.press("r")
            state_when(page, "s.phase === 'lobby'")
    before = comparable(state_when(page, "s.phase === 'move'"))
    with page.expect_download() as download:
        button(page, "Save records").tap()
    name, saved = download.value.suggested_filename, download.value.path().read_bytes()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "New match").click()
    state_when(page, "s.phase === 'lobby'")
    choose(page, "Rules", "pub")
    state_when(page, "s.rules === 'pub'")

    def load(content, agrees=None):
        if agrees is not None:
            page.once("dialog", lambda dialog: answer(dialog, agrees))
        with page.expect_file_chooser() as chooser:
            button(page, "Load records").press("Enter")
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})

    def answer(dialog, agrees):
        questions.append(dialog.message)
        dialog.accept() if agrees else dialog.dismiss()

    questions, news = [], page.locator(".records-file p")
    load(saved[:-1])
    expect(news).to_contain_text(f"{name} is cut short or damaged.")
    page.evaluate(CHOOSE_A_HUGE_FILE)
    expect(news).to_contain_text("film.mp4 is too large")
    load(saved, agrees=False)
    expect(news).to_have_text("Nothing has changed.")
    assert "Matches in the file: 1. Matches here, which would be lost: 2." in questions[0]
    with page.expect_event("load"):
        load(saved, agrees=True)
    assert comparable(ready(page).evaluate("shutbox.state()")) == before
    expect(news).to_have_text(f"The records of {name} are loaded.")


def test_a_tap_is_released_without_waiting_for_a_slow_python(phone):
    page = phone.play("?dice=6,5")
    page.evaluate(f"() => {HOLD_PYTHON}")
    page.keyboard.press("Space")
    until(page, "held.filter(([, message]) => message[0] === 'request').length === 2")
    page.evaluate("release()")
    assert state_when(page, "s.phase === 'move'")["dice"] == [6, 5]


def test_without_storage_it_says_so_and_plays_on(phone):
    page = phone.play("?dice=6,5&players=11&rules=<b>&utm=1", NO_STORAGE)
    assert throw(page)["dice"] == [6, 5]
    expect(page.locator("#message")).to_contain_text("Games are not being saved")
    expect(page.locator("#message")).to_contain_text("Left out of the link: players, rules")
    assert page.url == f"{phone.url}?dice=6%2C5&utm=1"
    flap(page, 9).click()
    expect_flaps(page, "glowing", [2])


def test_a_new_version_is_used_only_once_all_of_it_has_arrived(visit, tmp_path):
    visitor = visit()
    page = visitor.go("rules/en/")
    page.evaluate("navigator.serviceWorker.register('../../offline.js').then(() => {})")
    wait_until_kept_for_offline(page)
    (old,) = (site := tmp_path / "games" / "box").glob("shutbox-*")
    old.rename(site / "shutbox-later")
    for path in *site.glob("*.*"), *site.rglob("*.html"):
        path.write_bytes(path.read_bytes().replace(old.name.encode(), b"shutbox-later"))
        os.utime(path, (time.time() + 60,) * 2)  # the server tells a change by whole seconds
    for missing, version in (("site.css",), old.name), ((), "shutbox-later"):
        visitor.server.missing = missing
        page.evaluate(UPDATE)
        page.reload()
        assert version in page.content()


@pytest.mark.slow
def test_every_preset_plays_offline_as_on_a_box(phone):
    dice = random.Random(16).choices([1, 1, 2, 2, 3, 4], k=600)  # low, for short turns
    expected = [*map(comparable, json.loads(json.dumps([*every_preset_on_a_box(dice)])))]
    assert {state["rules"] for state in expected if state["winner"]} == PRESETS.keys()
    phone.server.missing = ("",)
    phone.context.set_offline(True)
    page = phone.play(f"?dice={','.join(map(str, dice))}")
    page.workers[0].evaluate(NO_TUMBLE)
    found = map(comparable, json.loads(page.evaluate(PLAY_EVERY_PRESET, [*PRESETS])))
    for ours, theirs in zip(found, expected, strict=True):
        assert ours == theirs


@pytest.mark.slow
def test_numpy_comes_late_and_a_match_outlasts_a_new_version(visit, tmp_path, mocker):
    box = CoachedBox(players=2, hints=True)
    box.roll(6, 5)
    visitor = visit(**PHONE)
    visitor.server.missing = "offline.js", "numpy.packed"  # as if the connection had dropped
    page = visitor.play("?players=2&dice=4,3,6,5")
    page.get_by_label("Name of player 1").fill("<i>Zoë</i> Жук")
    page.get_by_role("switch", name="Hints").click()
    page.keyboard.press("Escape")
    throw(page)
    assert state_when(page, "s.hint")["chances"] == []

    visitor.server.missing = ("offline.js",)
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "New match").click()
    state_when(page, "s.phase === 'lobby'")
    page.keyboard.press("Escape")
    throw(page)
    state, odds = state_when(page, "s.chances.length"), ("chances", "hint", "moves")
    assert [state[key] for key in odds] == [box.state[key] for key in odds]
    lower(page, 9)
    page.get_by_role("switch", name="Hints").click()  # they would come late after a reload
    page.keyboard.press("Escape")
    before = comparable(state_when(page, "!s.hints"))
    expect_accessible(page)
    visitor.server.missing = ()
    for is_offline in True, False:
        visitor.context.set_offline(is_offline)
        page.wait_for_function("(is) => navigator.onLine !== is", arg=is_offline)
    wait_until_kept_for_offline(page)

    (old,) = (site := tmp_path / "games" / "box").glob("shutbox-*")
    mocker.patch("shutbox.words.site.ABOUT", return_value="A later version")
    mocker.patch("tools.site.guide.files", return_value={})
    build.write_site(site)
    (new,) = site.glob("shutbox-*")
    page.evaluate(UPDATE)
    visitor.server.missing = ("",)
    second = visitor.go(script=HOLD_PYTHON)
    expect(button(page, "Play here")).to_be_visible()
    page.keyboard.press("r")  # which must change nothing
    with page.expect_event("load"):
        button(page, "Play here").click()
    expect(button(second, "Play here")).to_be_visible()
    assert comparable(ready(page).evaluate("shutbox.state()")) == before
    assert (new.name in page.content(), old.name in page.content()) == (True, False)
    assert page.evaluate("(file) => caches.match(file).then(Boolean)", f"{new.name}/numpy.packed")


@pytest.mark.slow
def test_real_dice_set_a_record_and_the_house_plays_in_french(phone):
    page = phone.play("?rules=odds", IN_FRENCH)
    page.workers[0].evaluate(ONLY_ONES)
    page.get_by_label("Nom du joueur 1").fill("Anne")
    page.get_by_role("switch", name="Vrais dés").click()
    choose(page, "Adversaire", "perfect")
    state_when(page, "s.real_dice && s.players.length === 2")
    phone.lose("indexeddb")  # and it is stored again
    page.keyboard.press("Escape")
    for move in (), (9,), (7,), (5,), (3,):
        lower(page, *move)
        page.keyboard.press("Space")
        state_when(page, f"s.phase !== 'lobby' && !{list(move)}.some((f) => s.open.includes(f))")
    lower(page, 1)
    state_when(page, "s.phase === 'reset'")
    page.keyboard.press("r")
    state_when(page, "s.phase === 'house'")
    page.keyboard.press("Space")
    house = state_when(page, "s.phase === 'lobby'")["players"][1]
    assert (house["name"], house["scores"]) == ("La Maison", [25])
    page.close()

    page = phone.play()  # whose browser now asks for English
    assert page.url == f"{phone.url}?rules=odds"
    expect(page.locator("#bests li")).to_have_text(["Anne 0", "Anne 0"])
    button(page, "Menu").click()
    assert state_when(page, "s.menu")["language"] == "fr"


@pytest.mark.slow
def test_a_full_browser_plays_on_and_can_save_a_file_but_not_load_one(visit):
    visitor = visit()
    blank = visitor.context.new_page()
    quota = {"origin": visitor.server.url, "quotaSize": 20_000}
    visitor.context.new_cdp_session(blank).send("Storage.overrideQuotaForOrigin", quota)
    page = visitor.play("?dice=6,5")
    assert throw(page)["dice"] == [6, 5]
    expect(page.locator("#message")).to_contain_text("Games are not being saved")
    with page.expect_download() as download:
        button(page, "Save records").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("[type=file]").set_input_files(download.value.path())
    expect(page.locator(".records-file p")).to_contain_text("would not store the records")
    flap(page, 9).click()
    expect_flaps(page, "glowing", [2])


def test_the_box_is_drawn_before_python_and_a_failed_download_can_be_tried_again(visit):
    visitor = visit(service_workers="block")
    visitor.context.route("**/wasm.packed", (held := []).append)
    page = visitor.go()
    expect(flap(page, 9)).to_be_visible()
    expect(page.get_by_role("progressbar", name="Setting up the box…")).to_be_visible()
    page.wait_for_function("() => document.querySelector('progress').value > 0")
    expect(page.locator("#scores")).to_contain_text("Player 1")  # laid out, as a sample
    page.get_by_label("Name of player 1").fill("Ann")
    eventually(lambda: page.evaluate("true") and held)[0].abort()  # a call lets Playwright hear
    expect(page.locator("#message")).to_contain_text("could not be fetched")
    expect(page.locator("#scores:visible, #dice:visible")).to_have_count(0)
    with page.expect_event("load"):
        button(page, "Try again").click()
    expect(page.get_by_label("Name of player 1")).to_have_value("Ann")


@pytest.mark.parametrize("lack", ["JavaScript", "WebAssembly"])
def test_a_browser_that_cannot_run_it_is_told(visit, lack):
    visitor = visit(java_script_enabled=lack != "JavaScript")
    visitor.context.add_init_script("delete window.WebAssembly")
    told = visitor.go().locator(".cannot-run p[lang=en]:visible")
    expect(told).to_contain_text("needs JavaScript and WebAssembly")


def test_a_rules_page_has_the_exact_odds_and_leads_to_its_game(phone):
    page = phone.go("rules/en/")
    page.get_by_role("link", name="Classic").click()
    expect(page.locator("dd").first).to_have_text("9.76%")
    assert float(Fraction(page.locator(".exact").first.inner_text().split()[1])) == pytest.approx(
        0.097614, abs=1e-6
    )
    expect_accessible(page)
    assert page.get_by_role("link", name="Play this").evaluate("a => a.href") == (
        f"{phone.url}?rules=classic"
    )


def test_every_link_of_every_page_leads_to_a_file_of_the_site(built):
    pages, broken = [*built.rglob("*.html")], []
    for page in pages:
        links = r'(?:href|src)="(?!https:)([^"#?]*)(?:#([^"]+))?'
        for link, anchor in re.findall(links, page.read_text("utf-8")):
            target = (page.parent / link).resolve() if link else page
            target = target / "index.html" if target.is_dir() else target
            if not (target.is_file() and target.is_relative_to(built)) or (
                anchor and f'id="{anchor}"' not in target.read_text("utf-8")
            ):
                broken.append((page.relative_to(built), link, anchor))
    assert (broken, built / "guide/hardware/index.html" in pages) == ([], True)
    icons = json.loads((built / "shutbox.webmanifest").read_text("utf-8"))["icons"]
    assert [(built / icon["src"]).is_file() for icon in icons] == [True, True]


def test_a_folder_keeps_what_is_not_the_sites(tmp_path, mocker):
    mocker.patch.object(build, "site_files", return_value={"shutbox-1/sim.js": b""})
    (tmp_path / "CNAME").write_text("ours")
    build.write_site(tmp_path)
    build.site_files.return_value = {"index.html": b"theirs"}
    build.write_site(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["CNAME", "index.html"]
    with pytest.raises(Failure, match=r"index\.html is in the way"):
        build.write_site(tmp_path)


def test_a_download_with_another_hash_is_refused(tmp_path, mocker):
    mocker.patch.object(supplies, "CACHE", tmp_path / "cache")

    def fetch(command, cwd, **options):
        Path(cwd, "numpy.whl").write_text("something else")
        return mocker.Mock(returncode=0)

    mocker.patch("subprocess.run", fetch)
    with pytest.raises(Failure, match="not the one that is pinned"):
        supplies.numpy()
