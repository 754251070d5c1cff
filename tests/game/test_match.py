from itertools import chain, count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox.game import PRESETS, IllegalPlay, InvalidRules, Match, Player, Rules
from shutbox.game.rules import FORMATS

GIVES_UP = None


def played(players, scores, **rules):
    match = Match.start(Rules(**rules), players)
    for score in scores:
        match = match.give_up() if score is GIVES_UP else match.end_turn(score)
    return match


def column(match, field):
    return [getattr(player, field) for player in match.players]


@pytest.mark.parametrize(
    ("players", "scores", "rules", "winner"),
    [
        (1, [20], {}, 1),
        (3, [20, 7, 9], {}, 2),
        (2, [0, 5], {}, 1),
        (3, [9, 0], {"shut_wins": True}, 2),
        (2, [1, 9, 1, 9, 30, 9], {"match": "total"}, 2),
        (1, [4, 5, 6], {"match": "total"}, 1),
        (2, [1, 9, 1, 9], {"match": "tournament"}, 1),
        (2, [1, 9, 9, 1, 40, 39], {"match": "tournament"}, 2),
        (2, [20, 44, 25], {"match": "elimination"}, 2),
        (2, [45], {"match": "elimination"}, 2),
        (3, [GIVES_UP, GIVES_UP], {}, 3),
        (3, [30, 20, GIVES_UP], {}, 2),
        (3, [1, 9, 9, GIVES_UP, 9, 8], {"match": "total", "rounds": 2}, 3),
        (3, [5, 9, 5, GIVES_UP], {}, 3),
    ],
)
def test_who_wins_and_when(players, scores, rules, winner):
    assert not played(players, scores[:-1], **rules).is_over
    assert played(players, scores, **rules).winner == winner


def test_a_tie_is_replayed_among_those_still_tied():
    match = played(4, [5, 9, 5, 5, 8, 8, 20], match="round")
    assert (match.is_deciding, match.round, match.to_play) == (True, 3, (1, 3))
    match = match.end_turn(30).end_turn(29)
    assert match.winner == 3
    assert column(match, "scores") == [(5, 8, 30), (9,), (5, 8, 29), (5, 20)]
    assert column(match, "total") == [5, 9, 5, 5]
    assert match.standings[0] == 3
    assert match.deciders == [(8, 30), (), (8, 29), (20,)]


def test_a_last_round_of_zeros_is_no_deciding_round():
    match = played(2, [4, 4, 0, 0, 7], match="total", rounds=2)
    assert match.deciders == [(7,), ()]


def test_every_tied_player_gets_the_point_but_a_deciding_round_gives_none():
    match = played(2, [5, 5, 1, 2], match="tournament", rounds=1)
    assert (match.winner, column(match, "points")) == (1, [1, 1])


def test_a_tournament_goes_on_while_someone_can_draw_level():
    assert played(2, [1, 9, 1, 9], match="tournament", rounds=4).round == 3
    assert not played(2, [1, 9, 9, 1], match="tournament", rounds=3).is_over
    assert not played(2, [1, 9, 9, 1], match="tournament", rounds=3).is_deciding


@pytest.mark.parametrize(
    ("scores", "tokens"),
    [
        ([9, 4, 7], [-5, 10, -5]),
        ([0], [20, -10, -10]),
        ([GIVES_UP, 4, 7], [-5, 10, -5]),
        ([4, 4, 7, 9, 0], [-10, 20, -10]),
    ],
)
def test_the_pot(scores, tokens):
    assert column(played(3, scores, match="pot", stake=5), "tokens") == tokens


@pytest.mark.parametrize("format", ["tournament", "pot", "elimination"])
def test_some_formats_seat_two_at_least(format):
    assert len(played(1, [], match=format).players) == 2


def test_giving_up_alone_abandons_the_match():
    match = played(1, [GIVES_UP])
    assert (match.is_over, match.winner, column(match, "out")) == (True, None, [True])


