"""What the menu offers on each topic, and what comes of a choice."""

from collections.abc import Iterable
from typing import NamedTuple

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.odds.opponent import OPPONENTS
from shutbox.referee.commands import Agree, ChooseDice, EndMatch, GiveUp, Join, LeaveOut, NewGame
from shutbox.referee.position import Position
from shutbox.referee.sheet import Sheet
from shutbox.table.commands import (
    Casual,
    Choose,
    Command,
    EndKnockOut,
    Name,
    NewGroup,
    NoShow,
    Prefer,
    Skip,
)
from shutbox.table.names import same_name
from shutbox.table.table import ASSISTS, SEATS

MOST_REGULARS = 8
STAKES = (*range(1, 10), 10, 20, 50, 100)
FOR_THE_OWNER = "owner"
# Whatever takes something away asks first, and a tap says yes.
QUESTIONS = (
    "end_match", "give_up", "new_game", "leave_out", "clear_names",
    "skip", "drop", "end_knockout", FOR_THE_OWNER,
)  # fmt: skip


class Scene(NamedTuple):
    """How the game stood when the menu was called for."""

    at_rest: Flaps  # the flaps that were down
    in_the_way: Flaps = NO_FLAPS  # one or two, which may be stuck
    wanted: Flaps = NO_FLAPS  # lit for a move, so the likeliest to be stuck standing
    other_dice: int | None = None


class Topic(NamedTuple):
    name: str = ""  # the id of the item that leads here; empty at the top
    about: tuple[int, ...] = ()  # a question's flaps, entrant or number of players
    question: str = ""  # the key of the sentence that the owner's page asks


def ids(topic: Topic, position: Position, scene: Scene) -> list[str]:
    """What would change nothing is left out."""
    table = position.next_table
    values: Iterable[object]
    chosen: object = None
    match topic.name:
        case "" if position.playing:
            values = _in_a_match(position.playing, position, scene)
        case "":
            values = _between_matches(position, scene)
        case "players":
            values = SEATS[table.fewest_people - 1 :]
            chosen = None if position.sheet or any(table.names) else table.people
        case "rules":
            values, chosen = position.venue.menu_for(position.size_for_games), table.preset
        case "match":
            values, chosen = position.venue.match_kinds, table.rules.match
        case "stake":
            values, chosen = STAKES, table.rules.stake
        case "opponent":
            values, chosen = OPPONENTS, table.opponent
        case "assist":
            values, chosen = ASSISTS, table.assist
        case "language":
            values, chosen = position.venue.languages, table.language
        case "stuck":
            values = sorted(_may_stick(position), key=lambda flap: flap not in scene.wanted)
        case "regulars":
            values = _unseated_regulars(position)
        case "no_show":
            values = position.lineup.next_heat.players if position.lineup.next_heat else ()
        case "help":
            values = ["more"]
        case _:
            values = ["no"]
    return [str(value) for value in values if value != chosen]


def _in_a_match(sheet: Sheet, position: Position, scene: Scene) -> list[str]:
    offered = {
        "end_match": True,
        "add_player": sheet.can_join,
        "stuck": bool(_may_stick(position)),
        "give_up": not sheet.house_plays,
        "help": True,
    }
    offered |= _switches(position) | {"language": len(position.venue.languages) > 1}
    return _likeliest_first(offered, scene)


def _between_matches(position: Position, scene: Scene) -> list[str]:
    table, may_stick = position.next_table, bool(_may_stick(position))
    if table.is_heat:
        offered = dict.fromkeys(["no_show", "casual", "help", "end_knockout"], True)
        offered["stuck"] = may_stick
    else:
        offered = {
            "skip": table.is_called_group,
            "next_heat": bool(position.lineup.next_heat),
            "players": True,
            "rules": bool(ids(Topic("rules"), position, scene)),
            "opponent": True,
            "regulars": bool(table.unnamed_seat and _unseated_regulars(position)),
            "stuck": may_stick,
            "stake": table.rules.match == "pot",
            "match": table.preset in position.venue.titles,
            "help": True,
            "real_dice": True,
        }
    listed = _likeliest_first(offered | _switches(position), scene)
    if len(position.venue.languages) > 1:
        listed.insert(3, "language")  # for those who cannot read the way to page two
    return listed


def _switches(position: Position) -> dict[str, bool]:
    table = position.next_table
    return {
        "hints": table.shows_sums and (position.venue.offers_hints or table.hints),
        "sound": not position.is_hushed,
        "assist": not (position.playing and table.shows_sums),  # a match's menu has two pages
    }


def _likeliest_first(offered: dict[str, bool], scene: Scene) -> list[str]:
    wanted = ["stuck"] * bool(scene.in_the_way) + ["dice"] * bool(scene.other_dice)
    return wanted + [id for id, is_offered in offered.items() if is_offered and id not in wanted]


def _unseated_regulars(position: Position) -> list[str]:
    """A name is its item's id, so it must not be one of the menu's own."""
    seated = set(map(same_name, position.next_table.names[: position.next_table.people]))
    names = (name for name in position.regulars_on_offer if name not in ("more", "no"))
    return [name for name in names if same_name(name) not in seated][:MOST_REGULARS]


def _may_stick(position: Position) -> list[int]:
    flaps = sorted(position.in_play - position.stuck)
    return [flap for flap in flaps if position.can_leave_out(frozenset({flap}))]


def after(topic: Topic, id: str, position: Position, scene: Scene) -> Topic | Command | None:
    """What picking an item leads to: another page, or something to do on leaving."""
    table = position.next_table
    match topic.name or id:
        case "stuck" if scene.in_the_way and not topic.name:
            return Topic("leave_out", tuple(sorted(scene.in_the_way)))
        case "dice" if scene.other_dice:
            return ChooseDice(scene.other_dice, scene.at_rest)
        case "add_player":
            return Join()
        case "casual" | "next_heat":
            return Casual(id == "casual")
        case "real_dice":
            return Choose(real_dice=not table.real_dice)
        case "hints":
            return Prefer(hints=not table.hints)
        case "sound":
            return Prefer(sound=not table.sound)
    return _chosen(topic, id, position) if topic.name else Topic(id)


def _chosen(topic: Topic, id: str, position: Position) -> Topic | Command | None:
    match topic.name:
        case "players" if any(position.next_table.names):
            return Topic("clear_names", (int(id),))
        case "players":
            return NewGroup(int(id))
        case "clear_names":
            return Choose(players=topic.about[0])
        case "rules":
            return Choose(rules=id)
        case "match":
            return Choose(match=id)
        case "stake":
            return Choose(stake=int(id))
        case "opponent":
            return Choose(opponent=id)
        case "assist":
            return Prefer(assist=id)
        case "language":
            return Prefer(language=id)
        case "regulars" if seat := position.next_table.unnamed_seat:
            return Name(seat, id)
        case "no_show":
            return Topic("drop", (int(id),))
        case "stuck":
            return LeaveOut(frozenset({int(id)}))
    return None


def yes(topic: Topic) -> Command | None:
    """What a tap does on this page, besides leaving it."""
    match topic.name:
        case "leave_out":
            return LeaveOut(frozenset(topic.about))
        case "clear_names":
            return NewGroup(*topic.about)
        case "drop":
            return NoShow(topic.about[0])
    answers: dict[str, Command] = {
        "end_match": EndMatch(),
        "give_up": GiveUp(),
        "new_game": NewGame(),
        "skip": Skip(),
        "end_knockout": EndKnockOut(),
        FOR_THE_OWNER: Agree(),
    }
    return answers.get(topic.name)
