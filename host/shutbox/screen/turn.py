"""A turn under way: the dice, what to lower, and the next throw."""

from shutbox.referee import gestures
from shutbox.referee.view import Ask, View
from shutbox.screen import dice
from shutbox.screen.font import HUGE, ICONS
from shutbox.screen.frame import Frame, Slide, under_chance, under_last_turn, under_name
from shutbox.screen.sprite import (
    NOTHING,
    Sprite,
    centred,
    column,
    dots,
    first_to_fit,
    placed,
    plate,
    row,
    spaced,
)
from shutbox.screen.text import LINE, WIDTH, headline, large, legible_names, naming, small
from shutbox.words import labels, lines, names, show
from shutbox.words.language import one_of
from shutbox.words.message import best_move


def frame_for(view: View, height: int) -> Frame:
    if view.player and not view.last_turn:
        under = under_chance if view.hints else under_name
        return under(view, view.player, lines.stakes(view), height)
    return under_last_turn(view, lines.stakes(view), height)


def rolling(view: View, height: int, tumbles: int) -> list[Slide]:
    frame = with_prospects(frame_for(view, height), view)
    return frame.slides(dice.tumbling(view.next_dice, tumbles, frame.room, view.landed))


def with_prospects(frame: Frame, view: View) -> Frame:
    """What the throw could bring leads the foot."""
    told = (line for each in view.prospects for line in (show.promise(each, view), show.odds(each)))
    return frame._replace(facts=(*told, *frame.facts))


def move(view: View, height: int) -> list[Slide]:
    frame, order = frame_for(view, height), headline(lines.to_lower(view))
    total = str(sum(view.dice))
    throws = (
        row(faces, large("="), (HUGE.write if faces.height >= HUGE.height else large)(total))
        if view.shows_sums
        else faces
        for faces in dice.in_each_size(view.dice)
    )
    throw = first_to_fit(throws, WIDTH, frame.room - order.height - 1)
    aims = [] if view.record is None or view.to_beat is not None else [lines.aim(view.record)]
    slides = frame.slides(column(throw, order, gap=1), [lines.how_to_lower(view), *aims])
    if view.lit and not view.has_leds:
        slides = [slides[0]._replace(foot=_lit_flaps(view))]
    # The slide is there before its words are, so that the others keep their places.
    return [slides[0]._replace(foot=small(best_move(view))), *slides] if view.hints else slides


def _lit_flaps(view: View) -> Sprite:
    flaps = (tile(flap) if flap in view.lit else _gap(flap) for flap in sorted(view.flaps))
    return row(*flaps, gap=1)


def move_made(view: View, height: int) -> list[Slide]:
    frame = frame_for(view, height)
    if view.ask is Ask.WATCH_SHUT:
        return frame.slides(headline(labels.BOX_SHUT()))
    # The throw stays in sight, since the move can still be changed.
    made = row(dice.at_rest(view.dice, dice.SMALLEST), ICONS["tick"])
    hints = [labels.OR_RAISE_TO_CHOOSE_AGAIN()]
    if view.sums_left and view.shows_sums:
        totals = one_of(sum(view.chosen) + left for left in view.sums_left)
        hints.insert(0, best_move(view) or labels.OR_GO_ON_TO_MAKE(total=totals))
    if view.prospects:
        return _big_throw(view, frame, hints)
    prompt = next_throw(view), small(how_to_throw(view))
    bodies = spaced(made, *prompt, height=frame.room), spaced(*prompt, height=frame.room)
    return frame.slides(first_to_fit(bodies, WIDTH, frame.room), hints)


def _big_throw(view: View, frame: Frame, hints: list[str]) -> list[Slide]:
    greatest, *lesser = view.prospects
    promise, odds = headline(show.promise(greatest, view)), small(show.odds(greatest))
    bodies = (
        spaced(promise, odds, next_throw(view), height=frame.room),
        spaced(promise, row(roll_button(), odds, gap=6), height=frame.room),
    )
    choice = [how_to_throw(view)] if view.other_dice else []
    told = [*choice, *(show.at_stake(each, view) for each in lesser), *hints]
    return frame.slides(first_to_fit(bodies, WIDTH, frame.room), told)


def next_throw(view: View) -> Sprite:
    return row(roll_button(), large(names.dice_count(view.next_dice)), gap=6)


