"""What the lobby teaches, two lines at a time. It follows the rules, not the preset's name."""

from shutbox.game import Rules
from shutbox.referee.view import View
from shutbox.words import names
from shutbox.words.language import _, ngettext
from shutbox.words.names import runs
from shutbox.words.results import record_to_beat

_CLASSIC = Rules()


def lessons(view: View) -> list[str]:
    gist, *rest = explained(view.table.rules)
    choosing = [_("3 players? Lower flap 3, then press ROLL.")]
    if view.gestures.hold:
        choosing.append(_("For other rules, hold ROLL for 1 second."))
    giving_up = _("To give up a match, hold ROLL for 5 seconds.")
    return [gist, *record_to_beat(view.record), *choosing, *rest, giving_up]


def explained(rules: Rules) -> list[str]:
    """The rules, beginning with what sets them apart from the classic game."""
    classic = _sentences(_CLASSIC)
    return sorted(_sentences(rules), key=lambda sentence: sentence in classic)


def _sentences(rules: Rules) -> list[str]:
    sentences = [_move(rules), _score(rules), _match(rules)]
    if (rules.flaps, rules.dice) != (_CLASSIC.flaps, _CLASSIC.dice):
        pieces = _("Played with {dice}, on flaps {flaps}.")
        sentences.append(pieces.format(dice=names.dice_count(rules.dice), flaps=runs(rules.flaps)))
    if rules.shut_wins and rules.match != "pot":
        sentences.append(_("Shut the box, and you win on the spot."))
    return sentences + _fewer_dice(rules)


# Each has a plain sentence for a rule that someone has added without one.


def _move(rules: Rules) -> str:
    return {
        "any": _("Lower flaps that add up to the dice."),
        "pair": _("Lower one or two flaps that add up to the dice."),
        "single": _("Lower one flap a throw: the total, or one die."),
        "plus-minus": _("Add or subtract the dice, and lower that much."),
    }.get(rules.move, _("Lower the flaps that are lit."))


def _score(rules: Rules) -> str:
    return {
        "sum": _("No move? The flaps left up are your score."),
        "digital": _("Flaps left up read as one number: 2, 4, 6 is 246."),
        "count": _("Each flap left up scores just 1."),
    }.get(rules.score, _("No move? The flaps left up are your score."))


def _match(rules: Rules) -> str:
    rounds = ngettext("{count} round", "{count} rounds", rules.rounds).format(count=rules.rounds)
    return {
        "round": _("The lowest score wins. Shut the box for 0!"),
        "total": _("The lowest total wins, over {rounds}."),
        "tournament": _("{rounds}: in each, the lowest score gets a point."),
        "pot": _("Lowest score takes the pot. A shut box doubles it."),
        "elimination": _("Scores add up: you are out at {limit}."),
    }.get(rules.match, _("The lowest score wins.")).format(rounds=rounds, limit=rules.limit)


def _fewer_dice(rules: Rules) -> list[str]:
    if rules.dice == 1:
        return []
    if not rules.fewer_dice:
        return [_("You always throw {dice}.").format(dice=names.dice_count(rules.dice))]
    # The widest of the rules in force covers the others. The classic one needs no lesson.
    if "seven" in rules.fewer_dice:
        when = [_("One die, once every flap from 7 up is down.")]
    elif "under-six" in rules.fewer_dice and "sum" not in rules.fewer_dice:
        when = [_("One die, once the flaps up make less than 6.")]
    else:
        when = []
    return [*when, _("You must throw as few dice as allowed.")] if rules.force_fewer else when
