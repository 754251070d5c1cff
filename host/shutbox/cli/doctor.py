import contextlib
import signal
import sys
import time
from pathlib import Path
from typing import Any

import click

from shutbox import language, places
from shutbox.boards.wiring import Wiring
from shutbox.cli import options
from shutbox.cli.running import hardware
from shutbox.doctor import kept, machine, terminal
from shutbox.doctor.findings import Part
from shutbox.doctor.report import Report
from shutbox.errors import Failure, WrongSettings
from shutbox.service import control
from shutbox.settings import Settings

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@click.command()
@options.each(options.config, options.data, options.profile, options.board, options.port)
@click.option(
    "--only",
    type=click.Choice([part.value for part in Part], case_sensitive=False),
    multiple=True,
    help="Check this part and no other. May be repeated.",
)
@click.option("--sim", is_flag=True, help="Try the walk on a simulated box, in a browser.")
@click.option("--no-browser", is_flag=True, help="With --sim, only print the page's address.")
@options.http
def doctor(
    config: Path | None,
    data: Path | None,
    only: tuple[str, ...],
    sim: bool,
    no_browser: bool,
    **flags: Any,
) -> None:
    """Check the machine and the wiring, and print the settings that mend it."""
    try:
        _consult(config, data, only, sim, no_browser, flags)
    except (Failure, click.ClickException):
        raise
    except Exception:  # the doctor needs some of the libraries itself: if one is the cause, name it
        machine.libraries()
        raise


def _consult(
    config: Path | None,
    data: Path | None,
    only: tuple[str, ...],
    sim: bool,
    no_browser: bool,
    flags: dict[str, Any],
) -> None:
    settings = options.settings_from(config, flags, fit_box=sim)
    language.speak("en")  # a board's troubles are also shown to players, in their language
    options.warn(settings)
    report, folder = Report(settings), data or (places.simulator_data() if sim else places.data())
    has_person = terminal.has_person()
    asked = {Part(part) for part in only} or set(Part)
    whole_machine = Part.MACHINE in asked or not has_person
    parts = _fitted(asked - {Part.MACHINE}, settings.wiring)
    visit, stopped = None, False
    try:
        with contextlib.ExitStack() as closing:
            for stop in STOPS:  # a dropped SSH link, too, must give the service its pins back
                closing.callback(
                    signal.signal, stop, signal.signal(stop, signal.default_int_handler)
                )
            report.heading("The machine")
            for part in sorted(asked - {*parts, Part.MACHINE}) if only else ():
                report.line("problem", f"The settings list no {part}.\nAdd that under [board].")
            if whole_machine and not sim:
                report.check(machine.libraries)
                report.check(lambda: machine.storage(folder))
            if sim:
                visit = _simulated(settings, report, not no_browser and has_person, closing)
            elif _is_reachable(settings.wiring, report) and _has_the_pins(report, closing):
                visit = terminal.Visit(*hardware(settings.wiring), settings.wiring, terminal.Desk())
            if visit:
                closing.callback(visit.close)
                _examine(visit, parts, whole_machine and settings.wiring.has_screen, report)
            if parts and not has_person:
                report.line("note", "The walk needs a person: run this in a terminal.")
    except (KeyboardInterrupt, click.Abort):
        stopped = True
        click.echo("\nStopped.")
    except Failure as failure:
        if failure.exit_status != 1:
            raise
        report.line("problem", str(failure))
    if walk := visit and visit.walk:
        report.walk(walk)
        if not sim and walk.done >= {Part.BUTTON, Part.FLAPS, Part.LEDS}:
            with contextlib.suppress(OSError):
                (folder / kept.FILE).unlink()
    if whole_machine and not stopped:
        report.history(folder)
    if walk or not stopped:
        report.close("a real box's settings" if sim else str(config or places.config()))
    sys.exit(1 if report.problems and not stopped else 0)


def _fitted(parts: set[Part], wiring: Wiring) -> list[Part]:
    has = {Part.LEDS: bool(wiring.leds), Part.SCREEN: wiring.has_screen}
    has[Part.BUZZER] = wiring.buzzer is not None
    return [part for part in Part if part in parts and has.get(part, True)]


def _is_reachable(wiring: Wiring, report: Report) -> bool:
    library_or_port = machine.ports if wiring.kind == "serial" else machine.pin_library
    is_there = report.check(lambda: library_or_port(wiring))
    if is_there or wiring.kind == "gpio":
        report.check(lambda: machine.groups(wiring))
    return is_there


def _has_the_pins(report: Report, closing: contextlib.ExitStack) -> bool:
    if not control.is_running():
        return True
    question = "  The shutbox service holds the board. Pause it for now? A match will resume."
    if not (terminal.has_person() and click.confirm(question, default=True)):
        report.line("note", "The service holds the board, so that was not checked.")
        return False
    closing.enter_context(control.paused())
    return True


def _examine(visit: terminal.Visit, parts: list[Part], with_screen: bool, report: Report) -> None:
    if not report.check(visit.find_board):
        return
    if (with_screen or Part.SCREEN in parts) and not report.check(visit.find_screen):
        parts = [part for part in parts if part is not Part.SCREEN]
    if parts and terminal.has_person():
        report.heading("The walk (Ctrl+C stops it)")
        visit.walk_through(parts)


def _simulated(
    settings: Settings, report: Report, browser: bool, closing: contextlib.ExitStack
) -> terminal.Visit:
    """The page needs a box, so it gets one with no board, whose trouble is the prompt."""
    from shutbox.box import Box
    from shutbox.console import Console
    from shutbox.dice import DiceCup
    from shutbox.doctor.stand_in import StandIn
    from shutbox.ledger.ledger import Ledger
    from shutbox.referee.referee import Referee
    from shutbox.simulator.workshop import Workshop
    from shutbox.web.hands import simulator_site
    from shutbox.web.server import Server

    if not settings.http:
        raise WrongSettings(
            "The simulated box is on a page, but http is off.\n"
            "Run `shutbox doctor --sim --http 127.0.0.1:8099`."
        )
    server, workshop = Server(settings.http, settings.hosts), Workshop(settings.wiring)
    server.listen()
    box = Box(Referee(settings.house, DiceCup(()).throw, time.monotonic()), StandIn())
    closing.callback(workshop.set_cable, False)
    workshop.set_cable(True)
    console = Console()
    console.close()  # the pages' invitations to play would only mislead
    ledger = Ledger(places.simulator_data(), console.say)  # never opened
    site = simulator_site(server, box, ledger, console, workshop)
    server.start(lambda: site, lambda notice, line: report.line("problem", line))
    report.line("note", f"This is a simulated box. Work its flaps and ROLL at {server.url}")
    if browser:
        server.open_in_browser()

    def tell(line: str) -> None:
        box.board_lost(line)
        box.step()

    display = workshop if settings.wiring.has_screen else None
    visit = terminal.Visit(workshop.board, display, settings.wiring, terminal.Desk())
    visit.tell = tell
    return visit
