"""Checks the scripts with Biome and with `tsc --checkJs`, but for those in older.txt."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".venv" / "node"
PACKAGES = "@biomejs/biome@2.6.12", "typescript@7.1.2"
TYPES = {
    "allowJs": True,
    "checkJs": True,
    "noEmit": True,
    "strict": True,
    "target": "es2022",
    "module": "es2022",
    "moduleResolution": "bundler",
    "paths": {"/static/*": [str(ROOT / "host/shutbox/web/static/*")]},
}


def run(program: str, *arguments: str) -> tuple[int, str]:
    if not (
        path := shutil.which(program, path=TOOLS / "node_modules/.bin") or shutil.which(program)
    ):
        sys.exit(f"There is no {program}. Install Node.js, as with `sudo apt install npm`.")
    done = subprocess.run([path, *arguments], cwd=ROOT, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def install() -> None:
    if not (stamp := TOOLS / " ".join(PACKAGES).replace("/", "-")).exists():
        status, said = run("npm", "install", "--prefix", str(TOOLS), *PACKAGES)
        if status:
            sys.exit(f"{said}The install failed. Check the network, then run this again.")
        stamp.touch()


def main() -> int:
    older = set(Path(__file__).with_name("older.txt").read_text("utf-8").splitlines()[1:])
    paths = (path for top in ("host", "tools", "tests") for path in (ROOT / top).rglob("*.*js"))
    found = {path.relative_to(ROOT).as_posix() for path in paths}
    if gone := older - found:
        sys.exit(f"Take these out of older.txt: {', '.join(sorted(gone))}")
    install()
    scripts, project = sorted(found - older), TOOLS / "tsconfig.json"
    files = [str(ROOT / name) for name in scripts]
    project.write_text(json.dumps({"compilerOptions": TYPES, "files": files}), "utf-8")
    status, said = run("biome", "lint", "--error-on-warnings", *scripts)
    # tsc also checks the older scripts that these import. A fault's later lines are indented.
    lines = run("tsc", "--pretty", "false", "--project", str(project))[1].splitlines()
    faults = [line for line in lines if line[:1].strip() and line.partition("(")[0] not in older]
    print(said, *faults, sep="\n")
    return 1 if status or faults else 0


sys.exit(main())
