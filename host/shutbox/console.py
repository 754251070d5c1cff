"""The game, line by line, on standard output."""

import sys

from shutbox.language import _
from shutbox.narration.hints import best_move
from shutbox.narration.message import instruction
from shutbox.narration.news import news
from shutbox.narration.review import review_lines
from shutbox.referee.sheet import Entry, LastTurn
from shutbox.referee.verdict import Phase
from shutbox.referee.view import View
from shutbox.terminal import BackgroundWriter


class Console:
    def __init__(self) -> None:
        self.instructs = True  # what to do next is printed unless a screen shows it
        self._last_instruction = ""
        self._last_best = ""
        self._reviewed: LastTurn | None = None
        self._notices: tuple[str, ...] = ()
        self._output = BackgroundWriter(sys.stdout)

    def say(self, line: str) -> None:
        self._output.write(f"{line}\n")

    def report(self, entry: Entry) -> None:
        for line in news(entry):
            self.say(line)

    def show(self, view: View) -> None:
        for notice in view.notices:
            if notice not in self._notices:
                self.say(f"! {notice}")
        self._notices = view.notices
        if view.review and view.last_turn is not self._reviewed:
            self._reviewed = view.last_turn
            for line in review_lines(view.review):
                self.say(line)
        wanted = self.instructs or view.phase is Phase.OFFLINE
        if wanted and view.settled and view.phase is not Phase.ROLLING:
            line, best = instruction(view), best_move(view)
            if line != self._last_instruction:
                self.say(f"  > {line}")
            if best and best != self._last_best:  # on its own line, as it comes a moment later
                self.say(f"  > {best}.")
            self._last_instruction, self._last_best = line, best
        elif not wanted:
            self._last_instruction = self._last_best = ""

    def screen_status(self, trouble: str | None) -> None:
        if trouble:
            self.say(_("Playing without the screen. {trouble}").format(trouble=trouble))
        elif self.instructs:
            self.say(_("The screen is back."))
        self.instructs = bool(trouble)

    def close(self) -> None:
        self._output.finish()
