"""What Home Assistant needs to show the box as one device."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from shutbox.box.state import troubles_of
from shutbox.referee.sheet import MOMENTS, Entry
from shutbox.referee.view import View
from shutbox.words import names

STATUS = "homeassistant/status"  # where it says "online" at each start
LONGEST_STATE = 255


def discovery_topic(box: str) -> str:
    return f"homeassistant/device/{box}/config"


def discovery(box: str) -> dict[str, Any]:
    def sensor(key: str, icon: str) -> dict[str, str]:
        template = f"{{{{ value_json.{key} }}}}"
        return {"platform": "sensor", "icon": f"mdi:{icon}", "value_template": template}

    components: dict[str, dict[str, Any]] = {
        "game": sensor("game", "dice-multiple"),
        "player": sensor("player", "account"),
        "score": sensor("score", "counter"),
        "health": sensor("health", "stethoscope") | {"entity_category": "diagnostic"},
        # Not the topic `event`, where a week's backlog may arrive at once.
        "play": {"platform": "event", "state_topic": f"shutbox/{box}/now", "event_types": MOMENTS},
    }
    return {
        "device": {"identifiers": [f"shutbox-{box}"], "name": f"shutbox {box}", "model": "shutbox"},
        "origin": {"name": "shutbox", "sw_version": version("shutbox")},
        "availability_topic": f"shutbox/{box}/status",
        "state_topic": f"shutbox/{box}/summary",
        "components": {
            key: {"name": key.capitalize(), "unique_id": f"shutbox-{box}-{key}", **each}
            for key, each in components.items()
        },
    }


def summary(view: View) -> dict[str, Any]:
    """Of whoever plays. A turn's result stays until the next throw."""
    seat = view.last_turn.player if view.last_turn else view.player
    return {
        "game": names.title(view.scored),
        "player": seat and names.player_name(view.names, seat),
        "score": view.match.players[seat - 1].total if view.match and seat else None,
        "health": " ".join(troubles_of(view))[:LONGEST_STATE] or "ok",
    }


def moments(entry: Entry) -> Iterator[dict[str, Any]]:
    sheet, turn = entry.sheet, entry.ended_turn
    for kind in entry.moments:
        seat = sheet.match.winner if kind == "match_ended" else entry.player
        name = seat and names.player_name(sheet.table.seat_names, seat)
        yield {"event_type": kind, "player": seat, "name": name, "score": turn and turn.score}
