"""Keeping what the box's own test has found, for the doctor and the owner."""

from collections.abc import Sequence

from shutbox.box.box import Output
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.selftest import findings
from shutbox.worker import Store


def keeping_findings(store: Store) -> Output:
    kept = None

    def show(view: View, news: Sequence[Entry]) -> None:
        nonlocal kept
        if (test := view.test) and test.alone and (walk := test.finished) and walk is not kept:
            kept = walk
            if test.findings or walk.is_complete:  # one that nobody took must not erase the last
                store.keep(findings.TEST_FILE, findings.as_json(test.findings, walk.wiring))

    return show
