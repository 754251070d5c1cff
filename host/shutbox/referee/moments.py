"""The moments of play that a lamp or a loudspeaker may wait for, as the players see them."""

from shutbox.referee.sheet import Entry, Lowered, Started, Thrown

MOMENTS = ("match_started", "thrown", "moved", "turn_ended", "box_shut", "match_ended")


def moments_of(entry: Entry) -> list[str]:
    event, turn = entry.event, entry.ended_turn
    is_so = (
        *(isinstance(event, kind) for kind in (Started, Thrown, Lowered)),
        turn,
        turn and turn.score == 0,
        entry.ended_match,
    )
    return [moment for moment, is_now in zip(MOMENTS, is_so, strict=True) if is_now]
