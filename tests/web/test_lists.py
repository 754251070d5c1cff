"""Lists of names, as people paste them from chats and spreadsheets."""

# ruff: noqa: RUF001
from playwright.sync_api import expect
from support.pages import PHONE, button, table_code
from support.program import eventually

ANN_BOB_AND_LI = [
    "Ann\nBob\n李明",
    "\ufeffAnn \r\n\r\n\u00a0Bob\r\n李明\r\n",
    "Ann, Bob; 李明,",
    "Ann，Bob、李明。",
    "1. Ann\n2) Bob\n(3) 李明",
    "1.Ann\n2 - Bob\n#3 李明",
    "1、Ann\n２．Bob\n③李明",
    "1️⃣ Ann\n2️⃣ Bob\n3️⃣ 李明",
    "1 Ann\n2 Bob\n3 李明",
    "1\nAnn\n2\nBob\n3\n李明",
    "*Tonight:*\n1. *Ann*\n**Bob**\n* 李明",
    "1. Ann 2. Bob 3. 李明",
    "Who is in tonight:\n• Ann\n- Bob\n* 李明",
    "1. Ann\n2. Bob\n3. 李明\n4.\n5.",
    "1\tAnn\r\n2\tBob\r\n3\t李明\r\n4\t\r\n",
    "No.\tName\tPaid\n1\tAnn\tyes\n\tBob\t\n3\t李明\tno",
    "Friday’s draw\nName\nAnn\nBob\n李明",
    '"1","Ann"\n"2","Bob"\n"3",“李明”',
    "[12/03/2026, 21:05] Zoé: Ann, Bob\n12/03/2026, 21:06 - Max: 李明",
]
AS_TYPED = ["50 Cent", "007", "2-Pac", "3.14", "Jean-Luc", "O'Neil", "J. R.", 'Al "Ace" Li', "🎲"]
TAPPED = ["Smith, John", "1. FC", "-_-", 'The "A", Team', "Us:"]


def test_lists_are_read_as_their_writers_meant(sim, open_page):
    page = open_page(sim(), "/next")

    def read(text):
        return page.evaluate(
            "async text => (await import('/static/shared/forms/lists.js')).readNames(text)", text
        )

    for text in ANN_BOB_AND_LI:
        assert read(text) == ["Ann", "Bob", "李明"], text
    assert read("\n".join(AS_TYPED)) == AS_TYPED
    assert read("1, 2, 3") == read("1\n2\n3") == ["1", "2", "3"]
    lists = "await import('/static/shared/forms/lists.js')"
    write = f"async names => names.map(({lists}).asLine).join('\\n')"
    assert read(page.evaluate(write, TAPPED)) == TAPPED


def test_a_draw_shows_how_it_was_read_says_which_name_is_wrong_and_may_be_full(sim, open_page):
    running = sim()
    page = open_page(running, f"/knockout#{table_code(running)}", refusals=True, **PHONE)
    page.get_by_label("Everyone’s names").fill(f"1. Ann\n2. {'x' * 21}\n3. Cy")
    expect(page.locator("#form .reading")).to_have_text(f"Read as (3): Ann · {'x' * 21} · Cy")
    button(page, "Make the draw").tap()
    expect(page.get_by_role("alert")).to_have_text(
        f"“{'x' * 21}”: A name has at most 20 characters."
    )

    names = [chr(0x20000 + number) * 20 for number in range(64)]
    code = {"X-Table-Code": table_code(running)}
    assert running.request("/api/phone/draw", {"names": names, "key": "k"}, code)[0] == 204
    expect(page.locator("#heats bdi")).to_have_count(64)
    expect(page.locator("#problem")).to_be_empty()


def test_a_list_pasted_into_a_seat_fills_the_table(sim, open_page):
    running = sim()
    path = f"/table#{table_code(running)}"
    page = open_page(running, path, permissions=["clipboard-write"], **PHONE)
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJ"]
    page.get_by_label("Name of player 1").tap()
    text = "\r\n".join(f"{number}\t{name}" for number, name in enumerate(names, 1))
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")
    eventually(lambda: [player["name"] for player in running.state()["players"]] == names[:9])
    expect(page.get_by_text("No seat for Guest J.")).to_be_visible()
