"""Every page of the screen, reached by playing. The tests and the manual's pictures share them."""

import hashlib
from dataclasses import replace
from typing import NamedTuple
from unittest import mock

from screen.reading import slides
from support.fake_radio import HOTSPOT
from support.virtual_box import SHUTTING_TURN, WORKED_TURN, VirtualBox

from shutbox.odds.advice import Solver
from shutbox.odds.review import Review, Slip
from shutbox.referee.commands import Invite, Post, PostLeaders, PostQrCard, PostRegulars
from shutbox.referee.gestures import HOLD
from shutbox.referee.referee import CHOICE_SHOWN
from shutbox.referee.view import Best, Invitation, Leaders, View
from shutbox.screen.render import LATE, SLIDE
from shutbox.table.commands import Draw, Name, Prefer, Queue
from shutbox.table.knockout import KnockOut
from shutbox.table.notice import Notice
from shutbox.words import owner

SAMPLES = "Sample A", "Sample B", "Sample C"
LONG_NAME = "Échantillon Prénom X"
# An address from the range that is kept for documentation.
FINGERPRINT = hashlib.sha256(b"a sample").digest().hex(" ").upper()
INVITATION = Invitation("203.0.113.120:8099", "123456", "http://203.0.113.120:8099/table#123456")
FIRST_LATE = round(LATE / SLIDE)  # on a page of one, two or four slides
LONGEST_MOVES = frozenset({8, 4, 3, 2, 1}), frozenset({6, 5, 4, 2, 1})
HUGE_REVIEW = Review(4e9, 98765432101112.4, 8765432101112.6, Slip(8e12, (6, 6, 6), *LONGEST_MOVES))
CARELESS_TURN = [((6, 5), (6, 5)), ((1, 1), (2,)), ((1, 1), ())]


class Scene(NamedTuple):
    title: str
    view: View
    slide: float = 0

    @property
    def now(self):
        return self.view.touched_at + self.slide * SLIDE


def seated(rules, *names, **changes):
    box = VirtualBox(rules, len(names), **changes)
    for seat, name in enumerate(names, 1):
        box.submit(Name(seat, name))
    return box


class CoachedBox(VirtualBox):
    def extras(self):
        return {"solver": Solver()}


def hinted(*args, **changes):
    box = CoachedBox(*args, **changes)
    box.submit(Prefer(hints=True))
    return box


def held(title, box, seconds):
    """The press is then held on until the menu opens, and the menu is left."""
    box.press(seconds)
    scene = Scene(title, box.view, seconds / SLIDE)
    box.wait(HOLD)
    box.let_go()
    box.tap()
    return scene


def chattering(box):
    for edge in range(200):
        box.hardware.ground(box.wiring.switches[0], edge % 2 == 0)
        box.wait(0.004)
    return box.view


def scenes():
    playing = _lobby, _turn, _variants, _show, _matches, _records, _hints, _reviews
    playing += _menus, _house, _real_dice, _night
    for part in *playing, _bulletin, _mishaps, _extremes:
        yield from part()


def _lobby():
    box = VirtualBox()
    yield Scene("Lobby", box.view)
    yield Scene("Lobby, next lesson", box.view, 1)
    box.lower(3)
    yield Scene("Flap 3 lowered", box.view)
    box.tap()
    yield Scene("Three seated", box.view)
    box.lift()
    yield held("Holding ROLL", box, 0.9)
    box.pick("rules", "pub")
    yield Scene("A choice, confirmed", box.view)
    box.wait(CHOICE_SHOWN)
    yield Scene("A game for a pot", box.view)
    box.lower(1)
    yield Scene("Too few for a pot", box.view)
    box.lower(8, 9)
    yield Scene("Several flaps down", box.view)


