"""From the file and the flags to settings that can be played, or to a list of what is wrong."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from shutbox.errors import WrongSettings
from shutbox.game import PRESETS, InvalidRules, Rules
from shutbox.game.pieces import MOST_FLAPS, MOST_PLAYERS, Flaps
from shutbox.keys.readers import Address, Hours, Reader, plain, read_table, shown
from shutbox.settings import keys
from shutbox.settings.board import Remark, doubts, faults, missing_pins, pin_faults, wiring_from
from shutbox.settings.document import WrongFile, place, read_document
from shutbox.settings.outside import MQTT, WEBHOOK, Mqtt, Webhook
from shutbox.table.table import Table
from shutbox.table.venue import Venue
from shutbox.wiring import PROFILES, Wiring, smallest_profile
from shutbox.words import language

DEFAULT_HTTP = Address("127.0.0.1", 8099)
DAWN = timedelta(hours=6)
USUAL_MENU = ("pub", "three-rounds", "best-of-3", "elimination")


@dataclass(frozen=True)
class Settings:
    http: Address | None
    venue: Venue
    wiring: Wiring
    warnings: tuple[str, ...]
    hosts: tuple[str, ...] = ()
    hotspot: bool = False
    sound: bool = True
    quiet_hours: Hours | None = None
    night_ends: timedelta = DAWN  # after midnight
    as_written: Mapping[str, Rules] = field(default_factory=dict)  # before `broken` and `stakes`
    mqtt: Mqtt = field(default_factory=Mqtt)
    webhooks: tuple[Webhook, ...] = ()

    @property
    def language(self) -> str:
        return self.venue.table.language


def load(
    path: Path | None,
    flags: Mapping[str, Any] = {},
    fit_box: bool = False,
    content: bytes | None = None,
) -> Settings:
    """`flags` are values already read, by key. With `fit_box`, the rules may choose the profile.

    `content` stands in for the file's own.
    """
    problems = _Problems(path)
    top = problems.read("", read_document(path, content) if path else {}, keys.TOP)
    custom_games = _custom_games(top.get("games", {}), problems)
    naming = keys.naming([*PRESETS, *custom_games])
    game = problems.read("game", top.get("game", {}), keys.GAME | naming)
    board = problems.read("board", top.get("board", {}), keys.BOARD)
    login = problems.read("mqtt", top.get("mqtt", {}), MQTT)
    webhooks = tuple(_webhooks(top.get("webhooks", []), problems))
    if path and (login.get("username") or any("@" in hook.url for hook in webhooks)):
        login, webhooks = _with_secrets(path, login, webhooks, problems)
    mqtt = _mqtt(Mqtt(**login), flags, path, problems)

    try:
        preset = naming["rules"](flags.get("rules", game.get("rules", "classic")))
    except ValueError as error:
        raise WrongSettings(f"--rules: {error}.") from error
    games = as_written = _games(game, custom_games, problems)
    if not game.get("stakes", True):
        games = {name: _for_no_stake(rules) for name, rules in games.items()}
    titles = {name: own.get("title", name) for name, own in custom_games.items()}
    needed = max(games[preset].flaps)
    wiring = _wiring(board, flags, needed if fit_box else 1, problems)
    if wiring and needed > wiring.size and not problems.touch("game", ["rules", "flaps"]):
        why = f"{preset} needs {needed} flaps, but the box has {wiring.size} switches"
        problems.add("game", [("rules", f"{why}; choose other rules, or a bigger `profile`")])
    games = _without(wiring.broken, games) if wiring else games
    if preset not in games:
        why = f"leaves no move in {preset}; mend a flap, or choose other rules"
        problems.add("board", [("broken", why)])
    if problems.lines or not wiring:
        raise problems.failure()

    table = Table(
        preset,
        games[preset],
        flags.get("players", game.get("players", 1)),
        title=titles.get(preset, ""),
        **{key: game[key] for key in game.keys() & {"opponent", "real_dice", "hints"}},
        language=top.get("language") or language.of_this_machine(),
    )
    if table.people > game.get("players", MOST_PLAYERS) and "players" not in flags:
        problems.warnings.append(f"[game] players: is overridden, as {preset} needs {table.people}")
    menu = tuple(dict.fromkeys(game.get("menu", (preset, *custom_games, *USUAL_MENU))))
    venue = Venue(
        table,
        games,
        menu,
        wiring.broken,
        wiring.tumble_ms / 1000,
        languages=language.LANGUAGES,
        titles=titles,
        regulars=game.get("regulars", True),
        queue=game.get("queue", True),
        stakes=game.get("stakes", True),
        offers_hints=game.get("offer_hints", True),
        name=top.get("name", ""),
        grows_to=MOST_FLAPS if fit_box else 0,
    )
    unfit = [name for name in game.get("menu", ()) if name not in venue.games_for(wiring.size)]
    dawn = top.get("night_ends")
    return Settings(
        **{key: top[key] for key in top.keys() & {"hosts", "hotspot", "sound", "quiet_hours"}},
        night_ends=timedelta(hours=dawn.hour, minutes=dawn.minute) if dawn else DAWN,
        http=flags.get("http", top.get("http", DEFAULT_HTTP)),
        venue=venue,
        as_written=as_written,
        mqtt=mqtt,
        webhooks=webhooks,
        wiring=wiring,
        warnings=(
            *problems.warnings,
            *(f"[board] {key}: {why}" for key, why in doubts(wiring)),
            *(f"[game] menu: {name} does not fit this box, and is left out" for name in unfit),
        ),
    )


class _Problems:
    def __init__(self, path: Path | None) -> None:
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self._path = path
        self._keys: set[tuple[str, str]] = set()

    def read(self, name: str, table: dict[str, Any], readers: dict[str, Reader]) -> dict[str, Any]:
        return read_table(table, readers, lambda *remark: self.add(name, [remark]), keys.PLACES)

    def add(self, table: str, remarks: Iterable[Remark]) -> None:
        for key, why in remarks:
            self._keys.add((table, key))
            self.lines.append(f"{place(table, key)}: {why}")

    def touch(self, table: str, names: Iterable[str]) -> bool:
        """Whether one of these keys is already wrong, so that what follows from it is unknown."""
        return any((table, name) in self._keys for name in names)

    def failure(self) -> WrongSettings:
        where = f"The settings in {self._path}" if self._path else "These settings"
        listed = "".join(f"  {line}\n" for line in self.lines)
        return WrongFile(
            f"{where} cannot be used:\n{listed}Mend these and run `shutbox check`.",
            sorted(self._keys),
        )


def _with_secrets(
    path: Path, mqtt: dict[str, Any], webhooks: tuple[Webhook, ...], problems: _Problems
) -> tuple[dict[str, Any], tuple[Webhook, ...]]:
    from shutbox.settings import secrets  # here, as most settings have no login

    try:
        kept = secrets.kept(path)
    except OSError as error:
        why = f"cannot be read ({error.strerror}), so this command has none of its passwords"
        problems.warnings.append(f"{secrets.file_of(path)} {why}")
        return mqtt, webhooks
    hooks = tuple(hook._replace(url=kept.url_for(hook.url)) for hook in webhooks)
    return mqtt | {"password": kept.password_for(mqtt)}, hooks


def _mqtt(mqtt: Mqtt, flags: Mapping[str, Any], path: Path | None, problems: _Problems) -> Mqtt:
    mqtt = replace(mqtt, broker=flags.get("broker", mqtt.broker))
    if mqtt.ca_file and path:
        mqtt = replace(mqtt, ca_file=str(path.absolute().parent / mqtt.ca_file))
    if mqtt.broker and not mqtt.broker.uses_tls and (mqtt.ca_file or mqtt.ca_certificate):
        problems.add("mqtt", [("broker", "has a certificate, so it must begin with mqtts://")])
    if mqtt.password and not mqtt.username:
        problems.add("mqtt", [("username", "is missing, and a password needs one")])
    return mqtt


def _webhooks(tables: list[dict[str, Any]], problems: _Problems) -> Iterator[Webhook]:
    for number, table in enumerate(tables, 1):
        hook = problems.read(name := f"webhook {number}", table, WEBHOOK)
        missing = [key for key in ("event", "url") if key not in hook]
        unsaid = [key for key in missing if not problems.touch(name, [key])]
        problems.add(name, [(key, "is missing; each needs an event and a url") for key in unsaid])
        if not missing:
            yield Webhook(**hook)


def _custom_games(tables: dict[str, Any], problems: _Problems) -> dict[str, dict[str, Any]]:
    if len(tables) > keys.MOST_CUSTOM_GAMES:
        problems.add("", [("games", f"there are {len(tables)}; keep {keys.MOST_CUSTOM_GAMES}")])
        return {}
    games: dict[str, dict[str, Any]] = {}
    for typed, table in tables.items():
        name = plain(typed, "-")
        if not isinstance(table, dict):
            why = "needs a table of its own, headed like [games.red-lion]"
        elif not keys.GAME_KEY.fullmatch(name):
            why = "will not do as a key; use up to 40 plain letters, digits and hyphens"
        elif name in PRESETS or name in games or name in ("more", "no"):  # the menu's own ids
            why = "is taken; choose another key, and put the name that players see in `title`"
        else:
            games[name] = problems.read(f"games.{name}", table, keys.CUSTOM_GAME)
            continue
        problems.add("games", [(shown(typed), why)])
    return games


def _games(
    game: dict[str, Any], custom_games: dict[str, dict[str, Any]], problems: _Problems
) -> dict[str, Rules]:
    """The rule keys of [game] belong to its own `rules`. Others take only the stake and limit."""
    shared = {key: game[key] for key in game.keys() & {"stake", "limit"}}
    games = {name: replace(rules, **shared) if shared else rules for name, rules in PRESETS.items()}
    games["to-100"] = replace(games["to-100"], limit=PRESETS["to-100"].limit)
    for name, own in custom_games.items():
        games[name] = _changed(games[own.get("rules", "classic")], own, f"games.{name}", problems)
    preset = game.get("rules", "classic")
    # What a game has said for itself stands: its title may promise it.
    fixed = {"limit"} if preset == "to-100" else custom_games.get(preset, {}).keys() & shared
    for key in sorted(fixed & game.keys()):
        if game[key] != (kept := getattr(games[preset], key)):
            problems.warnings.append(
                f"[game] {key}: is overridden, as {preset} has its own, {kept}"
            )
    games[preset] = _changed(
        games[preset], {k: game[k] for k in game.keys() - fixed}, "game", problems
    )
    return games


def _changed(rules: Rules, table: dict[str, Any], where: str, problems: _Problems) -> Rules:
    own = {key: table[key] for key in table.keys() & keys.RULES}
    # It came with the format, and goes with it.
    unless_said: dict[str, Any] = {"shut_wins": False} if rules.format.shut_always_wins else {}
    try:
        rules = replace(rules, **unless_said | own)
    except InvalidRules as error:
        problems.add(where, error.problems.items())
        return rules
    problems.warnings += (f"[{where}] {key}: {why}" for key, why in _overridden(own, rules))
    return rules


def _overridden(own: dict[str, Any], rules: Rules) -> Iterator[Remark]:
    if own.get("shut_wins") is False and rules.shut_wins:
        yield "shut_wins", "is overridden, as shutting the box always wins a pot"
    if own.get("force_fewer") and not rules.fewer_dice:
        yield "force_fewer", "is overridden, as `fewer_dice` allows no fewer dice"


def _for_no_stake(rules: Rules) -> Rules:
    """A pot is one round, which a shut box wins."""
    return replace(rules, match="round", shut_wins=True) if rules.match == "pot" else rules


def _without(broken: Flaps, games: dict[str, Rules]) -> dict[str, Rules]:
    playable = {}
    for name, rules in games.items():
        with contextlib.suppress(InvalidRules):
            playable[name] = replace(rules, flaps=rules.flaps - broken) if broken else rules
    return playable


def _wiring(
    board: dict[str, Any], flags: Mapping[str, Any], flaps: int, problems: _Problems
) -> Wiring | None:
    if "port" in flags:
        flags = {"kind": "serial", **flags}
    if "profile" in flags:
        board = {key: board[key] for key in board.keys() - keys.PINS - {"kind"}}
    elif "kind" in flags and "profile" in board and not board.keys() & keys.PINS:
        size = PROFILES[board["profile"]].size  # the same box, wired the other way
        board = board | {"profile": smallest_profile(flags["kind"], size).profile}
    board = board | {key: flags[key] for key in flags.keys() & keys.BOARD}
    if problems.touch("board", ["profile", "kind"]):
        return None
    missing = list(missing_pins(board))
    problems.add("board", [remark for remark in missing if not problems.touch("board", remark[:1])])
    if missing:
        # Pins that are there can still clash: say so now rather than on the next try.
        partial = replace(Wiring(switches=(), roll=-1), **board)
        problems.add("board", pin_faults(partial))
        return None
    wiring = wiring_from(board, flaps)
    problems.add("board", faults(wiring))
    return None if problems.touch("board", ["switches"]) and "switches" not in board else wiring
