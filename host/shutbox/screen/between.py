"""Between turns: the score, the winner, the standings, the review, and who is next."""

from shutbox.game import Match
from shutbox.referee.sheet import LastTurn
from shutbox.referee.view import View
from shutbox.screen import dice
from shutbox.screen.font import HUGE, ICONS
from shutbox.screen.frame import Slide, under_last_turn, under_name
from shutbox.screen.sprite import (
    NOTHING,
    Sprite,
    apart,
    column,
    dots,
    first_to_fit,
    placed,
    row,
    spaced,
)
from shutbox.screen.text import (
    LINE,
    WIDTH,
    cards,
    headline,
    large,
    legible_names,
    name_line,
    naming,
    shortened,
    small,
    stacked,
    wrapped,
)
from shutbox.screen.turn import how_to_throw, next_throw, with_prospects
from shutbox.words import labels, lines, names, results, review, show
from shutbox.words.language import all_of
from shutbox.words.message import chance
from shutbox.words.names import tokens


def reset(view: View, height: int) -> list[Slide]:
    match, turn, raise_all = view.match, view.last_turn, labels.RAISE_ALL_THE_FLAPS()
    if match and match.winner and len(match.players) > 1:
        frame = under_last_turn(view, [], height)
        hints = [raise_all, *news(view), *lines.practice(view)]
        slides = frame.slides(_winner(view, match, match.winner, frame.room), hints)
    elif match and turn and (match.player or match.winner):
        slides = _turn_over(view, match, turn, height)
    else:
        abandoned = match and match.is_over and not match.winner
        frame = under_last_turn(view, [labels.MATCH_ABANDONED()] if abandoned else [], height)
        order = cards(raise_all, frame.room, shout=True)[0]
        bodies = spaced(ICONS["up"], order, height=frame.room), order
        slides = frame.slides(first_to_fit(bodies, WIDTH, frame.room))
    reviews, tables = _asides(view, height, raise_all)
    return [slides[0], *reviews, *slides[1:], *tables, *_luck_and_choice(view, height, raise_all)]


def next_player(view: View, height: int) -> list[Slide]:
    seat = view.player or 1
    frame = with_prospects(under_last_turn(view, news(view) + lines.stakes(view), height), view)
    name = legible_names(view.names)[seat - 1]
    yours, throw = small(labels.YOUR_TURN()), next_throw(view)
    calls = (
        call
        for size in (name_line(name), small(shortened(name)))
        for call in (row(yours, size, on_baseline=True), size)
    )
    # Blank until the odds come, and left to the first throw if a notice has taken its room.
    odds = small(chance(view.hint))
    if not view.hints or frame.room < yours.height + throw.height + odds.height:
        odds = NOTHING
    call = first_to_fit(calls, WIDTH, frame.room - throw.height - odds.height)
    body = spaced(call, throw, *([odds] if odds.height else []), height=frame.room)
    slides = frame.slides(body, [how_to_throw(view)])
    if view.other_dice:
        slides.insert(0, slides.pop())  # a choice must be seen before it is missed
    # Early, as the next player seldom waits long; and one card at a time, so that the call returns.
    reviews, tables = _asides(view, height, foot := naming(labels.YOUR_TURN_NAMED(), name))
    asides = reviews + tables + _luck_and_choice(view, height, foot)
    return [slide for aside in asides for slide in (slides[0], aside)] + slides[bool(asides) :]


def _turn_over(view: View, match: Match, turn: LastTurn, height: int) -> list[Slide]:
    told = news(view)
    if turn.score is None:
        told.insert(0, labels.GIVES_UP())
    elif turn.score == 0:
        told.insert(1 if view.new_record else 0, labels.BOX_SHUT())
    elif match.players[turn.player - 1].out:
        told.insert(0, labels.OUT())
    elif view.highlight and not told:
        _name, headed, why = show.caption(view.highlight, view, legible_names(view.names))
        told = [headed, *why]
    facts = ([labels.NO_MOVE()] if turn.score else []) + lines.practice(view)
    if match.rules.match in ("total", "race", "elimination") and not match.is_deciding:
        facts.append(lines.total(match.players[turn.player - 1].total))
    if match.is_deciding:
        facts.append(labels.DECIDING_ROUND())
    if match.player and len(match.players) > 1:
        facts.append(naming(labels.NEXT(), legible_names(view.names)[match.player - 1]))
    frame = under_name(view, turn.player, facts, height)
    order = headline(told[0] if told else labels.RAISE_ALL_FLAPS())
    if view.new_record:
        order = with_cups(order)
    if told:
        frame = frame._replace(facts=(labels.RAISE_ALL_THE_FLAPS(), *told[1:], *frame.facts))
    return frame.slides(column(_score(turn, frame.room - order.height - 1), order, gap=1))


