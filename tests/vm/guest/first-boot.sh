#!/bin/sh
# The new image's first init: finishes Debian, and adds what the installer expects of Raspberry Pi OS.
set -eu
export PATH=/usr/sbin:/usr/bin
trap 'sync; busybox poweroff -f' EXIT
/debootstrap/debootstrap --second-stage

groupadd --system gpio
groupadd --system spi
useradd --create-home --groups sudo,gpio,spi,dialout,input,video,render gm
echo 'gm ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/gm
cat >/etc/udev/rules.d/99-pi.rules <<EOF
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"
EOF
mkdir -p /boot/firmware
echo 'dtoverlay=vc4-kms-v3d' >/boot/firmware/config.txt
echo 'console=serial0,115200 console=tty1 rootwait' >/boot/firmware/cmdline.txt
echo table >/etc/hostname
echo '127.0.0.1 localhost table' >/etc/hosts

# QEMU's own network, which hands names to the host's resolver.
echo 'nameserver 10.0.2.3' >/etc/resolv.conf
printf '[Match]\nType=ether\n[Network]\nAddress=10.0.2.15/24\nGateway=10.0.2.2\n' \
    >/etc/systemd/network/qemu.network
printf '[global]\ncert = /opt/vm/host-certificates.crt\ntimeout = 180\n' >/etc/pip.conf

cat >/etc/systemd/system/agent.service <<EOF
[Unit]
DefaultDependencies=no
After=sysinit.target
[Service]
ExecStart=/usr/bin/python3 /opt/vm/agent.py
[Install]
WantedBy=multi-user.target
EOF
systemctl enable agent.service systemd-networkd.service
systemctl mask apt-daily.timer apt-daily-upgrade.timer systemd-networkd-wait-online.service
apt-get clean
rm /var/lib/apt/lists/*_*
echo 'The image is finished.'
