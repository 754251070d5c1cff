"""How a turn, a round and a match ended, and the record."""

from shutbox.game import Match
from shutbox.referee.sheet import LastTurn
from shutbox.referee.view import View
from shutbox.words import names
from shutbox.words.language import _, all_of, ngettext


def turn_result(turn: LastTurn, seated: tuple[str, ...]) -> str:
    name = names.player_name(seated, turn.player)
    if turn.score is None:
        return _("{name} gives up.").format(name=name)
    if turn.score == 0:
        return _("{name} shuts the box!").format(name=name)
    return _("No move: {name} scores {score}.").format(name=name, score=turn.score)


def round_results(match: Match, turn: LastTurn, seated: tuple[str, ...]) -> list[str]:
    results = []
    if takers := [names.player_name(seated, seat) for seat in point_takers(match, turn)]:
        results.append(_("Point to {names}.").format(names=all_of(takers)))
    if is_tie(match, turn):
        tied = all_of(names.player_name(seated, seat) for seat in match.contenders)
        results.append(_("Tie! {names} play a deciding round.").format(names=tied))
    return results


def match_results(match: Match, seated: tuple[str, ...]) -> list[str]:
    """Who won, then why, if that takes a second sentence."""
    if match.winner is None:
        return [_("The match is abandoned.")]
    name, winner = names.player_name(seated, match.winner), match.players[match.winner - 1]
    if len(match.players) == 1:
        return [_("Total: {total}.").format(total=winner.total)] if match.round > 1 else []
    score = winning_score(match)
    if not winner.tokens:
        wins = _("{name} wins with {score}!") if score else _("{name} wins!")
        return [wins.format(name=name, score=score)]
    wins = _("{name} wins the pot: {pot}!").format(name=name, pot=names.tokens(winner.tokens))
    if doubled_pot(match):
        return [wins, _("A shut box pays double.")]
    return [wins, _("Winning score: {score}.").format(score=score)] if score else [wins]


def winning_score(match: Match) -> str:
    """Empty if the winner only outlasted players who gave up."""
    if not match.winner or not (winner := match.players[match.winner - 1]).scores:
        return ""
    if won_by_shutting(match):
        return "0"
    if len(match.contenders) == 1 and match.rules.match != "elimination":
        return ""
    if match.is_deciding:
        return str(winner.scores[-1])
    return names.points(winner.points) if match.rules.match == "tournament" else str(winner.total)


def record_to_beat(score: int | None) -> list[str]:
    if score == 0:
        return [_("The record is 0: shut the box to equal it.")]
    return [_("The record is {score}: aim lower.").format(score=score)] if score else []


def point_takers(match: Match, turn: LastTurn) -> list[int]:
    """The seats that got a tournament's point when this turn ended its round."""
    if match.rules.match != "tournament" or turn.round > match.rules.rounds:
        return []
    ended_round = match.winner if match.is_over else match.round > turn.round
    if not ended_round or won_by_shutting(match) or len(match.contenders) < 2:
        return []
    still_in = ((seat, player) for seat, player in enumerate(match.players, 1) if not player.out)
    scores = {seat: player.scores[turn.round - 1] for seat, player in still_in}
    return [seat for seat, score in scores.items() if score == min(scores.values())]


def is_tie(match: Match, turn: LastTurn) -> bool:
    """Whether this turn left a deciding round to play."""
    return match.is_deciding and not match.is_over and match.round > turn.round


def won_by_shutting(match: Match) -> bool:
    scores = match.players[match.winner - 1].scores if match.winner else ()
    return match.rules.shut_wins and scores[-1:] == (0,)


def doubled_pot(match: Match) -> bool:
    return match.rules.match == "pot" and won_by_shutting(match)


def series_lines(view: View) -> list[str]:
    """The running count of a match and its rematches, for each seat."""

    def counted(wins: int, tokens: int) -> str:
        won = ngettext("{count} win", "{count} wins", wins).format(count=wins)
        return f"{won}, {'+' if tokens > 0 else '-'}{names.tokens(abs(tokens))}" if tokens else won

    return [counted(*standing) for standing in view.series]
