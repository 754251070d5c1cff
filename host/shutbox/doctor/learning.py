"""Learning the wiring with a keyboard at hand."""

from collections.abc import Callable

import click

from shutbox.components.health.lesson import Lesson, Question
from shutbox.doctor.terminal import Keyboard
from shutbox.errors import Failure

_KEYS = {"skip": "s", "back": "u", "red": "r", "green": "g", "blue": "b", "save": "y"}  # or Enter


def follow(lesson: Lesson, keyboard: Keyboard, save: Callable[[], None]) -> bool:
    """Until it is saved, or the maker has walked away. Whether it is saved."""
    shown = None
    while not lesson.is_deserted:
        due, question = lesson.step(), lesson.question()
        if question != shown:
            _print(question, shown)
            shown = question
        if (line := keyboard.wait(due)) is None:
            continue
        typed = line.strip().lower()
        answer = next((each for each in question.answers if typed in (_key(each), each)), None)
        if answer is None:
            click.echo(f"  That is no answer.{_keys(question)}")
        elif lesson.answer(question.number, answer) and answer == "save":
            try:
                save()
            except Failure as failure:
                click.echo(f"{failure}\nNothing is saved yet.{_keys(question)}")
            else:
                return True
    return False


def _print(question: Question, before: Question | None) -> None:
    is_new = not before or (before.number, before.lines) != (question.number, question.lines)
    if question.hint:
        click.secho(f"  {question.hint}", fg="yellow")
    if is_new or question.hint:
        click.echo("\n".join(f"  {line}" for line in question.lines))
    if question.answers and (not before or before.answers != question.answers):
        click.secho(f"  {_keys(question)}", dim=True)


def _key(answer: str) -> str:
    return _KEYS.get(answer, "")


def _keys(question: Question) -> str:
    keys = (f"{_key(each) or 'Enter'}: {label}" for each, label in question.answers.items())
    return f"  ({'; '.join(keys)})" if question.answers else ""
