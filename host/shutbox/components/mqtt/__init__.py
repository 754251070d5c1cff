"""Telling an MQTT broker of the box. docs/mqtt.md lists the topics."""

from typing import Any

from shutbox.box.component import Component, Parts
from shutbox.components.mqtt.settings import MqttSettings


class Mqtt(Component):
    section = MqttSettings

    def __init__(self, parts: Parts) -> None:
        from shutbox.components.mqtt.publisher import Publisher

        super().__init__(parts)
        box, file = parts.box, parts.settings
        self._publisher = Publisher(lambda: file.current.of(MqttSettings), parts.store, box.say)
        parts.store.given_name = lambda: file.current.of(MqttSettings).box
        box.workers.append(self._publisher)
        box.subscribe(self._publisher.show)

    def owner_routes(self) -> list[Any]:
        from shutbox.components.mqtt.routes import routes

        return routes(self._publisher)
