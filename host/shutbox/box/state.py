"""The view as `GET /api/state` reports it, and the best scores. Anyone may read these."""

from dataclasses import asdict
from typing import Any

from shutbox.game import Player
from shutbox.referee.view import Leaders, View
from shutbox.table.notice import Severity
from shutbox.words import names
from shutbox.words.language import speaking
from shutbox.words.menu import label
from shutbox.words.message import message
from shutbox.words.names import percent
from shutbox.words.notices import told
from shutbox.words.review import costliest, luck_and_choice, remark


def bests_of(leaders: Leaders) -> dict[str, Any]:
    return {when: [best._asdict() for best in bests] for when, bests in leaders._asdict().items()}


def troubles_of(view: View) -> list[str]:
    """What the owner should see to."""
    warnings = (notice for notice in view.notices if notice.severity is Severity.WARNING)
    return [*map(told, warnings), *filter(None, (view.trouble, view.screen_trouble))]


def state_of(view: View) -> dict[str, Any]:
    with speaking(view.language):
        return _state_of(view)


def _state_of(view: View) -> dict[str, Any]:
    """`title`, and all from `match` on, go with the scores in `players`."""
    match, last, rules = view.match, view.last_turn, view.rules
    players = match.players if match else (Player(),) * view.table.seats
    moves = [hint.move for hint in view.ranking if hint.move] or view.legal_moves
    moves = moves if view.dice and not view.in_the_air and view.shows_sums else []
    offered = view.menu.items if view.menu else ()
    items = [{"flap": flap, "id": id, "label": label(id, view)} for flap, id in offered]
    return {
        "phase": view.phase,
        "rules": view.table.preset,
        "title": names.title(view.scored),
        "next_title": names.title(view.table) if view.shows_other_game else None,
        "language": view.language,
        "bar": view.venue.name,
        "flaps": sorted(view.flaps),
        "open": sorted(view.open),
        "down": sorted(view.down),
        "dice": view.dice,
        "next_dice": view.next_dice,
        "lit": sorted(view.lit),
        "wrong": sorted(view.wrong),
        "stuck": sorted(view.stuck),
        "player": view.player,
        "round": match.round if match and view.player else None,
        "players": [
            {
                "name": names.player_name(view.names, seat),
                **asdict(player),
                "house": seat == view.house_seat,
            }
            for seat, player in enumerate(players, 1)
        ],
        "winner": match.winner if match else None,
        "message": message(view),
        "menu": view.menu and {"items": items},
        "chosen": sorted(view.chosen),
        "in_the_air": view.in_the_air,
        "targets": sorted({sum(move) for move in moves}, reverse=True),
        "moves": [sorted(move) for move in moves if view.assist == "moves"],
        "assist": view.assist,
        "hint": sorted(view.hint.move) if view.hint and view.hint.move else None,
        "play": [{"dice": dice, "flaps": sorted(move)} for dice, move in view.play],
        "real_dice": view.real_dice,
        "sound": view.sound,
        "can_join": view.can_join,
        "can_rematch": view.can_rematch,
        "match": rules.match,
        "rounds": rules.rounds,
        "stake": rules.stake,
        "limit": rules.limit,
        "deciding": bool(match and match.is_deciding),
        "deciders": match.deciders if match and match.is_deciding else None,
        "to_beat": view.to_beat,
        "shuts_on": list(view.shuts_on),
        "record": None if view.shows_other_game else view.record,
        "new_record": view.new_record,
        "notices": [told(notice) for notice in view.notices],
        "hints": view.hints,
        "chances": [percent(chance) for chance in view.chances],
        "review": [line] if (line := remark(view, view.names)) else [],
        "luck_and_choice": luck_and_choice(view.review),
        "costliest": costliest(view.review),
        "series": [standing._asdict() for standing in view.series] or None,
        "practice": view.scores_are_practice,
        "last_turn": last and {"player": last.player, "score": last.score, "dice": last.dice},
    }
