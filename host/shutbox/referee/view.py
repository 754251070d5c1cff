"""Everything that the box shows at one moment. Outputs draw it and decide nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from operator import attrgetter
from typing import NamedTuple

from shutbox.game import Match, Rules, Turn
from shutbox.game.pieces import Dice, Flaps
from shutbox.game.prospects import Prize, Prospect
from shutbox.odds.advice import Hint
from shutbox.odds.review import Review
from shutbox.referee.gestures import SeatPlayers, Tap
from shutbox.referee.lights import Sound
from shutbox.referee.sheet import LastTurn, Step
from shutbox.referee.show import Highlight
from shutbox.selftest.walk import Progress
from shutbox.table.lineup import Lineup
from shutbox.table.notice import Notice
from shutbox.table.table import Game, Standing, Table
from shutbox.table.venue import Venue


class Phase(StrEnum):
    """As `/api/state` reports it."""

    LOBBY = "lobby"
    ROLLING = "rolling"
    MOVE = "move"
    ROLL = "roll"
    RESET = "reset"
    MENU = "menu"
    HOUSE = "house"
    OFFLINE = "offline"


class Ask(Enum):
    """What the players must do next. The screen has a page for each, and the message a sentence."""

    FIND_BOARD = auto()
    FOLLOW_TEST = auto()
    LEAVE_OUT_FAULTY = auto()
    RAISE_ALL = auto()
    PUT_BACK = auto()
    START = auto()
    SEAT = auto()  # confirm the number of players that a lowered flap asks for
    RAISE_SEATING_FLAP = auto()
    RAISE_ALL_TO_START = auto()
    FIRST_THROW = auto()
    WATCH_DICE = auto()
    MOVE = auto()
    THROW = auto()
    WATCH_SHUT = auto()
    WATCH_HOUSE = auto()
    PICK = auto()  # from the menu
    # With real dice
    THROW_REAL = auto()
    MOVE_REAL = auto()
    CONFIRM_MOVE = auto()
    CONFIRM_NO_MOVE = auto()


class Item(NamedTuple):
    flap: int
    id: str


class MenuPage(NamedTuple):
    topic: str  # the id of the item that led here; empty at the top
    items: tuple[Item, ...]
    passed: int = 0  # how many items the pages before it had
    about: tuple[int, ...] = ()  # a question's flaps, entrant or number of players
    other_dice: int | None = None  # what `dice` would throw
    question: str = ""  # the key of the sentence that the owner's page asks


class Cue(NamedTuple):
    sound: Sound
    since: float


class Invitation(NamedTuple):
    """How a phone joins the table."""

    address: str  # to type, as "192.168.1.20:8099"
    code: str
    url: str  # with the code in it, to scan


class QrCard(NamedTuple):
    """Something to scan, and a few lines beside it for those who would rather type."""

    text: str  # if it is empty, the one caption is shown alone
    captions: tuple[tuple[str, str], ...]  # a sentence's key, and a value to go under it


class Best(NamedTuple):
    score: int
    name: str  # empty if none was typed


class Leaders(NamedTuple):
    tonight: tuple[Best, ...] = ()
    all_time: tuple[Best, ...] = ()


class Feat(NamedTuple):
    """A turn that is worth telling of."""

    name: str  # empty if none was typed
    score: int
    is_tonight: bool
    date: str  # of its night, if that is known
    play: tuple[Step, ...]


class Feats(NamedTuple):
    shuts_tonight: int = 0
    last_shut: Feat | None = None
    best_turns: Mapping[Game, Feat] = {}  # tonight's, or else of all time


class Placing(NamedTuple):
    """A regular's line in the standings."""

    name: str
    matches: int
    wins: int
    shuts: int
    tokens: int
    streak: int  # the most wins in a row

    @property
    def merit(self) -> tuple[int, int, int]:
        """Lower is better, and equal is level."""
        return -self.wins, self.matches, -self.shuts


def ranked(placings: Sequence[Placing]) -> Iterator[tuple[int, Placing]]:
    """They come best first. Those who are level share a rank, as in 1, 2, 2, 4."""
    ranks: dict[object, int] = {}
    return ((ranks.setdefault(each.merit, place), each) for place, each in enumerate(placings, 1))


