"""The house plays."""

import json
import random
from dataclasses import replace

import pytest
from screen.reading import words
from support.soaks import quick_only
from support.virtual_box import SHUTTING_TURN, VirtualBox
from support.virtual_pico import SerialBox

from shutbox.game import PRESETS, Turn
from shutbox.odds.advice import Solver
from shutbox.odds.analysis import Analysis
from shutbox.odds.opponent import Target, move_for
from shutbox.odds.race import Race
from shutbox.referee.commands import Join
from shutbox.referee.sheet import Lowered
from shutbox.table.notice import Refused
from shutbox.words import lines


def house_moves(box):
    seat = box.house_seat
    return [e.event.flaps for e in box.news if isinstance(e.event, Lowered) and e.player == seat]


def after_43(box, *faces):
    box.score_43()
    box.faces.extend(faces)
    box.lift()
    return box


@pytest.mark.parametrize("kind", [VirtualBox, SerialBox])
def test_it_begins_once_the_flaps_are_up_and_plays_at_a_pace_that_a_table_can_follow(kind):
    box = kind(opponent="fair", board={"tumble_ms": 500})
    for dice, move in ((1, 1), (2,)), ((1, 1), ()):
        box.roll(*dice)
        box.wait(0.5)
        box.lower(*move)
    box.wait(10)
    assert (box.phase, box.player, box.state["players"][1]["house"]) == ("reset", 2, True)
    box.faces.extend([6, 5, 1, 1])
    box.lift()
    box.wait(3.1)  # a big throw, as it could win
    assert (box.phase, box.bench.looks.lamps) == ("house", set(range(1, 10)))
    assert words(box.view).startswith("The House / Aim under 43 / [6][5]")
    box.wait(1.7)
    assert (box.chosen, box.bench.looks.lamps) == ({9, 2}, {1, 3, 4, 5, 6, 7, 8})
    box.wait(1)
    assert (box.phase, box.scores, box.match.winner) == ("lobby", [[43], [34]], 2)


def test_a_tap_skips_to_its_result_and_starts_nothing_else():
    box = after_43(VirtualBox(opponent="fair"), 6, 5, 4, 3, 1, 1)
    box.tap()
    assert (box.phase, box.scores, house_moves(box)) == ("lobby", [[43], [27]], [{9, 2}, {7}])


def test_a_press_that_outlasts_its_turn_starts_no_match():
    box = VirtualBox(opponent="fair", board={"tumble_ms": 50})
    for dice, move in ((1, 1), (2,)), ((1, 1), ()):
        box.roll(*dice)
        box.wait(0.1)
        box.lower(*move)
    box.faces.extend([6, 5, 1, 1])
    box.lift()
    while box.faces:  # until its last throw is in the air
        box.wait(0.01)
    box.tap(0.5)
    assert (box.phase, box.scores) == ("lobby", [[43], [34]])


def test_flaps_moved_meanwhile_change_nothing_and_must_be_raised():
    box = after_43(VirtualBox(opponent="fair"), 6, 5, 1, 1)
    box.lower(8, 3)
    box.wait(10)
    assert (box.phase, box.wrong, box.scores[1]) == ("reset", {8, 3}, [34])


def test_it_waits_while_the_menu_is_open_and_its_match_can_be_ended():
    box = after_43(VirtualBox(opponent="fair"), 6, 5, 1, 1)
    box.pick("end_match")
    box.wait(20)
    box.tap()
    assert (box.phase, box.scores, box.match.winner) == ("lobby", [[43], []], None)


@pytest.mark.parametrize("seconds", [0, 1.5, 2.5])
def test_a_power_cut_in_its_turn_brings_no_new_throw(start, seconds):
    box = after_43(start(opponent="fair"), 6, 5, 1, 1)
    box.wait(seconds)
    left = box.faces
    box = start(opponent="fair")
    box.faces = left
    box.wait(10)
    assert box.scores == [[43], [34]]


def test_it_sets_no_record_and_the_players_records_count(start, folder, shutbox):
    box = start(opponent="fair")
    box.name("Ana", "Not the house")
    after_43(box, *(face for dice, _move in SHUTTING_TURN for face in dice), *[6] * 8)
    box.tap()
    (game,) = box.report()["games"]
    assert (box.practice, box.new_record, game["all_time"]) == (
        False,
        False,
        [{"score": 43, "name": "Ana"}],
    )
    assert [row["name"] for row in game["names"]] == ["Ana"]
    rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
    assert [row["name"] for row in rows] == ["Ana", "The House"]


def test_it_is_the_second_player_of_a_pot_and_sits_out_at_a_full_table():
    assert VirtualBox("pub", opponent="easy").table.seats == 2
    assert VirtualBox(players=9, opponent="easy").house_seat is None


def test_a_late_friend_sits_before_it():
    box = VirtualBox(opponent="fair")
    box.score_43()
    box.lift()
    box.submit(Join())
    assert (box.phase, box.player, box.house_seat) == ("roll", 2, 3)


def test_perfect_plays_for_the_round_where_that_differs_from_the_highest_flaps(start):
    """Against a shut box only a tie will do."""
    box = start(opponent="perfect", flaps=6)
    box.play([((6, 5), (6, 5)), ((6, 4), (1, 2, 3, 4))])
    box.faces.extend([1, 2, 5, 5, 6, 6, 6, 6])
    box.lift()
    box.tap()
    analysis, open = Analysis(box.table.rules), box.table.rules.flaps
    for dice, move in zip([(1, 2), (5, 5)], house_moves(box), strict=False):
        odds = analysis.moves(open, dice)
        assert odds[move].shut == max(each.shut for each in odds.values())
        open -= move
    assert len(house_moves(box)) >= 2


