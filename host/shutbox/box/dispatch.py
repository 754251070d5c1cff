"""Sends each command to the part that it is for, whether a page, a worker or the menu gave it."""

from shutbox.box.bulletin import Bulletin
from shutbox.game.pieces import flaps_up_to
from shutbox.referee import commands
from shutbox.referee.menu import Menu
from shutbox.referee.offers import FOR_THE_OWNER, Topic
from shutbox.referee.referee import Referee
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.selftest.findings import POWER_ON_PARTS
from shutbox.table.commands import Command, OfTheTable
from shutbox.wiring import Wiring
from shutbox.wiring.board import Meaning, Signal


class Dispatcher:
    def __init__(self, keeper: Scorekeeper, wiring: Wiring, now: float) -> None:
        self.bulletin, self.referee = Bulletin(), Referee(keeper, wiring, self.send, now)

    def send(self, command: Command, now: float) -> None:
        """Raises Refused, and then changes nothing."""
        match command:
            case OfTheTable():
                self.referee.table_keeper.obey(command, now)
            case commands.OfTheMatch():
                self._play(command, now)
            case commands.OfTheOwner():
                self._obey_the_owner(command, now)
            case commands.Posting():
                self.bulletin.post(command, now)
        self._tell_the_referee(command)

    def _play(self, command: commands.OfTheMatch, now: float) -> None:
        referee, keeper, position = self.referee, self.referee.keeper, self.referee.keeper.position
        match command:
            case commands.ChooseDice(dice, down):
                down = referee.row.steady if down is None else down
                open = position.turn.open - referee.game.judge(position, referee.row, down).chosen
                keeper.note(dice_chosen=(open, dice))
            case commands.LeaveOut(flaps):
                standing = flaps - referee.row.steady
                keeper.leave_out(position.stuck | flaps, position.stuck_up | standing, now)
            case commands.Join(seat):
                keeper.join(seat, now)
            case commands.Rematch(ends_the_match):
                keeper.rematch(ends_the_match, now)
            case commands.GiveUp():
                keeper.give_up(now)
            case commands.EndMatch():
                keeper.abandon(now)
            case commands.NewGame():
                keeper.abandon(now)
                referee.table_keeper.strangers_wait = True
        keeper.touch(now)

    def _obey_the_owner(self, command: commands.OfTheOwner, now: float) -> None:
        referee, keeper, test = self.referee, self.referee.keeper, self.referee.test
        match command:
            case commands.AskForTap(""):
                if isinstance(referee.mode, Menu) and referee.mode.asks_for_the_owner:
                    referee.leave_menu(now)
            case commands.AskForTap(question):
                referee.take_the_box(now)
                referee.open_menu(referee.row.steady, Topic(FOR_THE_OWNER, question=question))
            case commands.Resume(stored):
                referee.take_the_box(now)
                referee.resume(stored, now)
            case commands.TestLamps():
                referee.take_the_box(now)
                keeper.put_on(Signal(Meaning.LAMP_TEST, flaps_up_to(keeper.position.size)), now)
            case commands.TestSwitches():
                referee.take_the_box(now)
                referee.begin_test(POWER_ON_PARTS, True, now)
            case commands.BeginTest(parts):
                referee.begin_test(parts, False, now)
            case commands.AnswerTest(answer) if test:
                test.walk.answer(answer)
            case commands.StopTest() if test:
                test.walk.stop()

    def _tell_the_referee(self, command: Command) -> None:
        """What it decides with. Some of that is on the bulletin too."""
        keeper = self.referee.keeper
        match command:
            case commands.Saved(number):
                keeper.pending.saved(number)
            case commands.ScreenStatus(trouble):
                keeper.note(has_screen=not trouble)
            case commands.Hush(is_hushed):
                keeper.note(is_hushed=is_hushed, cue=None)
            case commands.PostLeaders(leaders):
                bests = {game: each.all_time for game, each in leaders.items()}
                keeper.note(records={game: best[0].score for game, best in bests.items() if best})
            case commands.PostRegulars(recent):
                keeper.note(regulars=recent)
            case commands.Advise(advice):
                keeper.note(advice=advice)
            case commands.PostPlan(plan):
                keeper.note(plan=plan)
