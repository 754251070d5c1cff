"""The house's turn, at a pace that people can follow, or all at once if a tap asks."""

from dataclasses import replace
from math import inf

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.odds import opponent
from shutbox.odds.opponent import Plan, Target
from shutbox.referee.modes import HouseTurn
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.sheet import Lowered, Sheet

# In seconds: before its first throw, over each throw, and over each move.
BEGINS, THINKS, MOVES = 1.0, 1.0, 1.0
PLAN_AWAITED = 1.0  # at most, after a tap has asked for the result


def play(mode: HouseTurn, keeper: Scorekeeper, is_pressed: bool, now: float) -> HouseTurn:
    """Takes the step that is due, if any."""
    if not (sheet := keeper.match_on) or not sheet.house_plays:
        return mode
    is_skipped = mode.skip_by < inf and (sheet.table.opponent != "perfect" or _plan(keeper, sheet))
    if is_skipped or now >= mode.skip_by:
        _finish(keeper, mode.move, now)
    elif now < mode.until or keeper.pending.latest or is_pressed:
        pass  # under a press too, or the turn's end would cut short the way to the menu
    elif mode.move:
        keeper.write(Lowered(mode.move), now)  # and the next tick throws
        return replace(mode, move=NO_FLAPS)
    elif sheet.turn.legal_moves:
        return replace(mode, until=now + MOVES, move=_move(keeper, sheet))
    else:
        return replace(mode, flight=keeper.throw(_dice(keeper, sheet), now))
    return mode


def _finish(keeper: Scorekeeper, move_shown: Flaps, now: float) -> None:
    if move_shown:
        keeper.write(Lowered(move_shown), now)
    while (sheet := keeper.match_on) and sheet.house_plays:
        if sheet.turn.legal_moves:
            keeper.write(Lowered(_move(keeper, sheet)), now)
        else:
            keeper.throw(_dice(keeper, sheet), now, tumbles=False)


def _plan(keeper: Scorekeeper, sheet: Sheet) -> Plan | None:
    plan = keeper.position.plan
    return plan if plan and plan.target == Target.of(sheet.match) else None


def _dice(keeper: Scorekeeper, sheet: Sheet) -> int:
    return opponent.dice_for(sheet.table.opponent, sheet.turn, _plan(keeper, sheet))


def _move(keeper: Scorekeeper, sheet: Sheet) -> Flaps:
    return opponent.move_for(sheet.table.opponent, sheet.turn, _plan(keeper, sheet), keeper.pick)