def test_it_never_waits_more_than_a_second_for_the_solver(start):
    box = start(opponent="perfect")
    box.stalled = {"coach"}
    after_43(box, 6, 5, 1, 1).tap()
    box.wait(1)
    assert box.scores == [[43], [34]]


@pytest.mark.parametrize(
    "preset", [name for name, rules in PRESETS.items() if len(rules.flaps) < 10]
)
@pytest.mark.parametrize("scores", quick_only([(12, 20)], among=[(0,), (5, 5), (12, 20)]))
def test_perfects_every_choice_is_best_by_the_odds_of_the_race(preset, scores):
    """`Race` solves the round by another method, in numpy."""
    rules = replace(PRESETS[preset].of_a_turn, shut_wins=preset == "pub" and 0 not in scores)
    analysis = Analysis(rules)
    scores = tuple(sorted(set(analysis.positions.scores))[min(at, 3 + at // 3)] for at in scores)
    race = Race(analysis.layers, 1, scores).turn(scores, 0)
    plan = analysis.plan(Target(rules, min(scores), scores.count(min(scores))))
    for open in analysis.positions.open[1::3]:
        by_dice = race.by_dice(open)
        assert by_dice[plan.dice[open]] == pytest.approx(max(by_dice.values()))
        for dice in (1, 2), (6, 1), (4, 4), (6, 5):
            turn = Turn(rules, open, dice, moves := rules.legal_moves(open, dice))
            if moves:
                best = max(race.win(open - move) for move in moves)
                assert race.win(open - move_for("perfect", turn, plan, int)) == pytest.approx(best)


def test_easy_picks_any_legal_move():
    turn = Turn.start(PRESETS["classic"]).throw(6, 5)
    picked = {move_for("easy", turn, None, random.Random(seed).randrange) for seed in range(99)}
    assert picked == set(turn.legal_moves)


@pytest.mark.parametrize("level", ["easy", "fair", "perfect"])
@pytest.mark.parametrize("preset", quick_only(["classic", "pub", "elimination"], among=PRESETS))
def test_it_plays_every_preset_to_the_end(preset, level):
    chance = random.Random(preset)

    class Box(VirtualBox):
        def throw(self, count):
            return tuple(chance.randint(1, 6) for _ in range(count))

        def extras(self):
            return {"solver": Solver()} if level == "perfect" and preset != "twelve" else {}

    box = Box(preset, opponent=level)
    box.tap()
    while box.player:
        if box.phase == "move":
            box.lower(*box.legal_moves[0])
        box.lift() if box.phase == "reset" else box.tap()
        box.wait(1)
    assert box.match.winner in (1, 2)


def test_it_waits_for_a_hold_that_is_on_its_way_to_the_menu():
    box = after_43(VirtualBox(opponent="fair"), 6, 5, 1, 1)
    box.wait(2.5)
    box.tap(8.1)
    assert (box.phase, box.player) == ("menu", 2)
    box.tap()
    box.wait(2)
    assert box.scores == [[43], [34]]


def test_a_tap_while_it_shows_a_move_keeps_that_move():
    for _ in range(5):  # `easy` would seldom pick the same one twice
        box = after_43(VirtualBox(opponent="easy"), 6, 6, *[1] * 9)
        box.wait(2.1)
        shown = box.chosen
        box.tap()
        assert house_moves(box)[0] == shown


def test_its_dice_tumble_and_the_last_players_score_leaves_the_screen():
    box = VirtualBox(opponent="fair", board={"tumble_ms": 500})
    for dice, move in ((1, 1), (2,)), ((1, 1), ()):
        box.roll(*dice)
        box.wait(0.5)
        box.lower(*move)
    box.faces.extend([6, 5])
    box.lift()
    assert box.last_turn.score == 43
    box.wait(1.2)
    assert (box.in_the_air, box.dice, box.last_turn) == (True, (), None)


def test_a_tap_skips_its_turn_and_not_the_next_players():
    box = after_43(VirtualBox("three-rounds", opponent="fair"), 6, 5, 1, 1)
    box.tap()
    assert (box.player, box.phase, box.scores) == (1, "roll", [[43], [34]])


def test_nobody_joins_once_it_has_thrown():
    box = after_43(VirtualBox(opponent="fair"), 6, 5)
    box.wait(1.5)
    with pytest.raises(Refused, match="first round"):
        box.submit(Join())


def test_a_tap_waits_for_a_plan_that_is_nearly_ready(start):
    box = start(opponent="perfect")
    box.stalled = {"coach"}
    after_43(box, 6, 5, *[1] * 9).tap()
    assert box.scores == [[43], []]
    box.stalled = set()
    box.wait(0)
    assert box.match.winner == 2


def test_its_move_winks_twice_and_goes_dark():
    box = after_43(VirtualBox(opponent="fair"), 6, 5, 1, 1)
    box.wait(1.9)
    assert [box.flaps - lamps for lamps in box.watch_lamps(1)] == [set(), {9, 2}] * 3


def test_a_press_during_its_turn_says_that_letting_go_skips():
    box = after_43(VirtualBox(opponent="fair"), 6, 5, 1, 1)
    box.press(0.3)
    assert lines.tapping(box.view) == "Let go to skip"