@pytest.mark.parametrize(
    ("scores", "rules", "to_beat"),
    [
        ([], {}, None),
        ([20, 12], {}, 12),
        ([20, 12], {"match": "pot"}, 12),
        ([GIVES_UP], {}, None),
        ([10], {"match": "total", "rounds": 2}, None),
        ([10, 4, 30, 10], {"match": "total", "rounds": 2}, 16),
        ([10, 4, 30, 10, 9], {"match": "total", "rounds": 2}, None),
        ([10], {"match": "elimination"}, None),
        ([10, 10, 30, 0], {"match": "total", "rounds": 2}, 0),
        ([10, 11, 30, 0], {"match": "total", "rounds": 2}, None),
        ([10, 4, 30, 7], {"match": "tournament"}, 7),
        ([10, 10, 30, 7], {"match": "total", "rounds": 1}, 7),
        ([10, 4, 30, 7], {"match": "elimination"}, None),
    ],
)
def test_the_score_to_beat(scores, rules, to_beat):
    assert played(3, scores, **rules).to_beat == to_beat


@pytest.mark.parametrize(
    ("name", "fewest_players", "rounds", "compares_rounds"),
    [
        ("round", 1, 1, True),
        ("total", 1, 5, False),
        ("tournament", 2, 5, True),
        ("pot", 2, 1, True),
        ("elimination", 2, None, False),
    ],
)
def test_what_a_format_tells_the_pages_and_the_coach(name, fewest_players, rounds, compares_rounds):
    format = Rules(match=name, rounds=5).format
    assert (format.fewest_players, format.rounds) == (fewest_players, rounds)
    assert format.compares_rounds == compares_rounds


@pytest.mark.parametrize(
    ("scores", "rules", "standings"),
    [
        ([], {}, (1, 2, 3, 4)),
        ([20, 7, 30, 9], {}, (2, 4, 1, 3)),
        ([20, GIVES_UP, 7], {}, (3, 1, 4, 2)),  # who has not played, then who is out
        ([9, 9, 1, 9, 9, 9, 1, 1], {"match": "tournament"}, (3, 4, 1, 2)),
    ],
)
def test_the_standings(scores, rules, standings):
    assert played(4, scores, **rules).standings == standings


def test_a_player_who_gives_up_keeps_their_own_scores():
    match = played(3, [4, 5, 6, GIVES_UP], match="total")
    assert match.players[0] == Player(scores=(4,), total=4, points=0, tokens=0, out=True)


def test_a_match_is_for_one_unless_told_and_for_nine_at_most():
    assert (len(Match.start(Rules()).players), len(played(9, []).players)) == (1, 9)


def test_what_a_match_refuses():
    for players in 0, 10:
        with pytest.raises(InvalidRules, match="players: give a whole number from 1 to 9"):
            played(players, [])
    with pytest.raises(IllegalPlay, match="no score"):
        played(2, [-1])
    with pytest.raises(IllegalPlay, match="match is over"):
        played(1, [3, 3])


@settings(max_examples=600)
@given(
    rules=st.builds(
        Rules,
        match=st.sampled_from(list(FORMATS)),
        rounds=st.integers(1, 5),
        limit=st.integers(1, 30),
        stake=st.integers(1, 9),
        shut_wins=st.booleans(),
    ),
    players=st.integers(2, 9),
    turns=st.lists(st.sampled_from([GIVES_UP, 0, 1, 1, 1, 2, 2, 7]), min_size=10, max_size=60),
)
def test_every_match_ends_with_one_winner(rules, players, turns):
    match = Match.start(rules, players)
    for score, _ in zip(chain(turns, count(1)), range(200), strict=False):
        if match.is_over:
            break
        assert not match.players[match.player - 1].out
        assert match.winner is None
        match = match.give_up() if score is GIVES_UP else match.end_turn(score)
    assert not match.players[match.winner - 1].out
    assert sum(column(match, "tokens")) == 0
    assert match.standings[0] == match.winner


def test_a_race_ends_with_the_round_in_which_someone_reaches_the_limit():
    match = Match.start(PRESETS["to-100"], 3)
    for score in 45, 10, 30, 45, 10, 30, 10:
        match = match.end_turn(score)
    assert (match.players[0].total, match.player, match.players[0].out) == (100, 2, False)
    match = match.end_turn(45).end_turn(4)
    assert (match.winner, match.round) == (3, 3)


def test_a_race_goes_on_just_under_the_limit_and_a_tie_is_played_off():
    match = Match.start(Rules(match="race", limit=20), 3).end_turn(19).end_turn(5).end_turn(5)
    match = match.end_turn(1).end_turn(2).end_turn(2)
    assert (match.is_deciding, match.to_play) == (True, (2, 3))
    assert match.end_turn(9).end_turn(8).winner == 3
