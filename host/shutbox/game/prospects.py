"""What the next throw could bring: a shut box, the match, the lead, or one more round."""

from collections import Counter
from enum import StrEnum
from functools import lru_cache
from itertools import product
from math import gcd
from typing import NamedTuple

from shutbox.game.match import Match
from shutbox.game.pieces import FACES, NO_FLAPS, Flaps
from shutbox.game.rules import Rules


class Prize(StrEnum):
    """The greatest comes first."""

    SHUT = "shut"
    WIN = "win"
    LEAD = "lead"
    STAY = "stay"  # under the limit, in an elimination


class Prospect(NamedTuple):
    prize: Prize
    totals: tuple[int, ...]  # of the throws that bring it
    sums: tuple[int, ...]  # of their moves, which only some rules let differ from the totals
    ways: int
    out_of: int


@lru_cache(16)
def prospects(
    rules: Rules,
    open: Flaps,
    dice: int,
    match: Match | None = None,
    to_beat: int | None = None,
    unscored: Flaps = NO_FLAPS,
) -> tuple[Prospect, ...]:
    """The greatest prize first. A lesser one that is certain, or needs the same, is no news."""
    held = _prizes(rules.score_of(open - unscored), match, to_beat)
    throws = Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=dice))
    brings = {
        (throw, move): _prizes(rules.score_of(open - move - unscored), match, to_beat) - held
        for throw in throws
        for move in rules.legal_moves(open, throw)
    }
    found: list[Prospect] = []
    for prize in Prize:
        plays = [play for play, prizes in brings.items() if prize in prizes]
        ways, out_of = sum(throws[throw] for throw in dict(plays)), throws.total()
        totals, sums = ({sum(play[part]) for play in plays} for part in (0, 1))
        is_news = ways < out_of and all(set(greater.totals) != totals for greater in found)
        if ways and (is_news or prize is Prize.SHUT):
            common = gcd(ways, out_of)
            numbers = tuple(sorted(totals)), tuple(sorted(sums)), ways // common, out_of // common
            found.append(Prospect(prize, *numbers))
    return tuple(found)


@lru_cache(64)
def _prizes(score: int, match: Match | None, to_beat: int | None) -> frozenset[Prize]:
    """For a turn that ends with this score."""
    seat = match.player if match and len(match.players) > 1 else None
    after = match.end_turn(score) if match and seat else None
    is_won = {
        Prize.SHUT: score == 0,
        Prize.WIN: after and after.winner == seat,
        Prize.LEAD: to_beat is not None and score < to_beat,
        Prize.STAY: after and seat and not after.players[seat - 1].out,
    }
    return frozenset(prize for prize, is_so in is_won.items() if is_so)
