"""Puts conda-forge's packages in a folder, with no need for root: FOLDER PACKAGE...

Debian 12 has no actionlint, and its MicroPython is older than the firmware needs.
"""

import asyncio
import sys

import rattler


async def install(folder: str, *wanted: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], wanted, virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(*sys.argv[1:]))
    except Exception as error:  # rattler's own errors have no common base
        sys.exit(f"{', '.join(sys.argv[2:])} could not be installed: {str(error).strip()}")