def _score(turn: LastTurn, height: int) -> Sprite:
    if turn.score is None:
        return first_to_fit(dice.in_each_size(turn.dice), WIDTH, height) if turn.dice else NOTHING
    label, score = small(labels.SCORE()), str(turn.score)
    sizes = [row(label, HUGE.write(score)), row(label, large(score), on_baseline=True)]
    sizes += [column(label, large(score)), column(label, small(score)), small(score)]
    rows = (row(faces, size, gap=6) for size in sizes for faces in dice.in_each_size(turn.dice))
    return first_to_fit(rows, WIDTH, height)


def _winner(view: View, match: Match, seat: int, height: int) -> Sprite:
    top = with_cups(name_line(legible_names(view.names)[seat - 1]))
    score = results.winning_score(match)
    if won := match.players[seat - 1].tokens:
        plain = labels.WINS_THE_POT()
        why = labels.WINS_THE_POT_WITH(score=score) if score else plain
        if results.doubled_pot(match):
            why = labels.DOUBLE_POT()
        bodies = [column(top, small(line), large(tokens(won))) for line in (why, plain)]
        return first_to_fit([*bodies, column(top, headline(lines.pot(won)))], WIDTH, height)
    plain = labels.WINS()
    wins = headline(labels.WINS_WITH(score=score) if score else plain)
    shut = view.last_turn and view.last_turn.score == 0 and view.last_turn.player == seat
    bodies = [column(small(labels.BOX_SHUT()), top, wins)] if shut else []
    bodies += (spaced(top, line, height=height) for line in (wins, large(plain)))
    return first_to_fit(bodies, WIDTH, height)


def with_cups(line: Sprite) -> Sprite:
    cup = ICONS["cup"]
    return first_to_fit([row(cup, line, cup, gap=6), row(cup, line), line], WIDTH)


def _asides(view: View, height: int, foot: str) -> tuple[list[Slide], list[Slide]]:
    """The review, and the standings."""
    frame = under_last_turn(view, [], height)

    def slides(deck: list[Sprite]) -> list[Slide]:
        return [slide for card in deck for slide in frame.slides(card, [foot])]

    tables = standings(view, frame.room) + series_cards(view, frame.room)
    return slides(review_cards(view, frame.room)), slides(tables)


def _luck_and_choice(view: View, height: int, foot: str) -> list[Slide]:
    """It comes last, for those who wait for it."""
    frame = under_last_turn(view, [], height)
    told = [small(part) for line in review.luck_and_choice(view.review) for part in wrapped(line)]
    return [slide for card in stacked(told, frame.room) for slide in frame.slides(card, [foot])]


_BASELINE = 7


def standings(view: View, height: int) -> list[Sprite]:
    """As many cards as it takes; none when there is nobody to compare with."""
    match = view.match
    if not match or not view.last_turn:
        return []
    # Those yet to play would only fill cards with blanks.
    rows = [(seat, text) for seat in match.standings if (text := lines.standing(match, seat))]
    if len(rows) < 2:
        return []
    names, most = legible_names(view.names), height // LINE
    cards: list[list[Sprite]] = [[]]
    for seat, standing in rows:
        parts = _lines(names[seat - 1], standing)
        if cards[-1] and len(cards[-1]) + len(parts) > most:
            cards.append([])
        for line in parts:
            if len(cards[-1]) == most:
                cards.append([])
            cards[-1].append(line)
    return [column(*card) for card in cards]


def _lines(name: str, standing: str) -> list[Sprite]:
    left, right = small(shortened(name)), small(standing)
    between = WIDTH - left.width - right.width
    if between < 4:
        below = (apart(NOTHING, small(line), WIDTH) for line in wrapped(standing))
        return [apart(left, NOTHING, WIDTH), *below]
    leader = dots(max(between - 8, 0) // 4 * 4, step=4)
    start = WIDTH - right.width
    parts = [(left, 0, 0), (leader, start - leader.width - 2, _BASELINE), (right, start, 0)]
    return [placed(WIDTH, LINE, parts)]


def review_cards(view: View, height: int) -> list[Sprite]:
    return list(cards(review.remark(view, legible_names(view.names)), height))


def series_cards(view: View, height: int) -> list[Sprite]:
    """The running count, once a rematch is over."""
    if view.player:
        return []
    counts = zip(legible_names(view.names), results.series_lines(view), strict=False)
    rows = [line for name, count in counts for line in _lines(name, count)]
    return stacked([small(labels.SO_FAR())] * (height > 2 * LINE and bool(rows)) + rows, height)


def news(view: View) -> list[str]:
    """What the last turn settled, besides its score."""
    match, turn = view.match, view.last_turn
    if not match or not turn:
        return []
    told = [labels.NEW_RECORD()] if view.new_record else []
    if results.is_tie(match, turn):
        told.append(labels.TIE())
    if seats := results.point_takers(match, turn):
        told.append(_point_to([legible_names(view.names)[seat - 1] for seat in seats]))
    return told


def _point_to(takers: list[str]) -> str:
    line = labels.POINT_TO()
    if len(takers) == 1:
        return naming(line, takers[0])
    named = line.format(name=all_of(takers))
    return named if small(named).fits(WIDTH) else line.format(name=names.players(len(takers)))
