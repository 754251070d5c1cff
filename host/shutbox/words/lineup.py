"""Calling players to the box: the queue and the knock-out."""

from shutbox.referee.view import View
from shutbox.table.knockout import KnockOut, Place
from shutbox.words.language import Sentence, _, all_of
from shutbox.words.names import player_name

QUOTED_LETTERS = 30


def about(name: str, why: str) -> str:
    """Which name of a list is refused."""
    short = name if len(name) <= QUOTED_LETTERS else f"{name[:QUOTED_LETTERS]}…"
    return _("“{name}”: {why}").format(name=short, why=why) if name else why


def entrant(name: str) -> str:
    """The owner may have removed a name."""
    return name or _("Anonymous")


def round_name(knockout: KnockOut, round: int) -> str:
    later = {1: _("Final"), 2: _("Semi-finals")}
    return later.get(len(knockout.rounds) - round, _("Round {number}").format(number=round + 1))


def heat_name(knockout: KnockOut, place: Place) -> str:
    round, number = place
    if len(knockout.rounds) - round == 1:
        return _("Final")
    if len(knockout.rounds) - round == 2:
        return _("Semi-final {number}").format(number=number + 1)
    return _("Round {round}, heat {number}").format(round=round + 1, number=number + 1)


def calling(view: View) -> str:
    """What goes before the names of those whom the box has seated."""
    knockout, heat = view.lineup.knockout, view.lineup.next_heat
    is_heat = view.table.is_heat
    return heat_name(knockout, heat.place) if is_heat and knockout and heat else _("Next up")


def called(view: View) -> list[str]:
    table = view.table
    return [player_name(table.names, seat) for seat in range(1, table.players + 1) if table.called]


def call(view: View) -> list[str]:
    if not (names := called(view)):
        return []
    return [_("{what}: {names}.").format(what=calling(view), names=all_of(names))]


def champion(view: View) -> str | None:
    knockout = view.lineup.knockout
    if not knockout or knockout.champion is None:
        return None
    return entrant(knockout.names[knockout.champion])


CROWNED = Sentence("{name} is the champion!")
CHAMPION = Sentence("Champion")
