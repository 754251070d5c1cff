"""What holding ROLL does."""

from support.virtual_box import WORKED_TURN, VirtualBox


def test_a_press_acts_on_release(box):
    box.faces.extend([6, 5])
    box.press(0.5)
    assert box.phase == "lobby"
    box.let_go()
    assert box.dice == (6, 5)


def test_a_hold_changes_the_number_of_dice_without_throwing(box):
    box.play(WORKED_TURN)
    assert box.message == "Press ROLL to throw 1 die, or hold it for 2 dice."
    box.press(1.1)
    assert box.message == "Let go for 2 dice."
    box.let_go()
    assert (box.next_dice, box.dice) == (2, (6, 1))
    box.hold(1.1)
    assert box.next_dice == 1
    box.hold(1.1)
    box.roll(2, 1)
    assert box.lit == {3}


def test_the_chosen_dice_belong_to_the_move_they_were_chosen_for():
    box = VirtualBox(flaps=[1, 2, 3, 6], move="single", fewer_dice=["sum"])
    box.roll(6, 1)
    box.lower(6)
    box.hold(1.1)
    box.hold(1.1)
    assert box.next_dice == 1
    box.lift(6)
    box.lower(1)
    assert box.next_dice == 2


def test_a_hold_with_nothing_to_step_through_is_a_tap(box):
    box.play([((6, 5), (9, 2))])
    box.faces.extend([1, 2])
    box.hold(3)
    assert box.dice == (1, 2)


def test_a_long_hold_gives_up_and_the_rest_play_on():
    box = VirtualBox(players=3)
    box.play([((6, 5), (9, 2))])
    box.press(5.1)
    assert box.message == "Let go to give up."
    box.let_go()
    assert (box.phase, box.player, box.scores) == ("reset", 2, [[], [], []])
    box.lift()
    box.roll(6, 5)
    box.hold(5.1)
    assert (box.phase, box.match.winner) == ("lobby", 3)


def test_when_neither_of_the_last_two_has_thrown_nobody_wins():
    box = VirtualBox(players=3)
    box.roll(6, 5)
    box.hold(5.1)
    box.hold(5.1)
    assert (box.phase, box.player, box.match.winner) == ("lobby", None, None)


def test_giving_up_alone_abandons_the_match(box):
    box.roll(6, 5)
    box.hold(5.1)
    assert (box.phase, box.player, box.match.winner) == ("lobby", None, None)
    assert "abandoned" in box.message


def test_a_stuck_flap_is_left_out_for_everyone_until_it_moves():
    box = VirtualBox(players=3)
    box.score_43()
    box.hold(5.1)
    assert (box.phase, box.stuck, 2 in box.flaps) == ("roll", {2}, False)
    box.roll(2, 1)
    assert box.lit == {3}
    assert box.message.endswith("Flap 2 is stuck.")
    box.lift(2)
    assert (box.stuck, box.wrong, 2 in box.flaps) == (set(), set(), False)
    box.lower(3)
    box.roll(1, 1)
    box.lift()
    assert (box.scores[1], 2 in box.flaps) == ([40], True)
    assert box.news[-1].sheet.had_stuck_flaps


def test_a_flap_stuck_at_power_on_does_not_count_the_players():
    box = VirtualBox(down=[7])
    box.hold(5.1)
    box.roll(6, 1)
    assert (len(box.match.players), 7 in box.lit) == (1, False)


def test_a_flap_that_sticks_in_the_lobby_can_be_left_out(box):
    box.lower(4)
    box.tap()
    box.hold(5.1)
    box.roll(2, 2)
    assert (len(box.match.players), box.lit) == (4, {1, 3})


def test_a_flap_that_jams_before_the_first_throw_costs_nobody_the_match():
    box = VirtualBox(players=2)
    box.score_43()
    box.lift()
    box.lower(4)
    box.hold(5.1)
    assert (box.player, box.stuck, box.wrong) == (2, {4}, set())


def test_not_every_flap_can_be_stuck():
    box = VirtualBox(flaps=[3, 4], down=[3, 4])
    box.hold(5.1)
    assert (box.phase, box.stuck, box.refused) == ("reset", set(), True)


def test_rules_that_stuck_flaps_leave_no_move_in_do_not_start():
    box = VirtualBox(down=[2, 4], menu=("classic", "evens"))
    box.hold(5.1)
    box.lower(6, 8)
    box.hold(5.1)
    box.hold(1.1)
    box.tap()
    assert (box.phase, box.table.preset, box.wrong) == ("lobby", "evens", {2, 4, 6, 8})
    box.hold(1.1)
    box.roll(2, 1)
    assert box.lit == {3}


def test_the_first_of_three_can_give_up_before_anyone_has_thrown():
    box = VirtualBox(players=3, real_dice=True)
    box.tap()
    box.hold(5.1)
    assert (box.match.players[0].out, box.player) == (True, 2)


def test_after_a_throw_a_wrong_flap_is_no_jammed_flap():
    box = VirtualBox(players=3)
    box.play([((1, 1), (9,))])
    box.hold(5.1)
    assert (box.match.players[0].out, box.stuck) == (True, set())