def _turn():
    box = VirtualBox(players=2, board={"tumble_ms": 500})
    box.roll(6, 5)
    yield Scene("Rolling", box.view)
    box = VirtualBox(players=2)
    box.roll(6, 5)
    yield Scene("A throw", box.view)
    box.lower(9)
    yield Scene("Half a move", box.view)
    yield Scene("Walked away from", box.view, FIRST_LATE)
    box.lower(5)
    yield Scene("A wrong flap", box.view)
    box.tap()
    yield Scene("A refused tap", box.view)
    box.lift(5)
    box.lower(2)
    yield Scene("A whole move", box.view)
    box.play(WORKED_TURN[1:])
    yield Scene("A choice of dice", box.view)
    box.open_menu()
    yield Scene("The menu, with that choice", box.view)
    box.choose("dice")
    box.roll(6, 5)
    yield Scene("No move", box.view)
    box.lift()
    yield Scene("Next player", box.view)
    box.lower(4)
    yield Scene("Lowered too soon", box.view)
    box.lift()
    box.play(SHUTTING_TURN[:1])
    box.roll(6, 6)
    box.lift(9)
    yield Scene("Raised too late", box.view)
    box.lower(9, 8, 4)
    box.play(SHUTTING_TURN[2:])
    box.wait(box.highlight.staging.seconds)
    yield Scene("The winner", box.view)
    box.lift()
    yield Scene("Lobby, with the result", box.view)


def _variants():
    for rules, dice in ("twelve", (6, 4, 5)), ("single", (6, 2)), ("plus-minus", (6, 2)):
        box = seated(rules, SAMPLES[0])
        box.roll(*dice)
        yield Scene(f"Rules: {rules}", box.view)
    box = seated("classic", SAMPLES[0])
    box.play(SHUTTING_TURN)
    box.wait(box.highlight.staging.seconds)
    yield Scene("A shut box", box.view)


def _show():
    box = CoachedBox(board={"tumble_ms": 500})
    box.name(SAMPLES[0])
    for dice, move in SHUTTING_TURN[:3]:
        box.roll(*dice)
        box.wait(0.5)
        box.lower(*move)
    yield Scene("A big throw is next", box.view)
    box.roll(5, 4)
    box.wait(1.2)
    yield Scene("Its first die lands", box.view)
    box.wait(1)
    box.lower(6, 2, 1)
    yield Scene("It shuts the box", box.view)
    box = CoachedBox()
    box.play([*WORKED_TURN, ((4,), ())])
    yield Scene("A near miss", box.view)
    yield Scene("Luck and choice", box.view, len(slides(box.view)) - 1)
    box.lift()
    box.play(WORKED_TURN[:3])
    yield Scene("A gap to close", box.view)
    box = VirtualBox(players=2)
    box.play([*WORKED_TURN[:3], ((1, 1), ())])
    box.lift()
    box.play([((6, 6), (9, 3)), ((6, 6), (8, 4))])
    yield Scene("A throw for the match", box.view)
    box.submit(Prefer(assist="none"))
    yield Scene("The same with no help", box.view)
    box.roll(4, 3)
    yield Scene("A throw with no help", box.view)


def _matches():
    box = seated("best-of-3", *SAMPLES)
    for turn in box.score_43, box.score_42, box.score_43:
        box.lift()
        turn()
    yield Scene("A round's point", box.view)
    box.lift()
    box.score_42()
    box.lift()
    yield Scene("Standings", box.view, 1)
    box.roll(3, 4)
    yield Scene("A score to beat", box.view)
    box = seated("pub", *SAMPLES, stake=2)
    for turn in box.score_43, box.score_42, box.score_42:
        box.lift()
        turn()
    yield Scene("A tie", box.view)
    box.lift()
    yield Scene("A deciding round", box.view)
    for turn in box.score_43, box.score_42:
        box.lift()
        turn()
    yield Scene("The pot", box.view)
    yield Scene("Who pays", box.view, 1)
    box.lift()
    box.play(SHUTTING_TURN)
    yield Scene("A double pot", box.view)
    box = seated("elimination", *SAMPLES)
    for turn in [box.score_43] * 4:
        box.lift()
        turn()
    yield Scene("Out", box.view)
    box.lift()
    box.roll(2, 2)
    yield Scene("Elimination, as practice", replace(box.view, scores_are_practice=True))
    box.pick("give_up")
    yield Scene("Giving up", box.view)


