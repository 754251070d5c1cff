"""The owner's page saves the broker's password and the help, and gets out of faulty settings."""

import tomllib

import pytest
from playwright.sync_api import expect
from support.owner import news, owners_page
from support.pages import button, choose, expect_accessible
from tools.ports import free_port

from shutbox.components import load
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.settings import secrets


def test_an_owner_needs_no_terminal(sim, open_page):
    running = sim()
    page = owners_page(open_page, running, "mqtt")

    def save(**fields):
        for name, value in fields.items():
            page.locator(f"[name={name}]").fill(value)
        button(page, "Save").click()
        expect(news(page)).to_have_text("Saved.")
        assert "s3cret" not in running.config.read_text()
        return load(running.config).of(MqttSettings).password

    assert save(broker=f"tcp://127.0.0.1:{free_port()}", username="me", password="s3cret")
    assert save(broker=f"127.0.0.1:{free_port()}") == "s3cret"
    page.locator("[name=keeps_password]").uncheck()
    assert (save(), secrets.file_of(running.config).exists()) == ("", False)

    running.config.write_text("sound = 7")
    page.evaluate("location.hash = 'rules'")
    expect(page.locator(".problem")).to_contain_text("last good settings")
    expect_accessible(page)
    button(page, "Go back to the last good settings").click()
    expect(page.locator(".problem")).to_have_count(0)
    assert load(running.config).of(MqttSettings).username == "me"


@pytest.mark.slow
def test_the_house_rules_say_how_much_the_box_helps(sim, open_page):
    running = sim()
    page = owners_page(open_page, running, "rules")
    for level in "none", "lights", "moves":
        choose(page, "Help with the sums", level)
        button(page, "Save").click()
        expect(news(page)).to_have_text("Saved.")
        running.expect(assist=level)
        assert tomllib.loads(running.config.read_text())["game"] == {"assist": level}
