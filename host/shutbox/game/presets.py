"""The named games, each as it differs from the classic one."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from shutbox.game.rules import TURN_KEYS, Rules

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "ten": Rules(flaps=10),
        "twelve": Rules(flaps=12, dice=3),
        "full-house": Rules(flaps=12),
        "seven": Rules(fewer_dice=["sum", "seven"]),
        "pairs": Rules(move="pair"),
        "single": Rules(move="single", fewer_dice=[]),
        "plus-minus": Rules(move="plus-minus"),
        "digital": Rules(score="digital"),
        "missionary": Rules(score="count"),
        "three-down": Rules(flaps=range(4, 10)),
        "odds": Rules(flaps=[1, 3, 5, 7, 9]),
        "evens": Rules(flaps=[2, 4, 6, 8]),
        "three-rounds": Rules(match="total"),
        "best-of-3": Rules(match="tournament", rounds=3),
        "best-of-5": Rules(match="tournament", rounds=5),
        "to-100": Rules(match="race", limit=100),
        "pub": Rules(match="pot", fewer_dice=["seven"]),
        "elimination": Rules(match="elimination", shut_wins=True),
    }
)


@lru_cache(maxsize=64)
def nearest_preset(rules: Rules, preferred: str = "classic") -> str:
    """By the rules of a turn, and then by the kind of match."""

    def distance(name: str) -> tuple[int, bool, bool]:
        other = PRESETS[name]
        differences = sum(getattr(rules, key) != getattr(other, key) for key in TURN_KEYS)
        is_other_match = rules.match != other.match or (
            other.match == "race" and rules.limit != other.limit  # which is in its title
        )
        return differences, is_other_match, name != preferred

    return min(PRESETS, key=distance)
