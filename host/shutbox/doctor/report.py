"""What the doctor prints."""

from collections.abc import Callable
from pathlib import Path

import click

from shutbox.components.health.wear import WearCounts
from shutbox.doctor.mending import explained, mending
from shutbox.errors import Failure
from shutbox.game.pieces import listed
from shutbox.selftest.bounce import Chart
from shutbox.selftest.findings import (
    TEST_FILE,
    UNUSABLE,
    WEAR_FILE,
    Fault,
    Finding,
    Part,
    from_json,
    singles,
)
from shutbox.selftest.walk import Walk
from shutbox.settings import Settings
from shutbox.settings.effective import as_toml
from shutbox.storage import database
from shutbox.wiring.board import ROLL

_COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


class Report:
    def __init__(self, settings: Settings) -> None:
        self.problems = 0
        self._wiring, self._rules = settings.wiring, settings.venue.table.rules
        self._findings: list[Finding] = []
        self._walked: set[Part] = set()

    def heading(self, text: str) -> None:
        click.secho(f"\n{text}", bold=True)

    def line(self, mark: str, text: str) -> None:
        self.problems += mark == "problem"
        text = text.replace("\n", "\n" + " " * 11)
        click.echo(f"  {click.style(f'{mark:8}', fg=_COLOURS[mark])} {text}")

    def check(self, check: Callable[[], str]) -> bool:
        try:
            if found := check():
                self.line("ok", found)
        except Failure as failure:
            self.line("problem", str(failure))
            return False
        return True

    def walk(self, walk: Walk) -> None:
        self.heading("Findings")
        self._walked, findings = walk.done, walk.findings
        self._bounces(walk)
        for part in Part:
            if part in walk.done and all(finding.part is not part for finding in findings):
                self.line("ok", f"No fault in the {'LEDs' if part is Part.LEDS else part}.")
        self._add(findings)
        unusable = {finding.flap for finding in findings if finding.fault in UNUSABLE}
        for flap in sorted(self._wiring.broken.intersection(walk.notes.heard) - unusable):
            self.line("note", f"Flap {flap} works. If it is mended, take it out of `broken`.")
        if not walk.is_complete:
            self.line("note", "The walk was not finished.")

    def _bounces(self, walk: Walk) -> None:
        if not (inputs := singles(walk.notes.heard)):
            return
        charts = [walk.notes.charts.get(input, Chart()) for input in inputs.values()]
        rows = {
            "Switch": ["ROLL" if flap == ROLL else str(flap) for flap in inputs],
            "Bounce, ms": [_ms(chart.bounce) for chart in charts],
            "Longest pause": [_ms(chart.pause) for chart in charts],
        }
        for name, cells in rows.items():
            click.echo(f"  {name:13}{''.join(f'{cell:>5}' for cell in cells)}")
        if self._wiring.kind == "serial":
            click.echo("  These are only as fine as the Pico's reports, a few ms at best.")

    def history(self, folder: Path) -> None:
        """What the box found by itself, unless the walk has just looked at the same thing."""
        wiring, path = self._wiring, folder / TEST_FILE
        tested = from_json(database.read_note(path), wiring)
        if Part.FLAPS in self._walked:  # swaps of ROLL and a flap are then known afresh too
            tested = [finding for finding in tested if finding.fault is not Fault.SWAPPED]
        if left := [finding for finding in tested if finding.part not in self._walked]:
            self.heading("The last power-on test (hold ROLL at power-on to take it again)")
            self._add(left)
        self.heading("Wear")
        known = {finding.flap for finding in self._findings if finding.fault in UNUSABLE}
        worn = WearCounts(database.read_note(folder / WEAR_FILE), wiring.broken).findings
        worn = [f for f in worn if f.flap <= wiring.size and f.flap not in known]
        if Part.FLAPS in self._walked:  # chatter comes and goes, but a switch that moved is alive
            worn = [finding for finding in worn if finding.fault is not Fault.STILL]
        self._add(worn)
        if not worn:
            self.line(
                "ok", "Play has shown no other bad switch." if known else "No switch is worn."
            )

    def _add(self, findings: list[Finding]) -> None:
        for finding in findings:
            text = explained(finding, self._wiring)
            if finding.is_allowed_for(self._wiring):
                self.line("note", f"{text.splitlines()[0]} The settings allow for it.")
            else:
                self.line("problem", text)
                self._findings.append(finding)

    def close(self, config: str) -> None:
        keys = mending(self._findings, self._wiring, self._rules)
        unusable = {f.flap for f in self._findings if f.fault in UNUSABLE} - {ROLL}
        if keys:
            self.heading(f"Put these in {config}, in place of any keys of the same names:")
            click.echo(as_toml({"board": keys}))
        if "broken" in keys:
            click.echo("\n`broken` leaves flaps out of every game until they are mended.")
        elif unusable:
            click.echo(f"\nNo game is left without {listed(unusable)}, so `broken` cannot help.")
        count = self.problems
        self.heading(f"{count} problem{'s' * (count > 1)} found." if count else "No problem found.")


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f}"
