"""The steps from nothing to a card image. Each is kept in the cache until its recipe changes."""

import hashlib
import shutil
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path

from tools.image import arm64
from tools.vm import images
from tools.vm.images import PROJECT, as_root, cached

HERE = Path(__file__).resolve().parent
INSTALLED = "host", "firmware_py", "pyproject.toml", "README.md", "install.sh"
PACKAGES = {
    **{name: name for name in ("cpio", "genimage", "git", "mmdebstrap")},
    "depmod": "kmod",
    "fdtoverlay": "device-tree-compiler",
    "mcopy": "mtools",
    "mkfs.vfat": "dosfstools",
    "systemctl": "systemd",
    "xz": "xz-utils",
} | ({} if arm64.IS_NATIVE else {"qemu-aarch64-static": "qemu-user-static"})


def debian() -> Path:
    """A folder with Debian in `root`."""

    def build(folder: Path) -> None:
        with_arm64("sh", HERE / "debian.sh", folder / "root")

    return cached("arm-debian", (HERE / "debian.sh").read_text(), build)


def wheels(*more: str) -> Path:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    needs = [*project["build-system"]["requires"], *project["project"]["dependencies"], *more]
    return cached("arm-wheels", str(needs), lambda to: images.download_wheels(needs, "aarch64", to))


def installed() -> Path:
    """The same, after `install.sh`."""
    system, supplies, names = debian(), wheels(), tracked(*INSTALLED)
    recipe = digest([*names, HERE / "install.sh", HERE / "recommended.toml"])

    def build(folder: Path) -> None:
        project = copied(names, folder / "project")
        shutil.copy(HERE / "recommended.toml", project)
        as_root("cp", "--archive", system / "root", folder)
        with_arm64("sh", HERE / "install.sh", folder / "root", project, supplies)

    return cached("arm-installed", system.name + supplies.name + recipe, build)


def card() -> Path:
    """The image, not yet compressed."""
    system = installed()

    def build(folder: Path) -> None:
        as_root("cp", "--archive", system / "root", folder)
        as_root("sh", HERE / "card.sh", folder)

    parts = (
        f"tools/image/{name}"
        for name in ("card.sh", "init", "genimage.cfg", "spi.dts", "boot", "root")
    )
    return cached("arm-card", system.name + digest(tracked(*parts)), build) / "shutbox.img"


def usual() -> Path:
    """The same system as an image with none of the card's own ways, to compare with."""
    system, ours = installed(), card()

    def build(folder: Path) -> None:
        as_root("cp", "--archive", system / "root", folder)
        with_arm64("sh", HERE / "usual.sh", folder, ours)

    return cached("arm-usual", system.name + digest([HERE / "usual.sh"]), build) / "shutbox.img"


def with_arm64(*command: str | Path) -> None:
    as_root(sys.executable, HERE / "arm64.py", *command)


def tracked(*paths: str) -> list[Path]:
    """The files there that git does not ignore."""
    names = images.git("ls-files", "-z", "--cached", "--others", "--exclude-standard", *paths)
    return [path for name in sorted(names.split("\0")) if (path := PROJECT / name).is_file()]


def copied(files: Iterable[Path], to: Path) -> Path:
    for file in files:
        (copy := to / file.relative_to(PROJECT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    return to


def digest(files: Iterable[Path]) -> str:
    named = (f"{file.relative_to(PROJECT)}\0".encode() + file.read_bytes() for file in files)
    return hashlib.sha256(b"\0".join(named)).hexdigest()
