"""What the lobby teaches, two lines at a time. It follows the rules, not the preset's name."""

from typing import NamedTuple

from shutbox.game import Rules
from shutbox.referee.view import View
from shutbox.table.table import Table
from shutbox.words import names
from shutbox.words.language import _, ngettext
from shutbox.words.names import runs
from shutbox.words.results import record_to_beat

_CLASSIC = Rules()


class Point(NamedTuple):
    topic: str
    text: str
    is_special: bool  # the classic game has it otherwise, or not at all


class Glance(NamedTuple):
    title: str
    goal: str
    points: list[Point]  # the special ones first


def lessons(view: View) -> list[str]:
    table = view.table
    gist, *rest = explained(table.rules)
    chosen = _real_dice(table) + _opponent(table)
    menu = _("More players? Another game? They are in the menu.")
    seating = _("3 players? Lower flap 3, then press ROLL.")
    return [*chosen, gist, *record_to_beat(view.record), menu, *rest, seating]


def at_a_glance(table: Table) -> Glance:
    """For a match that is on: how it is won, and the rest of its rules by topic."""
    rules, classic = table.rules, _by_topic(Table("classic", _CLASSIC))
    points = [
        Point(topic, " ".join(sentences), sentences != classic[topic])
        for topic, sentences in _by_topic(table).items()
        if sentences
    ]
    points.sort(key=lambda point: not point.is_special)
    return Glance(names.title(table), _match(rules), points)


def _by_topic(table: Table) -> dict[str, list[str]]:
    rules = table.rules
    stake = _("{tokens} from each player.").format(tokens=names.tokens(rules.stake))
    return {
        _("Stake"): [stake] if rules.match == "pot" else [],
        _("A shut box"): [_("It wins on the spot.")] if rules.shut_wins else [],
        _("The box"): _pieces(rules),
        _("A move"): [_move(rules)],
        _("Score"): [_score(rules)],
        _("Dice"): _real_dice(table) + within_reach(rules) + _fewer_dice(rules),
        _("Opponent"): _opponent(table),
    }


def in_three_steps(rules: Rules) -> tuple[str, str, str]:
    """A move, a score, and who wins."""
    return _move(rules), _score(rules), _match(rules)


def in_a_line(rules: Rules) -> str:
    """What most sets these rules apart, short enough to go under their title."""
    by_match = {
        "total": _("Lowest total of {count} turns"),
        "tournament": _("A point a round, {count} rounds"),
        "pot": _("Lowest score takes the pot"),
        "race": _("Lowest total, up to {limit}"),
        "elimination": _("Reach {limit} and you are out"),
    }
    by_move = {
        "pair": _("One or two flaps a throw"),
        "single": _("Just one flap a throw"),
        "plus-minus": _("Add or subtract the dice"),
    }
    by_score = {"digital": _("2, 4, 6 left scores 246"), "count": _("Each flap left scores 1")}
    line = by_match.get(rules.match) or by_move.get(rules.move) or by_score.get(rules.score)
    if line:
        return line.format(count=rules.rounds, limit=rules.limit)
    if (rules.flaps, rules.dice) != (_CLASSIC.flaps, _CLASSIC.dice):
        return f"{runs(rules.flaps)}, {names.dice_count(rules.dice)}"
    return _("One die once 7-9 are down") if "seven" in rules.fewer_dice else _("Lowest score wins")


def explained(rules: Rules) -> list[str]:
    """The rules, beginning with what sets them apart from the classic game."""
    classic = _sentences(_CLASSIC)
    return sorted(_sentences(rules), key=lambda sentence: sentence in classic)


def differences(rules: Rules, other: Rules) -> list[str]:
    """What sets these rules apart from the other, or all of them if nothing does."""
    known, sentences = _sentences(other), explained(rules)
    return [sentence for sentence in sentences if sentence not in known] or sentences


def _sentences(rules: Rules) -> list[str]:
    sentences = [_move(rules), _score(rules), _match(rules), *_pieces(rules)]
    if rules.shut_wins and rules.match != "pot":
        sentences.append(_("Shut the box, and you win on the spot."))
    return sentences + _fewer_dice(rules)


def _pieces(rules: Rules) -> list[str]:
    if (rules.flaps, rules.dice) == (_CLASSIC.flaps, _CLASSIC.dice):
        return []
    pieces = _("Played with {dice}, on flaps {flaps}.")
    return [pieces.format(dice=names.dice_count(rules.dice), flaps=runs(rules.flaps))]


def _real_dice(table: Table) -> list[str]:
    return [_("Real dice: you throw, and the box keeps the score.")] * table.real_dice


def _opponent(table: Table) -> list[str]:
    level = names.opponent(table.opponent).lower()
    return [_("The House plays too: {level}.").format(level=level)] * table.has_house


def within_reach(rules: Rules) -> list[str]:
    """The classic rule for fewer dice, where no wider one covers it."""
    if "sum" not in rules.fewer_dice:
        return []
    two = [_("Two dice, once the flaps up make 12 or less.")] * (rules.dice > 2)
    has_one = rules.dice > 1 and "seven" not in rules.fewer_dice
    return two + [_("One die, once the flaps up make 6 or less.")] * has_one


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
        "race": _("Play until someone has {limit}. The lowest total wins."),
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
