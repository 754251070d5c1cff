"""Calling the owner's addresses at moments of play."""

from shutbox.box.component import Component, Parts
from shutbox.components.webhooks.settings import WebhookSettings


class Webhooks(Component):
    section = WebhookSettings

    def __init__(self, parts: Parts) -> None:
        from shutbox.components.webhooks.caller import Caller

        super().__init__(parts)
        box, file = parts.box, parts.settings
        caller = Caller(lambda: file.current.of(WebhookSettings).webhooks, box.say)
        box.workers.append(caller)
        box.subscribe(caller.show)
