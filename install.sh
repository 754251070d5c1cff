#!/bin/sh
# Takes a fresh Raspberry Pi OS or Debian to a box that starts at boot. Run it again to upgrade.
#
#     sudo sh install.sh [--config FILE]
set -eu

prefix=${SHUTBOX_PREFIX:-/opt/shutbox}
bin=${SHUTBOX_BIN:-/usr/local/bin}
unit=${SHUTBOX_UNIT:-/etc/systemd/system/shutbox.service}
advice=
project=$(cd "$(dirname "$0")" && pwd)

refuse() {
    echo "$1" >&2
    exit 1
}

# What is there stays as it is: a new wpasupplicant can take a Pi off the network in mid-install.
add() {
    apt-get install --yes --no-upgrade "$@"
}

# The `shutbox` command moves to the new version only if the service has, or if there is none.
finish() {
    trap '' HUP INT TERM
    if [ "$built" = no ] || { [ -e "$unit" ] && ! grep -qF "$new/" "$unit"; }; then
        rm -rf "$new"
        echo "This version was not installed. The box, its settings and its games are as they were." >&2
        return
    fi
    ln -sf "$new/bin/shutbox" "$bin/shutbox"
    for version in "$prefix"/versions/*; do
        [ "$version" = "$new" ] || rm -rf "$version"
    done
    sync
}

[ "$(id -u)" = 0 ] || refuse "Only root may install the box. Run: sudo sh $0"
command -v apt-get >/dev/null || refuse "This system has no apt-get, which the script needs.
Install shutbox with pip in a venv under /opt, then run its: sudo shutbox service install"
umask 022 # the service's own user must be able to read it all
mkdir -p "$prefix/versions"
exec 9<"$prefix/versions"
flock --nonblock 9 || refuse "Another install.sh is running. Wait for it to end."

apt-get update
add python3-venv udev
if command -v raspi-config >/dev/null; then
    add python3-lgpio # pip's may be an empty one
    raspi-config nonint do_i2c 0
fi
# Avahi listens to the network, so an upgrade adds it only where the settings ask for it.
if [ ! -e "$unit" ] || grep -qis '^ *hotspot *= *true' /etc/shutbox/settings.toml; then
    add --no-install-recommends avahi-daemon
    # NetworkManager is never installed here, as it would take over interfaces that are in use.
    if command -v nmcli >/dev/null; then
        add --no-install-recommends dnsmasq-base iw polkitd wpasupplicant
        [ "$(nmcli radio wifi)" != disabled ] || advice="The Wi-Fi is switched off. On a Pi, set its
country, such as: sudo raspi-config nonint do_wifi_country FR. Elsewhere: sudo nmcli radio wifi on"
    else
        advice="Without NetworkManager the box leaves the Wi-Fi alone. See docs/wifi.md."
    fi
fi

# A venv cannot be moved, so each version is built where it will stay, beside the one that runs.
built=no
new=$(mktemp -d "$prefix/versions/XXXXXX")
trap finish EXIT
trap 'exit 1' HUP INT TERM
chmod 755 "$new"
python3 -m venv --system-site-packages "$new"
"$new/bin/pip" install "$project"
"$new/bin/shutbox" --version
built=yes
"$new/bin/shutbox" service install "$@"
[ -z "$advice" ] || echo "$advice"
