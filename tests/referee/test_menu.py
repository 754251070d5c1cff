"""The menu on the flaps."""

from dataclasses import replace

import pytest
from screen.reading import all_words, words
from support.virtual_box import SHUTTING_TURN, WORKED_TURN, VirtualBox
from support.virtual_pico import SerialBox

from shutbox.referee.commands import Join, Rematch
from shutbox.table.commands import Configure
from shutbox.table.notice import Refused


@pytest.fixture(params=[VirtualBox, SerialBox], ids=["gpio", "serial"])
def either(request):
    return request.param


def offered(box):
    """Every id on this level of the menu."""
    ids = []
    while not ids or box.menu.items[0].id not in ids:
        ids += [item.id for item in box.menu.items]
        if "more" in ids:
            box.pick("more")
    return [id for id in ids if id != "more"]


def test_it_leaves_the_throw_and_the_half_made_move_alone(either):
    box = either()
    box.play([((6, 5), (9,))])
    box.open_menu()
    assert box.bench.looks.lamps == {item["flap"] for item in box.state["menu"]["items"]}
    box.tap()
    assert (box.phase, box.dice, box.chosen, box.lit, box.menu) == ("move", (6, 5), {9}, {2}, None)


def test_it_opens_under_the_hold_lights_up_on_release_and_goes_when_idle(either):
    box = either(players=3)
    box.roll(6, 5)
    box.press(1.6)
    box.tip(1)
    assert (box.phase, box.menu.topic, box.lit) == ("menu", "", set())
    assert words(box.view).endswith("Now let go of ROLL")
    box.let_go()
    box.wait(29)
    assert (box.phase, box.lit) == ("menu", {1, 2, 3, 4, 5})
    box.wait(1.1)
    assert (box.phase, box.player) == ("move", 1)


def test_a_flap_lowered_during_a_tap_is_only_a_move(box):
    box.play([((6, 5), (9,))])
    box.faces.extend([1, 2])
    box.press(0.8)
    box.lower(2)
    box.let_go()
    assert box.dice == (1, 2)


def test_a_flap_picks_when_it_leaves_its_place_and_not_when_it_comes_back(box):
    box.play([((2, 1), (1,))])
    box.press(1.6)
    box.lower(2)
    box.let_go()
    assert box.lit == {1, 3, 4, 5, 6}
    box.lift(2)
    assert box.menu.topic == ""
    box.lift(1)  # it was down at the press
    box.lower(1)
    assert box.menu.topic == "end_match"


def test_several_flaps_at_once_pick_nothing(box):
    box.open_menu()
    box.bench.set_flap(1, True)
    box.lower(2)
    assert box.menu.topic == ""


def test_what_is_offered(box):
    both = ["hints", "sound"]
    box.open_menu()
    assert offered(box) == [
        "players",
        "rules",
        "opponent",
        "language",
        "stuck",
        "help",
        "real_dice",
        *both,
        "assist",
    ]
    box.pick("rules")
    assert offered(box) == ["pub", "three-rounds"]  # twelve does not fit
    box.tap()
    box.roll(6, 5)
    box.open_menu()
    assert offered(box) == [
        "end_match",
        "add_player",
        "stuck",
        "give_up",
        "help",
        *both,
        "language",
    ]


def test_with_one_game_on_the_owners_menu_there_are_no_rules_to_choose():
    box = VirtualBox(menu=("classic",))
    box.open_menu()
    assert "rules" not in offered(box)


def test_stuck_and_broken_flaps_get_no_item():
    box = VirtualBox(down=[1], flaps=[1, 2, 4, 5, 6], board={"broken": frozenset({3})})
    box.choose("stuck")
    box.pick("players")
    assert sorted(item.flap for item in box.menu.items) == [2, 4, 5, 6, 7, 8, 9]
    box.pick("3")
    assert box.table.seats == 3


@pytest.mark.parametrize("question", ["end_match", "give_up"])
@pytest.mark.parametrize("no", [lambda box: box.pick("no"), lambda box: box.wait(31)])
def test_a_question_can_be_answered_no(box, question, no):
    box.roll(6, 5)
    box.pick(question)
    no(box)
    assert (box.phase, box.player) == ("move", 1)


def test_giving_up_leaves_the_rest_to_play_on():
    box = VirtualBox(players=3)
    box.roll(6, 5)
    box.pick("give_up")
    box.tap()
    assert (box.match.players[0].out, box.player) == (True, 2)


def test_a_flap_left_down_by_a_choice_asks_for_no_players(box):
    box.pick("rules")
    box.lower(1)
    box.tap()
    assert (box.table.preset, box.players_asked, box.wrong) == ("pub", 0, {1})