@dataclass(frozen=True)
class View:
    phase: Phase
    ask: Ask
    venue: Venue
    size: int  # the box's number of flaps
    turn: Turn | None  # under way or about to start, while a match is on
    table: Table  # of the match that is on, else of the next one
    language: str
    practice: bool  # of that table's match

    # The scores on show: of the match that is on, else of the last until a new group comes.
    match: Match | None
    scored: Table
    names: tuple[str, ...]
    scores_are_practice: bool
    house_seat: int | None
    series: tuple[Standing, ...]  # by seat; empty unless this is a rematch
    leaders: Leaders
    feats: Feats
    last_turn: LastTurn | None

    lineup: Lineup
    regulars: tuple[str, ...]  # to offer, the latest to play first
    tonight: tuple[Placing, ...]

    flaps: Flaps  # in play
    open: Flaps
    down: Flaps
    chosen: Flaps
    lit: Flaps
    wrong: Flaps
    stuck: Flaps
    faulty: Flaps  # their switches never settle
    in_the_way: Flaps  # the menu would offer to leave them out
    settled: bool  # no switch is between an edge and its steady level

    dice: Dice
    next_dice: int  # while rolling, how many are in the air
    other_dice: int | None  # how many the menu would offer
    in_the_air: bool
    landed: Dice  # the first dice of a big throw, while the rest still tumble
    prospects: tuple[Prospect, ...]  # of the next throw, or of the one in the air
    to_beat: int | None
    highlight: Highlight | None
    legal_moves: tuple[Flaps, ...]
    play: tuple[Step, ...]  # of this turn, or else of the last

    tap: Tap | None  # what one would do
    pressed_at: float | None  # while ROLL is down, on its way to a tap or to the menu
    roll_is_down: bool
    refused: bool  # a tap has just been turned down
    offers_menu: bool  # how to open it should be shown
    menu: MenuPage | None
    confirmed: str  # the menu's item that has just been chosen
    can_join: bool
    can_rematch: bool
    sound: bool
    is_hushed: bool
    cue: Cue | None  # the latest sound
    touched_at: float
    trouble: str  # why the board is offline
    test: Progress | None  # of the self-test
    has_leds: bool
    has_screen: bool  # and it works
    screen_trouble: str

    record: int | None  # for a solo player to beat
    new_record: bool  # the last turn set one
    notices: tuple[Notice, ...]
    invitation: Invitation | None
    qr_cards: tuple[QrCard, ...]
    agreed: int  # how often a tap has let the owner's page go ahead

    assist: str

    # The odds are absent until they are ready.
    hints: bool
    ranking: tuple[Hint, ...]  # of the legal moves, best first
    hint: Hint | None  # for the best move that holds the flaps lowered so far
    chances: tuple[float, ...]  # of winning the round, by seat
    review: Review | None  # of the last turn
    shut_chance: float | None  # in a whole turn of the game on show, with best play

    @property
    def player(self) -> int | None:
        return self.match.player if self.match else None

    @property
    def rules(self) -> Rules:
        """Of the scores on show."""
        return self.match.rules if self.match else self.table.rules

    @property
    def real_dice(self) -> bool:
        return self.scored.real_dice

    @property
    def shows_sums(self) -> bool:
        return self.assist != "none"

    @property
    def shuts_on(self) -> tuple[int, ...]:
        return next((each.totals for each in self.prospects if each.prize is Prize.SHUT), ())

    @property
    def gap(self) -> int | None:
        """What more must go to beat the score, once the turn has begun and if that can be told."""
        turn = self.turn
        if self.to_beat is None or not turn or not (self.chosen or turn.open < self.flaps):
            return None
        gap = max(turn.rules.score_of(turn.open - self.chosen - self.stuck) - self.to_beat + 1, 0)
        # A digital score's gap would run to millions, and nothing gets under 0.
        can_be_told = self.shows_sums and self.to_beat and turn.rules.score != "digital"
        return gap if can_be_told or not gap else None

    @property
    def games(self) -> dict[str, Rules]:
        """Those that can be chosen."""
        return self.venue.games_for(max(self.size, self.venue.grows_to))

    @property
    def shows_other_game(self) -> bool:
        """Whether the scores on show are of other rules than the next match's."""
        game = attrgetter("preset", "rules", "real_dice")
        return game(self.scored) != game(self.table)

    @property
    def is_idle(self) -> bool:
        """Nobody is using the box."""
        return self.phase is Phase.LOBBY and not self.roll_is_down

    @property
    def is_calling_a_group(self) -> bool:
        return self.table.is_called_group and not self.turn

    @property
    def is_rematch_next(self) -> bool:
        return bool(self.table.series) and not self.turn

    @property
    def players_asked(self) -> int:
        """By a lowered flap in the lobby, or 0."""
        return self.tap.players if isinstance(self.tap, SeatPlayers) else 0

    @property
    def to_raise(self) -> Flaps:
        return self.wrong & self.down

    @property
    def to_lower(self) -> Flaps:
        """Flaps that were raised after their move became final."""
        return self.wrong - self.down

    @property
    def takes_one_flap(self) -> bool:
        return all(len(move) == 1 for move in self.legal_moves)

    @property
    def sums_left(self) -> tuple[int, ...]:
        """What more can be lowered to make a move, largest first. Some rules allow several sums."""
        rests = {sum(move - self.chosen) for move in self.legal_moves if self.chosen < move}
        return tuple(sorted(rests, reverse=True))