def roll_button() -> Sprite:
    label = large(labels.ROLL())
    # Capitals leave the bottom row empty, and look off centre with it.
    return plate(label._replace(height=label.height - 1), label.width + 10, label.height + 1)


def how_to_throw(view: View) -> str:
    if view.other_dice:
        return labels.HOLD_FOR_DICE(dice=names.dice_count(view.other_dice))
    return labels.PRESS_THE_BUTTON()


def put_back(view: View, height: int) -> list[Slide]:
    frame = frame_for(view, height)._replace(facts=())
    up, down = lines.to_put_back(view)
    if up and down:
        body = spaced(headline(up), headline(down), height=frame.room)
    else:
        order, arrow = headline(up or down), ICONS["up" if up else "down"]
        pictures = (
            row(arrow, row(*(flap_plate(flap, tall) for flap in sorted(view.wrong)), gap=2), arrow)
            for tall in (True, False)
        )
        picture = first_to_fit([*pictures, NOTHING], WIDTH, frame.room - order.height - 1)
        body = column(picture, order, gap=1)
    return frame.slides(body, [lines.why_wrong(view)])


def flap_plate(number: int, tall: bool) -> Sprite:
    digits = (HUGE.write if tall else large)(str(number))
    return plate(digits, digits.width + (8 if tall else 4), digits.height + (4 if tall else 2))


def tile(number: int) -> Sprite:
    """A flap, one line high."""
    digits = small(str(number))
    return plate(digits._replace(height=LINE - 1), digits.width + 4, LINE - 1)._replace(height=LINE)


def house_turn(view: View, height: int, tumbles: int) -> list[Slide]:
    """Nobody moves flaps for it, so the screen draws them."""
    frame = under_name(view, view.player or 1, lines.stakes(view), height)._replace(facts=())
    frame, room = with_prospects(frame, view), frame.room - LINE - 1
    if view.in_the_air:
        throw = dice.tumbling(view.next_dice, tumbles, room, view.landed)
    else:
        move = [ICONS["down"], headline(names.move(view.chosen, "+"), 60)] if view.chosen else []
        sizes = (row(faces, *move) for faces in dice.in_each_size(view.dice))
        throw = first_to_fit(sizes, WIDTH, room)
    body = column(centred(throw, WIDTH, room), _lit_flaps(view), gap=1)
    return frame.slides(body, [labels.TAP_TO_SKIP()])


def _gap(flap: int) -> Sprite:
    """Where a flap is not lit."""
    width = tile(flap).width
    return placed(width, LINE, [(dots(width, step=1), 0, LINE - 2)])


def throw_real(view: View, height: int) -> list[Slide]:
    frame, name = frame_for(view, height), legible_names(view.names)[(view.player or 1) - 1]
    order = headline(labels.THROW_YOUR_DICE())
    call = naming(labels.YOUR_TURN_NAMED(), name) if view.last_turn else labels.THEN_LOWER_FLAPS()
    parts = (small(call), order) if view.last_turn else (order, small(call))
    if isinstance(view.tap, gestures.NoMove):  # the one thing that nobody would guess
        frame = frame._replace(facts=(labels.NO_MOVE_TAP(), *frame.facts))
    return with_prospects(frame, view).slides(spaced(*parts, height=frame.room))


def move_real(view: View, height: int) -> list[Slide]:
    """The sum is large, for the table to compare with the dice."""
    frame, total = frame_for(view, height)._replace(facts=()), str(sum(view.chosen))
    is_whole = view.ask is Ask.CONFIRM_MOVE
    tick = ICONS["tick"] if is_whole else NOTHING
    flaps = names.runs(view.chosen)
    sizes = (
        (HUGE.write(total), large(total)) if view.shows_sums else (headline(flaps), small(flaps))
    )
    bodies = (row(size, tick, gap=8) for size in sizes)
    hint = labels.TAP_IF_IT_MATCHES() if is_whole else labels.LOWER_MORE()
    return frame.slides(first_to_fit(bodies, WIDTH, frame.room), [hint])


def confirm_no_move(view: View, height: int) -> list[Slide]:
    frame = frame_for(view, height)._replace(facts=())
    body = spaced(large(labels.ASK_NO_MOVE()), small(labels.TAP_AGAIN_TO_END()), height=frame.room)
    return frame.slides(body, [labels.OR_LOWER_A_FLAP()])
