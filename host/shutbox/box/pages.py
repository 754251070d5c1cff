"""What the pages are told beyond `/api/state`, and the choices that they may make.

It is the same over HTTP and inside a browser.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from shutbox.box.state import state_of
from shutbox.game import Rules
from shutbox.game.pieces import MOST_PLAYERS
from shutbox.odds.opponent import OPPONENTS
from shutbox.referee.commands import Join, Rematch
from shutbox.referee.show import Highlight
from shutbox.referee.view import Feat, View
from shutbox.screen.text import legible_names, needs_seat_numbers
from shutbox.table.commands import Choose, Command, Name, Prefer, Skip, Touch
from shutbox.table.names import LONGEST_NAME, as_name
from shutbox.table.table import ASSISTS, Table
from shutbox.words import names, show
from shutbox.words.lessons import at_a_glance, differences, explained, in_three_steps


class Choice(NamedTuple):
    """A command, and the fields that a page sends for it."""

    command: Callable[..., Command]
    required: dict[str, type]
    optional: dict[str, type] | None = None


_OF_A_TABLE: dict[str, type] = {"rules": str, "match": str, "players": int, "stake": int}
# The box does the checking. None of these ends a match.
CHOICES = {
    "table": Choice(Choose, {}, _OF_A_TABLE | {"opponent": str, "real_dice": bool}),
    "name": Choice(Name, {"player": int, "name": str}),
    "prefer": Choice(Prefer, {}, {"hints": bool, "sound": bool, "language": str, "assist": str}),
    "seat": Choice(Join, {}, {"seat": int}),
    "rematch": Choice(Rematch, {}),
    "skip": Choice(Skip, {}, {"group": list}),
    "touch": Choice(Touch, {}),
}


def page_state(view: View) -> dict[str, Any]:
    return state_of(view) | {
        "numbered": needs_seat_numbers(view.names),
        "adds_dice": view.rules.move in ("any", "pair"),
        "other_dice": view.other_dice and names.dice_count(view.other_dice),
        "landed": view.landed,
        "prospects": [
            {"prize": each.prize, "promise": show.promise(each, view), "odds": show.odds(each)}
            for each in view.prospects
        ],
        "refused": view.refused,
        "gap": view.gap,
        "chase": show.chase(view),
        "highlight": view.highlight and _highlight(view.highlight, view),
    }


def _highlight(highlight: Highlight, view: View) -> dict[str, Any]:
    """`id` is the same for as long as it lasts."""
    staged = {"id": highlight.since, "seconds": highlight.staging.seconds}
    caption = show.caption(highlight, view, view.names)
    return staged | {"occasions": highlight.occasions} | caption._asdict()


def feats_of(view: View) -> dict[str, Any]:
    def told(feat: Feat | None) -> dict[str, Any] | None:
        steps = [{"dice": dice, "flaps": sorted(move)} for dice, move in feat.play] if feat else []
        return feat._asdict() | {"play": steps} if feat else None

    feats, table = view.feats, view.table
    return {
        "shuts_tonight": feats.shuts_tonight,
        "last_shut": told(feats.last_shut),
        "best_turn": told(feats.best_turns.get(table.game)),
        "flaps": sorted(table.rules.flaps),
        "how_to_play": in_three_steps(table.rules),
    }


def form_of(view: View) -> dict[str, Any]:
    table, games = view.table, view.games
    in_lobby = not view.turn and not table.is_heat
    return {
        "games": {
            name: {"title": title, "gist": _gist(games[name], view.language)}
            for name, title in names.titles(view, games).items()
        },
        "rules": table.preset,
        "explained": explained(table.rules),
        "matches": {kind: names.match_kind(kind) for kind in view.venue.match_kinds},
        "match": table.rules.match if table.preset in view.venue.titles else None,
        "players": table.people,
        "fewest_players": table.fewest_people,
        "stake": table.rules.stake if table.rules.match == "pot" else None,
        "opponents": {level: names.opponent(level) for level in OPPONENTS},
        "opponent": table.opponent,
        "real_dice": table.real_dice,
        "names": table.names,
        "longest_name": LONGEST_NAME,
        "hints": view.hints,
        "sound": view.sound,
        "assist": view.assist,
        "assists": {level: names.assist(level) for level in ASSISTS},
        "offers_hints": view.shows_sums and (view.venue.offers_hints or view.hints),
        "offers_sound": not view.is_hushed,
        "languages": {code: names.language_name(code) for code in view.venue.languages},
        "language": view.language,
        "regulars": view.regulars,
        "in_lobby": in_lobby,
        "glance": None if in_lobby else _glance(table, view.language),
        "is_heat": table.is_heat,
        "called": view.lineup.queue[0] if view.is_calling_a_group and view.lineup.queue else None,
        "can_join": view.can_join,
        "can_rematch": view.can_rematch and not view.turn,
    }


@lru_cache(128)  # the form is made anew whenever a flap moves
def _gist(rules: Rules, language: str) -> str:
    return " ".join(differences(rules, Rules()))


@lru_cache(1)
def _glance(table: Table, language: str) -> dict[str, Any]:
    glance = at_a_glance(table)
    return glance._asdict() | {"points": [point._asdict() for point in glance.points]}


def spellings(typed: Sequence[str]) -> list[str | None]:
    """By seat, what the box's screen would show for each name; None where that is the name."""
    kept = tuple(as_name(name[: 2 * LONGEST_NAME])[:LONGEST_NAME] for name in typed[:MOST_PLAYERS])
    pairs = zip(kept, legible_names(kept), strict=True)
    return [shown if name and shown != name else None for name, shown in pairs]
