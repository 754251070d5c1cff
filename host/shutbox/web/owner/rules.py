"""The house rules and the owner's custom games, which are kept in the settings file."""

import asyncio
import contextlib
import hashlib
import threading
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from aiohttp import web

from shutbox.box.component import Parts
from shutbox.errors import WrongSettings
from shutbox.game import PRESETS
from shutbox.game.rules import CHOICES
from shutbox.keys import Key
from shutbox.settings import Settings
from shutbox.settings.document import WrongFile
from shutbox.settings.editing import edited
from shutbox.settings.effective import effective
from shutbox.settings.file import SettingsFile
from shutbox.settings.games import CUSTOM_GAME, GAME_KEY, KEYS, rules_as_keys
from shutbox.settings.secrets import EditedMeanwhile
from shutbox.web.guard import json_body, refusal
from shutbox.words import names, owner
from shutbox.words.language import _, speaking, spoken
from shutbox.words.lessons import explained

_in_turn = threading.Lock()  # so that a repeat finds the first one done


def routes(parts: Parts) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(_shown, parts))

    async def change(request: web.Request) -> web.Response:
        body = await json_body(request, {"version": str, "changes": dict})
        if not _are_the_owners(body["changes"], parts.settings.current):
            raise refusal(web.HTTPBadRequest, owner.THE_MAKERS())
        await asyncio.to_thread(save, parts.settings, **body)
        return web.json_response({"waits": bool(parts.box.view().turn)})

    async def go_back(request: web.Request) -> web.Response:
        await json_body(request, {})
        await asyncio.to_thread(_go_back, parts.settings)
        return web.json_response({"waits": bool(parts.box.view().turn)})

    return [
        web.get("/rules", show),
        web.post("/rules", change),
        web.post("/rules/last-good", go_back),
    ]


def _shown(parts: Parts) -> dict[str, Any]:
    file, fault, version = parts.settings, "", ""
    with contextlib.suppress(WrongSettings):
        file.reload()  # it may move a password out of the file, and so change its version
    with contextlib.suppress(OSError):  # reading it again says why
        version = _version(file.content())  # first, so that a later edit cannot pass for seen
    try:
        file.reload()
    except WrongSettings as wrong:
        fault = f"{owner.FILE_HAS_A_FAULT()}\n{_in_full(wrong)}"
    venue, now = file.current.venue, file.time_of_day()
    return {
        "version": version,
        "fault": fault,
        "can_go_back": bool(fault) and file.last_good.content is not None,
        "needs_restart": file.needs_restart,
        "time": f"{now:%H:%M}" if now else None,
        "settings": effective(file.current),
        "stake": file.current.as_written["pub"].stake,  # a custom game may have its own
        "games": {
            name: {
                "title": venue.titles.get(name) or names.preset_title(name),
                "explained": explained(rules),
            }
            for name, rules in venue.games_for(file.current.wiring.size).items()
        },
        "own_games": {
            name: {"title": title, **rules_as_keys(file.current.as_written[name])}
            for name, title in venue.titles.items()
        },
        "taken": [*PRESETS, *venue.titles, "more", "no"],
        "controls": list(_controls(file.current)),
        "choices": {key: owner.choices(CHOICES[key], venue.stakes) for key in CHOICES},
    }


def _controls(settings: Settings) -> Iterator[dict[str, object]]:
    for key, value in settings.declared():
        if (control := key.owner) and control.label:
            yield {
                "table": key.table,
                "name": key.name,
                "value": key.show(value),
                "label": _(control.label),
                "note": control.note and _(control.note),
                "choices": control.choices
                and {id: _(text) for id, text in control.choices().items()},
                "input": control.input,
            }


def _owners_keys(settings: Settings) -> list[Key]:
    """The others are the maker's."""
    return [key for key in (*(key for key, _value in settings.declared()), *KEYS) if key.owner]


def _in_full(wrong: WrongSettings) -> str:
    if spoken() == "en":
        return str(wrong)
    places, line = (wrong.places, wrong.line) if isinstance(wrong, WrongFile) else ([], 0)
    return owner.where_wrong(places, line)


def _are_the_owners(changes: Mapping[str, Any], settings: Settings) -> bool:
    def is_within(table: object, allowed: Collection[str]) -> bool:
        return isinstance(table, dict) and all(
            key in allowed and _is_plain(value) for key, value in table.items()
        )

    allowed: dict[str, set[str]] = {}
    for key in _owners_keys(settings):
        allowed.setdefault(key.table, set()).add(key.name)
    tables = {name: changes.get(name, {}) for name in allowed if name}
    tables[""] = {key: changes[key] for key in changes.keys() - {*tables, "games"}}
    games = changes.get("games", {})
    return (
        all(is_within(table, allowed[name]) for name, table in tables.items())
        and isinstance(games, dict)
        and all(GAME_KEY.fullmatch(key) for key in games)
        and all(game is None or is_within(game, CUSTOM_GAME) for game in games.values())
    )


def _is_plain(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return value is None or all(isinstance(each, str | int) for each in items)


def save(file: SettingsFile, version: str, changes: dict[str, Any]) -> None:
    if changes.get("mqtt", {}).get("password", "") is None:
        changes["mqtt"]["password"] = ""  # with no key at all, the one that is kept would stay
    with _in_turn, _explained(file):
        if _version(content := file.content()) != version:
            with contextlib.suppress(WrongSettings):
                file.reload()  # first, as a faulty file cannot be edited
                if file.is_same(edited(content, changes)):
                    return  # a repeat
            raise EditedMeanwhile
        try:
            file.reload()
        except WrongSettings as wrong:
            raise refusal(web.HTTPConflict, owner.FILE_HAS_A_FAULT()) from wrong
        file.replace(edited(content, changes), was=content)


def _go_back(file: SettingsFile) -> None:
    """A file that has been mended meanwhile stays as it is."""
    with _in_turn, _explained(file):
        try:
            file.reload()
        except WrongSettings:
            file.go_back()


@contextlib.contextmanager
def _explained(file: SettingsFile) -> Iterator[None]:
    try:
        with speaking(spoken()):  # loading speaks the language of settings that may be refused
            yield
    except EditedMeanwhile:
        raise refusal(web.HTTPPreconditionFailed, owner.EDITED_MEANWHILE()) from None
    except WrongSettings as wrong:
        controls = (key.owner for key in _owners_keys(file.current) if key.name in wrong.keys)
        why = next((each.refusal for each in controls if each and each.refusal), "")
        raise refusal(web.HTTPBadRequest, owner.why_not(why)) from wrong
    except OSError as error:
        raise refusal(web.HTTPInsufficientStorage, owner.CANNOT_WRITE()) from error


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
