"""Points, ties and wins are told with their reasons, on the screen and in the message."""

import pytest
from screen.reading import all_words, slides, words
from support.virtual_box import SHUTTING_TURN, VirtualBox

from shutbox.words.console import lines_for


def played(rules, players, *scores, **changes):
    """None gives up."""
    box = VirtualBox(rules, players, **changes)
    for score in scores:
        box.lift()
        if score is None:
            box.choose("give_up")
        elif score == 0:
            box.play(SHUTTING_TURN)
        else:
            {42: box.score_42, 43: box.score_43}[score]()
    return box


def test_a_round_names_who_took_its_point():
    box = played("best-of-3", 2, 42, 43)
    assert "Point to Player 1." in lines_for(box.news[-1])
    for _ in "reset", "next player":
        assert "Point to Player 1" in words(box.view)
        assert "Point to Player 1." in box.message
        box.lift()
    box.score_43()
    assert "Point" not in all_words(box.view) + box.message


@pytest.mark.parametrize(
    ("players", "scores", "said"),
    [
        (3, (42, 43, 42), "Point to Player 1 and Player 3."),
        (3, (43, 42, None), "Point to Player 2."),
        (2, (42, 43, 42, 43), "Point to Player 1. Player 1 wins with 2 pts!"),
        (2, (42, None), "gives up. Player 1 wins!"),
        (2, (42,) * 6, "Point to Player 1 and Player 2. Tie!"),
        (2, (42,) * 8, "scores 42. Tie!"),
        (2, (42,) * 7 + (43,), "scores 43. Player 1 wins with 42!"),
    ],
)
def test_a_point_is_told_only_when_one_is_given(players, scores, said):
    assert said in played("best-of-3", players, *scores).message


def test_a_shut_box_that_wins_on_the_spot_takes_no_point():
    box = played("best-of-3", 2, 42, 0, shut_wins=True)
    assert box.message.startswith("Player 2 shuts the box! Player 2 wins with 0!")


def test_a_tie_is_called_once_and_its_round_explained():
    box = played("classic", 3, 42, 43, 42)
    assert "Score / 42 / Tie!" in words(box.view)
    assert "Tie! Player 1 and Player 3 play a deciding round." in box.message
    box.lift()
    assert words(box.view).endswith("Tie! · Deciding round")
    box.score_43()
    assert "Tie!" not in all_words(box.view) + box.message
    assert "42, tie-break 43" in all_words(box.view)


def test_the_winner_has_a_number_too():
    box = played("classic", 2, 42, 43)
    assert "Player 2 scored / 43 / Player 1 / wins with 42!" in words(box.view)
    assert "Player 1 wins with 42!" in box.message
    box.lift()
    assert "Player 1 wins with 42!" in words(box.view)


def test_only_a_shut_box_doubles_the_pot():
    box = played("pub", 2, 0)
    box.wait(box.highlight.staging.seconds)
    assert "Box shut: double pot! / 2 tokens" in words(box.view)
    assert "2 tokens! A shut box pays double." in box.message
    box = played("pub", 2, 42, 43)
    assert "wins the pot with 42 / 1 token" in words(box.view)
    assert "1 token! Winning score: 42." in box.message


@pytest.mark.parametrize("turns", [1, 2, 8])
def test_the_next_of_nine_is_never_out_of_sight_for_long(turns):
    box = played("classic", 9, *[43] * turns)
    box.lift()
    shown = slides(box.view)
    assert "nn" not in "".join("y" if "ROLL" in slide.words else "n" for slide in shown * 2)
    assert all("Your turn:" in " ".join(slide.words) for slide in shown)
    assert not any("-" in slide.words for slide in shown)
