"""Judging where the flaps are against where the game wants them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from shutbox.game import Turn
from shutbox.game.pieces import MOST_PLAYERS, NO_FLAPS, Flaps


class Phase(StrEnum):
    LOBBY = "lobby"
    ROLLING = "rolling"
    MOVE = "move"
    ROLL = "roll"
    RESET = "reset"
    OFFLINE = "offline"


class Verdict(NamedTuple):
    phase: Phase
    chosen: Flaps = NO_FLAPS  # lowered for this throw, and fitting it
    lit: Flaps = NO_FLAPS
    wrong: Flaps = NO_FLAPS
    may_throw: bool = False
    players_asked: int | None = None


def judge_turn(turn: Turn, fallen: list[int], stuck: Flaps) -> Verdict:
    """`fallen` holds the flaps that are down, in the order they fell.

    A flap that sticks in mid-turn stays in that turn, on trust: it is down if the move needs it.
    """
    moves: Iterable[Flaps] = turn.legal_moves
    chosen, wrong = [], []
    for flap in fallen:
        if flap in turn.open and flap not in stuck:
            if fitting := [move for move in moves if flap in move]:
                moves = fitting
                chosen.append(flap)
            else:
                wrong.append(flap)
    wrong += turn.rules.flaps.difference(turn.open, fallen)  # raised after their move was final
    move = frozenset(chosen)
    if wrong:
        return Verdict(Phase.MOVE if turn.dice else Phase.ROLL, move, wrong=frozenset(wrong))
    lit = NO_FLAPS.union(*moves) - move - stuck
    if stuck and move not in moves:
        move = next((whole for whole in moves if whole - stuck == move), move)
    whole = not turn.dice or move in moves
    return Verdict(Phase.ROLL if whole else Phase.MOVE, move, lit, NO_FLAPS, whole)


def judge_lobby(in_play: Flaps, fallen: list[int], may_ask: Flaps) -> Verdict:
    """A flap among `may_ask` asks for that many players; any other in play is in the way."""
    asking = [flap for flap in fallen if flap in may_ask and flap <= MOST_PLAYERS]
    if asking:
        return Verdict(Phase.LOBBY, players_asked=asking[-1])
    wrong = in_play.intersection(fallen)
    return Verdict(Phase.LOBBY, wrong=wrong, may_throw=not wrong)
