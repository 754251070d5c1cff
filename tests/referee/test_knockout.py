"""The draw, and how a bracket fills."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox.game import PRESETS
from shutbox.table.knockout import ENTRANTS, HEAT_SIZES, KnockOut
from shutbox.table.table import Table


def drawn(count, size, seed=0):
    names, game = [f"N{number}" for number in range(count)], Table("classic", PRESETS["classic"])
    return KnockOut.drawn(game, "", size, names, random.Random(seed).randrange)


@pytest.mark.parametrize("size", HEAT_SIZES)
def test_everyone_but_the_champion_loses_once_and_byes_are_only_in_the_first_round(size):
    for count in ENTRANTS:
        knockout, losers = drawn(count, size), []
        while heat := knockout.next_heat:
            assert 2 <= len(heat.players) <= size
            losers += heat.players[1:]
            knockout = knockout.with_win(heat, heat.players[0])
        assert sorted([*losers, knockout.champion]) == list(range(count))
        byes = [heat.place[0] for heat in knockout.heats.values() if len(heat.entrants) == 1]
        assert byes == [0] * (2 ** len(knockout.rounds) - count) * (size == 2)


def test_byes_are_spread_and_anyone_is_as_likely_to_get_one():
    assert [len(heat) for heat in drawn(12, 2).draw] == [2, 1] * 4
    byes = Counter(
        each for seed in range(1300) for each, *rest in drawn(13, 2, seed).draw if not rest
    )
    assert len(byes) == 13
    assert all(240 < count < 360 for count in byes.values())


def test_a_late_entry_takes_up_a_bye_and_else_joins_a_heat_to_come():
    assert sorted(map(len, drawn(3, 2).with_entry("Late", None).draw)) == [2, 2]
    assert list(map(len, drawn(4, 2).with_entry("Late", (0, 1)).draw)) == [3, 2]
    assert list(map(len, drawn(4, 4).with_entry("Late", None).draw)) == [3, 2]


@settings(max_examples=60)
@given(st.integers(3, 20), st.sampled_from(HEAT_SIZES), st.randoms(use_true_random=True))
def test_whatever_the_organiser_does_no_result_is_lost_and_it_ends(count, size, chance):
    knockout = drawn(count, size)
    for _step in range(30):
        heat, deed = chance.choice(list(knockout.heats.values())), chance.randrange(5)
        if deed == 0 and knockout.takes_entries:
            knockout = knockout.with_entry("Late", None)
        elif deed == 1 and heat.players and not heat.is_decided:
            knockout = knockout.with_no_show(heat, heat.players[0])
        elif deed == 2 and knockout.can_replay(heat):
            knockout = knockout.replaying(heat)
        elif heat := knockout.next_heat:
            assert None not in heat.entrants
            assert len(heat.players) in HEAT_SIZES
            knockout = knockout.with_win(heat, chance.choice(heat.players))
        assert knockout.wins <= {(each.place[0], each.winner) for each in knockout.heats.values()}
    while heat := knockout.next_heat:
        knockout = knockout.with_win(heat, heat.players[0])
    assert knockout.rounds[-1][0].is_decided
