"""No text is ever clipped, overlapped or missing a letter."""

import random
import re
import sys
from dataclasses import replace
from itertools import combinations, product

import pytest
from screen.reading import late_slide, slides
from screen.scenes import HUGE_REVIEW, INVITATION, LONGEST_MOVES, scenes, seated
from support.soaks import quick_only
from support.virtual_box import VirtualBox

from shutbox.game import PRESETS, Rules
from shutbox.odds.advice import Hint
from shutbox.referee import gestures
from shutbox.referee.sheet import LastTurn
from shutbox.referee.view import Ask, Phase
from shutbox.screen import font, sprite, text
from shutbox.screen.text import HEIGHT, LINE, WIDTH, cards
from shutbox.table.commands import Choose, Prefer
from shutbox.table.notice import Notice, Severity
from shutbox.words import labels, language, lessons, notices
from shutbox.words.language import Sentence
from shutbox.words.names import preset_title

NAMES = ["W" * 20, "Œ" * 20, "Щ" * 20, "Échantillon Prénom X", "🎲", "", "a&b@c", "李小龙", "Al"]
MANY_STUCK = frozenset({1, 2, 4, 5, 7, 8, 10, 11})
NOTICES = (
    Notice("Scores\u00a0: {address}", {"address": "200.200.200.200:60000"}, Severity.NEWS),
    *map(Notice, ("W" * 32, "Les parties ne sont pas gardées")),
)
WORST = {"flaps": 12, "dice": 3, "score": "digital", "stake": 9999}
GAMES = [(preset, {}) for preset in PRESETS] + [
    ("missionary", {**WORST, "match": "pot", "move": "single"}),
    ("plus-minus", {**WORST, "match": "total", "rounds": 2}),
    ("elimination", {**WORST, "limit": 10**15}),
    ("three-rounds", {**WORST, "match": "tournament", "rounds": 999}),
]


@pytest.fixture(autouse=True, params=language.LANGUAGES)
def watched(request, monkeypatch):
    """Fails on any two sprites that share a pixel's room, and on any letter that a face lacks."""
    language.speak(request.param)
    real = sprite.placed

    def placed(width, height, parts):
        parts = list(parts)
        if any(part.words for part, _x, _y in parts):  # else a letter and its accent
            for (a, ax, ay), (b, bx, by) in combinations(parts, 2):
                across = max(ax, bx) < min(ax + a.width, bx + b.width)
                assert not (across and max(ay, by) < min(ay + a.height, by + b.height))
        return real(width, height, parts)

    for name, module in list(sys.modules.items()):
        if name.startswith("shutbox.screen.") and getattr(module, "placed", None) is real:
            monkeypatch.setattr(module, "placed", placed)


def check(view):
    lap = slides(view)
    for slide in *lap, late_slide(view, len(lap)):
        assert (slide.width, slide.height) == (WIDTH, HEIGHT), slide.words
        assert all(font.SMALL.has(line) for line in slide.words), slide.words


def test_every_page_fits_with_and_without_a_notice():
    for scene in scenes():
        check(scene.view)
        check(replace(scene.view, stuck=MANY_STUCK, practice=True, scores_are_practice=True))
        for record in 0, 123456789101112:
            news = {"record": record, "new_record": bool(scene.view.last_turn)}
            check(replace(scene.view, **news))
            check(replace(scene.view, **news, notices=NOTICES, invitation=INVITATION))


def test_every_page_fits_with_the_widest_odds():
    # Under some rules a move is not the total, and every die is then named.
    review = HUGE_REVIEW._replace(worst=HUGE_REVIEW.worst._replace(dice=(6, 6, 5)))
    for scene in scenes():
        view = replace(scene.view, hints=True, names=("W" * 20,) * len(scene.view.names))
        view = replace(view, review=review if view.last_turn else None)
        for win, stuck in (None, frozenset()), (0.999, MANY_STUCK), (1, frozenset()):
            check(replace(view, hint=Hint(LONGEST_MOVES[0], 0.999, win), stuck=stuck))


def bungled_match(box, chance):
    """The views of a match played with every kind of mistake."""
    box.faces.extend(chance.choices([1, 1, 1, 2, 3, 6], k=999))
    yield box.view
    for _ in range(24):
        if box.phase is Phase.LOBBY and box.match:
            break
        flaps = chance.sample(sorted(box.flaps), chance.choice([1, 2, len(box.flaps)]))
        before = box.down
        if box.match and chance.random() < 0.25:
            box.lift(*before or [1])
            box.lower(*flaps)
            yield box.view
            box.tap() if box.wrong else None
            yield box.view
            box.lift()
            box.lower(*before)
        if box.phase is Phase.RESET:
            box.lift()
        elif box.phase is Phase.MOVE and chance.random() < 0.5:
            box.lower(*chance.choice(box.legal_moves))
        else:
            box.choose("give_up") if box.phase is Phase.MOVE else box.tap()
        yield box.view
    while not (box.match and box.match.is_over):
        box.lift()
        box.choose("give_up") if box.match else box.tap()
    yield box.view
    box.lift()
    yield box.view


