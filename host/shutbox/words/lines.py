"""The screen's words for what to do and how the match stands. A line is about 26 letters."""

from shutbox.game import Match
from shutbox.game.pieces import Flaps
from shutbox.referee import gestures
from shutbox.referee.offers import QUESTIONS
from shutbox.referee.view import Ask, View
from shutbox.words import labels, names, show
from shutbox.words.language import _, ngettext, one_of
from shutbox.words.message import seats
from shutbox.words.names import runs


def to_lower(view: View) -> str:
    if not view.shows_sums:
        return _("Keep going") if view.chosen else _("Your move")
    left = one_of(view.sums_left)
    if view.chosen:
        return _("{down} down, need {left}").format(down=sum(view.chosen), left=left)
    if view.takes_one_flap:
        return _("Lower the {left}").format(left=left)
    return _("Make {left}").format(left=left)


def how_to_lower(view: View) -> str:
    if view.chosen:
        return _("Or raise to choose again")
    if not view.shows_sums:
        return _("Match the dice with flaps")
    if view.takes_one_flap:
        return _("Just one of them") if len(view.legal_moves) > 1 else _("It is your only move")
    if view.table.rules.move == "pair":
        return _("Lower one or two lit flaps")
    return _("Lower one or more lit flaps")


def to_put_back(view: View) -> tuple[str, str]:
    """What to raise, and what to lower; either may be empty."""
    return (
        _about(view.to_raise, ngettext("Raise the {flaps}", "Raise {flaps}", len(view.to_raise))),
        _about(view.to_lower, ngettext("Lower the {flaps}", "Lower {flaps}", len(view.to_lower))),
    )


def why_wrong(view: View) -> str:
    if not view.turn:
        return _("Start with every flap up")
    if not view.to_raise:
        return _("That move was final")
    if view.table.real_dice:
        return _("No throw allows that")
    if not view.dice:
        return _("Throw first, then lower")
    return _why_no_fit(view) if view.shows_sums else _("That does not fit the dice")


def _why_no_fit(view: View) -> str:
    totals = sorted({sum(move) for move in view.legal_moves}, reverse=True)
    lowered, move = sorted(view.chosen | view.to_raise, reverse=True), view.table.rules.move
    if move == "single":
        return _("One flap only: {total}").format(total=one_of(totals))
    if sum(lowered) > totals[0]:
        added = " + ".join(map(str, lowered)) if len(lowered) <= 3 else sum(lowered)
        return _("{lowered} is more than {total}").format(lowered=added, total=totals[0])
    if move == "pair":
        return _("Make {total} in one or two flaps").format(total=totals[0])
    return _("Can't reach {total} that way").format(total=one_of(totals))


def why_refused(view: View) -> str:
    if view.ask is Ask.RAISE_ALL:
        return _("Raise all the flaps first")
    if view.wrong:
        return ". ".join(filter(None, to_put_back(view)))
    if view.table.real_dice:
        return _("No throw allows that yet") if view.chosen else _("Every throw has a move")
    if not view.shows_sums:
        return _("The flaps do not make the throw yet")
    if view.chosen or view.takes_one_flap:
        return to_lower(view)
    return _("First lower lit flaps that add up to {left}").format(left=one_of(view.sums_left))


def tapping(view: View) -> str:
    match view.tap:
        case gestures.Throw():
            return _("Let go to throw")
        case gestures.GoOn():
            return _("Let go to play on")
        case gestures.NoMove():
            return _("Let go if there is no move")
        case gestures.Skip():
            return _("Let go to skip")
        case gestures.LeaveMenu() if view.menu and view.menu.topic in QUESTIONS:
            return _("Let go for yes")
        case gestures.LeaveMenu():
            return _("Let go to leave")
        case gestures.SeatPlayers():
            return _("Let go: {choice}").format(choice=seats(view))
    return ""


def _about(flaps: Flaps, line: str) -> str:
    return line.format(flaps=runs(flaps)) if flaps else ""


def way_out(view: View) -> str:
    """What the menu is for now. It is told late: to one who is doing fine it reads as advice."""
    if view.faulty or view.menu:  # their own pages say what to do
        return ""
    if flaps := view.in_the_way:
        stuck = ngettext("Flap {flaps} stuck? Hold ROLL", "{flaps} stuck? Hold ROLL", len(flaps))
        return stuck.format(flaps=runs(flaps))
    return labels.HOLD_ROLL_FOR_THE_MENU() if view.turn and view.tap else ""


def stakes(view: View) -> list[str]:
    """What the player is playing for, most useful first."""
    match = view.match
    if not match or not match.player:
        return practice(view)
    rules, player = match.rules, match.players[match.player - 1]
    facts = _target(view, match) + record(view) + practice(view)
    if match.is_deciding:
        return [*facts, _("Deciding round")]
    if (rounds := rules.format.rounds) is None:  # the total then matters more than the round
        return [*facts, total(player.total), _("Round {round}").format(round=match.round)]
    if rounds > 1:
        facts.append(_("Round {round}/{rounds}").format(round=match.round, rounds=rounds))
    if rules.match == "pot":
        facts.append(pot(rules.stake * (len(match.players) - 1)))
    elif rules.match == "tournament":
        facts.append(names.points(player.points))
    elif player.scores:
        facts.append(total(player.total))
    return facts


def _target(view: View, match: Match) -> list[str]:
    if view.to_beat == 0 and match.rules.shut_wins:
        return [_("Shut the box to win")]
    if view.to_beat is not None:
        return [show.chase(view) or aim(view.to_beat)]
    if match.rules.match == "race":
        return [_("Ends at {limit}").format(limit=match.rules.limit)]
    if match.rules.match == "elimination":
        return [_("Stay under {limit}").format(limit=match.rules.limit)]
    return []


def aim(score: int) -> str:
    return _("Aim under {score}").format(score=score) if score else _("Shut the box to tie")


def record(view: View) -> list[str]:
    return [] if view.record is None else [_("Record: {score}").format(score=view.record)]


def practice(view: View) -> list[str]:
    return [_("Practice")] if view.scores_are_practice else []


def pot(tokens: int) -> str:
    return _("Pot: {tokens}").format(tokens=names.tokens(tokens))


def total(score: int) -> str:
    return _("Total {total}").format(total=score)


def standing(match: Match, seat: int) -> str:
    player, parts = match.players[seat - 1], []
    if player.scores:
        is_for_points = match.rules.match == "tournament"
        parts.append(names.points(player.points) if is_for_points else str(player.total))
    # A tie shows as equal totals, so the round that breaks it is shown too.
    if match.is_deciding and (sum(player.scores) > player.total or seat in match.round_scores):
        parts.append(_("tie-break {score}").format(score=player.scores[-1]))
    if player.tokens:
        parts.append(("+" if player.tokens > 0 else "-") + names.tokens(abs(player.tokens)))
    if player.out:
        parts.append(_("out"))
    return ", ".join(parts)


def stuck_notice(flaps: Flaps) -> str:
    return ngettext("Flap {flaps} is stuck", "Stuck: {flaps}", len(flaps)).format(flaps=runs(flaps))
