"""The odds at the table."""

import random

import pytest
from support.program import PATIENCE
from support.virtual_box import WORKED_TURN

from shutbox.box.solver import SolverProcess
from shutbox.game import Rules
from shutbox.odds.analysis import Analysis
from shutbox.table.commands import Prefer

EVERY_WAY_TO_SIX = frozenset(range(1, 7))


def test_the_best_move_winks_among_the_legal_ones_and_follows_the_flaps(start):
    box = start(hints=True)
    box.roll(4, 2)
    assert set(box.watch_lamps(2)) == {EVERY_WAY_TO_SIX, EVERY_WAY_TO_SIX - {6}}
    box.lower(1)
    assert set(box.watch_lamps(2)) == {frozenset({2, 3, 5}), frozenset({2, 3})}
    box.lower(2)
    assert box.watch_lamps(2) == [{3}]
    assert (box.practice, box.lit, box.hint.win) == (True, {3}, None)
    best = Analysis(Rules()).moves(Rules().flaps, (4, 2))
    assert box.hint.shut == float(best[frozenset({1, 2, 3})].shut)


def test_without_hints_nothing_tells_the_best_move(start):
    box = start(players=2)
    box.roll(4, 2)
    chances = box.chances
    assert (box.watch_lamps(2), box.hint, sum(chances)) == (
        [EVERY_WAY_TO_SIX],
        None,
        pytest.approx(1),
    )
    for move in (6,), (1, 2, 3):
        box.lower(*move)
        assert box.chances == chances
        box.lift()


def test_until_the_odds_are_ready_they_are_absent_and_play_goes_on(start):
    box = start(players=2, hints=True)
    box.stalled = {"coach"}
    box.roll(4, 2)
    assert (box.hint, box.chances, box.watch_lamps(1)) == (None, (), [EVERY_WAY_TO_SIX])
    box.stalled = set()
    box.wait(0)
    assert box.hint.win == pytest.approx(box.chances[0])
    box.stalled = {"coach"}
    box.lower(6)
    box.roll(1, 2)
    assert box.hint is None


def test_a_hint_plays_for_the_round_where_the_round_is_what_counts(start):
    """Against a shut box only a tie will do, which is not what a low score asks."""
    rules = Rules(flaps=6)
    analysis = Analysis(rules)
    box = start(players=2, hints=True, flaps=6)
    box.play([((6, 5), (6, 5)), ((6, 4), (1, 2, 3, 4))])
    box.lift()
    box.roll(4, 4)
    moves = analysis.moves(rules.flaps, (4, 4))
    assert moves[box.hint.move].shut == max(odds.shut for odds in moves.values())
    assert box.chances == pytest.approx((1 - box.hint.shut / 2, box.hint.shut / 2))


def test_chances_follow_the_round_and_a_player_who_is_out_has_none(start):
    box = start(players=3)
    box.score_43()
    assert box.chances[0] < 0.001
    box.lift()
    box.choose("give_up")
    assert (box.chances[1], sum(box.chances)) == (0, pytest.approx(1))
    box.score_42()
    assert box.chances == ()


def test_switching_hints_on_makes_the_match_practice_for_good(start):
    box = start()
    box.roll(4, 2)
    box.submit(Prefer(hints=True))
    box.wait(0)
    assert box.hint.move == {6}
    box.submit(Prefer(hints=False))
    assert (box.hint, start().practice) == (None, True)


def test_after_a_turn_its_score_is_split_into_par_luck_and_choice(start):
    box = start(flaps=3, dice=1)
    box.play([((3,), (1, 2))])
    assert box.review is None
    box.roll(3)
    box.lower(3)
    # By hand: {3} is worth 5/2 and {1, 2} is worth 23/12, so lowering the 3 was better by 7/12.
    par, luck, choice, worst, _chance = box.review
    assert (par + luck + choice, choice) == pytest.approx((0, 7 / 12))
    assert worst == (pytest.approx(7 / 12), (3,), {1, 2}, {3}, 0)


