"""What a long hold is for. It is told late: to a player who is doing fine it reads as advice."""

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.language import _, ngettext
from shutbox.referee import gestures
from shutbox.referee.view import View
from shutbox.screen.text import balanced, numbers

_MOST_JAMMED = 2  # more than that have simply not been raised yet


def way_out(view: View) -> tuple[str, ...]:
    """One line or two, or none."""
    if view.faulty:  # its own page says what to do
        return ()
    if flaps := _may_be_jammed(view):
        jammed = ngettext(
            "Flap {flaps} jammed? Hold ROLL 5 s", "Flaps {flaps} jammed? Hold ROLL 5 s", len(flaps)
        )
        return balanced(jammed.format(flaps=numbers(flaps)))
    can_give_up = view.gestures.long_hold == gestures.GiveUp()
    return balanced(_("To give up, hold ROLL 5 s")) if can_give_up else ()


def keep_holding(view: View) -> str:
    if view.gestures.long_hold == gestures.GiveUp():
        return _("Keep holding to give up")
    return _("Keep holding if jammed") if _may_be_jammed(view) else ""


def _may_be_jammed(view: View) -> Flaps:
    hold = view.gestures.long_hold
    if isinstance(hold, gestures.LeaveOut) and len(hold.flaps | view.down) <= _MOST_JAMMED:
        return hold.flaps
    return NO_FLAPS
