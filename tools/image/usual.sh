#!/bin/sh
# The benchmark's yardstick: the installed system on a card, started as Debian usually is.
#
#     sh usual.sh FOLDER CARD      with the system in FOLDER/root; it leaves FOLDER/shutbox.img
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cd "$1"
kernel=$(ls root/usr/lib/modules)
mount --rbind /proc root/proc
mount --rbind /dev root/dev
chroot root apt-get install --yes --no-install-recommends initramfs-tools-core zstd
# Only the drivers that it needs, as on Raspberry Pi OS.
echo MODULES=list >root/etc/initramfs-tools/conf.d/pi
printf '%s\n' bcm2835-dma bcm2835 crc32c_generic ext4 >root/etc/initramfs-tools/modules
chroot root mkinitramfs -o /initramfs8 "$kernel"
umount --lazy root/proc root/dev

mkdir boot
mcopy -i "$2@@4M" '::*' boot
mv root/initramfs8 boot
echo 'console=tty1 quiet net.ifnames=0 root=LABEL=shutbox-root rootfstype=ext4 rw' >boot/cmdline.txt
sed 's/\^has_journal/has_journal/; s/112%/125%/' "$here/genimage.cfg" >genimage.cfg
genimage --loglevel 0 --config genimage.cfg --rootpath root --inputpath . --outputpath . --tmppath tmp
rm -r root boot tmp
