"""From the referee's mode and position to the view. The latest edges count, steady or not."""

from shutbox.board import ROLL
from shutbox.referee.flaps import FlapRow
from shutbox.referee.modes import Lobby, Mode, Offline, Reset, Rolling, faulty, hint_for
from shutbox.referee.pending import PendingEvents
from shutbox.referee.position import Position
from shutbox.referee.self_test import SelfTest
from shutbox.referee.view import Notice, View


def view_of(
    mode: Mode,
    game: Mode,
    test: SelfTest | None,
    at: Position,
    row: FlapRow,
    pending: PendingEvents,
    now: float,
) -> View:
    """`game` is the mode that an interruption will go back to, or else the same as `mode`."""
    verdict, sheet, turn = mode.judge(at, row, row.down), at.sheet, at.turn
    shown = sheet.table if sheet else at.table
    last_turn = sheet.last_turn if sheet and not isinstance(game, Rolling) else None
    between_turns = last_turn if isinstance(game, Reset | Lobby) else None
    gestures = mode.gestures(at, row, verdict)
    reviewed, review = at.review or (None, None)
    notices = [notice for notice, until in at.notices.values() if now < until]
    notices += [Notice("slow disk")] * (now >= pending.late_at)
    notices += [Notice("faulty button")] * (ROLL in row.faulty)
    return View(
        phase=verdict.phase,
        ask=mode.ask(at, row, verdict),
        house=at.house,
        size=at.size,
        turn=turn if at.playing else None,
        table=at.table,
        language=at.next_table.language,
        practice=at.playing.practice if at.playing else at.makes_practice,
        match=sheet.match if sheet else None,
        preset=shown.preset,
        names=shown.names,
        scores_are_practice=sheet.practice if sheet else at.makes_practice,
        leaders=at.leaders_of(shown.rules),
        last_turn=last_turn,
        flaps=at.in_play,
        open=between_turns.open & at.in_play if between_turns else turn.open,
        down=row.down & at.in_play,
        chosen=verdict.chosen,
        lit=verdict.lit,
        wrong=verdict.wrong,
        stuck=at.stuck,
        faulty=faulty(at, row),
        settled=row.down == row.steady,
        dice=between_turns.dice if between_turns else turn.dice,
        next_dice=game.next_dice(at, verdict),
        legal_moves=turn.legal_moves,
        gestures=gestures,
        holding=None if at.pressed_at is None else gestures.after(now - at.pressed_at + 1e-9),
        refused=now < at.refused_until,
        cue=at.cue,
        touched_at=at.touched_at,
        trouble=mode.trouble if isinstance(mode, Offline) else "",
        test=test.progress if test else None,
        has_screen=at.has_screen,
        screen_trouble=at.screen_trouble,
        record=at.record if at.table.seats == 1 and at.sets_records else None,
        new_record=at.new_record and last_turn is not None,
        notices=() if test else tuple(notices),
        invitation=at.invitation,
        hints=at.next_table.hints,
        hint=hint_for(at, verdict.chosen),
        chances=at.chances,
        review=review if reviewed is last_turn else None,
    )
