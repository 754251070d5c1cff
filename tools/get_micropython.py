"""Puts conda-forge's MicroPython and mpy-cross in a folder, with no need for root.

Debian 12's MicroPython is older than the firmware needs, and PyPI has none.
"""

import asyncio
import sys

import rattler


async def install(folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["micropython>=1.22"], virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(sys.argv[1]))
    except Exception as error:  # rattler's own errors have no common base
        sys.exit(f"MicroPython could not be installed: {str(error).strip()}")
