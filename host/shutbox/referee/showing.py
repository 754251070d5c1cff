"""What a position looks like. The latest edges decide that, steady or not."""

from shutbox.game.pieces import Flaps
from shutbox.language import _
from shutbox.referee import lights
from shutbox.referee.bulletin import Advice, Bulletin, Hint
from shutbox.referee.flap_row import ROLL
from shutbox.referee.lights import Pattern
from shutbox.referee.position import Position
from shutbox.referee.signals import Signals
from shutbox.referee.verdict import Phase
from shutbox.referee.view import View


def lights_of(
    at: Position, signals: Signals, bulletin: Bulletin, has_screen: bool, now: float
) -> tuple[Pattern, bool]:
    """The flaps' LEDs and ROLL's lamp: the part of the view that cannot wait."""
    verdict = at.judge(at.row.down)
    phase = verdict.phase
    if phase is Phase.MOVE or phase is Phase.ROLL:
        if verdict.wrong:
            pattern = lights.blink(verdict.wrong)
        elif at.hints and (hint := _hint(at, bulletin.advice, verdict.chosen)):
            pattern = lights.hinted(verdict.lit, hint.move)
        else:
            pattern = lights.steady(verdict.lit)
    elif phase is Phase.OFFLINE:
        pattern = lights.DARK
    elif phase is Phase.ROLLING and (has_screen or not at.keeper.throw_is_saved):
        pattern = lights.tumble(at.in_play)
    elif phase is Phase.ROLLING:
        pattern = lights.each_die(at.keeper.in_the_air, at.house.tumble)
    elif at.row.down == at.row.steady and (show := signals.show(now)):
        pattern = show
    elif phase is Phase.RESET:
        pattern = lights.pulse(verdict.wrong)
    else:
        pattern = lights.blink(verdict.wrong) if verdict.wrong else lights.attract(at.in_play)
    return pattern, verdict.may_throw


def view_of(at: Position, signals: Signals, bulletin: Bulletin, now: float) -> View:
    verdict, sheet, turn = at.judge(at.row.down), at.keeper.sheet, at.turn
    last_turn = sheet.last_turn if sheet and verdict.phase is not Phase.ROLLING else None
    between_turns = last_turn if at.resetting or not at.playing else None
    gestures = at.gestures(verdict)
    advice, (reviewed, review) = bulletin.advice, bulletin.review or (None, None)
    plays_for_record = at.table.seats == 1 and at.sets_records
    slow_disk = (_("Saving is slow"),) if at.keeper.is_ahead_of_disk else ()
    bad_button = (_("ROLL’s switch is faulty"),) if ROLL in at.row.faulty else ()
    return View(
        phase=verdict.phase,
        turn=turn if at.playing else None,
        table=at.table,
        match=sheet.match if sheet else None,
        names=(sheet.table if sheet else at.table).names,
        practice=sheet.practice if sheet else at.is_practice,
        last_turn=last_turn,
        flaps=at.in_play,
        open=between_turns.open & at.in_play if between_turns else turn.open,
        down=at.row.down & at.in_play,
        chosen=verdict.chosen,
        lit=verdict.lit,
        wrong=verdict.wrong,
        stuck=at.stuck,
        faulty=at.faulty,
        settled=at.row.down == at.row.steady,
        dice=between_turns.dice if between_turns else turn.dice,
        next_dice=len(at.keeper.in_the_air) or at.next_dice(verdict),
        legal_moves=turn.legal_moves,
        gestures=gestures,
        holding=None if at.pressed_at is None else gestures.after(now - at.pressed_at),
        refused=signals.is_refusing(now),
        cue=signals.cue,
        touched_at=at.touched_at,
        trouble=at.trouble or "",
        record=bulletin.records.get(at.table.rules.of_a_turn) if plays_for_record else None,
        new_record=signals.new_record and last_turn is not None,
        notices=bulletin.notices(now) + slow_disk + bad_button,
        invitation=bulletin.invitation,
        hints=at.hints,
        hint=_hint(at, advice, verdict.chosen) if at.hints else None,
        # The round's last chances stand until the next come, or they would flicker at each throw.
        chances=advice.chances if advice and _is_of_this_round(advice, at) else (),
        review=review if reviewed is last_turn else None,
    )


def _hint(at: Position, advice: Advice | None, chosen: Flaps) -> Hint | None:
    sheet = at.playing
    if not advice or not sheet or advice.turn is not sheet.turn:
        return None
    return next((hint for hint in advice.hints if chosen <= hint.move), None)


def _is_of_this_round(advice: Advice, at: Position) -> bool:
    return bool(at.playing and at.playing.match.round == advice.match.round)
