"""What games, players, throws and figures are called."""

from itertools import groupby

from shutbox.game import Rules
from shutbox.game.pieces import Dice, Flaps
from shutbox.words.language import _, ngettext


def title(preset: str) -> str:
    return {
        "classic": _("Classic"),
        "ten": _("Ten flaps"),
        "twelve": _("Twelve"),
        "full-house": _("Full house"),
        "seven": _("Seven"),
        "pairs": _("Pairs"),
        "single": _("Single"),
        "plus-minus": _("Plus-minus"),
        "digital": _("Digital"),
        "missionary": _("Missionary"),
        "three-down": _("Three down"),
        "odds": _("Odds"),
        "evens": _("Evens"),
        "three-rounds": _("Three rounds"),
        "best-of-3": _("Best of 3"),
        "best-of-5": _("Best of 5"),
        "pub": _("Pub"),
        "elimination": _("Elimination"),
    }.get(preset, preset)


def player_name(names: tuple[str, ...], seat: int) -> str:
    return names[seat - 1] or _("Player {seat}").format(seat=seat)


def players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def dice_count(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def tokens(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def points(count: int) -> str:
    return ngettext("{count} pt", "{count} pts", count).format(count=count)


def throw(dice: Dice) -> str:
    faces = " + ".join(map(str, dice))
    return f"{faces} = {sum(dice)}" if len(dice) > 1 else faces


def move(flaps: Flaps, plus: str = " + ") -> str:
    return plus.join(map(str, sorted(flaps, reverse=True)))


def game(preset: str, rules: Rules, seats: int) -> str:
    parts = [title(preset), players(seats)]
    if rules.match == "pot":
        parts.append(_("stake {stake}").format(stake=rules.stake))
    return ", ".join(parts)


def percent(chance: float) -> str:
    """Rounding never makes a thing certain or impossible."""
    if 0 < chance < 0.01:
        number = "<1"
    elif 0.99 < chance < 1:
        number = ">99"
    else:
        number = str(round(chance * 100))
    return _("{number}%").format(number=number)


def amount(points: float) -> str:
    """Its size, with no sign. Digital scores run to 15 digits, where a tenth is only noise."""
    tenths = round(abs(points) * 10)
    if tenths >= 1000:
        return str(round(abs(points)))
    is_tiny = points and not tenths
    whole, tenth = divmod(1 if is_tiny else tenths, 10)
    return ("<" if is_tiny else "") + _("{whole}.{tenth}").format(whole=whole, tenth=tenth)


def runs(flaps: Flaps) -> str:
    """Such as 1, 2, 5-9."""
    parts = []
    for _offset, pairs in groupby(enumerate(sorted(flaps)), lambda pair: pair[1] - pair[0]):
        run = [str(flap) for _index, flap in pairs]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
