"""What is at stake before a throw, and what a highlight says."""

from typing import NamedTuple

from shutbox.game.prospects import Prize, Prospect
from shutbox.referee.show import Highlight, Occasion
from shutbox.referee.view import View
from shutbox.words import names, results
from shutbox.words.language import _, ngettext, one_of
from shutbox.words.lineup import CHAMPION

LONGEST_ODDS = 36  # beyond so many throws, a percentage is easier
MOST_LISTED = 3


def promise(prospect: Prospect, view: View) -> str:
    """Such as "A 9 shuts it"."""
    prize = prospect.prize
    if prize is Prize.LEAD and view.scored.seats == 1:
        told = _("{throw} beats {score}"), _("This could beat {score}")
    else:
        told = {
            Prize.SHUT: (_("{throw} shuts it"), _("This could shut it")),
            Prize.WIN: (_("{throw} wins it"), _("This could win it")),
            Prize.LEAD: (_("{throw} takes the lead"), _("This could take the lead")),
            Prize.STAY: (_("{throw} keeps you in"), _("This could keep you in")),
        }[prize]
    return told[not view.shows_sums].format(throw=_needed(prospect), score=view.to_beat)


def _needed(prospect: Prospect) -> str:
    if len(sums := prospect.sums) > 1:
        return one_of(sums) if len(sums) <= MOST_LISTED else names.runs(frozenset(sums))
    return (_("An {total}") if sums[0] in (8, 11, 18) else _("A {total}")).format(total=sums[0])


def odds(prospect: Prospect) -> str:
    if prospect.out_of > LONGEST_ODDS or prospect.out_of == 1:
        return names.percent(prospect.ways / prospect.out_of)
    return _("{ways} in {throws}").format(ways=prospect.ways, throws=prospect.out_of)


def at_stake(prospect: Prospect, view: View) -> str:
    return _("{promise}: {odds}").format(promise=promise(prospect, view), odds=odds(prospect))


def chase(view: View) -> str:
    """How the turn stands against the score to beat."""
    if (gap := view.gap) is None:
        return ""
    if gap:
        return ngettext("{count} more to lead", "{count} more to lead", gap).format(count=gap)
    is_solo = view.scored.seats == 1
    return _("{score} is beaten!").format(score=view.to_beat) if is_solo else _("In the lead!")


class Caption(NamedTuple):
    name: str
    headline: str
    lines: list[str]


def caption(highlight: Highlight, view: View, seated: tuple[str, ...]) -> Caption:
    greatest, *lesser = highlight.occasions
    winner = view.match.winner if view.match else None
    seat = winner if winner and greatest in (Occasion.CHAMPION, Occasion.WIN) else None
    headline = {
        Occasion.CHAMPION: CHAMPION(),
        Occasion.SHUT: _("Box shut!"),
        Occasion.WIN: _("Winner!"),
        Occasion.RECORD: _("New record!"),
        Occasion.LEAD: _("Best so far!") if view.scored.seats == 1 else _("In the lead!"),
        Occasion.NEAR_MISS: _("So close!"),
    }[greatest]
    lines = _about(greatest, highlight, view, seated)
    lines += [line for occasion in lesser for line in _also(occasion, highlight, view, seated)]
    return Caption(names.player_name(seated, seat or highlight.turn.player), headline, lines)


def _about(
    occasion: Occasion, highlight: Highlight, view: View, seated: tuple[str, ...]
) -> list[str]:
    turn = highlight.turn
    match occasion:
        case Occasion.SHUT:
            return [*_rarity(view.shut_chance), *_count(view, turn.player)]
        case Occasion.WIN if view.match:
            return results.match_results(view.match, seated)
        case Occasion.RECORD:
            return [_("{score} is the lowest ever").format(score=turn.score)]
        case Occasion.LEAD:
            return [_("{score} beats {other}").format(score=turn.score, other=highlight.to_beat)]
        case Occasion.NEAR_MISS if highlight.missed and view.shows_sums:
            return [_would_have(highlight.missed)]
    return []


def _also(
    occasion: Occasion, highlight: Highlight, view: View, seated: tuple[str, ...]
) -> list[str]:
    """A lesser occasion may be another player's."""
    name = names.player_name(seated, highlight.turn.player)
    match occasion:
        case Occasion.SHUT:
            return [results.turn_result(highlight.turn, seated)]
        case Occasion.WIN if view.match and Occasion.CHAMPION not in highlight.occasions:
            return results.match_results(view.match, seated)
        case Occasion.RECORD:
            return [_("New record!")]
        case Occasion.NEAR_MISS:
            return [_("So close, {name}!").format(name=name)]
    return []


def _would_have(missed: Prospect) -> str:
    told = {
        Prize.SHUT: _("{throw} would have shut it"),
        Prize.WIN: _("{throw} would have won it"),
    }
    return told.get(missed.prize, _("{throw} would have done")).format(throw=_needed(missed))


def _rarity(chance: float | None) -> list[str]:
    if not chance or chance > 1 / 2:
        return []
    return [_("1 turn in {count}, at best").format(count=round(1 / chance))]


def _count(view: View, seat: int) -> list[str]:
    if seat == view.house_seat or not (count := view.feats.shuts_tonight):
        return []
    return [
        _("The first tonight")
        if count == 1
        else _("That makes {count} tonight").format(count=count)
    ]
