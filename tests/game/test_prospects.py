"""What the next throw could bring."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from shutbox.game import PRESETS, Match, Rules
from shutbox.game.prospects import prospects


def told(rules, open, dice=2, scores=(), players=2):
    match = Match.start(rules, players)
    for score in scores:
        match = match.end_turn(score)
    found = prospects(rules, frozenset(open), dice, match, match.to_beat)
    return [(each.prize, each.totals, f"{each.ways}/{each.out_of}") for each in found]


@pytest.mark.parametrize("preset", ["classic", "pairs", "single", "plus-minus", "twelve"])
def test_the_throws_that_shut_it_are_those_that_have_every_open_flap_as_a_move(preset):
    rules = PRESETS[preset]
    for open in (frozenset(some) for n in (1, 2, 3) for some in combinations((1, 2, 4, 6, 9), n)):
        for dice in rules.dice_allowed(open):
            throws = [*product(range(1, 7), repeat=dice)]
            shut = [throw for throw in throws if open in rules.legal_moves(open, throw)]
            wanted = sorted({*map(sum, shut)}), Fraction(len(shut), len(throws))
            found = [
                ([*p.totals], Fraction(p.ways, p.out_of)) for p in prospects(rules, open, dice)
            ]
            assert found == [wanted] * bool(shut)


def test_the_last_player_throws_for_the_match_and_any_other_for_the_lead():
    assert told(Rules(), {6, 8, 9}, scores=[16]) == [("win", (8, 9), "1/4")]
    assert told(Rules(), {6, 8, 9}, scores=[16], players=3) == [("lead", (8, 9), "1/4")]
    assert told(Rules(), {6, 8, 9}, scores=[14]) == []  # a tie leads nothing
    assert told(Rules(), {6, 8, 9}, scores=[24]) == []  # it is won already


def test_a_lesser_prize_is_told_only_if_other_throws_bring_it():
    assert told(Rules(), {4, 5}, scores=[5]) == [("shut", (9,), "1/9"), ("win", (5, 9), "2/9")]
    assert told(Rules(), {4, 5}, scores=[3]) == [("shut", (9,), "1/9")]


def test_in_an_elimination_a_throw_can_keep_a_player_in():
    assert told(PRESETS["elimination"], {7, 8, 9}, scores=[29, 1]) == [("stay", (9,), "1/9")]
