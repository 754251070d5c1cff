#!/bin/sh
# Runs the project's own installer in a copy of Debian. Run by `stages.py`, through `arm64.py`:
#
#     sh install.sh ROOT PROJECT WHEELS
set -eu
root=$1 project=$2 wheels=$3
mount --rbind /proc "$root/proc"
mount --rbind /dev "$root/dev"
mount -t tmpfs none "$root/tmp"
cp -r "$project" "$root/tmp/project"
cp -r "$wheels" "$root/tmp/wheels"
cp /etc/resolv.conf "$root/etc/resolv.conf"
env -i PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive QEMU_CPU="$QEMU_CPU" \
    PIP_NO_INDEX=1 PIP_FIND_LINKS=/tmp/wheels PIP_NO_CACHE_DIR=1 \
    chroot "$root" sh /tmp/project/install.sh --for-image --config /tmp/project/recommended.toml
