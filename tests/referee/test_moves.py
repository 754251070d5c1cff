"""A turn under a player's hands."""

import pytest
from support.virtual_box import SHUTTING_TURN, WORKED_TURN, VirtualBox

from shutbox.referee.commands import ScreenStatus


def test_the_worked_turn_scores_three(box):
    box.play(WORKED_TURN)
    box.roll(5)
    assert (box.phase, box.dice, box.open, box.scores) == ("reset", (5,), {3}, [[3]])
    assert box.message == "No move: Player 1 scores 3. Raise all the flaps."
    box.lift()
    assert (box.phase, box.dice, box.open, box.match.winner) == ("lobby", (5,), {3}, 1)


def test_leds_narrow_as_flaps_fall(box):
    box.roll(4, 2)
    assert box.watch_lamps(1) == [{1, 2, 3, 4, 5, 6}]
    box.lower(1)
    assert box.watch_lamps(1) == [{2, 3, 5}]
    assert (box.message, box.bench.looks.roll_lamp) == ("Still 5 short.", False)
    box.lower(5)
    assert (box.phase, box.watch_lamps(1), box.bench.looks.roll_lamp) == ("roll", [set()], True)


def test_a_move_can_be_changed_until_the_next_roll(box):
    box.roll(6, 5)
    box.lower(9, 2)
    box.lift(9, 2)
    box.lower(8, 3)
    box.roll(1, 1)
    assert box.open == {1, 2, 4, 5, 6, 7, 9}


def test_half_a_move_is_refused_with_the_reason(box):
    box.roll(6, 5)
    box.lower(9)
    box.tap()
    assert (box.dice, box.message) == ((6, 5), "Not yet! Still 2 short.")
    box.wait(3)
    assert box.message == "Still 2 short."


def test_flaps_are_judged_in_the_order_they_fell(box):
    box.roll(6, 5)
    box.lower(9, 5)
    assert (box.wrong, box.lit, box.message) == ({5}, set(), "Raise flap 5.")
    blinks = box.watch_lamps(1)
    assert len(blinks) in (6, 7)  # as fast as is safe
    assert set(blinks) == {frozenset({5}), frozenset()}
    box.lift(9)
    assert (box.wrong, box.lit) == (set(), {1, 2, 3, 4, 6})


def test_of_flaps_that_fall_together_the_highest_counts_first(box):
    box.roll(6, 5)
    box.bench.set_flap(5, True)
    box.wait(0.002)
    box.lower(9)
    assert box.wrong == {5}


def test_a_flap_beyond_a_whole_move_blocks_the_roll(box):
    box.roll(6, 5)
    box.lower(9, 2, 1)
    box.tap()
    assert (box.phase, box.wrong, box.dice) == ("move", {1}, (6, 5))


def test_a_final_flap_must_stay_down(box):
    box.play([((6, 5), (9, 2)), ((2, 1), (3,))])
    box.lift(9)
    box.tap()
    assert (box.phase, box.wrong) == ("move", {9})
    assert box.message == "Not yet! Lower flap 9 again."
    box.lower(9)
    assert box.phase == "roll"


def test_a_flap_lowered_before_the_first_throw_is_wrong():
    box = VirtualBox(players=2)
    box.score_43()
    box.lift()
    box.lower(4)
    box.tap()
    assert (box.phase, box.wrong, box.dice) == ("roll", {4}, ())


def test_the_last_flap_shuts_the_box_once_it_has_settled(box):
    box.play(SHUTTING_TURN[:-1])
    box.roll(5, 4)
    box.lower(6, 2)
    box.bench.set_flap(1, True)
    box.wait(0.015)
    assert box.scores == [[]]
    box.wait(0.01)
    assert (box.phase, box.scores) == ("reset", [[0]])


def test_knocking_every_flap_down_is_not_shutting_the_box(box):
    box.roll(6, 5)
    box.lower(*range(1, 10))
    box.tap()
    assert (box.phase, box.scores) == ("move", [[]])


def test_a_legal_move_can_grow_into_another():
    box = VirtualBox("plus-minus")
    box.roll(4, 1)
    assert box.message == "Lower lit flaps that add up to 5 or 3."
    box.lower(3)
    assert (box.phase, box.lit) == ("roll", {2})


