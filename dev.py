"""Sets up .venv on first use, then runs a task in it.

python3 dev.py sim [OPTIONS]     as `shutbox sim`
python3 dev.py test [OPTIONS]    as `pytest`, on every core; `-m slow` runs the long tests
python3 dev.py wine [OPTIONS]    the same on Windows' Python, under Wine
python3 dev.py lint              ruff, mypy and import-linter; Biome and tsc for the scripts
python3 dev.py template OPTIONS  where the switches and pixels go in a bought box
python3 dev.py hardware          draws hardware/ anew from the profiles
python3 dev.py pcb               makes and checks the circuit boards, and then the case
python3 dev.py case [OPTIONS]    the case, for your own plywood and laser
python3 dev.py odds              the manual's table and plot of the odds
python3 dev.py site DIR          the simulator as a static site
python3 dev.py league            a broker, a league and three boxes that play by themselves
python3 dev.py benchmark         speed and memory
python3 dev.py vm [OPTIONS]      installs and plays the box in a virtual machine
python3 dev.py image [OPTIONS]   the card image, in dist/
python3 dev.py pi [OPTIONS]      boots and plays that image on an emulated Pi

On Windows, type `py` in place of `python3`.
"""

# This file must also run on an old Python, such as macOS's 3.9, to look for a newer one.

import io
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL

ROOT = Path(__file__).resolve().parent
# The CAD tools are large and pinned, so they have a venv of their own.
VENV = ROOT / (".venv-cad" if sys.argv[1:2] in (["pcb"], ["case"]) else ".venv")
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PIP = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check", "install", "-q"]

FROM_CONDA = {"micropython>=1.22": ["micropython", "mpy-cross"], "actionlint": ["actionlint"]}
LINTERS = ["ruff check", "ruff format --check", "mypy", "mypy --config-file firmware_py/mypy.ini"]
LINT_SCRIPTS = "python -m tools.lint_scripts"
# They replace the standard library's stubs, so they must stay out of the host's sight.
PICO_STUBS = "--upgrade --target .venv/rp2-stubs micropython-rp2-stubs==1.29.*"

QUICK_TESTS = "pytest --numprocesses auto --dist loadgroup -m 'not slow'"
CASE = "python -m tools.hardware.case"
CAD_CHECKS = "pytest --noconftest -o python_files=check_*.py tests/hardware"

# What each task installs with pip, and what it runs.
TASKS = {
    "sim": (["--editable ."], ["python -P -m shutbox sim"]),
    "test": (["--editable .[test]"], [QUICK_TESTS]),
    "wine": (["py-rattler"], ["python -m tools.wine"]),
    "hardware": (["--editable .[draw]"], ["python -m tools.hardware"]),
    "template": (["--editable .[draw]"], ["python -m tools.hardware.quick"]),
    "pcb": (["--editable .[cad]"], ["python -m tools.hardware.pcb", CASE, CAD_CHECKS]),
    "case": (["--editable .[cad]"], [CASE]),
    "odds": (["--editable . matplotlib"], ["python -m tools.odds_page"]),
    "site": (["--editable ."], ["python -m tools.site"]),
    "league": (["--editable ."], ["python -m tools.league"]),
    "benchmark": (["--editable . playwright"], ["python -m tools.benchmark"]),
    "vm": (["pytest pytest-xdist"], ["python -m tools.vm"]),
    "image": (["pip"], ["python -m tools.image"]),
    "pi": (["pytest pytest-xdist"], ["python -m tools.pi"]),
    "lint": (["--editable .[lint]", PICO_STUBS], [*LINTERS, "lint-imports", LINT_SCRIPTS]),
}


def set_up(task: str, installs: "list[str]") -> None:
    stamp = VENV / f"{task}.stamp"
    wanted = f"{ROOT} {installs}".encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Windows' code page may lack a folder's letters
    print(f"Installing into {VENV} ...", flush=True)
    # Only once: Windows would refuse to replace its python.exe while another task is running.
    is_made = (PROGRAMS / ("pip.exe" if sys.platform == "win32" else "pip")).exists()
    if not is_made and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python cannot make a venv. On Debian or Ubuntu: sudo apt install python3-venv")
    if any(subprocess.call([*PIP, *install.split()], cwd=ROOT) for install in installs):
        sys.exit("The install failed. Check the network, then run this again.")
    for paths in VENV.glob("Lib/site-packages/*shutbox*.pth"):  # only Windows has them there
        make_relative(paths)
    stamp.write_bytes(wanted)


def make_relative(paths: Path) -> None:
    """pip writes them in UTF-8, and Windows' Python 3.11 would misread an accent in any folder."""
    folders = paths.read_text(encoding="utf-8").splitlines()
    relative = (os.path.relpath(paths.parent / folder, paths.parent) for folder in folders)
    paths.write_text("\n".join(relative), encoding="utf-8")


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
    """A program with no folder in its name is the venv's."""
    with subprocess.Popen([str(PROGRAMS / command[0]), *command[1:]], cwd=folder) as child:
        signal.signal(signal.SIGINT, lambda *_: None)  # the terminal sends it to the child too
        if sys.platform == "win32":
            signal.signal(signal.SIGBREAK, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def newer_python() -> str:
    """The oldest that will do, as every library has been built for it."""
    for path in filter(None, (shutil.which(f"python3.{minor}") for minor in range(11, 30))):
        # pyenv keeps a name on PATH for each version, even one that is switched off.
        if not subprocess.run([path, "--version"], stdout=DEVNULL, stderr=DEVNULL).returncode:
            return os.path.abspath(path)
    sys.exit(
        f"shutbox needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
        "Install one from https://www.python.org/downloads/, then run this again."
    )


def main(task: str = "", *options: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        return run([newer_python(), str(ROOT / "dev.py"), task, *options], Path.cwd())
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
    return max(abs(run([*shlex.split(command), *options], folder)) for command in commands)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:  # while installing, which the next run does again
        sys.exit(130)