@pytest.mark.parametrize(
    ("seat", "names"),
    [
        (lambda box: box.choose("players", "3"), ("", "")),
        (lambda box: box.pick("players", "3", "no"), ("Ana", "Bo")),
        (lambda box: (box.lower(3), box.tap()), ("Ana", "Bo")),
    ],
)
def test_only_a_yes_clears_the_names(seat, names):
    box = VirtualBox(players=2)
    box.name("Ana", "Bo")
    seat(box)
    assert (box.table.seats, box.names[:2]) == (3, names)


def test_a_flap_that_is_out_of_place_carries_no_item(box):
    box.open_menu()
    box.lower(2)  # rules
    assert box.lit == {1, 3}
    box.lift(2)
    box.tap()
    box.open_menu()
    box.lower(1)  # players, where each flap stands for its own number
    box.lower(5)
    assert box.table.seats == 5
    box.lift()
    box.open_menu()
    box.lower(1)
    assert box.lit == {2, 3, 4, 6, 7, 8, 9}
    box.lift(1)
    assert (box.menu.topic, 1 in box.lit) == ("players", True)


def test_a_finished_choice_is_confirmed_for_a_moment(box):
    box.pick("opponent", "fair")
    assert words(box.view) == "The House: fair"
    box.wait(2)
    assert words(box.view).startswith("Classic")


def test_the_stake_needs_no_phone(box):
    box.pick("rules", "pub")
    box.pick("stake", "20")
    assert box.message.startswith("Stake 20. Pub, 2 players, stake 20.")


def test_a_late_friend_joins_last_until_the_first_round_ends(start):
    box = start("three-rounds")
    box.roll(1, 1)
    box.pick("add_player")
    box = start("three-rounds")
    assert (box.dice, box.player, len(box.match.players)) == ((1, 1), 1, 2)
    box.lower(2)
    box.roll(1, 1)
    box.lift()
    box.score_42()
    box.lift()
    assert (box.scores, box.can_join) == ([[43], [42]], False)
    with pytest.raises(Refused, match="first round"):
        box.submit(Join())


def test_nobody_joins_a_full_table():
    box = VirtualBox(players=9)
    box.roll(6, 5)
    box.open_menu()
    assert "add_player" not in offered(box)


def test_rematches_keep_the_names_pass_the_first_turn_on_and_keep_count(start):
    box = start("pub", players=3, stake=2)
    box.name("Ana", "Bo", "Cy")
    for first in 1, 2, 3, 1:
        box.play(SHUTTING_TURN)
        assert box.match.winner == first
        box.lift()
        box = start("pub", players=3, stake=2)
        assert box.names[:3] == ("Ana", "Bo", "Cy")
    assert "Ana / 2 wins, +8 tokens" in all_words(box.view)
    assert box.state["series"][1] == {"wins": 1, "tokens": -4}


def test_a_rematch_ends_a_match_only_when_told_to(box):
    with pytest.raises(Refused, match="no match to play again"):
        box.submit(Rematch())
    box.roll(6, 5)
    with pytest.raises(Refused, match="Finish the match"):
        box.submit(Rematch())
    box.submit(Rematch(now=True))
    assert (box.phase, box.dice, box.series) == ("roll", (), ())


def test_the_language_lasts_until_the_box_goes_back_to_the_owners_settings(start):
    box = start()
    box.pick("language")
    assert "[1] Français" in box.message
    box.pick("fr")
    box = start()
    assert ("Classique" in words(box.view), box.state["language"]) == (True, "fr")
    box.idle(minutes=5)
    assert box.state["language"] == "en"


def test_the_sound_can_be_turned_off(box):
    heard = []
    box.pick("sound")
    box.bench.on_change = lambda looks: heard.append(looks.hertz)
    box.play(SHUTTING_TURN)
    assert not any(heard)
    box.lift()
    box.pick("sound")
    assert any(heard)


def test_hints_from_the_menu_make_the_match_practice(box):
    box.roll(6, 5)
    box.pick("hints")
    assert (box.hints, box.practice) == (True, True)


def test_a_flap_that_is_stuck_standing_is_left_out_until_it_moves(start):
    box = start(players=2)
    box.play(WORKED_TURN[:1])
    box.pick("stuck")
    assert [item for item in box.menu.items if item.id == str(item.flap)] == []
    box.pick("7")
    box = start(players=2)
    box.roll(4, 3)
    box.roll(1, 1)  # the 7 counts as lowered, since the move needs it
    box.lift()
    assert (box.scores[0], 7 in box.flaps) == ([45 - 11 - 7], False)
    box.tip(7)
    assert (box.stuck, 7 in box.flaps) == (set(), True)


