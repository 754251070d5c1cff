"""Writes the card image, its checksum, and the manifest for Raspberry Pi Imager."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from tools.image import stages
from tools.vm import images

NAME = "shutbox.img.xz"
ICON = images.PROJECT / "host/shutbox/web/static/shared/icon.svg"
# By Imager's tags, which count a Zero 2 W as a Pi 3.
BOARDS = {
    "Raspberry Pi Zero 2 W": "pi3-64bit",
    "Raspberry Pi 3": "pi3-64bit",
    "Raspberry Pi 4": "pi4-64bit",
}


def main() -> None:
    parser = argparse.ArgumentParser("dev.py image", description=__doc__)
    parser.add_argument("--into", type=Path, default=images.PROJECT / "dist", metavar="FOLDER")
    parser.add_argument("--url", help="of the folder that they will be published in")
    options = parser.parse_args()
    if lack := images.lacking_programs(stages.PACKAGES):
        sys.exit(lack)
    card, into = stages.card(), options.into.resolve()
    into.mkdir(parents=True, exist_ok=True)
    print(f"Compressing it into {into / NAME} ...", flush=True)
    with (into / NAME).open("wb") as packed:
        subprocess.run(["xz", "-2", "--threads=0", "--stdout", card], stdout=packed, check=True)
    shutil.copyfile(ICON, into / ICON.name)
    (into / f"{NAME}.sha256").write_text(f"{sha256(into / NAME)}  {NAME}\n")
    listed = manifest(card, into / NAME, options.url or into.as_uri())
    (into / "shutbox.rpi-imager-manifest").write_text(json.dumps(listed, indent=2) + "\n")


def manifest(card: Path, packed: Path, url: str) -> dict[str, object]:
    icon = f"{url.rstrip('/')}/{ICON.name}"
    image = {
        "name": "shutbox",
        "description": "A wooden Shut the Box that referees itself",
        "icon": icon,
        "url": f"{url.rstrip('/')}/{packed.name}",
        "extract_size": card.stat().st_size,
        "extract_sha256": sha256(card),
        "image_download_size": packed.stat().st_size,
        "image_download_sha256": sha256(packed),
        "release_date": images.git("log", "-1", "--format=%cs").strip(),
        "init_format": "none",  # there is no login to set up, and the owner's page does the Wi-Fi
        "devices": sorted(set(BOARDS.values())),
    }
    devices = [
        {
            "name": name,
            "description": name,
            "icon": icon,
            "tags": [tag],
            "matching_type": "inclusive",
        }
        for name, tag in BOARDS.items()
    ]
    return {
        "imager": {"latest_version": "2.0.0", "url": url, "devices": devices},
        "os_list": [image],
    }


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


if __name__ == "__main__":
    main()