def with_record(score, **changes):
    box = VirtualBox(**changes)
    box.submit(PostLeaders({box.table.game: Leaders((), (Best(score, ""),))}))
    return box


def _records():
    box = with_record(12)
    yield Scene("Lobby, with a record", box.view, 1)
    box.play(WORKED_TURN[:1])
    box.roll(4, 3)
    yield Scene("A record to beat", box.view, 1)
    box.lower(7)
    box.play(WORKED_TURN[2:])
    box.roll(5)
    yield Scene("A new record", box.view)
    box.lift()
    yield Scene("Lobby, after a record", box.view)
    box = with_record(0)
    box.roll(6, 5)
    yield Scene("A record to equal", box.view, 1)


def _hints():
    box = hinted()
    box.roll(6, 5)
    yield Scene("A hint", box.view)
    box = hinted(players=2)
    box.submit(Name(2, LONG_NAME))
    box.play(CARELESS_TURN)
    box.lift()
    yield Scene("Next player, with hints", box.view)
    box.stalled = {"coach"}
    box.roll(6, 5)
    yield Scene("Waiting for a hint", box.view)
    box.stalled = set()
    box.wait(0)
    yield Scene("A hint, to win the round", box.view)
    box.lower(*box.hint.move)
    yield Scene("A hint, followed", box.view)


def _reviews():
    box = CoachedBox(players=2)
    box.play(CARELESS_TURN)
    yield Scene("A word from the coach", box.view, 1)
    huge = replace(box.last_turn, score=round(sum(HUGE_REVIEW[:3])))
    yield Scene("A huge score", replace(box.view, last_turn=huge, review=HUGE_REVIEW), 1)
    box.lift()
    yield Scene("Review, flaps raised", box.view, 1)
    box = CoachedBox()
    box.play([*WORKED_TURN, ((5,), ())])
    yield Scene("A perfect turn", box.view, 1)
    box.lift()
    yield Scene("Lobby, with a review", box.view, 1)


def _menus():
    box = VirtualBox("pub", menu=("classic", "pub", "three-rounds", "best-of-3", "elimination"))
    box.press(HOLD + 0.1)
    yield Scene("The menu, ROLL still held", box.view)
    box.let_go()
    yield Scene("The menu", box.view)
    box.pick("more")
    yield Scene("The menu, next page", box.view)
    box.pick("more")
    yield Scene("The menu, last page", box.view)
    for topic in "rules", "players", "stake", "opponent", "language", "stuck", "help":
        box.tap()
        box.pick(topic)
        yield Scene(f"Menu: {topic}", box.view)
    yield Scene("Help: the score", box.view, 1)
    yield Scene("Help: who wins", box.view, 2)
    yield Scene("Help: the button", box.view, 3)
    box.tap()
    box.roll(6, 5)
    box.tap()
    box.tap()
    yield Scene("Two refused taps", box.view)
    box.open_menu()
    yield Scene("The menu in a match", box.view)
    box.pick("end_match")
    yield Scene("A question", box.view)
    box.pick("no")
    box.lower(9)
    box.idle(minutes=3)
    box.lift()
    yield Scene("A match that was left", box.view)
    box = seated("pub", *SAMPLES[:2])
    for _ in range(2):
        box.play(SHUTTING_TURN)
        box.lift()
    yield Scene("After a rematch", box.view, 4)
    box.pick("players", "3")
    yield Scene("Clearing the names", box.view)