@pytest.mark.parametrize("game", quick_only([GAMES[0], GAMES[-4]], among=GAMES), ids=str)
def test_a_whole_match_fits(game):
    preset, changes = game
    chance = random.Random(preset)
    box = seated(
        preset, *chance.sample(NAMES, 9 if changes else chance.choice([1, 2, 3])), **changes
    )
    for view in bungled_match(box, chance):
        check(replace(view, stuck=frozenset({12})) if chance.random() < 0.4 else view)


@pytest.mark.parametrize(
    "match", quick_only(["pot"], among=["round", "total", "tournament", "pot", "elimination"])
)
def test_nine_long_names_with_fifteen_digits_fit(match):
    box = seated("three-rounds", *NAMES, **WORST, match=match, rounds=1, limit=10**14)
    box.roll(6, 6, 6)
    throwing, longest = box.view, 123456789101112
    played = box.match
    for turn in range(18):  # all tie, then the last wins the deciding round
        last = LastTurn(
            played.player, played.round, (6, 6, 6), box.flaps, longest - turn // 17, (), played
        )
        played = played.end_turn(last.score)
        if turn in (0, 8, 16) or played.is_over:
            between = replace(throwing, match=played, last_turn=last, dice=(), legal_moves=())
            views = [replace(between, ask=Ask.RAISE_ALL)]
            if played.is_over:
                between = replace(between, turn=None)
                seating = {"tap": gestures.SeatPlayers(1), "in_the_way": frozenset({1})}
                views.append(replace(between, ask=Ask.START, tap=gestures.Throw(3)))
                views.append(replace(between, ask=Ask.SEAT, **seating))
            else:
                views += replace(between, ask=Ask.FIRST_THROW), replace(throwing, match=played)
            for view in views:
                check(view)
                check(replace(view, stuck=MANY_STUCK))
            assert all(str(last.score) in slide.words for slide in slides(views[0]))
        if played.is_over:
            break
    assert played.winner


@pytest.mark.parametrize("preset", PRESETS)
def test_each_game_on_offer_fits(box, preset):
    for rules in PRESETS[preset], replace(PRESETS[preset], match="pot", stake=9999):
        table = replace(box.table, preset=preset, rules=rules, players=9)
        check(replace(box.view, table=table))
        check(replace(box.view, table=table, confirmed="rules"))
    assert text.large(preset_title(preset)).fits(WIDTH)


def test_each_lesson_is_one_card(box):
    settings = product(
        ["any", "pair", "single", "plus-minus"],
        ["sum", "digital", "count"],
        ["round", "total", "tournament", "pot", "elimination"],
        [[], ["seven"], ["under-six"]],
    )
    said = {
        lesson
        for record in (0, 123456789101112)
        for lesson in lessons.lessons(replace(box.view, record=record))
    }
    for move, score, match, fewer_dice in settings:
        extremes = {"flaps": MANY_STUCK, "limit": 10**15, "rounds": 999, "force_fewer": True}
        rules = Rules(
            move=move, score=score, match=match, fewer_dice=fewer_dice, shut_wins=True, **extremes
        )
        said.update(lessons.explained(rules))
    assert [lesson for lesson in said if len(cards(lesson, 2 * LINE)) > 1] == []


def test_a_long_trouble_is_shown_whole(box):
    trouble = "No answer from /dev/serial/by-id/usb-MicroPython_Board_e6614c311b-if00. " * 3
    box.box.board_lost(trouble)
    check(box.view)
    shown = "".join(line for slide in slides(box.view) for line in slide.words[1:])
    assert shown.replace(" ", "") == trouble.replace(" ", "")


def test_every_fixed_sentence_can_be_drawn_and_fits_two_lines():
    for module in labels, notices:
        for sentence in filter(lambda each: isinstance(each, Sentence), vars(module).values()):
            said = re.sub("{.*?}", "12", sentence())
            assert (font.SMALL.has(said), len(text.wrapped(said)) <= 2) == (True, True), said


@pytest.mark.parametrize("stuck", [(), (1, 2)])
def test_every_page_of_the_menu_fits(stuck):
    box = VirtualBox(
        "twelve", down=stuck, menu=tuple(PRESETS), match="pot", stake=9999, limit=10**15
    )
    box.choose("stuck") if stuck else None
    for topic in "rules", "players", "stake", "opponent", "language", "stuck", "help":
        box.pick(topic)
        for _ in range(7):
            check(box.view)
            if "more" in [item.id for item in box.menu.items]:
                box.pick("more")
        box.tap()
    for flag, question in product((False, True), ("end_match", "give_up")):
        box.submit(Prefer(hints=flag, sound=flag))
        box.submit(Choose(real_dice=flag)) if not box.player else None
        for _place in "lobby", "match":
            box.open_menu()
            for _ in range(3):
                check(box.view)
                box.pick("more")
            box.tap()
            box.roll(6, 6, 6) if not box.player else None
        box.pick(question)
        check(box.view)
        box.pick("no")


@pytest.mark.parametrize(("preset", "changes"), GAMES)
def test_every_games_line_and_help_fit(preset, changes):
    box = VirtualBox(preset, **changes)
    box.pick("help")
    check(box.view)
    assert len(slides(box.view)) == 4 or changes
    assert text.small(lessons.in_a_line(box.table.rules)).fits(WIDTH) or changes
