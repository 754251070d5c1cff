"""Power cuts, and disks that are full or read-only."""

import random
import zlib

import pytest
from tools.vm import write_log
from tools.vm.box import GAMES, scores, standing, until

CUTS = 50
SEED = 1
# With no tumble to hide behind, and a slow card, a throw that is shown too soon is seen.
LONG_MATCH = '[game]\nrules = "three-rounds"\nplayers = 2\n[board]\ntumble_ms = 0'
FLUSH_MS = 100
SECTORS = 65536  # with room for a nightly copy
NOT_SAVED = "Games are not being saved"


def has_kept(shown, found):
    """The disk may be ahead of what was shown, but never behind it."""
    if len(found["players"]) != len(shown["players"]) or found["rules"] != shown["rules"]:
        return False
    if scores(found) != scores(shown):
        pairs = zip(scores(shown), scores(found), strict=True)
        return all(later[: len(earlier)] == earlier for earlier, later in pairs)
    if shown["phase"] != "move":
        return True
    return standing(found) == standing(shown) or set(found["open"]) < set(shown["open"])


def fetch(guest, path):
    guest.run(f"gzip -1 <{path} >/tmp/packed")
    return zlib.decompress(guest.read("/tmp/packed")[0], wbits=31)


def once_saved(box, state):
    """On a busy host the box may say "Saving is slow", and then it promises nothing."""
    return until(box.state, lambda state: not state["notices"]) if state["notices"] else state


def record_a_match(box, guest):
    """Returns the empty disk, the log of its writes, and what was shown at each mark in the log."""
    guest.run(f"""set -e
        systemctl stop shutbox
        truncate --size {SECTORS * 512} /tmp/card; truncate --size 32M /tmp/log
        mke2fs -q -t ext4 -b 4096 -m 0 -E lazy_itable_init=0,lazy_journal_init=0 /tmp/card""")
    empty = fetch(guest, "/tmp/card")
    guest.run(f"""set -e
        card=$(losetup --find --show /tmp/card) log=$(losetup --find --show /tmp/log)
        dmsetup create slow --table "0 {SECTORS} delay $card 0 0 $card 0 0 $card 0 {FLUSH_MS}"
        dmsetup create logged --table "0 {SECTORS} log-writes /dev/mapper/slow $log"
        mount /dev/mapper/logged {GAMES}""")
    box.restart(LONG_MATCH)
    shown = []
    state = box.play_to_a_throw()
    while True:
        state = once_saved(box, state)
        guest.run(f"dmsetup message logged 0 mark {len(shown)}")
        shown.append(state)
        if not state["player"]:
            break
        state = box.play_on()
    guest.run(f"systemctl stop shutbox && umount {GAMES} && dmsetup remove logged slow")
    return empty, list(write_log.entries(fetch(guest, "/tmp/log"))), shown