def _house():
    box = VirtualBox(opponent="fair", board={"tumble_ms": 500})
    yield Scene("Lobby, with the house", box.view)
    for dice, move in CARELESS_TURN:
        box.roll(*dice)
        box.wait(0.5)
        box.lower(*move)
    box.faces.extend([6, 5, 4, 3, 1, 1])
    box.lift()
    for title, seconds in ("throws", 1.2), ("thinks", 3), ("moves", 1), ("has played", 9):
        box.wait(seconds)
        yield Scene(f"The house {title}", box.view)


def _real_dice():
    box = VirtualBox(players=2, real_dice=True)
    box.tap()
    yield Scene("Real dice", box.view)
    box.lower(1)
    yield Scene("Real dice, no move yet", box.view)
    box.lower(9, 2)
    yield Scene("Real dice, a move", box.view)
    box.tap()
    yield Scene("Real dice, next throw", box.view)
    box.tap()
    yield Scene("Real dice, no move?", box.view)
    box.tap()
    yield Scene("Real dice, the score", box.view)
    box.lift()
    yield Scene("Real dice, next player", box.view)


def _night():
    box = VirtualBox(players=2)
    box.submit(PostRegulars((*SAMPLES, LONG_NAME)))
    box.pick("regulars")
    yield Scene("Menu: recent names", box.view)
    box.tap()
    box.submit(Queue([*SAMPLES[:2], LONG_NAME]))
    yield Scene("The next group", box.view)
    box.open_menu()
    yield Scene("The menu for that group", box.view)
    box = VirtualBox()
    draw = KnockOut(box.table, "", 2, SAMPLES, ((0, 1), (2,)))
    with mock.patch.object(KnockOut, "drawn", return_value=draw):  # the pictures must not vary
        box.submit(Draw(SAMPLES))
    yield Scene("A heat is called", box.view)
    box.open_menu()
    yield Scene("The menu for a heat", box.view)
    box.pick("no_show")
    yield Scene("Menu: a no-show", box.view)
    box.pick("0")
    yield Scene("Dropping a no-show", box.view)
    box.pick("no")
    box.pick("end_knockout")
    yield Scene("Ending a knock-out", box.view)
    box.pick("no")
    for turn in [box.score_42, box.score_43] * 2:
        turn()
        box.lift()
    yield Scene("The champion", box.view)


def _bulletin():
    box = VirtualBox()
    box.submit(Invite(INVITATION))
    yield Scene("An invitation", box.view, 2)
    yield Scene("An invitation, to type", box.view, 10)
    box.post_address("Scores: ", INVITATION.address)
    yield Scene("An address", box.view)
    box.submit(PostQrCard("wifi", HOTSPOT.card))
    yield Scene("The box’s own Wi-Fi", box.view, 2)
    box.submit(Post("owner", Notice(owner.FINGERPRINT_SHOWN, {"fingerprint": FINGERPRINT})))
    yield Scene("The owner’s fingerprint", box.view)


def _mishaps():
    box = VirtualBox(players=2, down=[7])
    yield Scene("Flaps down at the start", box.view)
    yield Scene("Still down, much later", box.view, FIRST_LATE)
    box.pick("stuck")
    yield Scene("Leaving a flap out", box.view)
    box.choose()
    yield Scene("Lobby, with a stuck flap", box.view)
    box.roll(5, 4)
    yield Scene("A throw, with a stuck flap", box.view)
    yield Scene("A faulty switch", chattering(VirtualBox()))
    box.box.board_lost("No board found. Check its USB cable, or run `shutbox flash`.")
    yield Scene("Offline", box.view)


def _extremes():
    box = seated("twelve", LONG_NAME, "Пример", "🎲", score="digital", move="single")
    box.play([((6, 6, 6), (6,)), ((6, 6, 6), ())])
    yield Scene("A long name and score", box.view)
    box.lift()
    yield Scene("A Cyrillic name", box.view)
    box.play([((6, 6, 6), (6,)), ((6, 6, 6), ())])
    box.lift()
    yield Scene("Long standings", box.view, 1)
