"""A tap goes on, a hold opens the menu, and no press takes anything away."""

import pytest
from screen.reading import all_words, words
from support.virtual_box import SHUTTING_TURN, WORKED_TURN, VirtualBox
from support.virtual_pico import SerialBox

from shutbox.referee.commands import Rematch
from shutbox.table.commands import Choose, Name


@pytest.mark.parametrize("kind", [VirtualBox, SerialBox])
@pytest.mark.parametrize("seconds", [0.1, 1.4])
def test_a_tap_acts_on_release_however_slow(kind, seconds):
    box = kind()
    box.faces.extend([6, 5])
    box.press(seconds)
    assert box.phase == "lobby"
    box.let_go()
    assert (box.dice, box.table.preset) == ((6, 5), "classic")


@pytest.mark.parametrize("kind", [VirtualBox, SerialBox])
@pytest.mark.parametrize("seconds", [1.6, 5.4, 20])
def test_leaning_on_roll_opens_the_menu_and_answers_no_question(kind, seconds):
    box = kind("pub")
    box.roll(6, 5)
    box.tap(seconds)
    box.pick("end_match")
    box.tap(seconds)
    assert (box.menu.topic, box.player) == ("", 1)
    box.tap()
    assert (box.phase, box.dice, box.player) == ("move", (6, 5), 1)


def test_the_menu_changes_the_number_of_dice_without_throwing(box):
    box.play(WORKED_TURN)
    assert (
        box.message
        == "Press ROLL to throw 1 die, or hold it to choose 2 dice. A 3 shuts it: 1 in 6."
    )
    for dice in 2, 1, 2:
        box.open_menu()
        assert box.state["menu"]["items"][0]["label"].startswith(f"Throw {dice} di")
        box.choose("dice")
        assert (box.next_dice, box.dice) == (dice, (6, 1))
    box.roll(2, 1)
    assert box.lit == {3}


def test_the_first_throw_may_have_a_choice_of_dice_too():
    box = VirtualBox(flaps=3)
    box.choose("dice")
    box.roll(2, 1)
    assert box.lit == {1, 2, 3}


def test_the_chosen_dice_belong_to_the_move_they_were_chosen_for():
    box = VirtualBox(flaps=[1, 2, 3, 6], move="single", fewer_dice=["sum"])
    box.roll(6, 1)
    box.lower(6)
    box.choose("dice")
    box.choose("dice")
    assert box.next_dice == 1
    box.lift(6)
    box.lower(1)
    assert box.next_dice == 2


def test_one_who_gives_up_leaves_the_rest_to_play_on():
    box = VirtualBox(players=3)
    box.play([((6, 5), (9, 2))])
    box.choose("give_up")
    assert (box.phase, box.player, box.scores) == ("reset", 2, [[], [], []])
    box.lift()
    box.roll(6, 5)
    box.choose("give_up")
    assert (box.phase, box.match.winner) == ("lobby", 3)


def test_when_neither_of_the_last_two_has_thrown_nobody_wins():
    box = VirtualBox(players=3)
    box.roll(6, 5)
    box.choose("give_up")
    box.choose("give_up")
    assert (box.phase, box.player, box.match.winner) == ("lobby", None, None)


def test_giving_up_alone_abandons_the_match(box):
    box.roll(6, 5)
    box.choose("give_up")
    assert (box.phase, box.player, box.match.winner) == ("lobby", None, None)
    assert "abandoned" in box.message


def test_a_stuck_flap_is_left_out_for_everyone_until_it_moves():
    box = VirtualBox(players=3)
    box.score_43()
    box.choose("stuck")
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
    box.choose("stuck")
    box.roll(6, 1)
    assert (len(box.match.players), 7 in box.lit) == (1, False)


def test_a_flap_that_sticks_in_the_lobby_can_be_left_out(box):
    box.lower(4)
    box.tap()
    box.choose("stuck")
    box.roll(2, 2)
    assert (len(box.match.players), box.lit) == (4, {1, 3})


def test_a_flap_that_jams_before_the_first_throw_costs_nobody_the_match():
    box = VirtualBox(players=2)
    box.score_43()
    box.lift()
    box.lower(4)
    box.choose("stuck")
    assert (box.player, box.stuck, box.wrong) == (2, {4}, set())


def test_not_every_flap_can_be_stuck():
    box = VirtualBox(flaps=[3, 4], down=[3, 4])
    box.choose("stuck", "3")
    box.open_menu()
    assert "stuck" not in [item.id for item in box.menu.items]
    assert (box.stuck, box.menu.items[0].id) == ({3}, "players")


def test_rules_that_stuck_flaps_leave_no_move_in_do_not_start():
    box = VirtualBox(down=[2, 4], menu=("classic", "evens"))
    box.choose("stuck")
    box.lower(6, 8)
    box.choose("stuck")
    box.choose("rules", "evens")
    box.tap()
    assert (box.phase, box.table.preset, box.wrong) == ("lobby", "evens", {2, 4, 6, 8})
    box.choose("rules", "classic")
    box.roll(2, 1)
    assert box.lit == {3}


