"""The pages' sounds and the caller, in Chromium."""

import pytest
from playwright.sync_api import expect
from support.pages import button, expect_phase, scripted
from support.program import eventually

# Headless Chromium has no voices, and would let a page sound without a gesture.
DEVICE = """
window.voices = [
    { name: "remote", lang: "en-GB", localService: false, default: true },
    { name: "german", lang: "de-DE", localService: true },
    { name: "local", lang: "en_US", localService: true },
];
window.calls = [];
window.contexts = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => voices,
    speak: ({ text, voice }) => calls.push(`${voice.name}: ${text}`),
    cancel: () => calls.push("cancel"),
} });
window.AudioContext = class extends AudioContext {
    #isAllowed = false;
    constructor() { super(); contexts.push(this); }
    get state() { return this.#isAllowed ? super.state : "suspended"; }
    resume() {
        this.#isAllowed = true;
        return super.resume().then(() => this.dispatchEvent(new Event("statechange")));
    }
};
"""
NOTE_EFFECTS = """async () => {
    const { EFFECTS } = await import("/static/shared/sound/effects.js");
    window.effects = [];
    for (const [name, play] of Object.entries(EFFECTS)) {
        EFFECTS[name] = (out, each) => { effects.push(name); play(out, each); };
    }
}"""
NEWS = """async (pairs) => {
    const { heard, said } = await import("/static/shared/sound/news.js");
    return pairs.map((pair) => [heard(...pair).map((cue) => cue.join(" ")), said(...pair)?.words]);
}"""
RENDER = """async () => {
    const { EFFECTS } = await import("/static/shared/sound/effects.js");
    const peak = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    const found = {};
    for (const [name, play] of Object.entries(EFFECTS)) {
        const audio = new OfflineAudioContext(2, 9 * 22050, 22050);
        play(audio.destination, [1, 2]);
        const samples = (await audio.startRendering()).getChannelData(0);
        found[name] = [peak(samples), peak(samples.subarray(-22050))];
    }
    return found;
}"""
OF_THE_PAGES = {"landed": [], "prospects": [], "highlight": None, "refused": False}
PLAYER = {"scores": [], "total": 0, "points": 0, "tokens": 0, "out": False, "house": False}
ANN, BOB = PLAYER | {"name": "Ann"}, PLAYER | {"name": "Bob"}
ANNS_TURN = {"phase": "roll", "player": 1, "round": 1, "players": [ANN, BOB], "next_dice": 2}
PLAYED = {"play": [{"dice": [6, 5], "flaps": []}]}
AIR = {"phase": "rolling", "in_the_air": True}


def promised(promise):
    return {"prospects": [{"prize": "shut", "promise": promise, "odds": "1 in 9"}]}


def ended(score, *occasions, **more):
    """Ann's turn."""
    highlight = {"id": 1, "occasions": occasions, "headline": "In the lead!"}
    return more | {
        "phase": "reset",
        "players": [ANN | ({"out": True} if score is None else {"scores": [score]}), BOB],
        "last_turn": {"player": 1, "score": score, "dice": [6, 5]},
        "highlight": highlight if occasions else None,
    }


BIG = AIR | promised("A 9 shuts it")
BOBS_TURN = ended(11, player=2, to_beat=11)
# One state and the next, as they differ from the middle of Ann's turn; what is heard; what is said.
CHANGES = [
    ({}, {}, [], None),
    ({}, {"down": [3, 9]}, ["lower 3,9"], None),
    ({"down": [3, 9]}, {"down": [9]}, ["raise 3"], None),
    ({}, {"down": [4], "wrong": [4]}, ["lower 4", "knock"], None),
    ({}, {"refused": True}, ["knock"], None),
    ({"phase": "house"}, {"phase": "house", "chosen": [7]}, ["lower 7"], None),
    ({"phase": "offline"}, {"down": [3]}, [], None),
    ({}, AIR, ["tumble 0,1"], None),
    (AIR, {"dice": [6, 5]}, ["land 0,1"], None),
    ({"play": []}, {"dice": [6, 5]}, ["land 0,1"], None),
    ({}, promised("2, 5-9 shuts it"), [], "2, 5 to 9 shuts it!"),
    (promised("A 9 shuts it"), promised("This could shut it"), [], "This could shut it!"),
    (promised("A 9 shuts it"), BIG, ["tumble 0,1", "drumroll"], None),
    (BIG, BIG | {"landed": [5]}, ["land 0"], None),
    (BIG | {"landed": [5]}, {"dice": [5, 4]}, ["land 1"], ""),
    (AIR, ended(9, "near_miss"), ["land 0,1", "near_miss"], "So close! Ann scores 9."),
    (AIR, ended(9, "lead"), ["land 0,1", "lead"], "Ann scores 9. In the lead!"),
    (AIR, ended(9, "record"), ["land 0,1", "record"], "Ann scores 9. New record!"),
    (AIR, ended(9, "win", winner=2), ["land 0,1", "win"], "Ann scores 9. Bob wins!"),
    (AIR, ended(9, deciding=True), ["land 0,1"], "Ann scores 9. Deciding round!"),
    ({}, ended(None), [], "Ann gives up."),
    ({}, ended(0, "shut", down=[1], wrong=[1]), ["lower 1", "shut"], "Ann shuts the box!"),
    (
        {},
        ended(0, "champion", "shut", "win", winner=1),
        ["champion"],
        "Ann shuts the box! Ann is the champion!",
    ),
    (ended(0, "shut"), ended(0, "shut"), [], None),
    (BOBS_TURN, BOBS_TURN | {"phase": "roll"}, [], "Bob to throw. 11 to beat."),
    ({"player": None}, AIR | {"play": []}, ["tumble 0,1"], "Game on! Ann to throw."),
]


