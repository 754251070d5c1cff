#!/bin/sh
# Called by the phone's DHCP client. `ip netns exec` shows that file as /etc/resolv.conf.
[ "$1" = bound ] || exit 0
ip address add "$ip/$mask" dev "$interface"
[ -z "$router" ] || ip route replace default via "$router"
mkdir -p /etc/netns/phone
echo "nameserver ${dns:-127.0.0.1}" >/etc/netns/phone/resolv.conf
