"""From the referee and the bulletin to the view. The latest edges count, steady or not."""

from shutbox.box.bulletin import Bulletin
from shutbox.referee import modes
from shutbox.referee.menu import Menu
from shutbox.referee.position import Position
from shutbox.referee.referee import Referee
from shutbox.referee.view import Leaders, View
from shutbox.table.notice import Notice
from shutbox.wiring.board import ROLL


def view_of(referee: Referee, bulletin: Bulletin, now: float) -> View:
    mode, game, test, row = referee.mode, referee.game, referee.test, referee.row
    position = referee.keeper.position
    verdict, sheet, turn = mode.judge(position, row, row.down), position.sheet, position.turn
    shown = sheet.table if sheet else position.table
    flight = referee.flight
    last_turn = sheet.last_turn if sheet and not flight else None
    between_turns = last_turn if isinstance(game, modes.Reset | modes.Lobby) else None
    confirmed, confirmed_until = position.confirming
    reviewed, review = bulletin.review or (None, None)
    notices = bulletin.notices(now)
    notices += [Notice("slow disk")] * (now >= referee.keeper.pending.late_at)
    notices += [Notice("faulty button")] * (ROLL in row.faulty)
    return View(
        phase=verdict.phase,
        ask=mode.ask(position, row, verdict),
        venue=position.venue,
        size=position.size,
        turn=turn if position.playing else None,
        table=position.table,
        language=position.next_table.language,
        practice=position.playing.practice if position.playing else position.makes_practice,
        match=sheet.match if sheet else None,
        scored=shown,
        names=shown.seat_names,
        house_seat=shown.house_seat,
        series=sheet.series if sheet and shown.series else (),
        scores_are_practice=sheet.practice if sheet else position.makes_practice,
        leaders=bulletin.leaders.get(shown.game, Leaders()),
        feats=bulletin.feats,
        last_turn=last_turn,
        lineup=position.lineup,
        regulars=position.regulars_on_offer,
        tonight=bulletin.tonight,
        flaps=position.in_play,
        open=between_turns.open & position.in_play if between_turns else turn.open,
        down=row.down & position.in_play,
        chosen=verdict.chosen,
        lit=verdict.lit,
        wrong=verdict.wrong,
        stuck=position.stuck,
        faulty=modes.faulty(position, row),
        in_the_way=modes.in_the_way(position, row, verdict),
        settled=row.down == row.steady,
        dice=between_turns.dice if between_turns else turn.dice,
        next_dice=game.next_dice(position, verdict),
        other_dice=mode.other_dice(position, verdict),
        in_the_air=bool(flight),
        landed=flight.landed(now) if flight and referee.keeper.pending.is_saved else (),
        prospects=mode.prospects(position, verdict),
        to_beat=position.to_beat,
        highlight=position.highlight,
        legal_moves=turn.legal_moves,
        play=last_turn.play if last_turn else sheet.play if sheet else (),
        tap=mode.tap(position, verdict),
        pressed_at=None if test else position.pressed_at,
        roll_is_down=row.roll_is_down,
        refused=now < position.refused_until,
        offers_menu=mode is game and position.refusals >= 2,
        menu=mode.page(row) if isinstance(mode, Menu) else None,
        confirmed=confirmed if mode is game and now < confirmed_until else "",
        can_join=bool(sheet and sheet.can_join),
        can_rematch=bool(sheet) and not position.is_spoken_for,
        sound=position.sound,
        is_hushed=position.is_hushed,
        cue=position.cue,
        touched_at=position.touched_at,
        trouble=mode.trouble if isinstance(mode, modes.Offline) else "",
        test=test.progress if test else None,
        has_leds=position.has_leds,
        has_screen=position.has_screen,
        screen_trouble=bulletin.screen_trouble,
        record=position.record if position.table.people == 1 and position.sets_records else None,
        new_record=position.new_record and last_turn is not None,
        notices=() if test else tuple(notices),
        invitation=bulletin.invitation,
        qr_cards=bulletin.qr_cards(now),
        agreed=bulletin.agreed,
        assist=position.next_table.assist,
        hints=position.next_table.gives_hints,
        ranking=position.hints,
        hint=modes.hint_for(position, verdict.chosen),
        chances=_chances(position),
        review=review if reviewed is last_turn and position.next_table.shows_sums else None,
        shut_chance=bulletin.shut_chances.get(shown.game.rules),
    )


def _chances(position: Position) -> tuple[float, ...]:
    """The round's last chances stand until the next come, or they would flicker."""
    if not position.playing or not position.advice:
        return ()
    now, then = position.playing.match, position.advice.match
    is_current = (now.round, len(now.players)) == (then.round, len(then.players))
    return position.advice.chances if is_current else ()