def cuts(box, guest):
    """Starts the box on each disk that a cut leaves. Yields what it had shown, and shows now."""
    empty, log, shown = record_a_match(box, guest)
    marks = [at for at, entry in enumerate(log) if entry.mark.isdigit()]
    moments = range(marks[0], len(log))
    # The hardest moment is the very one at which something is shown.
    chance = random.Random(SEED)
    chosen = chance.sample(marks, min(CUTS // 2, len(marks)))
    chosen += chance.sample([at for at in moments if at not in chosen], CUTS - len(chosen))
    print(f"{len(chosen)} cuts among {len(moments)} moments and {len(shown)} things shown")
    disk, last, found_on, box.down = bytearray(empty), None, {}, set()
    for at, entry in enumerate(log):
        entry.replay(disk)
        last = shown[int(entry.mark)] if at in marks else last
        if at in chosen:
            guest.write("/tmp/packed", zlib.compress(disk, 1, wbits=31))
            guest.run(f"gzip -d </tmp/packed >/tmp/cut && mount -o loop /tmp/cut {GAMES}")
            files = guest.run(f"find {GAMES} -type f -exec md5sum {{}} + | sort")
            if files not in found_on:  # starting is slow, and many cuts leave the same files
                found_on[files] = box.restart()
                guest.run("systemctl stop shutbox")
            guest.run(f"umount {GAMES}")
            yield last, found_on[files]
    print(f"They left {len(found_on)} different sets of files")


def test_power_cuts_at_seeded_moments_lose_nothing_that_was_shown(box, guest):
    survived = 0
    for shown, found in cuts(box, guest):
        assert (has_kept(shown, found), found["notices"]) == (True, []), (shown, found)
        survived += 1
    assert survived == CUTS


def test_power_cuts_do_lose_throws_with_syncing_switched_off(box, guest):
    guest.run("""mkdir -p /run/systemd/system/shutbox.service.d
        printf '[Service]\\nEnvironment=LD_PRELOAD=libeatmydata.so\\n' \\
            >/run/systemd/system/shutbox.service.d/no-syncing.conf
        systemctl daemon-reload""")
    losses = (pair for pair in cuts(box, guest) if not has_kept(*pair))
    loss = next(losses, None)
    assert loss, "Nothing was lost, so the check of power cuts proves nothing."
    print("Shown: {}\nFound: {}".format(*map(standing, loss)))


def test_a_power_cut_of_the_whole_machine_loses_nothing(box, guest):
    box.restart(LONG_MATCH)
    guest.run("sync")  # the settings
    box.play_a_turn()
    shown = once_saved(box, box.play_to_a_throw())
    guest.pull_the_plug()
    guest.boot()
    assert standing(box.started()) == standing(shown)
    assert [turn["score"] for turn in box.exported()] == scores(shown)[0]


def test_a_power_cut_during_a_trial_brings_back_the_old_box(box, guest):
    shown = box.play_to_a_throw()
    guest.write("/run/other.toml", 'http = "off"')
    guest.run("shutbox service install --config /run/other.toml >/dev/null &")
    is_on = "systemctl is-active shutbox-trial | grep ^activ"  # or activating
    until(lambda: guest.attempt(is_on)[0] == 0, seconds=300)
    guest.run("sync")  # whatever the installer has done so far must be harmless
    guest.pull_the_plug()
    guest.boot()
    assert standing(box.started()) == standing(shown)


FILL = "fallocate -l $(df -B1 --output=avail / | tail -1) /filler; cat /dev/zero >/rest; sync"


@pytest.mark.parametrize(
    ("spoil", "mend"),
    [
        (FILL, "rm /filler /rest"),
        ("echo u >/proc/sysrq-trigger; sleep 2", "mount -o remount,rw /"),
    ],
    ids=["full", "read_only"],
)
def test_a_bad_disk_is_said_and_play_goes_on(box, guest, spoil, mend):
    box.restart(LONG_MATCH)
    saved = standing(once_saved(box, box.play_to_a_throw()))
    guest.attempt(spoil)
    box.play_a_turn()
    until(box.state, lambda state: NOT_SAVED in state["notices"], seconds=30)

    box.down = set()
    assert standing(box.restart()) == saved
    box.play_a_turn()
    shown = box.play_to_a_throw()
    assert NOT_SAVED in shown["notices"]

    guest.run(mend)
    until(box.state, lambda state: not state["notices"], seconds=30)
    assert standing(box.restart()) == standing(shown)


def test_a_deleted_data_folder_is_said_and_a_restart_makes_it_again(box, guest):
    box.play_to_a_throw()
    guest.run(f"rm -r {GAMES}")
    box.play_a_turn()
    until(box.state, lambda state: NOT_SAVED in state["notices"], seconds=30)
    box.down = set()
    assert box.restart()["notices"] == []
    played = scores(box.play_a_turn())[0]
    assert [turn["score"] for turn in box.exported()] == played
