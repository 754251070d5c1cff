"""The image as it is written, cards that makers have changed, and cards in a bad way."""

import re
import subprocess

import pytest
from tools.image import stages
from tools.pi.card import BOOT, DATA, SYSTEM, Card
from tools.pi.machine import Pi, WithAScreen, let_in
from tools.vm.box import until

# From Raspberry Pi's documentation of the boot folder, config.txt and the device trees.
FIRMWARE = {"bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat", "cmdline.txt"}
TREES = {
    "bcm2837-rpi-zero-2-w.dtb": "Zero 2 W",
    "bcm2837-rpi-3-a-plus.dtb": "3 Model A+",
    "bcm2837-rpi-3-b.dtb": "3 Model B",
    "bcm2837-rpi-3-b-plus.dtb": "3 Model B+",
    "bcm2711-rpi-4-b.dtb": "4 Model B",
}
LONGEST_CONFIG_LINE = 98
SECRETS = "machine-id", "games/owner-password", "games/owner-key.pem"


@pytest.fixture
def card(tmp_path):
    return Card(stages.card(), tmp_path / "card")


@pytest.fixture(scope="module")
def has_secrets_of_its_own():
    known = {b""}

    def check(card):
        card.repair()
        secrets = {card.debugfs(DATA, f"cat {name}") for name in SECRETS}
        assert secrets.isdisjoint(known)
        known.update(secrets)

    return check


def test_the_boot_partition_is_as_raspberry_pis_documentation_asks(card, tmp_path):
    with card.path.open("rb") as file:
        table = file.read(512)
    assert (table[450], table[510:]) == (0x0C, b"\x55\xaa")  # FAT32, in an MBR
    assert card.names() >= FIRMWARE | TREES.keys()
    config = card.read("config.txt").decode().splitlines()
    assert max(map(len, config)) <= LONGEST_CONFIG_LINE
    assert {"arm_64bit=1", "upstream_kernel=1", "initramfs initramfs8 followkernel"} <= {*config}
    assert card.read("kernel8.img")[56:60] == b"ARM\x64"
    assert len(card.read("cmdline.txt").splitlines()) == 1
    assert card.partition(BOOT).start % 2**22 == 0


@pytest.mark.parametrize("tree", TREES)
def test_the_initramfs_has_a_driver_for_each_boards_card_slot_and_screen(card, tree):
    command = ["dtc", "-qI", "dtb", "-O", "dts"]
    source = subprocess.check_output(command, input=card.read(tree)).decode()
    assert f'model = "Raspberry Pi {TREES[tree]}"' in source
    slot = "mmc@7e340000" if "2711" in tree else "mmc@7e202000"
    initramfs = card.read("initramfs8")
    for name in slot, "i2c@7e804000":
        node = re.search(rf"{name} {{[^}}]*", source)[0]
        assert 'status = "okay"' in node
        kinds = re.search('compatible = "(.*)"', node)[1].split("\\0")
        assert any(f"alias=of:N*T*C{kind}\0".encode() in initramfs for kind in kinds)


def test_the_image_has_no_secret_and_no_login(card):
    def listed(partition, folder):
        return re.findall(
            r"/([^/]*)/\d*/$", card.debugfs(partition, f"ls -p {folder}").decode(), re.M
        )

    assert card.debugfs(SYSTEM, "cat etc/machine-id") == b""
    accounts = card.debugfs(SYSTEM, "cat etc/shadow").decode().splitlines()
    assert {account.split(":")[1][:1] for account in accounts} <= {"*", "!"}
    assert "sshd_config" in listed(SYSTEM, "etc/ssh")
    assert not [name for name in listed(SYSTEM, "etc/ssh") if "key" in name]
    assert listed(SYSTEM, "var") == [".", ".."]
    assert listed(DATA, "/") == [".", "..", "lost+found"]