def test_the_worked_turn_gives_nothing_away(start):
    box = start()
    box.play(WORKED_TURN)
    box.roll(5)
    assert (box.review.choice, box.review.worst, box.review.luck < -7) == (0, None, True)


def test_a_turn_with_no_choice_is_all_luck_and_the_wrong_dice_are_a_choice(start):
    box = start(flaps=[3])
    box.roll(5)
    assert box.review == (2.5, 0.5, 0, None, 0)
    box = start(flaps=[3], down=[], menu=("classic",), players=2)
    box.roll(5)
    box.choose("dice")
    box.roll(6, 6)
    assert box.review.choice == pytest.approx(3 * 17 / 18 - 2.5)


def test_scores_rank_names_by_what_they_give_away_also_after_a_restart(start):
    box = start(players=2)
    box.name("Careless", "Careful")
    box.score_42()
    given = box.review.choice
    box.lift()
    box.stalled = {"coach"}
    box.box.workers[0]._tables.clear()
    box.score_43()
    assert [row["given_away"] for row in box.report()["games"][0]["names"]] == [None, None]
    box = start()
    box.wait(3)
    ranked = [(row["name"], row["given_away"]) for row in box.report()["games"][0]["names"]]
    assert ranked == [("Careful", 0), ("Careless", pytest.approx(given))]
    assert given > 1


def test_the_solver_answers_from_its_own_process_and_starts_anew_once_ended():
    solver = SolverProcess()
    for _ in range(2):
        assert solver.ask(Rules(flaps=[3]))[frozenset({3})][1] == 2.5
        solver.rest()


def test_the_solvers_process_ends_by_itself_when_the_box_has_gone():
    solver = SolverProcess()
    solver.ask(Rules(flaps=[3]))
    solver._process.stdin.close()  # as when the box is killed
    assert solver._process.wait(PATIENCE) == 0
    solver.rest()


def follow_the_hints(box):
    """Through one turn. Gives its moves."""
    box.lift()
    moves = []
    while box.tap() or box.phase == "move":
        moves.append(box.hint.move)
        box.lower(*moves[-1])
        if box.last_turn:
            break
    return moves


def test_the_review_agrees_with_a_hint_that_played_for_the_round(start):
    box = start(players=2, hints=True)
    box.faces.extend([2, 4, 4, 5, 6, 1, 4, 3, 1, 6, 3, 6, 5, 3, 6, 2, 6, 6, 6, 2, 5, 1, *[6] * 9])
    moves = [follow_the_hints(box) for _player in range(2)]
    assert {5, 3} in moves[1]
    assert (box.review.choice, box.review.chance, box.state["costliest"]) == (0, 0, "")
    assert box.state["luck_and_choice"][1] == "Every choice was the best"


@pytest.mark.parametrize("rules", ["classic", "pub", "three-rounds", "best-of-3"])
def test_whoever_takes_every_hint_is_never_criticised(start, rules):
    box = start(rules, players=3, hints=True)
    box.faces.extend(random.Random(rules).choices(range(1, 7), k=200))
    for _turn in range(6):
        follow_the_hints(box)
        par, luck, *faults = box.review
        assert (par + luck, faults) == (pytest.approx(box.last_turn.score), [0, None, 0])
        box.wait(1)


def test_a_slip_in_a_round_is_told_as_the_chance_that_it_gave_away(start):
    box = start(players=2, flaps=[1, 2, 3], dice=1)
    box.play([((3,), (3,)), ((3,), (1, 2))])
    box.lift()
    box.play([((3,), (1, 2)), ((6,), ())])
    # Only a shut box ties. {1, 2} shuts by a 3 or by each in turn, and {3} only by its 3.
    assert box.review.chance == pytest.approx((2 / 9 - 1 / 6) / 2)
    assert box.state["luck_and_choice"][1] == "Choices cost 3% to win"
