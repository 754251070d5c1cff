"""The solver in a process of its own, where it cannot hold the interpreter when a flap falls.

Requests go to its standard input as pickles, and the answers come back on its standard output.
"""

import contextlib
import os
import sys
from typing import TYPE_CHECKING, Any

from shutbox.odds.advice import Request, Solver

if TYPE_CHECKING:
    import subprocess


class SolverProcess(Solver):
    """Started by the first request, so that a box that needs no odds pays nothing for them."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: Request) -> Any:
        import pickle  # here, so that start-up does not wait

        process = self._process = self._process or _start()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except Exception:
            if self._process is None:  # the program is ending, and has ended the process
                raise SystemExit from None
            raise

    def rest(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits
                pass


def _start() -> "subprocess.Popen[bytes]":
    import subprocess

    return subprocess.Popen(
        [sys.executable, "-P", "-m", "shutbox.box.solver"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # Ctrl+C is for the box; Windows heeds only the flag
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        | getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )


def _serve() -> None:
    import pickle

    if sys.platform != "win32":
        os.nice(19)
    with contextlib.suppress(EOFError, OSError, KeyboardInterrupt):  # EPIPE, or Windows' EINVAL
        while True:
            pickle.dump(Solver().ask(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # the box has gone, and there is nobody to flush to


if __name__ == "__main__":
    _serve()