def test_the_first_of_three_can_give_up_before_anyone_has_thrown():
    box = VirtualBox(players=3, real_dice=True)
    box.tap()
    box.choose("give_up")
    assert (box.match.players[0].out, box.player) == (True, 2)


def test_a_switch_that_fails_open_after_its_move_can_be_left_out():
    box = VirtualBox(players=3)
    box.play([((6, 5), (9, 2)), ((4, 3), ())])
    box.lift(9)
    box.choose("stuck")
    assert (box.player, box.stuck, box.wrong, box.dice) == (1, {9}, set(), (4, 3))


# After a match


def after_a_match(**table):
    box = VirtualBox("pub", players=2, **table)
    box.name("Ana", "Bo")
    box.play(SHUTTING_TURN)
    box.lift()
    return box


def test_a_tap_is_the_rematch():
    box = after_a_match()
    assert "rematch" in box.message
    assert "rematch" in all_words(box.view)
    box.roll(6, 5)
    assert (box.player, box.names[:2], box.series) == (2, ("Ana", "Bo"), ((1, 2), (0, -2)))


@pytest.mark.parametrize("again", [lambda box: box.roll(6, 5), lambda box: box.submit(Rematch())])
def test_choices_made_since_the_match_are_kept(again):
    box = after_a_match()
    box.lower(9, 8, 7)  # nobody has raised the flaps yet
    box.submit(Choose("pairs", players=2))
    box.submit(Name(2, "Bob"))
    assert (box.match.winner, box.can_rematch) == (1, True)
    box.lift()
    again(box)
    assert (box.table.preset, box.names[:2], box.player) == ("pairs", ("Ana", "Bob"), 2)
    assert box.series == ((1, 2), (0, -2))


@pytest.mark.parametrize(
    "new_group",
    [
        lambda box: box.idle(minutes=5),
        lambda box: box.submit(Choose(players=3)),
        lambda box: box.choose("players", "2"),
        lambda box: box.name("Cy", "Di"),
    ],
)
def test_a_new_group_begins_afresh(new_group):
    box = after_a_match()
    new_group(box)
    box.roll(6, 5)
    assert (box.player, box.series) == (1, ())


def test_a_brushed_flap_that_asks_for_as_many_players_takes_nothing():
    box = after_a_match()
    box.lower(2)
    box.tap()
    box.lift()
    box.roll(6, 5)
    assert (box.player, box.names[:2]) == (2, ("Ana", "Bo"))


def test_a_double_tap_that_skips_the_house_leaves_its_result():
    box = VirtualBox(opponent="fair")
    box.score_43()
    box.faces.extend([6, 5, 1, 1])
    box.lift()
    box.tap()
    box.wait(0.8)
    box.tap()
    assert (box.phase, box.scores) == ("lobby", [[43], [34]])
    box.wait(0.2)
    box.roll(6, 5)
    assert box.series == ((0, 0), (1, 0))


def test_a_double_tap_that_ends_a_match_starts_none(box):
    box.roll(6, 5)
    box.pick("end_match")
    box.tap()
    box.tap()
    assert (box.phase, box.player) == ("lobby", None)


# A match that was left


def left(minutes=3):
    box = VirtualBox(players=2)
    box.name("Ana", "Bo")
    box.submit(Choose("pairs"))
    box.play([((6, 5), (9, 2)), ((4, 3), ())])
    box.idle(minutes)
    return box


def test_strangers_raise_the_flaps_and_are_offered_a_new_game():
    box = left()
    box.lift(9)
    box.wait(5)
    box.lift(2)
    box.idle(minutes=2)
    assert "New game?" in words(box.view)
    box.tap()
    assert (box.phase, box.match, box.table) == ("lobby", None, box.venue.table)


def test_putting_the_flaps_back_carries_on_with_the_same_throw():
    box = left()
    box.lift()
    box.lower(9, 2)
    assert (box.phase, box.dice, box.wrong) == ("move", (4, 3), set())


def test_before_three_minutes_raised_flaps_are_only_wrong():
    box = left(minutes=2.9)
    box.lift()
    box.tap()
    assert (box.wrong, box.player) == ({2, 9}, 1)


def test_players_who_come_back_between_turns_say_no_once():
    box = VirtualBox(players=2)
    box.score_43()
    box.idle(minutes=4)
    box.lift()
    box.pick("no")
    box.roll(6, 5)
    assert (box.player, box.scores) == (2, [[43], []])


def test_once_play_has_gone_on_the_match_is_no_longer_left():
    box = left()
    box.lower(7)
    box.roll(6, 6)
    box.lift()
    assert box.wrong == {2, 7, 9}