@pytest.fixture
def listening(sim, open_page):
    """A simulator in the lobby, and its page on that `DEVICE`."""
    running = sim(dice=[6, 6, 6, 6, 6, 6, 5, 4], game={"players": 2})
    page = open_page(running, "/plain", reduced_motion="reduce")
    page.add_init_script(DEVICE)
    page.goto(running.url)
    expect_phase(page, "lobby")
    return running, page


def calls(page):
    return page.evaluate("calls.splice(0)")


def test_each_change_has_its_sounds_and_its_call(sim, open_page):
    running = sim()
    page, usual = open_page(running), running.state() | OF_THE_PAGES | ANNS_TURN | PLAYED
    pairs = [[usual | before, usual | after] for before, after, *_news in CHANGES]
    assert page.evaluate(NEWS, pairs) == [[heard, said] for *_states, heard, said in CHANGES]


@pytest.mark.slow
def test_no_effect_clips_or_goes_on_for_ever(sim, open_page):
    found = open_page(sim()).evaluate(RENDER)
    assert "champion" in found
    for name, (peak, at_the_end) in found.items():
        assert 0.05 < peak < 1, name
        assert at_the_end < 0.001, name


@pytest.mark.slow
def test_a_shut_box_is_heard_once_the_sound_is_switched_on(listening):
    running, page = listening
    page.evaluate(NOTE_EFFECTS)
    assert page.evaluate("contexts.length") == 0
    button(page, "Sound").click()
    for move in (9, 3), (8, 4), (7, 5), (6, 2, 1):
        running.tap()
        expect_phase(page, "rolling")
        running.wait(2)
        expect_phase(page, "move")
        running.flaps(*move)
    eventually(lambda: "shut" in page.evaluate("effects"), "the cheer")
    effects = page.evaluate("effects")
    assert [effects.count(name) for name in ("tumble", "drumroll", "knock")] == [4, 1, 0]
    assert [call for call in calls(page) if call != "cancel"] == [
        "local: Game on! Player 1 to throw.",
        "local: A 9 shuts it!",
        "local: Player 1 shuts the box!",
    ]
    button(page, "Sound").click()
    running.expect(sound=False)
    assert calls(page) == ["cancel"]


@pytest.mark.slow
def test_it_is_remembered_obeys_the_box_and_tells_no_old_news(listening):
    running, page = listening
    usual, sound = running.state() | OF_THE_PAGES | ANNS_TURN | PLAYED, page.locator("#sound")
    sound.click()
    tell = scripted(page)
    scores = []

    def turn_ends(**more):
        scores.append(9)
        tell("state", usual | ended(9) | {"players": [ANN | {"scores": scores}, BOB]} | more)
        return calls(page)

    tell("state", usual)
    assert turn_ends() == []
    expect(sound).to_have_accessible_name("Sound: tap or press a key to start it")
    expect(sound).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("x")
    expect(sound).to_have_attribute("aria-pressed", "true")
    assert turn_ends() == ["local: Ann scores 9."]
    assert turn_ends() == ["cancel", "local: Ann scores 9."]

    assert turn_ends(sound=False) == ["cancel"]
    expect(sound).to_have_accessible_name("Sound: the box is silenced")

    page.evaluate("window.lost = source; source.dispatchEvent(new Event('error'))")
    page.wait_for_function("() => source !== lost")
    tell("open", None)
    assert turn_ends() == []

    page.evaluate("window.late = voices.pop()")
    assert turn_ends() == []
    page.evaluate("voices.push(late)")
    assert turn_ends() == ["local: Ann scores 9."]
