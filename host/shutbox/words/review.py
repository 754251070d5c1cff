"""What the coach says of a finished turn."""

from shutbox.odds.review import Review, Slip
from shutbox.referee.view import View
from shutbox.words import names
from shutbox.words.language import _, all_of

WORTH_A_WORD = 0.02  # of the chance to win the round


def luck_and_choice(review: Review | None) -> list[str]:
    if not review:
        return []
    luck = (
        _("The dice cost {points} points")
        if review.luck > 0
        else _("The dice saved {points} points")
    )
    if review.chance:
        choice = _("Choices cost {chance} to win").format(chance=names.percent(review.chance))
    elif review.choice:
        choice = _("Choices cost {points} points").format(points=_points(max(review.choice, 0.1)))
    else:
        choice = _("Every choice was the best")
    return [luck.format(points=_points(abs(review.luck))), choice]


def _points(points: float) -> str:
    whole, tenths = divmod(round(points * 10), 10)
    return str(whole) if whole >= 100 else _("{whole}.{tenths}").format(whole=whole, tenths=tenths)


def remark(view: View, seated: tuple[str, ...]) -> str:
    """The coach's one line on the last turn. Most turns deserve none.

    Its measure is par, the average score of best play, so it suits any way of scoring.
    """
    if not (review := view.review) or not view.last_turn:
        return ""
    name, slip = names.player_name(seated, view.last_turn.player), review.worst
    is_lucky, is_unlucky = review.luck < -0.7 * review.par, review.luck > 1.2 * review.par
    if slip and (slip.cost > 0.1 * review.par or slip.chance > WORTH_A_WORD):
        if is_lucky:
            return _("{name} got away with that one!").format(name=name)
        line = _("Psst, {name}: {better} was better.")
        return line.format(name=name, better=names.move(slip.better, plus="+"))
    if is_unlucky:
        return _("The dice were cruel to {name}.").format(name=name)
    if is_lucky:
        line = _("The dice love {name}!") if slip else _("{name} didn’t put a foot wrong!")
        return line.format(name=name)
    return ""


def _thrown(slip: Slip) -> str:
    """The total, unless the rules let a move make something else of the dice."""
    total = sum(slip.dice)
    return str(total) if sum(slip.better) == sum(slip.lowered) == total else all_of(slip.dice)


def costliest(review: Review | None) -> str:
    if not review or not (slip := review.worst):
        return ""
    line = _("On {throw}, {better} would have beaten {lowered}.")
    better, lowered = names.move(slip.better), names.move(slip.lowered)
    return line.format(throw=_thrown(slip), better=better, lowered=lowered)
