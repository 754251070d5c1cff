"""Home Assistant's own MQTT integration finds a simulated box. It is too heavy for `dev.py test`.

docs/mqtt.md says how to run it.
"""

import asyncio
import subprocess
import sys

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.helpers import device_registry
from tools.league import player
from tools.league.broker import Broker
from tools.ports import free_port


async def until(is_so):
    async with asyncio.timeout(60):
        while not is_so():
            await asyncio.sleep(0.1)


async def home_assistant(folder, broker):
    (folder / "configuration.yaml").touch()
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.config.components |= {"http", "file_upload"}  # so that it serves nothing
    await hass.async_start()
    entry = config_entries.ConfigEntry(
        domain="mqtt",
        data={"broker": "127.0.0.1", "port": broker.port, "protocol": "5"},
        **{
            "title": "",
            "source": "user",
            "version": 1,
            "minor_version": 2,
            "unique_id": None,
            "options": {},
        },
        **{"discovery_keys": {}, "subentries_data": None},
    )
    await hass.config_entries.async_add(entry)
    return hass


async def check(folder, broker, start_the_box, url):
    def states():
        return {each.entity_id.rpartition("_")[2]: each.state for each in hass.states.async_all()}

    async def play_a_turn():
        for _move in range(4):
            await asyncio.to_thread(player.move, url)

    box = start_the_box()
    hass = await home_assistant(folder, broker)
    await until(lambda: states().get("health") == "ok")
    assert len(device_registry.async_get(hass).devices) == 1
    await play_a_turn()
    await until(lambda: states()["score"] == "43" and states()["play"] != "unknown")
    (event,) = hass.states.async_all("event")
    assert event.attributes["event_type"] == "match_ended"
    print(states())

    # A match is played with no broker. Its events arrive later, and must fire nothing.
    await asyncio.sleep(1)
    fired = states()["play"]
    broker.kill()
    await play_a_turn()
    broker.start()
    await until(lambda: states()["play"] == "unavailable")
    await until(lambda: states()["play"] != "unavailable")
    await asyncio.sleep(3)
    assert states()["play"] == fired
    box.kill()
    await until(lambda: set(states().values()) == {"unavailable"})
    await hass.async_stop()


def test_home_assistant_finds_the_box(tmp_path, request):
    broker, address = Broker(tmp_path), f"127.0.0.1:{free_port()}"
    request.addfinalizer(broker.kill)
    (config := tmp_path / "box.toml").write_text(
        f'board.tumble_ms = 0\nhttp = "{address}"\nmqtt.broker = "{broker.url}"'
    )

    def start_the_box():
        options = "--no-browser", "--config", config, "--data", tmp_path, "--dice", "1," * 8
        box = subprocess.Popen([sys.executable, "-m", "shutbox", "sim", *options])
        request.addfinalizer(box.kill)
        return box

    asyncio.run(check(tmp_path, broker, start_the_box, f"http://{address}"))
