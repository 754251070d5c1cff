#!/bin/sh
# Turns an installed system into a card. Run by `stages.py`, as root:
#
#     sh card.sh FOLDER        with the system in FOLDER/root; it leaves FOLDER/shutbox.img
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cd "$1"
kernel=$(ls root/usr/lib/modules)

# The initramfs, with the drivers of each Pi's card slot and of the screen's bus.
mkdir -p initramfs/bin initramfs/dev initramfs/modules initramfs/proc initramfs/root initramfs/sys
cp root/usr/bin/busybox initramfs/bin
cp "$here/init" initramfs
modprobe --dirname root --set-version "$kernel" --all --show-depends \
    bcm2835-dma bcm2835 gpio-raspberrypi-exp gpio-regulator fixed sdhci-iproc mmc_block \
    crc32c_generic ext4 vfat nls_cp437 nls_ascii i2c-bcm2835 i2c-dev |
    awk '$1 == "insmod" && !seen[$2]++ { print 100 + ++n, $2 }' |
    while read -r order module; do
        xz --decompress <"$module" >"initramfs/modules/$order-$(basename "$module" .xz)"
    done

mkdir boot
(cd initramfs && find . | cpio --quiet --create --format newc --owner 0:0) >boot/initramfs8
mv "root/boot/vmlinuz-$kernel" boot/kernel8.img
dtc --quiet --out spi.dtbo "$here/spi.dts"
for board in 2837-rpi-3-a-plus 2837-rpi-3-b 2837-rpi-3-b-plus 2837-rpi-zero-2-w 2711-rpi-4-b; do
    fdtoverlay -i root/usr/lib/linux-image-*/broadcom/bcm$board.dtb -o boot/bcm$board.dtb spi.dtbo
done
for name in bootcode.bin start.elf fixup.dat start4.elf fixup4.dat; do
    cp "root/usr/lib/raspi-firmware/$name" boot
done
cp root/usr/share/doc/raspi-firmware/copyright boot/firmware-licence.txt
cp "$here"/boot/* boot
sed -i 's/$/\r/' boot/shutbox-settings.txt # for any Notepad
# The first start writes over it in place, so a power cut cannot harm the partition.
printf '%-510s\r\n' "The box has not started yet." >boot/first-password.txt

cp -r "$here/root/." root
mkdir -p root/boot/firmware root/data root/etc/NetworkManager/system-connections
mv root/etc/shutbox/settings.toml root/usr/lib/shutbox/settings.toml
useradd --prefix "$PWD/root" --system --user-group --shell /usr/sbin/nologin television
systemctl --quiet --root root set-default shutbox-first.target
systemctl --quiet --root root enable shutbox-country.service shutbox-follow.path \
    shutbox-grow.service shutbox-television.service
# These would write to the root, ask for a login, or do what the card does in its own way.
systemctl --quiet --root root mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer \
    e2scrub_all.timer e2scrub_reap.service fstrim.timer getty.target ldconfig.service \
    sshd-keygen.service systemd-hwdb-update.service \
    systemd-journal-catalog-update.service systemd-remount-fs.service systemd-sysusers.service \
    systemd-update-done.service
for unit in shutbox-password.service modprobe@i2c_dev.service; do
    ln -sf /dev/null "root/etc/systemd/system/$unit"
done
rm -r root/usr/lib/systemd/system-generators # each takes time, and none has anything to make

# Nothing that the build made up or was told may be on every card.
: >root/etc/machine-id
ln -sf /run/NetworkManager/resolv.conf root/etc/resolv.conf
cp root/var/lib/dpkg/status root/usr/lib/shutbox/packages # what is in it, for its sources
rm -rf root/etc/ssh/ssh_host_* root/etc/apt root/var root/boot/*-"$kernel" \
    root/usr/lib/linux-image-* root/usr/lib/raspi-firmware
mkdir root/var

genimage --loglevel 0 --config "$here/genimage.cfg" --rootpath root --inputpath . --outputpath . --tmppath tmp
rm -r root boot initramfs spi.dtbo tmp