def test_flaps_out_of_play_stay_dark_and_do_not_count():
    box = VirtualBox("three-down")
    box.roll(4, 5)
    box.lower(1)
    assert (box.down, box.wrong, box.watch_lamps(1)) == (set(), set(), [{4, 5, 9}])


def test_the_dice_are_hidden_and_roll_is_ignored_while_they_tumble():
    box = VirtualBox(board={"tumble_ms": 500})
    box.roll(6, 5)
    box.tap()
    box.lower(9, 5)
    assert (box.phase, box.dice, box.next_dice, box.wrong) == ("rolling", (), 2, set())
    box.wait(0.5)
    assert (box.phase, box.dice, box.wrong, box.refused) == ("move", (6, 5), {5}, False)


def test_a_box_with_no_screen_shows_each_die_as_they_tumble():
    box = VirtualBox(board={"tumble_ms": 1000})
    box.roll(3, 3)
    assert box.watch_lamps(0.95) == [{3}, set(), {3}, set()]


def test_a_box_with_a_screen_keeps_the_dice_secret_as_they_tumble():
    seen = []
    for faces in (1, 2), (6, 5):
        box = VirtualBox(board={"tumble_ms": 1000})
        box.submit(ScreenStatus(""))
        box.roll(*faces)
        seen.append(box.watch_lamps(0.9))
    assert seen[0] == seen[1]


def test_a_turn_with_no_flap_to_raise_stays_in_view_until_the_next_throw():
    box = VirtualBox("evens", players=2)
    box.roll(1, 2)
    assert (box.phase, box.player, box.dice) == ("roll", 2, ())
    assert (box.last_turn.dice, box.last_turn.score) == ((1, 2), 20)
    assert box.message.startswith("No move: Player 1 scores 20. Player 2, press ROLL.")
    box.roll(1, 1)
    assert box.last_turn is None


def test_the_last_flap_does_not_shut_the_box_while_another_is_wrong(box):
    box.play([*SHUTTING_TURN[:-1], ((5, 4), (6, 2))])
    box.lift(9)
    box.lower(1)
    assert (box.scores, box.wrong) == ([[]], {9})
    box.lower(9)
    assert box.scores == [[0]]


def test_a_flap_that_bounces_keeps_its_place_in_the_order(box):
    box.play([((6, 5), (9, 5))])
    for down in False, True:
        box.bench.set_flap(9, down)
        box.wait(0.001)
    box.settle()
    assert box.wrong == {5}


def test_a_flap_that_falls_first_keeps_its_place_while_another_settles(box):
    box.roll(6, 5)
    box.bench.set_flap(1, True)
    box.wait(box.wiring.debounce_ms / 1000 - 0.002)
    box.bench.set_flap(5, True)
    box.wait(0.004)
    assert box.chosen == {1, 5}


def test_the_last_players_score_leaves_the_screen_as_the_next_ones_dice_fly():
    box = VirtualBox(players=2, flaps=[5, 6], board={"tumble_ms": 500})
    box.roll(1, 1)
    box.wait(2)
    assert box.last_turn.score == 11
    box.roll(6, 5)
    assert (box.phase, box.last_turn) == ("rolling", None)


@pytest.mark.parametrize("moves_before", range(3))
def test_a_flap_that_is_left_out_never_scores_whenever_it_stuck(box, moves_before):
    turn = [((4, 4), (8,)), ((3, 2), (5,)), ((1, 1), (2,)), ((1, 1), ())]
    box.play(turn[:moves_before])
    box.pick("stuck", "9")
    box.play(turn[moves_before:])
    assert box.scores == [[1 + 3 + 4 + 6 + 7]]


def test_the_box_is_shut_when_only_a_stuck_flap_is_left(box):
    box.play([((6, 6), (8, 4)), ((6, 6), (7, 5)), ((6, 6), ())])
    box.pick("stuck", "9")
    box.lower(6, 3, 2, 1)
    assert (box.scores, box.phase) == ([[0]], "reset")
