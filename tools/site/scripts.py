"""The page's scripts and its workers', each as one file. Every request would delay the start."""

import tempfile
from pathlib import Path

from tools.site import supplies

ENTRIES = "sim/sim.js", "site/game-worker.js", "site/solver-worker.js"


def bundled(modules: dict[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        supplies.unpack(supplies.rollup(), work)
        for name, source in modules.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(source)
        supplies.run_node(Path(__file__).with_name("bundle.mjs"), work, *ENTRIES)
        return {Path(name).name: (work / "bundled" / name).read_bytes() for name in ENTRIES}
