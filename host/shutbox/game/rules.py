"""One set of rules, and what it allows in any position.

`Rules`, at the end, names one entry from each of the tables above it: a move rule, the rules for
fewer dice, a way to score and a match format. A new variant is a new entry in its table.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations_with_replacement, product
from operator import mul

from shutbox.game.errors import IllegalPlay, InvalidRules
from shutbox.game.pieces import (
    FACES,
    MOST_DICE,
    MOST_FLAPS,
    NO_FLAPS,
    Dice,
    Flaps,
    flaps_up_to,
    is_among,
    listed,
)

# The move rules: which sets of flaps make a throw.


@cache
def _sets_making(total: int, highest: int = MOST_FLAPS) -> tuple[Flaps, ...]:
    if total == 0:
        return (NO_FLAPS,)
    return tuple(
        rest | {flap}
        for flap in range(1, min(total, highest) + 1)
        for rest in _sets_making(total - flap, flap - 1)
    )


def _any(dice: Dice) -> Iterable[Flaps]:
    return _sets_making(sum(dice))


def _pair(dice: Dice) -> Iterable[Flaps]:
    return (move for move in _any(dice) if len(move) <= 2)


def _single(dice: Dice) -> Iterable[Flaps]:
    return (frozenset({flap}) for flap in (sum(dice), *dice))


def _plus_minus(dice: Dice) -> Iterable[Flaps]:
    results = (sum(map(mul, signs, dice)) for signs in product((1, -1), repeat=len(dice)))
    return (move for result in results if result > 0 for move in _sets_making(result))


MOVE_RULES: dict[str, Callable[[Dice], Iterable[Flaps]]] = {
    "any": _any,
    "pair": _pair,
    "single": _single,
    "plus-minus": _plus_minus,
}


@cache
def moves_for(rule: str, dice: Dice) -> tuple[Flaps, ...]:
    """Every move that makes the throw if all flaps are open, highest flaps first."""
    moves = set(MOVE_RULES[rule](dice))
    return tuple(sorted(moves, key=lambda move: sorted(move, reverse=True), reverse=True))


# The rules for fewer dice: may `count` dice be thrown at these open flaps?


def within_reach(count: int, open: Flaps) -> bool:
    return sum(open) <= 6 * count


FEWER_DICE_RULES: dict[str, Callable[[int, Flaps], bool]] = {
    "sum": within_reach,
    "seven": lambda count, open: count == 1 and all(flap < 7 for flap in open),
    "under-six": lambda count, open: count == 1 and sum(open) < 6,
}


# The ways to score the flaps that a turn leaves open. A shut box scores 0 in each.

SCORES: dict[str, Callable[[Flaps], int]] = {
    "sum": sum,
    "digital": lambda open: int("".join(map(str, sorted(open))) or 0),
    "count": len,
}


# The match formats: what a score does, when the rounds end, and who is ahead.
# What every format shares (turn order, giving up, deciding rounds) is in `match`.


@dataclass(frozen=True)
class Player:
    """One player's part in a match."""

    scores: tuple[int, ...] = ()
    total: int = 0
    points: int = 0
    tokens: int = 0
    out: bool = False


Players = dict[int, Player]


class Round:
    """The lowest score of one round wins. The other formats say how they differ from this."""

    fewest_players = 1
    shut_always_wins = False
    compares_rounds = True  # a turn is played against this round's scores, not against totals

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules

    @property
    def rounds(self) -> int | None:
        """The most rounds before a winner or a deciding round; None if there is no such limit."""
        return 1

    def rank(self, player: Player) -> int:
        """Lower is better."""
        return player.total

    def after_turn(self, player: Player) -> Player:
        return player

    def after_round(self, still_in: Players) -> Players:
        return still_in

    def ends_after(self, round: int, still_in: Players) -> bool:
        return round == self.rounds

    def after_win(self, everyone: Players, winner: int, shut: bool) -> Players:
        return everyone


class Total(Round):
    compares_rounds = False

    @property
    def rounds(self) -> int:
        return self.rules.rounds


class Tournament(Total):
    fewest_players = 2
    compares_rounds = True

    def rank(self, player: Player) -> int:
        return -player.points

    def after_round(self, still_in: Players) -> Players:
        lowest = min(player.scores[-1] for player in still_in.values())
        return {
            seat: replace(player, points=player.points + 1)
            for seat, player in still_in.items()
            if player.scores[-1] == lowest
        }

    def ends_after(self, round: int, still_in: Players) -> bool:
        *_, second, leader = sorted(player.points for player in still_in.values())
        return round == self.rounds or leader - second > self.rounds - round


class Pot(Round):
    fewest_players = 2
    shut_always_wins = True

    def after_win(self, everyone: Players, winner: int, shut: bool) -> Players:
        due = self.rules.stake * (2 if shut else 1)
        return {
            seat: replace(player, tokens=due * (len(everyone) - 1) if seat == winner else -due)
            for seat, player in everyone.items()
        }


class Race(Round):
    compares_rounds = False

    @property
    def rounds(self) -> None:
        return None

    def ends_after(self, round: int, still_in: Players) -> bool:
        return any(player.total >= self.rules.limit for player in still_in.values())


class Elimination(Round):
    fewest_players = 2
    compares_rounds = False

    @property
    def rounds(self) -> None:
        return None

    def after_turn(self, player: Player) -> Player:
        return replace(player, out=player.total >= self.rules.limit)


FORMATS: dict[str, type[Round]] = {
    "round": Round,
    "total": Total,
    "tournament": Tournament,
    "pot": Pot,
    "race": Race,
    "elimination": Elimination,
}


# A whole set of rules.

