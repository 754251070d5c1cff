from dataclasses import FrozenInstanceError, fields

import pytest

from shutbox.game import PRESETS, InvalidRules, Match, Player, Rules, Turn


@pytest.mark.parametrize(
    ("settings", "open", "allowed", "usual"),
    [
        ({}, {1, 2, 4}, (2,), 2),
        ({}, {2, 4}, (1, 2), 1),
        ({}, set(), (1, 2), 1),
        ({"fewer_dice": []}, {1}, (2,), 2),
        ({"fewer_dice": ["seven"]}, {1, 7}, (2,), 2),
        ({"fewer_dice": ["seven"]}, {5, 6}, (1, 2), 2),
        ({"fewer_dice": ["seven"]}, {4, 5, 6}, (1, 2), 2),
        ({"fewer_dice": ["seven"], "force_fewer": True}, {5, 6}, (1,), 1),
        ({"fewer_dice": ["under-six"]}, {2, 4}, (2,), 2),
        ({"fewer_dice": ["under-six"]}, {2, 3}, (1, 2), 1),
        ({"dice": 3}, {4, 9}, (3,), 3),
        ({"dice": 3}, {3, 9}, (2, 3), 2),
        ({"dice": 3}, {6}, (1, 2, 3), 1),
        ({"dice": 3, "fewer_dice": ["seven"]}, {5, 6}, (1, 3), 3),
        ({"dice": 3, "fewer_dice": ["under-six"]}, {2, 3}, (1, 3), 1),
        ({"dice": 1}, {9}, (1,), 1),
    ],
)
def test_the_number_of_dice(settings, open, allowed, usual):
    rules = Rules(**settings)
    assert (rules.dice_allowed(open), rules.usual_dice(open)) == (allowed, usual)


@pytest.mark.parametrize(
    ("score", "open", "expected"),
    [
        ("sum", {2, 4, 6}, 12),
        ("count", {2, 4, 6}, 3),
        ("digital", {6, 2, 4}, 246),
        ("digital", {11, 3}, 311),
        ("digital", range(1, 13), 123456789101112),
    ],
)
def test_scores(score, open, expected):
    assert Rules(score=score).score_of(open) == expected
    assert Rules(score=score).score_of([]) == 0


@pytest.mark.parametrize(
    "settings",
    [
        *({"flaps": flaps} for flaps in (0, 13, 10**12, [], [0, 1], [13], True, 2.5, "9")),
        {"dice": 4},
        {"move": "all"},
        {"fewer_dice": ["six"]},
        {"score": "max"},
        {"match": "cup"},
        {"rounds": 0},
        {"limit": -1},
        {"stake": 0},
    ],
)
def test_impossible_settings_are_named(settings):
    with pytest.raises(InvalidRules) as refusal:
        Rules(**settings)
    assert refusal.value.problems.keys() == settings.keys()


@pytest.mark.parametrize("settings", [{"flaps": [7], "dice": 1}, {"flaps": 1, "fewer_dice": []}])
def test_rules_with_no_first_move_are_refused(settings):
    with pytest.raises(InvalidRules, match="no throw can lower"):
        Rules(**settings)


def test_equal_rules_are_equal_however_they_are_spelled():
    assert Rules(flaps=3, fewer_dice=["seven", "sum"]) == Rules(
        flaps=[3, 2, 1], fewer_dice=("sum", "seven")
    )


def test_shutting_the_box_always_wins_a_pot():
    assert PRESETS["pub"].shut_wins
    assert Rules(match="pot", shut_wins=False).shut_wins


@pytest.mark.parametrize(
    ("key", "highest"), [("dice", 3), ("rounds", 999), ("limit", 10**15), ("stake", 9999)]
)
def test_a_number_is_taken_up_to_its_limits_and_the_refusal_names_them(key, highest):
    for number in 1, highest:
        assert getattr(Rules(**{key: number}), key) == number
    for number in 0, highest + 1:
        with pytest.raises(InvalidRules) as refusal:
            Rules(**{key: number})
        assert refusal.value.problems == {key: f"give a whole number from 1 to {highest}"}


def test_the_stake_is_one_token_unless_set():
    assert PRESETS["pub"].stake == 1


def test_the_rules_of_a_turn_leave_out_the_match_and_nothing_else():
    turn = {"flaps": 10, "dice": 3, "move": "pair", "score": "count"}
    turn |= {"fewer_dice": ["seven"], "force_fewer": True}
    match = {"match": "pot", "rounds": 5, "limit": 9, "stake": 4}
    assert Rules(**turn, **match).of_a_turn == Rules(**turn)


@pytest.mark.parametrize("value", [Rules(), Turn.start(Rules()), Match.start(Rules()), Player()])
def test_nothing_in_the_game_can_be_changed(value):
    with pytest.raises(FrozenInstanceError):
        setattr(value, fields(value)[0].name, None)
