"""Big throws, highlights, and the score to beat."""

import pytest
from screen.reading import words
from screen.scenes import CoachedBox
from support.virtual_box import SHUTTING_TURN, WORKED_TURN, VirtualBox
from support.virtual_pico import SerialBox

from shutbox.box.pages import page_state
from shutbox.referee.lights import TUNES, Sound, length, pattern_of
from shutbox.table.commands import Choose, Draw
from shutbox.wiring.board import Meaning, Signal

SCORES_3 = [*WORKED_TURN, ((5,), ())]
TUMBLING = {"board": {"tumble_ms": 500}}


def before_a_nine(box):
    for dice, move in SHUTTING_TURN[:3]:
        box.roll(*dice)
        box.wait(0.5)
        box.lower(*move)
    return box


def caption(box):
    told = page_state(box.view)["highlight"]
    return told and [told["name"], told["headline"], *told["lines"]]


@pytest.mark.parametrize("kind", [VirtualBox, SerialBox])
def test_the_leds_the_screen_and_the_message_tell_of_a_throw_that_could_shut_it(kind):
    box = before_a_nine(kind())
    assert (box.state["shuts_on"], box.lit, box.bench.looks.roll_lamp) == ([9], set(), True)
    assert "A 9 shuts it: 1 in 9." in box.message
    assert "A 9 shuts it / 1 in 9" in words(box.view)
    assert {*box.watch_lamps(2)} == {*map(frozenset, [(1, 9), (2, 8), (3, 7), (4, 6), ()])}
    box.lift(5)
    assert (box.state["shuts_on"], box.watch_lamps(1)) == ([], [{5}])


def test_with_real_dice_it_is_told_while_the_throw_is_awaited():
    box = VirtualBox(real_dice=True)
    for move in (), (9, 3), (8, 4), (7, 5):
        box.lower(*move)
        assert box.state["shuts_on"] == []
        box.tap()
    assert (box.state["shuts_on"], "A 9 shuts it" in words(box.view)) == ([9], True)


@pytest.mark.parametrize("dice", [(5, 4), (5, 6), (5, 1)])
def test_a_big_throw_takes_longer_whatever_it_is_and_its_dice_land_in_turn(dice):
    box = before_a_nine(VirtualBox(**TUMBLING))
    views = box.watch()
    box.roll(*dice)
    box.wait(0.9)
    assert (box.landed, box.cue.sound) == ((), Sound.SUSPENSE)
    box.wait(1)
    assert (box.phase, box.dice, box.landed) == ("rolling", (6, 6), (5,))
    assert views[-1].landed == (5,)
    box.wait(0.1)
    assert box.dice == dice
    assert not box.cue or box.cue.sound is not Sound.SUSPENSE


def test_no_die_lands_before_the_throw_is_saved(start):
    box = before_a_nine(start(**TUMBLING))
    box.stalled = {"storage"}
    box.roll(5, 4)
    box.wait(1.9)
    assert box.landed == ()


def test_neither_the_records_nor_the_log_give_away_a_throw_in_the_air(start):
    box = before_a_nine(start(**TUMBLING))
    told, db = [], box.store._archive.db
    box.store.on_logged.append(lambda: told.append(True))
    box.roll(5, 6)
    box.wait(1.9)
    saved = box.logged()
    assert saved[-1]["type"] == "match_ended"
    assert (box.leaders.tonight, box.feats.best_turns, told) == ((), {}, [])
    assert all(each.get("dice") != [5, 6] for each in saved[: box.store.last_seen(db)])
    box.wait(0.1)
    assert (box.leaders.tonight[0].score, told, box.store.last_seen(db)) == (9, [True], len(saved))


def test_a_shut_box_says_whose_it_is_how_rare_and_how_many_there_have_been(start):
    box = start()
    box.name("Ana")
    box.play(SHUTTING_TURN)
    assert caption(box) == ["Ana", "Box shut!", "1 turn in 10, at best", "The first tonight"]
    box.lift()
    assert caption(box), "the room may look for longer than the flaps take to raise"
    box.play(SHUTTING_TURN)
    assert caption(box)[-1] == "That makes 2 tonight"
    box.night = "two"
    box.wait(7)
    assert (caption(box), box.feats.shuts_tonight) == (None, 0)
    last, best = box.feats.last_shut, box.feats.best_turns[box.table.game]
    assert (last.name, last.is_tonight) == ("Ana", False)
    assert best.play == tuple((dice, frozenset(move)) for dice, move in SHUTTING_TURN)


