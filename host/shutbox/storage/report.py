"""Everything that `shutbox scores` shows, as plain data."""

import sqlite3
from math import erfc, exp, pi, sqrt
from typing import Any, NamedTuple

from shutbox.game import PRESETS, Rules
from shutbox.game.pieces import listed
from shutbox.game.presets import nearest_preset
from shutbox.game.rules import TURN_KEYS
from shutbox.storage import records
from shutbox.table.table import Game


def report(db: sqlite3.Connection, tonight: str, most_names: int) -> dict[str, Any]:
    games = [_game(db, game, id, tonight, most_names) for game, id in records.games(db).items()]
    counts = records.faces(db)
    test = fairness(counts)
    return {
        "games": [game for game in games if game["all_time"]],
        "dice": {
            "faces": counts,
            "chi_square": test and test.chi_square,
            "p_value": test and test.p_value,
            "verdict": in_plain_words(counts),
        },
    }


def _game(
    db: sqlite3.Connection, game: Game, id: int, tonight: str, most_names: int
) -> dict[str, Any]:
    leaders = records.leaders(db, id, tonight)
    return {
        "rules": label(game.rules) + ", real dice" * game.real_dice,
        "title": records.title(db, id),
        "tonight": [best._asdict() for best in leaders.tonight],
        "all_time": [best._asdict() for best in leaders.all_time],
        "names": [tally._asdict() for tally in records.tallies(db, id, most_names)],
    }


def label(rules: Rules) -> str:
    preset, changes = nearest_preset(rules), differences(rules)
    return f"{preset} with {changes}" if changes else preset


def differences(rules: Rules) -> str:
    """From the nearest preset, as the settings file would give them."""

    def shown(value: object) -> str:
        if isinstance(value, frozenset | tuple):
            return f"[{listed(value)}]"
        return str(value).lower()

    preset = PRESETS[nearest_preset(rules)]
    changed = (key for key in TURN_KEYS if getattr(rules, key) != getattr(preset, key))
    return ", ".join(f"{key} = {shown(getattr(rules, key))}" for key in changed)


FEWEST_DICE = 30  # five expected of each face, below which the test is not to be trusted
SUSPICIOUS = 0.01


class Fairness(NamedTuple):
    chi_square: float
    p_value: float  # how often fair dice would be at least this uneven


def fairness(counts: list[int]) -> Fairness | None:
    """Pearson's chi-square test on the six faces."""
    if sum(counts) < FEWEST_DICE:
        return None
    expected = sum(counts) / len(counts)
    x = sum((count - expected) ** 2 / expected for count in counts)
    # The tail of the chi-square distribution has this closed form for five degrees of freedom.
    return Fairness(x, erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3))


def in_plain_words(counts: list[int]) -> str:
    test = fairness(counts)
    if not test:
        return f"Too few dice to judge: it takes {FEWEST_DICE}."
    if test.p_value >= SUSPICIOUS:
        often = f"{min(round(test.p_value * 100), 99)} times in 100"
        return f"These dice look fair: perfect dice come out at least this uneven {often}."
    return (
        "These dice look uneven: perfect dice do this less than once in 100. "
        "That does happen, so look again after more games."
    )
