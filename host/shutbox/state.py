"""The view as `GET /api/state` reports it, and the best scores. Anyone may read these."""

from dataclasses import asdict
from typing import Any

from shutbox.game import Player
from shutbox.referee.view import Leaders, View
from shutbox.words import names
from shutbox.words.language import speaking
from shutbox.words.message import message
from shutbox.words.names import percent
from shutbox.words.notices import told
from shutbox.words.results import review_lines


def bests_of(leaders: Leaders) -> dict[str, Any]:
    return {when: [best._asdict() for best in bests] for when, bests in leaders._asdict().items()}


def state_of(view: View) -> dict[str, Any]:
    with speaking(view.language):
        return _state_of(view)


def _state_of(view: View) -> dict[str, Any]:
    """`title`, and all from `match` on, go with the scores in `players`."""
    match, last, rules = view.match, view.last_turn, view.rules
    players = match.players if match else (Player(),) * view.table.seats
    return {
        "phase": view.phase,
        "rules": view.table.preset,
        "title": names.title(view.preset),
        "next_title": names.title(view.table.preset) if view.shows_other_game else None,
        "language": view.language,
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
            {"name": names.player_name(view.names, seat), **asdict(player)}
            for seat, player in enumerate(players, 1)
        ],
        "winner": match.winner if match else None,
        "message": message(view),
        "match": rules.match,
        "rounds": rules.rounds,
        "stake": rules.stake,
        "limit": rules.limit,
        "deciding": bool(match and match.is_deciding),
        "to_beat": match.to_beat if match else None,
        "record": None if view.shows_other_game else view.record,
        "new_record": view.new_record,
        "notices": [told(notice) for notice in view.notices],
        "hints": view.hints,
        "chances": [percent(chance) for chance in view.chances],
        "review": review_lines(view.review) if view.review else [],
        "practice": view.scores_are_practice,
        "last_turn": last and {"player": last.player, "score": last.score, "dice": last.dice},
    }
