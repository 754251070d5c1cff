"""What the screen says, at each point of a match."""

from dataclasses import replace

import pytest
from screen.reading import all_words, lit, slides, words
from screen.scenes import LONG_NAME, scenes, seated
from support.virtual_box import SHUTTING_TURN, WORKED_TURN, VirtualBox

from shutbox.game import PRESETS, Rules
from shutbox.screen.render import render
from shutbox.words import language
from shutbox.words.lessons import explained


@pytest.fixture(scope="module")
def played():
    return list(scenes())


def test_the_lobby_names_the_game_and_teaches_it():
    box = VirtualBox("pub", 3, stake=5)
    assert words(box.view).startswith("Pub / Stake 5 / 3 players / Lowest score takes the pot.")
    for lesson in "Lower flap 3", "add up to the dice", "Hold ROLL for the menu":
        assert lesson in all_words(box.view)


def test_seating_players(box):
    box.lower(4)
    assert "4 players? / Press ROLL" in words(box.view)
    box.tap()
    assert "4 players / Raise the 4," in words(box.view)


def test_seating_with_several_flaps_down_asks_for_them_all(box):
    box.lower(7, 8, 9)
    assert "1 player / Raise all flaps," in words(box.view)
    assert box.message.endswith("Raise all the flaps, then press ROLL.")


def test_a_game_for_two_says_why_it_seats_two():
    box = VirtualBox("pub", 3)
    box.lower(1)
    assert words(box.view).endswith("2 players? Press ROLL / This game needs 2 players.")
    assert box.message == "This game needs 2 players. Press ROLL for 2 players."


@pytest.mark.parametrize(
    ("rules", "dice", "flaps", "why"),
    [
        ("classic", (6, 5), (9, 5), "9 + 5 is more than 11"),
        ("odds", (6, 5), (9,), "Can't reach 11 that way"),
        ("pairs", (6, 5), (2, 3), "Make 11 in one or two flaps"),
        ("single", (6, 2), (5,), "One flap only: 8, 6 or 2"),
    ],
)
def test_a_flap_that_does_not_fit_is_told_why(rules, dice, flaps, why):
    box = VirtualBox(rules)
    box.play([(dice, flaps)])
    assert words(box.view).endswith(f"Raise the {flaps[-1]} / {why}")


def test_a_shut_box_can_only_be_equalled():
    box = VirtualBox(players=2)
    box.play(SHUTTING_TURN)
    box.lift()
    assert words(box.view).endswith("Shut the box to tie")


def test_each_preset_is_explained_in_its_own_way():
    assert len({tuple(explained(rules)) for rules in PRESETS.values()}) == len(PRESETS)
    assert explained(Rules(match="elimination", limit=70))[0].endswith("out at 70.")


def test_a_throw_shows_the_dice_the_total_and_what_is_left(box):
    box.roll(6, 5)
    assert words(box.view).startswith("Player 1 / [6][5] / = / 11 / Make 11")
    box.lower(9)
    assert "9 down, need 2" in words(box.view)
    box.lower(2)
    assert "ROLL / 2 dice" in words(box.view)


@pytest.mark.parametrize(
    ("rules", "order"), [("single", "Lower the 8, 6 or 2"), ("plus-minus", "Make 8 or 4")]
)
def test_several_sums(rules, order):
    box = VirtualBox(rules)
    box.roll(6, 2)
    assert order in words(box.view)


def test_flaps_to_put_back(box):
    box.play(WORKED_TURN[:1])
    box.roll(1, 2)
    box.lift(9)
    assert "Lower the 9 / That move was final" in words(box.view)
    box.lower(5, 6, 7)
    assert "Raise 5-7 / Lower the 9" in words(box.view)


def test_a_refused_tap_gives_its_reason_for_a_while(box):
    box.roll(6, 5)
    box.tap()
    assert "Not yet! / First lower lit flaps that add up to 11" in words(box.view).replace(
        "flaps / that", "flaps that"
    )
    box.wait(5)
    assert "Not yet" not in words(box.view)


