"""Sets up .venv on first use, then runs a task in it.

python3 dev.py sim [OPTIONS]     as `shutbox sim`
python3 dev.py test [OPTIONS]    as `pytest`
python3 dev.py lint              ruff, mypy and import-linter
python3 dev.py cut [OPTIONS]     a rail and a panel to fit your own box
python3 dev.py hardware          draws hardware/ anew from the profiles
python3 dev.py pcb               makes and checks the circuit boards, and then the case
python3 dev.py case [OPTIONS]    the case, for your own plywood and laser
python3 dev.py odds              the manual's table and plot of the odds
python3 dev.py site DIR          the simulator as a static site
python3 dev.py league            a broker, a league and three boxes that play by themselves
python3 dev.py benchmark         speed and memory
python3 dev.py vm [OPTIONS]      installs and plays the box in a virtual machine
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The CAD tools are large and pinned, so they have a venv of their own.
VENV = ROOT / (".venv-cad" if sys.argv[1:2] in (["pcb"], ["case"]) else ".venv")
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PIP = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check", "install", "-q"]

FROM_CONDA = {"micropython>=1.22": ["micropython", "mpy-cross"], "actionlint": ["actionlint"]}
LINTERS = ["ruff check", "ruff format --check", "mypy", "mypy --config-file firmware_py/mypy.ini"]
# They replace the standard library's stubs, so they must stay out of the host's sight.
PICO_STUBS = "--upgrade --target .venv/rp2-stubs micropython-rp2-stubs==1.29.*"

CASE = "python -m tools.hardware.case"
CAD_CHECKS = "pytest --noconftest -o python_files=check_*.py tests/hardware"

# What each task installs with pip, and what it runs.
TASKS = {
    "sim": (["--editable ."], ["shutbox sim"]),
    "test": (["--editable .[test]"], ["pytest"]),
    "hardware": (["--editable .[draw]"], ["python -m tools.hardware"]),
    "cut": (["--editable .[draw]"], ["python -m tools.hardware.mechanics"]),
    "pcb": (["--editable .[cad]"], ["python -m tools.hardware.pcb", CASE, CAD_CHECKS]),
    "case": (["--editable .[cad]"], [CASE]),
    "odds": (["--editable . matplotlib"], ["python -m tools.odds_page"]),
    "site": (["--editable ."], ["python -m tools.site"]),
    "league": (["--editable ."], ["python -m tools.league"]),
    "benchmark": (["--editable . playwright"], ["python -m tools.benchmark"]),
    "vm": (["pytest pytest-xdist"], ["python -m tools.vm"]),
    "lint": (["--editable .[lint]", PICO_STUBS], [*LINTERS, "lint-imports"]),
}


def set_up(task: str, installs: "list[str]") -> None:
    stamp = VENV / f"{task}.stamp"
    wanted = f"{ROOT} {installs}".encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV} ...", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python cannot make a venv. On Debian or Ubuntu: sudo apt install python3-venv")
    if any(subprocess.call([*PIP, *install.split()], cwd=ROOT) for install in installs):
        sys.exit("The install failed. Check the network, then run this again.")
    stamp.write_bytes(wanted)


def get_programs() -> None:
    """Without them their tests are skipped, and pytest ends by saying so."""
    for package, programs in FROM_CONDA.items():
        folder = VENV / programs[0]
        os.environ["PATH"] = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
        if sys.platform != "win32" and not all(map(shutil.which, programs)):
            print(f"Installing {package} into {folder} ...", flush=True)
            if not subprocess.call([*PIP, "py-rattler"]):
                run(["python", "-m", "tools.get_programs", str(folder), package], ROOT)


def run(command: "list[str]", folder: Path) -> int:
    with subprocess.Popen([str(PROGRAMS / command[0]), *command[1:]], cwd=folder) as child:
        signal.signal(signal.SIGINT, lambda *_: None)  # the terminal sends it to the child too
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def main(task: str = "", *options: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("shutbox needs Python 3.11 or later: https://www.python.org/downloads/")
    if task not in TASKS or (task == "pcb" and options):
        print(__doc__)
        return 0 if task in ("-h", "--help") else 2
    installs, commands = TASKS[task]
    set_up(task, installs)
    if task in ("test", "benchmark"):
        get_programs()
    folder = Path.cwd() if task in ("sim", "site") else ROOT  # where the user's paths begin
    if task == "site":
        os.environ["PYTHONPATH"] = str(ROOT)
    return max(abs(run([*command.split(), *options], folder)) for command in commands)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
