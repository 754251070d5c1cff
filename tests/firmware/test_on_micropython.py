"""The firmware in the real interpreter."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support.systems import MICROPYTHON

from shutbox.boards.serial.flashing import firmware_files
from shutbox.simulator.pico import HEAP, fill
from shutbox_firmware import frames

pytestmark = MICROPYTHON


@pytest.mark.parametrize("name", firmware_files())
def test_every_file_compiles_for_the_pico(name, tmp_path, needs):
    command = [needs("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy"]
    done = subprocess.run([*command, firmware_files()[name]], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("strip", "colours"), [((), ()), (["28,0,2,4"], (1 << 16, 4, 9 << 16))])
def test_a_session_allocates_nothing_so_no_collection_can_stop_it(tmp_path, needs, strip, colours):
    fill(tmp_path, needs("micropython"))
    shutil.copy(Path(__file__).with_name("scan_with_the_heap_locked.py"), tmp_path / "scan.py")
    line = frames.Writer().line
    heard = line(
        "W", "name", 20, 0, "2,3,4,22", "-" if strip else "12,13,14", "-", 26, 27, "0,1", *strip
    )
    heard += b"".join(line("P", "sAAQ", "/" * 43 + "=") for _ in range(10))
    heard += b"junk#1 1 L*00000000\n" + line("L", 5, 440, 1, 0, *colours)
    heard += line("A", 0, 5, "-", 5)
    done = subprocess.run(
        [needs("micropython"), "-X", f"heapsize={HEAP}", "scan.py"],
        cwd=tmp_path,
        input=heard,
        capture_output=True,
        timeout=60,
    )
    assert done.stdout.endswith(b"lamps 5 pixels 320\n"), done
    said = frames.Reader().feed(done.stdout)
    assert [frame.fields[1] for frame in said if frame.kind == "p"] == ["1"] * 10
    assert said[-1].fields[2:] == ["4", "0", "1", "1", "80", "4"]