@pytest.mark.parametrize("when", ["reset", "lobby", "before a throw", "after a throw"])
@pytest.mark.parametrize("flaps", [(4,), (4, 5), (4, 5, 6)])
def test_one_or_two_flaps_in_the_way_put_stuck_first(when, flaps):
    box = VirtualBox(players=3, down=flaps * (when == "reset"))
    if "throw" in when:
        box.score_43()
        box.lift()
    if when == "after a throw":
        box.roll(1, 1)
    box.lower(*flaps)
    box.open_menu()
    assert (box.menu.items[0].id == "stuck") == (len(flaps) < 3)
    if len(flaps) < 3:
        assert not box.lit & set(flaps)
        box.pick("stuck")
        assert words(box.view).startswith(("Play without 4?", "Play without 4 and 5?"))
        box.tap()
        assert (box.stuck, box.wrong) == (set(flaps), set())


def test_the_screen_says_how_to_open_it(box):
    assert "Hold ROLL for the menu" in words(box.view, 1)
    box.roll(6, 5)
    box.tap()
    assert "enu" not in words(box.view) + box.message
    box.tap()
    assert ("Hold ROLL for the menu" in words(box.view), "menu" in box.message) == (True, True)


def test_help_teaches_the_rules_in_force_and_the_gestures():
    box = VirtualBox("pub", score="digital", move="single")
    box.pick("help")
    for lesson in "one flap", "246", "pot", "Hold it for the menu", "one flap":
        assert lesson in words(box.view)
        box.pick("more")


def test_a_lost_board_closes_it():
    box = SerialBox()
    box.roll(6, 5)
    box.pick("end_match")
    box.pico.unplug()
    box.wait(1)
    box.pico.plug()
    box.wait(1)
    assert (box.phase, box.dice) == ("move", (6, 5))


def test_giving_up_names_the_player_since_between_turns_it_is_the_next_one():
    box = VirtualBox(players=3)
    box.name("Ana", "Bo")
    box.score_43()
    box.pick("give_up")
    assert box.message.startswith("Bo, give up?")
    assert words(box.view).startswith("Bo / Give up?")


def test_the_flap_after_more_turns_the_page_too(box):
    box.open_menu()
    assert box.menu.items[-1] == (5, "more")
    box.tip(6)
    assert box.menu.items[0].id == "stuck"


def test_new_settings_take_away_what_an_open_menu_can_no_longer_offer(box):
    box.pick("rules")
    games = {"classic": box.venue.games["classic"]}
    box.submit(Configure(replace(box.venue, games=games, menu=("classic",))))
    assert "Pub" not in words(box.view)
    assert offered(box)[:2] == ["players", "opponent"]


def test_a_tap_that_ends_while_the_process_is_frozen_does_not_open_it(box):
    box.faces.extend([6, 5])
    box.press(0.1)
    box.hardware.factory.pin(box.wiring.roll)._change_state(True)  # and no edge is heard yet
    box.now += 10
    box.name("Ana")  # the phone's thread is the first to run again
    box.wait(0.2)
    assert (box.phase, box.dice) == ("move", (6, 5))


def test_with_one_language_there_is_none_to_choose(box):
    box.submit(Configure(replace(box.venue, languages=("en",))))
    box.open_menu()
    assert "language" not in offered(box)


def test_the_way_to_it_is_not_shown_once_it_has_been_found(box):
    box.roll(6, 5)
    box.tap()
    box.tap()
    box.open_menu()
    box.press(1.1)
    assert not box.offers_menu
    box.let_go()
    assert (box.phase, box.offers_menu) == ("move", False)


def test_a_flap_brushed_during_the_tap_that_leaves_picks_nothing(box):
    box.pick("players")
    box.press(0.1)
    box.tip(3)
    box.let_go()
    assert (box.phase, box.table.players) == ("lobby", 1)


def test_a_match_that_a_phone_starts_closes_it(box):
    box.score_43()
    box.lift()
    box.pick("players")
    box.submit(Rematch())
    assert (box.phase, box.player) == ("roll", 1)


def test_a_friend_who_joins_a_rematch_begins_with_no_wins():
    box = VirtualBox("pub")
    box.play(SHUTTING_TURN)
    box.lift()
    box.roll(6, 5)
    box.pick("add_player")
    assert box.series == ((1, 2), (0, -2), (0, 0))


def test_a_rematch_in_mid_match_abandons_that_match_first(box):
    box.roll(6, 5)
    box.submit(Rematch(now=True))
    assert [entry.ended_match for entry in box.news] == [False, False, True, False]


def test_a_rematch_is_of_a_game_that_the_box_can_still_play(start):
    start().score_43()
    box = start("evens", board={"broken": frozenset({9})})
    box.submit(Rematch())
    assert (box.player, box.table.preset) == (1, "evens")
