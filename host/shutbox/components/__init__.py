"""The features that the game can be played without. Each is one folder, and one line here."""

from functools import partial

from shutbox.components import backup, health, mqtt, standings, webhooks, wifi
from shutbox.settings.load import load_with

# In the order of the owner's tabs.
COMPONENTS = (
    health.Health,
    backup.Backups,
    standings.Standings,
    wifi.Wifi,
    mqtt.Mqtt,
    webhooks.Webhooks,
)
SECTIONS = [each.section for each in COMPONENTS]
load = partial(load_with, SECTIONS)
