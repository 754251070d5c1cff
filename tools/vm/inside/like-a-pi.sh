#!/bin/sh
# Gives the guest what Raspberry Pi OS has and Debian lacks. It takes effect at the next boot.
set -eu
touch /etc/rpi-issue # for start.sh, which then adds a Pi 4's revision to /proc/cpuinfo
for group in gpio i2c; do
    groupadd --system --force $group
done
usermod --append --groups gpio,i2c,dialout owner
cat >/etc/udev/rules.d/99-com.rules <<END
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
END
cat >/usr/bin/raspi-config <<'END'
#!/bin/sh
[ "$*" = "nonint do_i2c 0" ] && echo i2c-dev >/etc/modules-load.d/i2c.conf && modprobe i2c-dev
END
chmod 755 /usr/bin/raspi-config
