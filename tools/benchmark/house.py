"""How often the house wins a classic round against one player, on seeded dice."""

import random
from collections.abc import Callable, Iterator
from functools import cache

from tools.benchmark.measure import Options, Row

from shutbox.game import PRESETS, Turn
from shutbox.game.pieces import Flaps
from shutbox.odds.analysis import Analysis
from shutbox.odds.opponent import OPPONENTS, Plan, Target, dice_for, move_for

ROUNDS = 40_000
RULES = PRESETS["classic"]


def rows(options: Options) -> Iterator[Row]:
    chance, analysis = random.Random(1), Analysis(RULES)
    plan = cache(lambda score: analysis.plan(Target(RULES, score, 1)))

    def score_of(level: str, plan: Plan | None = None) -> int:
        def move(turn: Turn) -> Flaps:
            return move_for(level, turn, plan, chance.randrange)

        return _played(lambda turn: dice_for(level, turn, plan), move, chance)

    def share(level: str, scores: list[int]) -> str:
        pairs = ((score, score_of(level, plan(score))) for score in scores)
        won = sum((house < player) + (house == player) / 2 for player, house in pairs)
        return f"{won / ROUNDS:.1%}"

    sensible, careless = ([score_of(level) for _ in range(ROUNDS)] for level in ("fair", "easy"))
    for level in OPPONENTS[1:]:
        ours = f"{share(level, sensible)} against the highest flaps"
        yield Row(
            f"Rounds won by `{level}`", ours, f"{share(level, careless)} against any move", "", None
        )


def _played(
    dice: Callable[[Turn], int], move: Callable[[Turn], Flaps], chance: random.Random
) -> int:
    turn = Turn.start(RULES)
    while not turn.is_over:
        if turn.legal_moves:
            turn = turn.lower(*move(turn))
        else:
            turn = turn.throw(*(chance.randint(1, 6) for _ in range(dice(turn))))
    return turn.score
