#!/bin/sh
# Makes Debian 13 for a Pi, with no shutbox yet. Run by `stages.py`, through `arm64.py`:
#
#     sh debian.sh ROOT
set -eu
root=$1
packages="
    systemd-sysv systemd-timesyncd udev dbus kmod procps iproute2 ca-certificates tzdata
    busybox-static dosfstools e2fsprogs fdisk openssh-server python3-venv
    network-manager wpasupplicant wireless-regdb dnsmasq-base iw nftables polkitd avahi-daemon
    cage cog libgl1-mesa-dri libgles2 fonts-dejavu-core gstreamer1.0-alsa"

# This machine's own mirror of Debian. If it has none, mmdebstrap knows one.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
mmdebstrap --mode=root --variant=apt --architectures=arm64 --components=main,non-free-firmware \
    --skip=check/qemu,cleanup/apt/lists --include="$(echo $packages)" \
    --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    trixie "$root" $mirror

# These are only unpacked, as their scripts would fill the boot partition in their own way.
mkdir "$root/tmp/unpacked"
chroot "$root" sh -ec '
    cd /tmp/unpacked
    kernel=$(apt-cache depends linux-image-arm64 | sed -n "s/ *Depends: //p")
    apt-get -o APT::Sandbox::User=root download "$kernel" raspi-firmware firmware-brcm80211'
for package in "$root"/tmp/unpacked/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -xC "$root" --keep-directory-symlink
done
rm -r "$root/tmp/unpacked"
depmod --basedir "$root" "$(ls "$root/usr/lib/modules")"
