import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from shutbox.cli import options
from shutbox.cli.tables import Share, Tables
from shutbox.errors import WrongSettings
from shutbox.game import IllegalPlay, Turn
from shutbox.game.pieces import FACES, MOST_PLAYERS, Dice, Flaps, listed
from shutbox.game.rules import RANGES
from shutbox.keys.readers import flap_set, numbers
from shutbox.odds.analysis import Analysis, Odds

if TYPE_CHECKING:
    from shutbox.odds import race

T = TypeVar("T")
LONG_WAIT = 40  # batches of the solver's work


@click.command()
@options.each(options.config, options.rules, options.players)
@click.option(
    "--open",
    "open_",
    type=options.ReadAs(flap_set),
    metavar="1,3,6",
    help="The open flaps.  [default: all]",
)
@click.option(
    "--roll",
    type=options.ReadAs(numbers(FACES)),
    metavar="6,5",
    help="Rank this throw's moves.",
)
@click.option(
    "--scores",
    type=options.ReadAs(numbers(range(RANGES["limit"].stop))),
    metavar="8,12",
    help="Of those who have played this round.",
)
@options.as_json
def odds(
    config: Path | None,
    open_: Flaps | None,
    roll: Dice | None,
    scores: tuple[int, ...] | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Exact odds of best play, from any position."""
    table = options.settings_from(config, flags | {"profile": "pi-12"}).venue.table  # any rules fit
    rules, scores = table.rules, scores or ()
    open = rules.flaps if open_ is None else open_
    seats = replace(table, opponent="none").seats
    players = seats if flags["players"] else max(seats, len(scores) + 1)
    _check_position(Turn(rules, open), roll)
    analysis = Analysis(rules)
    turn = _race(analysis, players, scores) if players > 1 or scores else None

    found = _figures(analysis.odds(open, turn))
    if open:
        dice = analysis.dice(open, turn)
        found["best_dice"] = next(iter(dice))
        found["dice"] = [{"dice": count, **_figures(each)} for count, each in dice.items()]
    if roll:
        moves = analysis.moves(open, roll, turn)
        found["moves"] = [{"flaps": sorted(move), **_figures(each)} for move, each in moves.items()]
        found["after_roll"] = _figures(_best_of([*moves.values()] or [analysis.ended(open, turn)]))
    if as_json:
        click.echo(json.dumps(found, indent=2))
    else:
        seat = f", player {len(scores) + 1} of {players}" if turn else ""
        _show(found, f"{table.preset}{seat}, with {listed(open) or 'no flap'} open", roll)


def _check_position(turn: Turn, roll: Dice | None) -> None:
    if extra := turn.open - turn.rules.flaps:
        raise WrongSettings(
            f"Flap {min(extra)} is not in play.\n"
            f"Give --open flaps among {listed(turn.rules.flaps)}."
        )
    if roll is not None and not turn.open:
        raise WrongSettings("The box is shut, so nothing is thrown.\nLeave out --roll.")
    try:
        if roll is not None:
            turn.throw(*roll)
    except IllegalPlay as error:
        raise WrongSettings(f"That throw is impossible: {error}.\nChange --roll.") from error


def _race(analysis: Analysis, players: int, scores: Sequence[int]) -> "race.Turn":
    if not len(scores) < players <= MOST_PLAYERS:
        raise WrongSettings(
            f"With {len(scores)} scores given, nobody is left to play.\n"
            f"Give fewer --scores than --players, of whom there are {MOST_PLAYERS} at most."
        )
    if impossible := set(scores).difference(analysis.positions.scores):
        raise WrongSettings(f"No turn scores {min(impossible)} under these rules.\nCheck --scores.")
    if 0 in scores and analysis.rules.shut_wins:
        raise WrongSettings("A shut box has already won under these rules.\nCheck --scores.")
    from shutbox.odds.race import Race, TooLarge

    to_play = players - len(scores)
    try:
        return Race(analysis.layers, to_play, scores, progress=_progress).turn(scores, to_play - 1)
    except TooLarge as error:
        raise WrongSettings(
            f"This round is too large to solve: {error}.\n"
            "Ask for fewer players or flaps, or give the --scores so far."
        ) from error


def _progress(work: list[T]) -> Iterator[T]:
    hidden = len(work) < LONG_WAIT
    with click.progressbar(work, label="Solving the round", file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def _best_of(moves: list[Odds]) -> Odds:
    wins = [move.win for move in moves if move.win is not None]
    lowest = min(move.expected_score for move in moves)
    return Odds(max(move.shut for move in moves), lowest, max(wins, default=None))


def _figures(odds: Odds) -> dict[str, Any]:
    figures = {
        "shut": float(odds.shut),
        "shut_exact": f"{odds.shut.numerator}/{odds.shut.denominator}",
        "expected_score": float(odds.expected_score),
    }
    return figures if odds.win is None else figures | {"win": odds.win}


def _show(found: dict[str, Any], position: str, roll: Dice | None) -> None:
    def cells(odds: dict[str, Any]) -> list[object]:
        win = [Share(odds["win"])] if "win" in odds else []
        return [*win, odds["expected_score"], Share(odds["shut"])]

    out, titles = Tables(), [*["Win"] * ("win" in found), "Expected score", "Shut the box"]
    out.heading(position)
    rows = [
        [f"{each['dice']} " + ("die" if each["dice"] == 1 else "dice"), *cells(each)]
        for each in found.get("dice", [])
    ]
    out.table(["Throw", *titles], rows or [["none", *cells(found)]])
    out.line(f"The exact chance to shut is {found['shut_exact']}.")
    if roll:
        out.heading(f"After a throw of {' + '.join(map(str, roll))}")
        rows = [[listed(move["flaps"]), *cells(move)] for move in found["moves"]]
        out.table(["Lower", *titles], rows or [["no move", *cells(found["after_roll"])]])
    out.line("Best first. Each figure assumes the play that is best for that figure.")
