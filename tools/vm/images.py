"""The guest's files, built once and kept in a cache. Each is named for what it was made from."""

import contextlib
import fcntl
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
CACHE = Path(os.environ.get("SHUTBOX_VM_CACHE") or PROJECT / ".vm").resolve()
RELEASED = "96f73ff"
LGPIO = "adafruit-lgpio==0.2.2.0"  # lgpio's own source, packed so that it builds on Python 3.13
PYTHON = "3.13"
KEPT = 4  # of each kind of file, the most recently used
PACKAGES = {
    "debootstrap": "debootstrap",
    "git": "git",
    "mke2fs": "e2fsprogs",
    "qemu-img": "qemu-utils",
    "qemu-system-x86_64": "qemu-system-x86",
}
_SEARCHED = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"


def lacking() -> str | None:
    """What this machine needs before it can have a guest."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return "The guest can be built only on Debian or its kin, on an x86-64 machine."
    if lack := lacking_programs(PACKAGES):
        return lack
    if subprocess.run(["git", "-C", PROJECT, "cat-file", "-e", RELEASED]).returncode:
        return f"The upgrade is checked from commit {RELEASED}. Run this in a full clone."
    return None


def lacking_programs(packages: dict[str, str]) -> str | None:
    """`packages` has Debian's package for each program."""
    missing = [packages[name] for name in packages if not shutil.which(name, path=_SEARCHED)]
    how = "This needs Debian or its kin, and more programs. Run: sudo apt install"
    return " ".join([how, *missing]) if missing else None


def system() -> Path:
    """A folder with `kernel`, `initrd` and `disk.img`: a Debian that has never seen shutbox."""

    def build(folder: Path) -> None:
        _download("--no-deps", "--ignore-requires-python", "--dest", folder / "lgpio", LGPIO)
        source = next((folder / "lgpio").iterdir())
        as_root("unshare", "--mount", "sh", HERE / "build.sh", CACHE, folder, source)

    return cached("system", (HERE / "build.sh").read_text() + LGPIO, build)


def supplies() -> Path:
    """A disk with `inside/`, and wheels of all that this checkout and the released commit need."""
    projects = (PROJECT / "pyproject.toml").read_text(), git("show", f"{RELEASED}:pyproject.toml")
    needs = [
        [*project["build-system"]["requires"], *project["project"]["dependencies"]]
        for project in map(tomllib.loads, projects)
    ]

    def download(folder: Path) -> None:
        for names in needs:
            download_wheels(names, "x86_64", folder)

    wheels = cached("wheels", str(needs), download)

    def build(folder: Path) -> None:
        files = shutil.copytree(HERE / "inside", folder / "files")
        shutil.copytree(wheels, files / "wheels")
        _run("chmod", "-R", "a+rX", files)
        _run("mke2fs", "-q", "-t", "ext4", "-O", "^has_journal", "-d", files, folder / "disk", "1G")
        shutil.rmtree(files)

    scripts = "".join(path.read_text() for path in sorted((HERE / "inside").glob("*.*")))
    return cached("supplies", wheels.name + scripts, build) / "disk"


def cached(kind: str, recipe: str, build: Callable[[Path], None]) -> Path:
    """Checkouts may share the cache, also at the same time."""
    folder = CACHE / f"{kind}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            print(f"Building {folder} ...", flush=True)
            part = folder.with_suffix(".part")
            try:
                with contextlib.suppress(FileNotFoundError):
                    shutil.rmtree(part)
            except PermissionError:
                as_root("rm", "-rf", part)
            part.mkdir()
            build(part)
            part.rename(folder)
            _drop_the_stale(kind)
        folder.touch()
    return folder


def _drop_the_stale(kind: str) -> None:
    built = [path for path in CACHE.glob(f"{kind}-*") if not path.suffix]
    for path in sorted(built, key=lambda path: path.stat().st_mtime)[:-KEPT]:
        as_root("rm", "-rf", path)


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", "-C", PROJECT, *arguments], text=True)


def download_wheels(names: list[str], processor: str, folder: Path) -> None:
    tags = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 42))]
    target = [f"--python-version={PYTHON}", *(f"--platform={tag}_{processor}" for tag in tags)]
    _download("--only-binary=:all:", *target, "--dest", folder, *names)


def _download(*arguments: str | Path) -> None:
    _run(sys.executable, "-m", "pip", "download", "--quiet", *arguments)


def as_root(*command: str | Path) -> None:
    _run(*(["sudo"] if os.geteuid() else []), *command)


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, env={**os.environ, "PATH": _SEARCHED})
