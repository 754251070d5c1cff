"""Everything that the box shows at one moment. Outputs draw it and decide nothing."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from shutbox.game import Match, Turn
from shutbox.game.pieces import Dice, Flaps
from shutbox.odds.review import Review
from shutbox.referee.bulletin import Hint, Invitation
from shutbox.referee.gestures import Gesture, Gestures
from shutbox.referee.sheet import LastTurn
from shutbox.referee.table import Table
from shutbox.referee.verdict import Phase


class Sound(Enum):
    TICK = auto()
    WRONG = auto()
    SHUT = auto()
    WIN = auto()


class Cue(NamedTuple):
    sound: Sound
    at: float


@dataclass(frozen=True)
class View:
    phase: Phase
    turn: Turn | None  # under way or about to start, while a match is on
    table: Table  # of the match that is on, else of the next one
    match: Match | None  # the one that is on, else the last while its result is shown
    names: tuple[str, ...]  # of that match's players, else of the table's
    practice: bool
    last_turn: LastTurn | None

    flaps: Flaps  # in play
    open: Flaps
    down: Flaps
    chosen: Flaps
    lit: Flaps
    wrong: Flaps
    stuck: Flaps
    faulty: Flaps  # their switches never settle, and a long hold would leave them out
    settled: bool  # no switch is between an edge and its steady level

    dice: Dice
    next_dice: int  # while rolling, how many are in the air
    legal_moves: tuple[Flaps, ...]

    gestures: Gestures
    holding: Gesture | None  # what letting go of ROLL would do, while it is held
    refused: bool  # a tap has just been turned down
    cue: Cue | None  # the latest sound
    touched_at: float
    trouble: str  # why the board is offline

    record: int | None  # for a solo player to beat
    new_record: bool  # the last turn set one
    notices: tuple[str, ...]
    invitation: Invitation | None

    # The odds are absent until they are ready.
    hints: bool
    hint: Hint | None  # for the best move that holds the flaps lowered so far
    chances: tuple[float, ...]  # of winning the round, by seat
    review: Review | None  # of the last turn

    @property
    def player(self) -> int | None:
        return self.match.player if self.match else None

    @property
    def to_raise(self) -> Flaps:
        return self.wrong & self.down

    @property
    def to_lower(self) -> Flaps:
        """Flaps that were raised after their move became final."""
        return self.wrong - self.down

    @property
    def sums_left(self) -> tuple[int, ...]:
        """What more can be lowered to make a move, largest first. Some rules allow several sums."""
        rests = {sum(move - self.chosen) for move in self.legal_moves if self.chosen < move}
        return tuple(sorted(rests, reverse=True))