FLAP_NUMBERS = range(1, MOST_FLAPS + 1)
RANGES = {
    "dice": range(1, MOST_DICE + 1),
    "rounds": range(1, 1000),
    "limit": range(1, 10**15 + 1),  # above the largest digital score
    "stake": range(1, 10_000),
}
TURN_KEYS = ("flaps", "dice", "move", "fewer_dice", "force_fewer", "score")
CHOICES: dict[str, Collection[str]] = {"move": MOVE_RULES, "score": SCORES, "match": FORMATS}


@dataclass(frozen=True, init=False)
class Rules:
    """The settings of a game. The defaults are the classic game."""

    flaps: Flaps
    dice: int
    move: str
    fewer_dice: tuple[str, ...]
    force_fewer: bool
    score: str
    match: str
    rounds: int
    limit: int
    stake: int
    shut_wins: bool

    def __init__(
        self,
        *,
        flaps: int | Iterable[int] = 9,
        dice: int = 2,
        move: str = "any",
        fewer_dice: str | Iterable[str] = ("sum",),
        force_fewer: bool = False,
        score: str = "sum",
        match: str = "round",
        rounds: int = 3,
        limit: int = 45,
        stake: int = 1,
        shut_wins: bool = False,
    ) -> None:
        fewer = [fewer_dice] if isinstance(fewer_dice, str) else list(fewer_dice)
        vars(self).update(
            flaps=_as_flaps(flaps),
            dice=dice,
            move=move,
            fewer_dice=tuple(name for name in FEWER_DICE_RULES if name in fewer),
            force_fewer=force_fewer,
            score=score,
            match=match,
            rounds=rounds,
            limit=limit,
            stake=stake,
            shut_wins=shut_wins or (match in FORMATS and FORMATS[match].shut_always_wins),
        )
        if problems := self._problems(fewer):
            raise InvalidRules(problems)
        if not self.has_a_move(self.flaps):
            why = f"no throw can lower any of {listed(self.flaps)}; add flaps or change the dice"
            raise InvalidRules({"flaps": why})

    def _problems(self, fewer_dice: list[str]) -> dict[str, str]:
        problems = {}
        if not self.flaps:
            problems["flaps"] = f"give a number from 1 to {MOST_FLAPS}, or a list of such numbers"
        for key, allowed in RANGES.items():
            if not is_among(getattr(self, key), allowed):
                problems[key] = f"give a whole number from {allowed[0]} to {allowed[-1]}"
        for key, names in CHOICES.items():
            if getattr(self, key) not in names:
                problems[key] = f"choose one of {', '.join(names)}"
        if any(name not in FEWER_DICE_RULES for name in fewer_dice):
            problems["fewer_dice"] = f"choose among {', '.join(FEWER_DICE_RULES)}"
        return problems

    def legal_moves(self, open: Iterable[int], dice: Iterable[int]) -> tuple[Flaps, ...]:
        """The sets of open flaps that make the throw, highest flaps first."""
        open, dice = frozenset(open), tuple(dice)
        if not 1 <= len(dice) <= self.dice or not all(is_among(die, FACES) for die in dice):
            raise IllegalPlay(f"{dice} is no throw: give 1 to {self.dice} faces from 1 to 6")
        return tuple(move for move in moves_for(self.move, tuple(sorted(dice))) if move <= open)

    def dice_allowed(self, open: Iterable[int]) -> tuple[int, ...]:
        """The numbers of dice that may be thrown at these open flaps, fewest first."""
        open = frozenset(open)
        fewer = [
            count
            for count in range(1, self.dice)
            if any(FEWER_DICE_RULES[name](count, open) for name in self.fewer_dice)
        ]
        allowed = (*fewer, self.dice)
        return allowed[:1] if self.force_fewer else allowed

    def usual_dice(self, open: Flaps) -> int:
        """The fewest allowed dice that can reach the open sum, else the most allowed."""
        allowed = self.dice_allowed(open)
        return next((count for count in allowed if within_reach(count, open)), allowed[-1])

    def score_of(self, open: Iterable[int]) -> int:
        """The score of a turn that leaves these flaps open."""
        return SCORES[self.score](frozenset(open))

    def _throws(self, open: Flaps) -> Iterator[Dice]:
        for count in self.dice_allowed(open):
            yield from combinations_with_replacement(FACES, count)

    def moves_of_any_throw(self, open: Flaps) -> tuple[Flaps, ...]:
        """The moves that some allowed throw would make legal."""
        moves = (move for dice in self._throws(open) for move in self.legal_moves(open, dice))
        return tuple(dict.fromkeys(moves))

    def may_have_no_move(self, open: Flaps) -> bool:
        """Whether some allowed throw would end the turn."""
        return not all(self.legal_moves(open, dice) for dice in self._throws(open))

    def has_a_move(self, open: Flaps) -> bool:
        """Whether any allowed throw can lower a flap."""
        return any(self.legal_moves(open, dice) for dice in self._throws(open))

    @cached_property
    def of_a_turn(self) -> "Rules":
        """These rules with the match left out: scores under equal ones can be compared."""
        return Rules(**{key: getattr(self, key) for key in TURN_KEYS})

    @property
    def format(self) -> Round:
        return FORMATS[self.match](self)


def _as_flaps(flaps: int | Iterable[int]) -> Flaps:
    """The flaps meant, or none if any of them cannot be a flap."""
    if not isinstance(flaps, Iterable):
        return flaps_up_to(flaps if is_among(flaps, FLAP_NUMBERS) else 0)
    flaps = list(flaps)
    return frozenset(flaps if all(is_among(flap, FLAP_NUMBERS) for flap in flaps) else ())