def test_a_makers_card_plays_when_new_when_full_and_when_damaged(card, has_secrets_of_its_own):
    typed = card.read("shutbox-settings.txt").decode().replace("# rotate = 0", "rotate = 180")
    card.write(
        "shutbox-settings.txt",
        typed.replace('# language = "en"', "language = “fr”").encode("utf-16"),
    )
    with Pi(card) as pi:
        assert pi.started()["language"] == "fr"
        pi.json("/api/owner/login", {"password": (password := card.first_password)})
        assert pi.json("/api/owner/card")["rotate"] == 180
        pi.play_to_a_throw()
        until(lambda: pi.json("/api/owner/health")["free_bytes"] > 10**9, seconds=600, pause=2)
        assert not pi.offers_ssh()
    has_secrets_of_its_own(card)

    card.debugfs(DATA, "write /dev/null filler", writes=True)
    free = int(re.search(rb"Free blocks: +(\d+)", card.debugfs(DATA, "stats -h"))[1])
    card.debugfs(DATA, f"fallocate filler 0 {free - 9}", writes=True)  # its map needs a few
    card.repair()
    card.write("shutbox-settings.txt", typed.replace('# language = "en"', "language = 3").encode())
    with pi:
        pi.started()
        pi.play_a_turn()
        told = {"Parties non enregistrées", "Voir shutbox-refused.txt sur la carte"}
        until(pi.state, lambda state: told <= set(state["notices"]))
    assert "language" in card.read("shutbox-refused.txt").decode()

    card.write("shutbox-settings.txt", typed.encode())
    with card.path.open("r+b") as file:
        file.truncate(card.partition(DATA).start)
        file.truncate(4 * 2**30)
    pi.down = set()
    with pi:
        assert "Card damaged: games are lost at power-off" in pi.started()["notices"]
        assert pi.play_to_a_throw()["dice"]
        assert card.first_password != password
        pi.json("/api/owner/login", {"password": card.first_password})


@pytest.mark.parametrize(("megabytes", "page"), [(512, "/plain"), (1024, "/")])
def test_a_television_shows_the_first_day_and_then_the_scoreboard(
    card, megabytes, page, has_secrets_of_its_own
):
    def share_of(is_wanted):
        pixels = computer.picture().split(b"\n", 3)[3]
        some = [tuple(pixels[start : start + 3]) for start in range(0, len(pixels), 3 * 7)]
        return sum(map(is_wanted, some)) / len(some)

    def shown():
        if share_of(lambda rgb: rgb[1] > 2 * rgb[0] + 30) > 0.05:  # the felt
            return "/"
        has_words = share_of((0xEC, 0xC6, 0x77).__eq__) > 0.001
        grounds = {(0x1D, 0x20, 0x1E): "first day", (0x14, 0x0A, 0x05): "/plain"}
        return has_words and next(
            (grounds[rgb] for rgb in grounds if share_of(rgb.__eq__) > 0.8), None
        )

    def of_the_television(name):
        return computer.run(f"systemctl show --value -p {name} shutbox-television")

    let_in(card)
    card.write("shutbox-settings.txt", b'[board]\nprofile = "pico-9"')  # this machine has no pins
    with WithAScreen(card, megabytes) as computer:
        computer.started()
        until(lambda: shown() == "first day", seconds=900, pause=3)
        computer.json("/api/owner/login", {"password": card.first_password})
        for route, body in ("card", {"country": "FR"}), ("rules", {"changes": {"name": "The Bar"}}):
            version = computer.json("/api/owner/rules")["version"]
            computer.json(f"/api/owner/{route}", {"version": version, **body})
        until(lambda: shown() == page, seconds=900, pause=3)
        print(f"{page}: at most {int(of_the_television('MemoryPeak')) >> 20} MiB, with its cache")
        assert of_the_television("NRestarts") == "0"
        assert computer.run("systemctl show --value -p NRestarts shutbox") == "0"
    has_secrets_of_its_own(card)
