"""The tables [[webhooks]]. An address may be a secret, so no refusal repeats one."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from shutbox.keys import setting
from shutbox.keys.addresses import web_address
from shutbox.keys.readers import Reader, nearest, plain, shown
from shutbox.referee.sheet import MOMENTS
from shutbox.settings.reading import Reading, Section

MOST_WEBHOOKS = 20


class Webhook(NamedTuple):
    event: str
    url: str
    body: str = ""


def _event(value: Any) -> str:
    if (event := plain(str(value), "_")) not in MOMENTS:
        raise ValueError(f"{shown(value)} is unknown; {nearest(event, MOMENTS)}")
    return event


def _body(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("""will not do; give text between single quotes, as '{"ps": 1}'""")
    return value


def _tables(value: Any) -> list[dict[str, Any]]:
    """One under a plain [webhooks] will do too."""
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in tables):
        raise ValueError("will not do; give each a table of its own, headed [[webhooks]]")
    if len(tables) > MOST_WEBHOOKS:
        raise ValueError(f"there are {len(tables)}; keep {MOST_WEBHOOKS}")
    return tables


def _shown(hooks: tuple[Webhook, ...]) -> list[dict[str, str]] | None:
    from shutbox.settings.redacting import without_login

    return [hook._replace(url=without_login(hook.url))._asdict() for hook in hooks] or None


_READERS: dict[str, Reader] = {"event": _event, "url": web_address, "body": _body}


@dataclass(frozen=True)
class WebhookSettings(Section):
    webhooks: tuple[Webhook, ...] = setting(
        (),
        _tables,
        "one of these for each address to call",
        example="""[[webhooks]]
event = "box_shut"
url = "http://wled.local/json/state"
body = '{"ps": 1}'""",
        show=_shown,
        inner=dict.fromkeys(_READERS, "under [[webhooks]]"),
    )

    @classmethod
    def read(cls, reading: Reading) -> Self:
        hooks, why = [], "is missing; each needs an event and a url"
        for number, table in enumerate(reading.given(cls).get("webhooks", []), 1):
            hook = reading.read(name := f"webhook {number}", table, _READERS)
            missing = [key for key in ("event", "url") if key not in hook]
            reading.add(name, [(key, why) for key in missing if not reading.is_wrong(name, key)])
            if not missing:
                hooks.append(Webhook(**hook))
        if any("@" in hook.url for hook in hooks) and (kept := reading.secrets()):
            hooks = [hook._replace(url=kept.url_for(hook.url)) for hook in hooks]
        return cls(tuple(hooks))
