"""Making the calls. A late flash is worse than none."""

import contextlib
import json
from collections.abc import Callable, Sequence
from math import inf
from urllib.parse import urlsplit

from shutbox.box.run import start_thread
from shutbox.components.webhooks.settings import Webhook
from shutbox.components.webhooks.words import FAILED
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.worker import Worker

PATIENCE = 3.0  # seconds for a whole call


class Caller(Worker):
    """A webhook has one call out at most. Its moments are passed over meanwhile."""

    name = "webhooks"

    def __init__(self, hooks: Callable[[], Sequence[Webhook]], say: Callable[[str], None]) -> None:
        super().__init__()
        self._hooks, self._say = hooks, say
        self._due: list[Webhook] = []
        self._busy: set[Webhook] = set()
        self._failing: set[Webhook] = set()

    def show(self, view: View, news: Sequence[Entry]) -> None:
        for hook in self._hooks():
            if hook not in self._busy and any(hook.event in each.moments for each in news):
                self._busy.add(hook)
                self._due.append(hook)
                self.wake()

    def step(self) -> float:
        while self._due:
            start_thread("webhook", self._call, self._due.pop(0))
        return inf

    def _call(self, hook: Webhook) -> None:
        import asyncio  # here, as a box with no webhook and no pages needs none of it

        try:
            asyncio.run(_post(hook))
        except Exception as error:
            if hook not in self._failing:
                # The rest of the address may be a secret, and aiohttp's errors repeat it.
                why = getattr(error, "status", None) or type(error).__name__
                host = urlsplit(hook.url).hostname
                self._say(FAILED(event=hook.event, host=host, why=why))
            self._failing.add(hook)
        else:
            self._failing.discard(hook)
        finally:
            self._busy.discard(hook)


async def _post(hook: Webhook) -> None:
    import aiohttp

    kind = "text/plain; charset=utf-8"
    with contextlib.suppress(ValueError, RecursionError):
        json.loads(hook.body)
        kind = "application/json"
    limit, headers = aiohttp.ClientTimeout(PATIENCE), {"Content-Type": kind}
    async with aiohttp.request(
        "POST", hook.url, data=hook.body, headers=headers, timeout=limit, allow_redirects=False
    ) as answer:
        answer.raise_for_status()
