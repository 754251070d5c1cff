"""A match: whose turn it is, the scores so far, and who won."""

from dataclasses import dataclass, replace
from typing import Self

from shutbox.game.errors import IllegalPlay, InvalidRules
from shutbox.game.pieces import MOST_PLAYERS, is_among
from shutbox.game.rules import Player, Players, Rules


@dataclass(frozen=True)
class Match:
    """Players are known by their seat, counted from 1."""

    rules: Rules
    players: tuple[Player, ...]
    round: int = 1
    winner: int | None = None
    tied_after: int = 0  # the last round that counted, if the later ones only break a tie
    contenders: tuple[int, ...] = ()  # the seats that can still win
    to_play: tuple[int, ...] = ()  # those of them who have a turn left in this round

    @classmethod
    def start(cls, rules: Rules, players: int = 1) -> Self:
        if not is_among(players, range(1, MOST_PLAYERS + 1)):
            raise InvalidRules({"players": f"give a whole number from 1 to {MOST_PLAYERS}"})
        seats = tuple(range(1, max(players, rules.format.fewest_players) + 1))
        return cls(rules, (Player(),) * len(seats), contenders=seats, to_play=seats)

    @property
    def player(self) -> int | None:
        """Whose turn it is; None once the match is over."""
        return self.to_play[0] if self.to_play else None

    @property
    def is_over(self) -> bool:
        return not self.to_play

    @property
    def is_deciding(self) -> bool:
        return bool(self.tied_after)

    @property
    def deciders(self) -> list[tuple[int, ...]]:
        """By seat, the scores of the deciding rounds."""
        return [player.scores[self.tied_after or self.round :] for player in self.players]

    @property
    def round_scores(self) -> dict[int, int]:
        """Of the contenders who have played this round, by seat."""
        played = (seat for seat in self.contenders if seat not in self.to_play)
        return {seat: self.players[seat - 1].scores[-1] for seat in played}

    @property
    def to_beat(self) -> int | None:
        """The score that the player must get under to lead, where there is one."""
        if self.player is None or not (played := self.round_scores):
            return None
        if self.is_deciding or self.rules.format.compares_rounds:
            return min(played.values())
        if self.round != self.rules.format.rounds:
            return None
        leader = min(self.players[seat - 1].total for seat in played)
        margin = leader - self.players[self.player - 1].total
        return margin if margin >= 0 else None

    @property
    def standings(self) -> tuple[int, ...]:
        """The seats, best first."""

        def place(seat: int) -> tuple[bool, bool, bool, int]:
            player = self.players[seat - 1]
            rank = self.rules.format.rank(player)
            return seat != self.winner, player.out, not player.scores, rank

        return tuple(sorted(range(1, len(self.players) + 1), key=place))

    def end_turn(self, score: int) -> Self:
        """The player's turn ended with this score; 0 is a shut box."""
        seat = self._whose_turn()
        if type(score) is not int or score < 0:
            raise IllegalPlay(f"{score!r} is no score: give a whole number, 0 or more")
        player = self.players[seat - 1]
        player = replace(player, scores=(*player.scores, score))
        if not self.is_deciding:
            player = self.rules.format.after_turn(replace(player, total=player.total + score))
        match = self._with({seat: player})
        if score == 0 and self.rules.shut_wins:
            return match._won_by(seat, shut=True)
        return match._next_turn()

    def give_up(self) -> Self:
        """The player is out. Alone, that abandons the match."""
        seat = self._whose_turn()
        return self._with({seat: replace(self.players[seat - 1], out=True)})._next_turn()

    def abandon(self) -> Self:
        """Ends the match with no winner."""
        self._whose_turn()
        return replace(self, to_play=())

    def _whose_turn(self) -> int:
        if self.player is None:
            raise IllegalPlay("the match is over: start another")
        return self.player

    def _next_turn(self) -> Self:
        contenders = tuple(seat for seat in self.contenders if not self.players[seat - 1].out)
        match = replace(self, contenders=contenders, to_play=self.to_play[1:])
        if len(contenders) == 1 and len(self.players) > 1:
            return match._won_by(contenders[0])
        return match._next_round() if contenders and not match.to_play else match

    def _next_round(self) -> Self:
        if self.is_deciding:
            return self._decide({seat: p.scores[-1] for seat, p in self._still_in().items()})
        format = self.rules.format
        match = self._with(format.after_round(self._still_in()))
        still_in = match._still_in()
        if format.ends_after(self.round, still_in):
            return match._decide({seat: format.rank(player) for seat, player in still_in.items()})
        return replace(match, round=self.round + 1, to_play=self.contenders)

    def _decide(self, ranks: dict[int, int]) -> Self:
        tied = tuple(seat for seat, rank in ranks.items() if rank == min(ranks.values()))
        if len(tied) == 1:
            return self._won_by(tied[0])
        match = replace(self, round=self.round + 1, contenders=tied, to_play=tied)
        return replace(match, tied_after=self.tied_after or self.round)

    def _won_by(self, seat: int, shut: bool = False) -> Self:
        settled = self.rules.format.after_win(dict(enumerate(self.players, 1)), seat, shut)
        return replace(self._with(settled), winner=seat, to_play=())

    def _still_in(self) -> Players:
        return {seat: self.players[seat - 1] for seat in self.contenders}

    def _with(self, changed: Players) -> Self:
        players = (changed.get(seat, player) for seat, player in enumerate(self.players, 1))
        return replace(self, players=tuple(players))
