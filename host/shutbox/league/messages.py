"""Reading what comes from the broker. Any box may have sent anything."""

import json
from collections.abc import Callable
from typing import Any

import fastjsonschema

from shutbox.components.mqtt.catching_up import PAGE
from shutbox.game.pieces import MOST_FLAPS, MOST_PLAYERS
from shutbox.storage.events import SCHEMA, Event
from shutbox.table.names import as_name

LARGEST, LARGEST_PAGE = 64 * 1024, 512 * 1024  # bytes


def _object(**fields: object) -> Callable[[object], Any]:
    shape = {"type": "object", "required": list(fields), "properties": fields}
    check: Callable[[object], Any] = fastjsonschema.compile(shape)
    return check


def _list(most: int, each: object) -> dict[str, object]:
    return {"type": "array", "maxItems": most, "items": each}


_TEXT = {"type": "string", "maxLength": 100}
_NUMBER = {"type": "integer", "minimum": 0, "maximum": 10**21}
_SEQ = _NUMBER | {"maximum": 2**53}
_FLAPS, _SEAT = _list(MOST_FLAPS, _NUMBER), {"enum": [None, *range(1, MOST_PLAYERS + 1)]}
_event = fastjsonschema.compile(json.loads(SCHEMA.read_bytes()))
_player = _object(name=_TEXT, total=_NUMBER)
_page = _object(
    id=_NUMBER,
    run=_TEXT,
    history={"type": "string", "pattern": "^[A-Za-z0-9_-]{1,40}$"},
    after=_SEQ,
    is_lost={"type": "boolean"},
    as_of=_SEQ,
    events=_list(PAGE, {}),
)
_state = _object(
    title=_TEXT,
    bar=_TEXT,
    flaps=_FLAPS,
    open=_FLAPS,
    dice=_list(3, _NUMBER),
    player=_SEAT,
    winner=_SEAT,
    players=_list(MOST_PLAYERS, {}),
)


def parsed(payload: bytes, largest: int = LARGEST) -> Any:
    """This and the rest raise ValueError."""
    if len(payload) > largest:
        raise ValueError("too large")
    try:
        return json.loads(payload)
    except RecursionError as error:
        raise ValueError("too deep") from error


def event(value: object, box: str) -> Event:
    checked: Event = _event(value)
    if checked["box"] != box:
        raise ValueError("it is another box's")
    return checked


def page(payload: bytes) -> dict[str, Any]:
    return dict(_page(parsed(payload, LARGEST_PAGE)))


def table(payload: bytes) -> dict[str, Any]:
    """What the league shows of a box's state."""
    state = _state(parsed(payload))
    players = map(_player, state["players"])
    return {
        **{key: as_name(state[key]) for key in ("title", "bar")},
        **{key: state[key] for key in ("flaps", "open", "dice", "player", "winner")},
        "players": [{"name": as_name(each["name"]), "total": each["total"]} for each in players],
    }
