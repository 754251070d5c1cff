"""Nothing is seen before it is saved, and a restart goes on from there."""

import contextlib

import pytest
from support.stored_box import StoredBox
from support.virtual_box import SHUTTING_TURN, WORKED_TURN

from shutbox.errors import Failure
from shutbox.referee.commands import EndMatch, Rematch
from shutbox.table.commands import Name, Prefer


def test_a_throw_stays_in_the_air_until_it_is_saved_and_the_leds_do_not_tell(start):
    box = start(board={"tumble_ms": 500})
    box.stalled = {"storage"}
    box.roll(6, 6)
    assert len({lamps for lamps in box.watch_lamps(1.3) if lamps}) == 9
    assert (box.phase, box.dice) == ("rolling", ())
    box.stalled = set()
    box.wait(0)
    assert (box.phase, box.dice, box.notices) == ("move", (6, 6), ())


def test_after_a_second_more_play_goes_on_with_a_warning_and_flaps_never_wait(start):
    box = start()
    box.stalled = {"storage"}
    box.roll(4, 2)
    box.wait(1)
    box.lower(1)
    assert (box.bench.looks.lamps, box.notices) == ({2, 3, 5}, ("Saving is slow",))
    box.stalled = set()
    box.wait(0)
    assert box.notices == ()


def test_a_shut_box_is_not_scored_before_it_is_saved(start):
    box = start()
    box.play([*SHUTTING_TURN[:-1], ((5, 4), (6, 2))])
    box.stalled = {"storage"}
    box.lower(1)
    assert box.scores == [[]]
    box.stalled = set()
    box.wait(0)
    assert box.scores == [[0]]


def test_a_match_resumes_under_its_own_rules_and_the_next_takes_the_new_ones(start):
    box = start("pub", players=2, stake=5)
    box.name("Zoé")
    box.play(WORKED_TURN[:2])
    box = start("digital", down=[9, 2, 8])
    assert (box.table.preset, box.names[0], box.dice, box.wrong) == ("pub", "Zoé", (4, 3), {8})
    box.lift(8)
    box.lower(7)
    box.roll(1, 1)
    box.lift()
    box.score_43()
    assert [player.tokens for player in box.match.players] == [5, -5]
    assert box.table.preset == "digital"


def test_between_turns_the_flaps_must_still_be_raised_and_stuck_ones_stay_out(start):
    box = start(players=3)
    box.score_43()
    box = start()
    assert (box.phase, box.player, box.dice) == ("reset", 2, (1, 1))
    box.choose("stuck")
    box = start()
    assert (box.phase, box.stuck) == ("roll", {2})


def test_a_result_is_shown_again_but_counted_once(start):
    box = start("pub", players=2, stake=5)
    box.play(SHUTTING_TURN)
    box = start()
    assert (box.phase, box.player, box.match.players[0].tokens) == ("reset", None, 10)
    box.lift()
    box.score_43()
    assert [best["score"] for best in box.report()["games"][0]["all_time"]] == [0]
    box.idle(6)
    assert box.scores == [[43]]


def test_a_match_carries_on_with_a_flap_that_the_owner_has_taken_out_meanwhile(start):
    start().roll(2, 1)
    box = start(flaps=[1, 2, 4], board={"broken": frozenset({3})})
    assert (box.dice, box.lit, box.notices) == ((2, 1), {1, 2, 3}, ())
    box.lower(3)
    box.play([((1, 1), (2,)), ((1, 1), ())])
    assert (box.scores, box.venue.broken, box.flaps) == ([[40]], {3}, {1, 2, 4})


def test_the_count_of_wins_and_tokens_outlasts_an_abandoned_match_and_a_restart(start):
    box = start("pub")
    box.pot("Ana", "Bo")
    box.submit(Rematch())
    box.submit(EndMatch())
    box = start("pub")
    box.submit(Rematch())
    assert box.series == ((1, 1), (0, -1))


def test_a_match_that_no_longer_fits_is_abandoned_with_a_message(start):
    start("full-house").roll(6, 5)
    box = start(flaps=[1, 2, 4])
    assert (box.phase, box.player, box.notices) == (
        "lobby",
        None,
        ("Match abandoned: box changed",),
    )
    assert start().notices == ()


def test_loaded_dice_make_a_resumed_match_practice(start):
    start().play([((1, 1), (2,))])
    box = start(practice=True)
    box.roll(1, 1)
    assert (box.practice, box.report()["games"]) == (True, [])


def test_a_second_box_on_the_same_games_is_refused(start, folder):
    start()
    with pytest.raises(Failure, match="Another shutbox is already keeping its games"):
        StoredBox(folder)


@pytest.mark.parametrize("command", [Name(1, "Ana"), Prefer(hints=True)], ids=repr)
def test_with_the_disk_stalled_no_command_makes_a_tap_get_lost(start, command):
    box = start()
    box.play(WORKED_TURN[:1])
    box.stalled = {"storage"}
    box.submit(command)
    assert box.bench.looks.roll_lamp
    box.roll(4, 3)
    box.wait(1)
    assert box.dice == (4, 3)


def test_while_a_score_waits_for_the_disk_rolls_lamp_is_dark(start):
    box = start(players=2)
    box.play([*SHUTTING_TURN[:-1], ((5, 4), (6, 2))])
    box.stalled = {"storage"}
    box.lower(1)
    box.tap()
    assert (box.bench.looks.roll_lamp, box.scores) == (False, [[], []])
    box.wait(1)
    assert (box.phase, box.scores) == ("reset", [[0], []])


@pytest.mark.parametrize("where", ["writing.write", "records.games"])
def test_after_an_unexpected_fault_in_the_store_no_later_throw_waits(start, mocker, where):
    box = start()
    fault = mocker.patch(f"shutbox.storage.{where}", side_effect=ZeroDivisionError)
    with contextlib.suppress(ZeroDivisionError):  # its thread would log it and go on
        box.score_43()
    mocker.stop(fault)
    box.wait(3)
    box.choose("give_up") if box.player else None
    box.lift()
    box.roll(6, 5)
    assert (box.dice, box.notices) == ((6, 5), ())
