"""A maker with no terminal tells the owner's page what the box is made of."""

from playwright.sync_api import expect
from support.on_a_card import on_a_card
from support.owner import go_to, news, owners_page
from support.pages import QUICK, button, expect_accessible

from shutbox.components import load
from shutbox.components.card import CardSettings


def test_a_new_card_asks_for_its_country_and_takes_another_wiring(sim, open_page):
    running = sim(board=QUICK, before=on_a_card)
    page = owners_page(open_page, running)
    expect(page.locator("#tabs [aria-current]")).to_have_text("The box")
    expect_accessible(page)
    page.get_by_label("Country").select_option(label="France")
    button(page, "Save").tap()
    expect(news(page)).to_contain_text("Saved.")
    go_to(page, "The box")
    page.get_by_label("Wiring").select_option("pico-12-strip")
    button(page, "Save").tap()
    expect(news(page)).to_have_text("Saved. Switch the box off and on again.")
    saved = load(running.config)
    assert (saved.of(CardSettings).country, saved.wiring.profile) == ("FR", "pico-12-strip")


def test_the_wiring_is_learnt_by_touch_and_can_be_given_up(sim, open_page):
    running = sim(board=QUICK | {"profile": "pi-9-strip"})
    page, before = owners_page(open_page, running, "health"), running.config.read_text()
    for _again in range(2):
        button(page, "Start learning").tap()
        button(page, "Every flap is up").tap()
        for flap in 1, 2:
            expect(page.get_by_text(f"Lower flap {flap},")).to_be_visible()
            running.flaps(flap)
        expect(page.get_by_text("Lower flap 3,")).to_be_visible()
        running.flaps(1, 2, down=False)
        button(page, "Stop without saving").tap()
        running.expect(phase="lobby")
    assert running.config.read_text() == before
