"""Before a match, between turns, and when everyone has gone home."""

import pytest
from support.virtual_box import VirtualBox

from shutbox.table.commands import Choose, Name, Queue
from shutbox.table.notice import Refused


def test_flaps_down_at_power_on_must_be_raised():
    box = VirtualBox(down=[2, 7])
    box.tap()
    assert (box.phase, box.wrong, box.player) == ("reset", {2, 7}, None)
    pulses = box.watch_lamps(2)
    assert set(pulses) == {frozenset({2, 7}), frozenset()}
    assert len(pulses) <= 5
    box.lift()
    assert box.phase == "lobby"


def test_one_lowered_flap_chooses_the_players(box):
    box.lower(3)
    assert box.message == "Press ROLL for 3 players."
    box.tap()
    assert (box.phase, box.table.seats) == ("lobby", 3)
    assert box.message == "Classic, 3 players. Raise flap 3, then press ROLL."
    box.lift()
    box.roll(6, 5)
    assert len(box.match.players) == 3


def test_a_flap_out_of_play_chooses_players_only_if_lowered_in_the_lobby():
    box = VirtualBox("three-down", down=[1])
    box.lower(2)
    box.tap()
    box.lift(2)
    box.roll(4, 5)
    assert len(box.match.players) == 2


def test_a_flap_above_nine_is_only_in_the_way():
    box = VirtualBox("full-house")
    box.lower(11)
    box.tap()
    assert (box.phase, box.wrong, box.table.seats) == ("lobby", {11}, 1)


def test_the_result_stays_until_the_players_are_set(box):
    box.score_43()
    box.lift()
    box.choose("rules", "three-rounds")
    assert box.scores == [[43]]
    box.lower(2)
    box.tap()
    assert (box.match, box.dice) == (None, ())


@pytest.mark.parametrize("flaps", [(5, 3), range(1, 10)])
def test_closing_several_flaps_sets_no_players(box, flaps):
    box.lower(*flaps)
    box.tap()
    assert (box.table.seats, box.refused, box.wrong) == (1, True, set(flaps))


def test_a_box_that_was_closed_to_tidy_it_pulses_slowly(box):
    box.lower(*range(1, 10))
    assert len(box.watch_lamps(2)) <= 5
    assert box.message.endswith("Raise all the flaps, then press ROLL.")


def test_a_group_that_is_being_called_is_not_unseated_by_a_flap(box):
    box.submit(Queue(["Ana", "Bo"]))
    box.lower(3)
    box.tap()
    assert (box.table.seats, box.names[:2], box.wrong) == (2, ("Ana", "Bo"), {3})


def test_one_name_never_has_two_seats(box):
    box.submit(Choose(players=3))
    box.name("Ana", "Bo", "Cy")
    box.submit(Choose(players=2))
    box.name("cy")
    box.submit(Choose(players=3))
    assert box.names[:3] == ("cy", "Bo", "")


def test_the_stake_carries_over_to_other_rules(box):
    box.submit(Choose(stake=5))
    box.choose("rules", "pub")
    assert box.message.startswith("Pub, 2 players, stake 5.")


def test_the_table_cannot_change_during_a_match(box):
    box.roll(6, 5)
    with pytest.raises(Refused, match="Finish the match"):
        box.submit(Choose(players=2))


def test_a_name_can_be_typed_during_a_match(box):
    box.roll(6, 5)
    box.submit(Name(1, "Zoé"))
    assert (box.names[0], box.phase) == ("Zoé", "move")


def test_five_idle_minutes_bring_back_the_owners_settings(box):
    box.choose("rules", "pub")
    box.submit(Name(1, "Zoé"))
    box.idle(4.9)
    assert box.table.preset == "pub"
    box.idle(0.2)
    assert box.table == box.venue.table


def test_thirty_idle_minutes_abandon_a_match():
    box = VirtualBox(players=2)
    box.play([((6, 5), (9,))])
    box.idle(29.9)
    assert box.phase == "move"
    box.idle(0.2)
    assert (box.phase, box.player, box.wrong) == ("reset", None, {9})
    assert box.news[-1].ended_match


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0301\t 🎲 ", "Zoé 🎲"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("a\x1b[2Jb\x07", "a[2Jb"),
        ("\u202eevil\ud800", "evil"),
        ("\u3164\u200b", ""),
        ("x" * 20, "x" * 20),
    ],
)
def test_names_keep_what_can_be_read(box, typed, kept):
    box.name(typed)
    assert box.names[0] == kept


def test_a_long_name_is_refused_with_the_limit(box):
    with pytest.raises(Refused, match="20"):
        box.name("x" * 21)


def test_a_flap_that_was_left_down_asks_for_players_once_it_is_lowered_anew():
    box = VirtualBox("three-down", down=[2])
    box.lift(2)
    box.lower(2)
    assert box.players_asked == 2


def test_a_broken_flap_keeps_no_group_at_the_table():
    box = VirtualBox("three-down", board={"broken": frozenset({1})})
    box.submit(Choose(players=3))
    box.idle(minutes=4)
    box.tip(1)
    box.idle(minutes=1)
    assert box.table.players == 1


@pytest.mark.parametrize("choice", [Choose(opponent="genius"), Choose(real_dice=1)], ids=repr)
def test_a_choice_that_is_not_offered_is_refused(box, choice):
    with pytest.raises(Refused):
        box.submit(choice)
    assert box.table == box.venue.table
