"""Runs a command as root, with mounts of its own, where arm64 programs can run.

QEMU is registered in a user namespace, so the machine's own handlers are left alone.
"""

import os
import platform
import subprocess
import sys
import time
from pathlib import Path

HANDLER = Path("/usr/lib/binfmt.d/qemu-aarch64.conf")
IS_NATIVE = platform.machine() == "aarch64"
_REGISTER = f"""mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
cat {HANDLER} >/proc/sys/fs/binfmt_misc/register"""


def main(command: list[str]) -> int:
    # The Pi's own core. Emulating a later one's signed pointers would take most of the time.
    os.environ["QEMU_CPU"] = "cortex-a53"
    if IS_NATIVE:
        return subprocess.call(["unshare", "--mount", *command])
    # The first shell has no rights. It waits for its ids, and the second then starts as root.
    inner = ["sh", "-ec", f'{_REGISTER}\nexec "$@"', "sh", *command]
    waiting = ["unshare", "--user", "--mount", "sh", "-c", 'read -r _; exec "$@"', "sh", *inner]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as child:
        while os.readlink(f"/proc/{child.pid}/ns/user") == os.readlink("/proc/self/ns/user"):
            time.sleep(0.01)
        for ids in "uid_map", "gid_map":
            Path(f"/proc/{child.pid}/{ids}").write_text("0 0 65536")
        child.communicate(b"\n")
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
