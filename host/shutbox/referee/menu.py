"""The menu as a mode: which flap carries which item, and when one is picked."""

from dataclasses import dataclass, replace
from typing import Self

from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.referee import gestures, offers
from shutbox.referee.flaps import FlapRow
from shutbox.referee.gestures import Tap
from shutbox.referee.modes import Lights, Mode, Verdict, in_the_way
from shutbox.referee.offers import Scene, Topic
from shutbox.referee.position import Position
from shutbox.referee.view import Ask, Item, MenuPage, Phase
from shutbox.wiring.board import Meaning, Signal

KEPT = 30.0  # idle seconds
TOP = Topic()
_NUMBERS = ("players", "stake")  # where flap 3 stands for three

# How many items fit on the screen, `more` included: numbers are short, and a game has two lines.
_ROOM = dict.fromkeys(_NUMBERS, 9) | {"rules": 4}
_USUAL_ROOM = 5


@dataclass(frozen=True)
class Menu(Mode):
    """The game waits underneath. A flap picks when it leaves the place that it had at the press."""

    scene: Scene
    topic: Topic = TOP
    passed: int = 0  # how many items the pages before this one had
    items: tuple[Item, ...] = ()
    spare: int | None = None  # turns the page too, in case the flap of `more` is the stuck one

    @classmethod
    def over(cls, game: Mode, position: Position, row: FlapRow, down: Flaps, topic: Topic) -> Self:
        verdict = game.judge(position, row, down)
        all_have_moved = topic.name == "new_game"
        jammed = NO_FLAPS if all_have_moved else in_the_way(position, row, verdict)
        return cls(Scene(down, jammed, verdict.lit, game.other_dice(position, verdict)), topic)

    def laid_out(self, position: Position, row: FlapRow) -> Self:
        scene, name = self.scene, self.topic.name
        unusable = position.stuck | position.venue.broken | row.faulty | scene.in_the_way
        usable = flaps_up_to(position.size) - unusable
        ids = offers.ids(self.topic, position, scene)
        room = min(_ROOM.get(name, _USUAL_ROOM), len(usable))
        laps, first = divmod(self.passed, len(ids) or 1)
        # `more` shares a game's line. And it takes a sound flap to name each that is in doubt.
        most = {"rules": room - 1, "stuck": min(room - 1, len(usable) // 2)}.get(name, room)
        if len(ids) > most and room > 1:
            ids = [*ids[first : first + min(most, room - 1)], "more"]
        flaps = sorted(usable)
        if laps % 2 and not name:  # a dead flap must not hide the same item for ever
            flaps = flaps[1:] + flaps[:1]
        flaps.sort(key=(row.steady ^ scene.at_rest).__contains__)
        named = [flap for flap in flaps if str(flap) in ids]
        own = {str(flap): flap for flap in named if name in _NUMBERS}
        if name == "stuck":  # whoever cannot tip this flap has no need of another page
            own = {"more": named[0]} if named and "more" in ids else {}
            flaps.sort(key=named.__contains__)
        free = (flap for flap in flaps if flap not in own.values())
        items = tuple(Item(own.get(id) or next(free), id) for id in ids[: len(flaps)])
        spare = next(free, None) if "more" in ids and not name else None
        return replace(self, items=items, spare=spare)

    def turned(self) -> Self:
        return replace(self, passed=self.passed + max(len(self.items) - 1, 1))

    def page(self, row: FlapRow) -> MenuPage:
        """A flap that is out of place could pick nothing, so its item waits until it is back."""
        out_of_place = row.steady ^ self.scene.at_rest
        items = tuple(item for item in self.items if item.flap not in out_of_place)
        name, about, question = self.topic
        return MenuPage(name, items, self.passed, about, self.scene.other_dice, question)

    def picked(self, moved: Flaps, row: FlapRow) -> str | None:
        """Several flaps at once are a sleeve, and no choice."""
        tipped = NO_FLAPS if row.roll_is_down else moved & (row.steady ^ self.scene.at_rest)
        choices = (*self.items, (self.spare, "more"))
        return next((id for flap, id in choices if tipped == {flap}), None)

    @property
    def asks_for_the_owner(self) -> bool:
        return self.topic.name == offers.FOR_THE_OWNER

    @property
    def offers_a_new_game(self) -> bool:
        return self.topic.name == "new_game"

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        items = () if row.roll_is_down else self.page(row).items
        return Verdict(Phase.MENU, lit=frozenset(item.flap for item in items))

    def lights(self, position: Position, row: FlapRow) -> Lights:
        return Signal(Meaning.LEGAL, self.judge(position, row, row.down).lit), False

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        return Ask.PICK

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        return gestures.LeaveMenu()