def test_a_tap_changes_nothing_and_a_hold_fills_a_bar(box):
    box.play(WORKED_TURN)
    before = render(box.view, box.now)[0]
    assert {"1 die", "For 2 dice, hold ROLL"} < set(slides(box.view)[0].words)
    box.press(0.2)
    assert render(box.view, box.now)[0] == before
    assert words(box.view, 1) == "Hold for the menu / Let go to throw"
    pixels = [
        len(lit(render(box.view, box.pressed_at + step / 10 + 0.01)[0])) for step in range(4, 16)
    ]
    assert pixels == sorted(set(pixels))


@pytest.mark.parametrize("players", [1, 2, 3])
def test_the_last_throw_and_score_stay_until_the_next_throw(players):
    box = VirtualBox(players=players)
    for _ in range(min(players, 2)):
        box.score_43()
        views = [box.view]
        box.lift()
        views.append(box.view)
        box.lower(5)
        views.append(box.view)
        box.lift()
        for view in views:
            assert all({"[1][1]", "43"} < set(slide.words) for slide in slides(view))
    box.roll(6, 5)
    assert "[1][1]" not in all_words(box.view)


def test_a_score_is_shown_with_no_flap_to_raise():
    box = VirtualBox("evens", 2)
    box.roll(2, 1)
    assert words(box.view).startswith("[2][1] / Player 1 scored / 20 / Your turn: / Player 2")


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("A score to beat", "Sample B / Aim under 42"),
        ("A score to beat", "Round 2/3"),
        ("Standings", "Sample B / 1 pt / Sample A / 0 pts / Sample C / 0 pts"),
        ("A deciding round", "Deciding round"),
        ("The pot", "Sample C / wins the pot with 42 / 4 tokens"),
        ("Who pays", "Sample A / 43, -2 tokens"),
        ("Out", "Sample A / 86, out"),
        ("Elimination, as practice", "Stay under 45"),
        ("Elimination, as practice", "Practice · Total 43"),
        ("The winner", "Player 2 / wins with 0!"),
        ("Lobby, with the result", "Classic / 2 players / Player 2 wins with 0!"),
        ("A long name and score", LONG_NAME),
        ("Offline", 'or run "shutbox flash".'),
    ],
)
def test_how_the_match_stands(title, said, played):
    assert said in all_words(next(scene.view for scene in played if scene.title == title))


def test_nine_players_are_all_in_the_standings():
    names = [letter * 20 for letter in "ABCDEFGHW"]
    box = seated("classic", *names)
    for _ in names:
        box.lift()
        box.score_43()
    assert set(names) < {line for slide in slides(box.view) for line in slide.words}


def test_giving_up_and_abandoning():
    box = VirtualBox(players=3)
    box.play(SHUTTING_TURN[:1])
    box.choose("give_up")
    assert "Gives up" in words(box.view)
    box = VirtualBox()
    box.play(SHUTTING_TURN[:1])
    box.choose("give_up")
    assert "Match abandoned" in words(box.view)


def test_every_slide_of_every_page_mentions_a_stuck_flap():
    for scene in scenes():
        view = scene.view
        if view.menu or view.offers_menu or view.confirmed or view.pressed_at:  # these pass soon
            continue
        no_qr_codes = replace(scene.view, invitation=None, qr_cards=())
        for slide in slides(replace(no_qr_codes, stuck=frozenset({7}), notices=())):
            assert slide.words[-1] == "Flap 7 is stuck", scene.title


def test_practice_is_marked_from_the_lobby_on(box):
    assert "practise" in words(replace(box.view, practice=True))
    box.roll(6, 5)
    assert "Practice" in words(replace(box.view, scores_are_practice=True))


def test_in_french():
    language.speak("fr")
    box = VirtualBox()
    box.roll(6, 5)
    assert "Joueur 1 / [6][5] / = / 11 / Faites 11" in words(box.view)
    box.lower(9, 2)
    assert "LANCER / 2 dés" in words(box.view)
