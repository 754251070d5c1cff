"""The owner joins a league from a phone, and the league's page shows the box playing."""

import pytest
from playwright.sync_api import expect
from support.owner import news, owners_page
from support.pages import PHONE, QUICK, button, expect_accessible
from tools.ports import free_port


@pytest.mark.slow
def test_the_owner_joins_a_league(sim, broker, start_league, open_page):
    running, league = sim(dice=[6, 5], board=QUICK, name="<i>Red Lion</i>"), start_league(broker)
    tables = open_page(league, **PHONE)
    expect(tables.get_by_role("status")).to_contain_text("No box has joined yet")

    page = owners_page(open_page, running, "mqtt", outage=True)
    status = page.locator("main [role=status]")

    def save(**fields):
        for name, value in fields.items():
            page.locator(f"[name={name}]").fill(value)
        button(page, "Save").click()

    save(broker="https://127.0.0.1")
    expect(news(page)).to_contain_text("Give the broker as mqtt://HOST:PORT")
    save(broker=f"127.0.0.1:{free_port()}", username="me", password="s3cret")
    expect(status).to_contain_text("Nothing answers there")
    save(broker=broker.url, box="mistake")
    expect(status).to_have_text("Connected, as “mistake”.")
    save(box="snug")
    expect(status).to_have_text("Connected, as “snug”.")
    expect_accessible(page)
    told = [
        page.request.get(f"{running.url}/api/owner/{each}") for each in ("rules", "mqtt", "report")
    ]
    assert [each.ok and "s3cret" not in each.text() for each in told] == [True] * 3
    assert ("s3cret" in running.config.read_text(), "s3cret" in running.output) == (False, False)

    running.request("/api/name", {"player": 1, "name": "<img src=x>"})
    running.tap()
    expect(tables.locator("h2")).to_have_text(["<i>Red Lion</i>"])
    expect(tables.locator("li.marked bdi")).to_have_text("<img src=x>")
    expect(tables.locator(".game")).to_contain_text("6 + 5")
    expect_accessible(tables)
    running.kill()
    expect(tables.locator(".away")).to_have_text("Offline")
    page.close()


def test_the_leagues_page_shows_a_box_at_play(sim, broker, start_league, open_page):
    page = open_page(start_league(broker), **PHONE)
    running = sim(dice=[6, 5], board=QUICK, name="Red Lion", mqtt={"broker": broker.url})
    running.tap()
    expect(page.locator("h2")).to_have_text(["Red Lion"])
    expect(page.locator(".game")).to_contain_text("6 + 5")
