"""Hints and reviews, on the screen, in the message and on the console."""

from dataclasses import replace

import pytest
from screen.reading import all_words, lit, slides, words
from screen.scenes import CARELESS_TURN, LONG_NAME, CoachedBox, hinted
from support.virtual_box import WORKED_TURN

from shutbox.box.state import state_of
from shutbox.odds.review import Review, Slip
from shutbox.screen.render import SLIDE, render
from shutbox.table.commands import Name
from shutbox.words import language
from shutbox.words.names import percent
from shutbox.words.review import costliest

SLIP = Slip(1.26, (6, 5), frozenset({5, 6}), frozenset({2, 9}))


def test_only_certainty_reads_as_certain():
    chances = 0, 1e-9, 0.0099, 0.01, 0.434, 0.99, 0.9901, 1 - 1e-9, 1
    assert " ".join(map(percent, chances)) == "0% <1% <1% 1% 43% 99% >99% >99% 100%"


@pytest.mark.parametrize("players", [1, 2])
def test_the_chance_is_on_every_slide_of_a_turn(players):
    box = hinted(players=players)
    box.roll(6, 5)
    views = [box.view]
    for flap in 9, 5:
        box.lower(flap)
        views.append(box.view)
    box.tap()
    views.append(box.view)
    box.lift(5)
    box.lower(2)
    for view in *views, box.view:
        said = f"Win {percent(view.hint.win)}" if players > 1 else f"Shut {percent(view.hint.shut)}"
        assert all(said in slide.words for slide in slides(view))


def test_the_best_move_is_named_until_a_move_is_made():
    box = hinted()
    box.roll(6, 5)
    assert words(box.view).endswith("Make 11 / Best: 9 + 2")
    assert box.message == "Lower lit flaps that add up to 11. Best: 9 + 2."
    box.lower(6)
    assert "Best: 6 + 5" in words(box.view)
    for flap in 5, 1:  # a whole move, then a wrong flap
        box.lower(flap)
        assert "Best" not in all_words(box.view) + box.message


def test_without_hints_no_odds_are_shown():
    box = CoachedBox(players=2)
    box.roll(6, 5)
    assert not any(word in all_words(box.view) + box.message for word in ("Best", "%"))


def test_tumbling_dice_do_not_show_the_odds_of_their_faces():
    boxes = [hinted(board={"tumble_ms": 500}) for _ in range(2)]
    boxes[0].roll(6, 3)
    boxes[1].roll(1, 1)
    assert words(boxes[0].view) == words(boxes[1].view)


@pytest.mark.parametrize("spoken", language.LANGUAGES)
def test_a_hint_only_fills_blanks(spoken):
    language.speak(spoken)
    box = hinted(players=2)
    box.submit(Name(2, LONG_NAME))
    box.score_43()
    box.lift()
    views = [box.view]
    box.roll(6, 5)
    for view in *views, box.view:
        waiting = replace(view, hint=None)
        assert lit(render(waiting, box.now)[0]) < lit(render(view, box.now)[0])
        assert len(slides(waiting)) == len(slides(view))


@pytest.mark.parametrize(
    ("players", "turns", "next_step"),
    [(1, 1, "for the menu"), (2, 1, "Your turn: Player 2"), (2, 2, "for the menu")],
)
def test_the_review_is_second_and_says_what_to_do_next(players, turns, next_step):
    box = CoachedBox(players=players)
    if turns == 2:
        box.score_43()
        box.lift()
    box.play(CARELESS_TURN)
    for foot in "Raise all the flaps", next_step:
        assert words(box.view) == words(replace(box.view, review=None))
        assert f"Player {turns} scored" in words(box.view, 1)
        assert f"Psst, Player {turns}: / 9+2 was better." in words(box.view, 1)
        assert words(box.view, 1).endswith(foot)
        box.lift()
    box.roll(6, 5)
    assert "Psst" not in all_words(box.view)


def test_the_review_comes_by_itself_after_one_slide():
    box = CoachedBox()
    box.play([*WORKED_TURN, ((5,), ())])
    assert render(box.view, box.now)[1] == box.touched_at + SLIDE
    assert "a foot wrong! / Raise" in words(box.view, 1)


@pytest.mark.parametrize(
    ("luck", "worst", "line"),
    [
        (3, SLIP, "Psst, Ana: 9+2 was better."),
        (-9, SLIP, "Ana got away with that one!"),
        (-9, SLIP._replace(cost=0.1), "The dice love Ana!"),
        (-9, None, "Ana didn’t put a foot wrong!"),
        (20, SLIP._replace(cost=0.1), "The dice were cruel to Ana."),
        (3, SLIP._replace(cost=0.1), None),
        (0, None, None),
    ],
)
def test_the_coach_has_one_line_with_the_name_or_nothing(box, luck, worst, line):
    box.name("Ana")
    box.score_43()
    view = replace(box.view, review=Review(11.16, luck, 0, worst))
    assert state_of(view)["review"] == ([line] if line else [])


def test_the_costliest_move_names_the_throw():
    assert costliest(Review(11, 0, 1, SLIP)) == "On 11, 9 + 2 would have beaten 6 + 5."
    one_die = Slip(1, (6, 2), frozenset({2}), frozenset({6}))
    assert costliest(Review(9, 1, 1, one_die)) == "On 6 and 2, 6 would have beaten 2."


def test_in_french():
    language.speak("fr")
    box = hinted()
    box.roll(6, 5)
    assert f"Fermer {round(box.hint.shut * 100)}\u00a0%" in words(box.view)
    assert box.message.endswith("Le mieux\u00a0: 9 + 2.")


def test_the_console_tells_each_hint_and_each_review_once():
    box = hinted()
    said = box.said
    for turns in 1, 2:  # the same turn twice is still two turns
        box.play(CARELESS_TURN)
        lines = box.state["review"]
        box.lift()
        box.wait(10)
        assert [said.count(line) for line in (*lines, "  > Best: 9 + 2.")] == [turns] * 2
    assert said.index("No move: Player 1 scores 32.") < said.index(lines[0])
