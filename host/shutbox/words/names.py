"""What games, players, throws and figures are called."""

from collections.abc import Iterable
from itertools import groupby

from shutbox.game.pieces import Dice, Flaps
from shutbox.game.presets import nearest_preset
from shutbox.referee.view import View
from shutbox.table.table import ASSISTS, THE_HOUSE, Table
from shutbox.words.language import _, ngettext, speaking


def title(table: Table) -> str:
    """A preset that the settings have changed goes by the name of the one it has become."""
    return table.title or preset_title(nearest_preset(table.rules, table.preset))


def titles(view: View, games: Iterable[str]) -> dict[str, str]:
    return {name: title(view.venue.with_game(view.table, name)) for name in games}


def match_kind(match: str) -> str:
    kinds = {"round": _("One round"), "tournament": _("Best of several"), "pot": _("For a pot")}
    return kinds[match]


def preset_title(preset: str) -> str:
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
        "to-100": _("To 100"),
        "pub": _("Pub"),
        "elimination": _("Elimination"),
    }.get(preset, preset)


def player_name(names: tuple[str, ...], seat: int) -> str:
    if names[seat - 1] == THE_HOUSE:
        return _("The House")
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


def opponent(level: str) -> str:
    return {"easy": _("Easy"), "fair": _("Fair"), "perfect": _("Perfect")}.get(level, _("None"))


def assist(level: str) -> str:
    return _(ASSISTS[level])


def language_name(code: str) -> str:
    """In that language itself."""
    with speaking(code):
        return _("English")


def game(table: Table) -> str:
    parts = [title(table), players(table.people)]
    if table.has_house:
        level = opponent(table.opponent).lower()
        parts.append(_("against the house ({level})").format(level=level))
    if table.rules.match == "pot":
        parts.append(_("stake {stake}").format(stake=table.rules.stake))
    return ", ".join([*parts, _("real dice")] if table.real_dice else parts)


def percent(chance: float) -> str:
    """Rounding never makes a thing certain or impossible."""
    if 0 < chance < 0.01:
        number = "<1"
    elif 0.99 < chance < 1:
        number = ">99"
    else:
        number = str(round(chance * 100))
    return _("{number}%").format(number=number)


def runs(flaps: Flaps) -> str:
    """Such as 1, 2, 5-9."""
    parts = []
    for _offset, pairs in groupby(enumerate(sorted(flaps)), lambda pair: pair[1] - pair[0]):
        run = [str(flap) for _index, flap in pairs]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