def test_a_press_ends_a_highlight_and_throws_for_the_next_player():
    box = CoachedBox(players=2)
    box.play(SHUTTING_TURN)
    box.lift()
    box.roll(6, 5)
    assert (box.highlight, box.player, box.phase) == (None, 2, "move")


@pytest.mark.parametrize(
    ("turn", "line"),
    [
        (SCORES_3, "A 3 would have shut it"),
        ([*SHUTTING_TURN[:3], ((5, 5), ())], "A 9 would have shut it"),
        ([*SHUTTING_TURN[:3], ((6, 6), ())], None),
    ],
)
def test_a_near_miss_has_one_flap_to_go_or_is_out_by_one(box, turn, line):
    box.play(turn)
    assert caption(box) == (line and ["Player 1", "So close!", line])
    assert (box.bench.looks.hertz == TUNES[Sound.GROAN][0][0]) == bool(line)


def test_the_win_is_the_winners_though_another_played_last():
    box = VirtualBox(players=2)
    box.play(SHUTTING_TURN)
    box.lift()
    box.play(SCORES_3)
    assert caption(box) == ["Player 1", "Winner!", "Player 1 wins with 0!", "So close, Player 2!"]


def test_only_the_final_crowns_a_champion(box):
    box.submit(Draw(list("ABCD")))
    occasions = []
    for _heat in range(3):
        for turn in box.score_42, box.score_43:
            box.lift()
            turn()
        occasions.append(box.highlight.occasions[0])
    assert occasions == ["win", "win", "champion"]
    assert caption(box)[:2] == [box.names[box.match.winner - 1], "Champion"]


def test_a_solo_turn_chases_the_best_before_it_and_says_when_that_is_beaten(box):
    box.play([*WORKED_TURN[:3], ((1, 1), ())])
    box.lift()
    assert box.state["to_beat"] == 19
    chases = []
    for step in SHUTTING_TURN[:3]:
        box.play([step])
        chases.append(page_state(box.view)["chase"])
    assert chases == ["15 more to lead", "3 more to lead", "19 is beaten!"]
    box.roll(6, 6)
    assert caption(box) == ["Player 1", "Best so far!", "9 beats 19"]
    box.lift()
    box.score_43()
    assert (box.to_beat, caption(box)) == (9, None)


def test_a_power_cut_in_mid_turn_keeps_the_score_to_beat(start):
    box = start()
    box.score_42()
    box.lift()
    box.roll(6, 5)
    assert start().to_beat == 42


@pytest.mark.parametrize(
    "fresh_start",
    [
        lambda box: box.play(SHUTTING_TURN),
        lambda box: box.wait(5 * 60),
        lambda box: box.submit(Choose(rules="pairs")),
        lambda box: box.submit(Choose(real_dice=True)),
        lambda box: box.submit(Choose(players=2)),
    ],
)
def test_a_solo_score_is_no_target_after_a_shut_box_or_a_lull_or_in_another_game(box, fresh_start):
    box.score_43()
    box.lift()
    box.wait(4 * 60)
    assert box.to_beat == 43
    fresh_start(box)
    assert box.to_beat is None


@pytest.mark.parametrize("size", [1, 4, 9, 12])
@pytest.mark.parametrize(
    "show", [Meaning.WRONG, Meaning.SUSPENSE, Meaning.TUMBLE, Meaning.SHUT, Meaning.WIN]
)
def test_no_show_lights_a_flap_more_than_three_times_a_second(show, size):
    signal = Signal(show, frozenset(range(1, size + 1)))
    for flap in signal.flaps:
        assert sum(flap in lit for lit, _seconds in pattern_of(signal)) <= 3 * length(signal)
