#!/bin/bash
# Sets up Turnlight on Raspberry Pi OS Lite (Bookworm or Trixie), from the clone that holds this file.
set -euo pipefail
umask 022

CLONE=$(dirname "$(dirname "$(readlink -f "$0")")")
ROOT=${TURNLIGHT_ROOT:-} # Stands for / in tests.
VENV=$ROOT/opt/turnlight # A link to one of the VERSIONS, so that an upgrade is built beside it.
VERSIONS=$ROOT/opt/turnlight-versions
TABLE=$ROOT/etc/turnlight/table.toml
DATA=$ROOT/var/lib/turnlight
UNITS=$ROOT/etc/systemd/system
COMMAND=$ROOT/usr/local/bin/turnlight
BOOT=$ROOT/boot/firmware
PRESETS="no-solder console console-4in2 full-table lcd-seats"
# apt's pygame, unlike pip's, can drive a screen with no desktop. gcc builds RPi.GPIO, which has no wheel.
PACKAGES=(passwd python3-venv python3-dev gcc libc6-dev python3-spidev python3-evdev
    python3-pygame libegl1 libgles2 libgl1-mesa-dri)
BEGIN="# Turnlight begins (its installer rewrites this block)"
END="# Turnlight ends"
MOVED="# Taken out of cmdline.txt: "

preset="" dry_run="" uninstall="" purge="" reboot=""
extra=pi old="" new="" new_table="" needs="" scratch="" kept_data="" was_running="" switching=""
declare -A kept_files=()

usage() {
    cat <<EOF
usage: sudo hardware/install.sh [--preset NAME] [--dry-run]
       sudo hardware/install.sh --uninstall [--purge] [--dry-run]

  --preset NAME  how the table is built; needed the first time
                 ($PRESETS)
  --dry-run      print what would be done, and change nothing
  --uninstall    remove the program and the service; keep fights and table.toml
  --purge        with --uninstall, delete those too

Run it again to upgrade, or after changing /etc/turnlight/table.toml.
If an upgrade fails, the old version stays.
EOF
}

die() {
    echo "install.sh: $*" >&2
    exit 2
}

run() {
    echo "+ $*"
    [[ $dry_run ]] || "$@"
}

# write FILE TEXT. Leaves a file that is already right alone, and never a half-written one.
write() {
    [[ -f $1 && $(<"$1") == "$2" ]] && return
    echo "+ write $1"
    [[ $dry_run ]] && return
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
}

# In a chroot, as when an image is being made, there is no systemd to talk to.
systemd_is_up() {
    [[ -d $ROOT/run/systemd/system ]]
}

read_arguments() {
    while (($#)); do
        case $1 in
        --preset)
            (($# > 1)) || die "--preset needs one of: $PRESETS"
            preset=${2,,}
            shift
            ;;
        --preset=*) preset=${1#*=} preset=${preset,,} ;;
        --dry-run) dry_run=1 ;;
        --uninstall) uninstall=1 ;;
        --purge) purge=1 ;;
        -h | --help) usage && exit ;;
        *) die "unknown option '$1' (see --help)" ;;
        esac
        shift
    done
    [[ ! $preset || $preset =~ ^(${PRESETS// /|})$ ]] ||
        die "unknown preset '$preset'; choose from: $PRESETS"
    [[ ! $purge || $uninstall ]] || die "--purge goes with --uninstall"
    [[ $dry_run || $(id -u) == 0 ]] || die "run it with sudo, or try --dry-run"
}

check_system() {
    local problem=""
    grep -Eqs '^VERSION_CODENAME="?(bookworm|trixie)' "$ROOT/etc/os-release" ||
        problem="this is neither Bookworm nor Trixie"
    # By the programs, as a 32-bit system may have a 64-bit kernel. A table that works may stay.
    [[ -e $VENV || $(dpkg --print-architecture 2>/dev/null) == *64 ]] ||
        problem="this is a 32-bit system; write Raspberry Pi OS Lite (64-bit) to the card"
    [[ -f $BOOT/config.txt && -f $BOOT/cmdline.txt ]] ||
        problem="this is no Raspberry Pi OS (no /boot/firmware/config.txt); on a PC, use make run"
    if [[ $problem ]]; then
        [[ $dry_run ]] || die "$problem"
        echo "A real run would stop here: $problem"
    fi
    [[ -f $CLONE/pyproject.toml ]] || die "run it from a whole clone of Turnlight"
    if [[ ! -f $TABLE && ! $preset ]]; then
        [[ $dry_run ]] || die "say how the table is built, with --preset and one of: $PRESETS"
        echo "A real run needs --preset; this one shows --preset console."
        preset=console
    fi
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

install_packages() {
    local missing=() package
    # Raspberry Pi OS's lgpio is built for its Python and its kernel. Plain Debian has none.
    if is_installed python3-lgpio || apt-cache show python3-lgpio &>/dev/null; then
        PACKAGES+=(python3-lgpio)
        extra=pi-os
    fi
    for package in "${PACKAGES[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        export DEBIAN_FRONTEND=noninteractive
        run apt-get -o DPkg::Lock::Timeout=300 update
        run apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}"
    fi
}

# What a version is made from. While that stays the same, there is nothing to build or download.
fingerprint() {
    echo "$extra" "$(readlink -f "$ROOT/usr/bin/python3")"
    cd "$CLONE"
    find pyproject.toml rules display device firmware -type f -not -name '*.pyc' -print0 |
        sort -z | xargs -0 sha256sum | sha256sum
}

plays() {
    "$1/bin/python" -P -m turnlight_device play --demo classic --json \
        --data "$scratch/data" --shot "$scratch/shot.png" </dev/null >/dev/null
}

# Sets $new. The version in use is not touched.
build_program() {
    local made_from
    made_from=$(fingerprint)
    [[ ! -e $VENV ]] || old=$(readlink -f "$VENV")
    if [[ -f $VENV/made-from && $(<"$VENV/made-from") == "$made_from" ]] && plays "$VENV"; then
        new=$old
        return
    fi
    new=$VERSIONS/a
    [[ ! $old -ef $new ]] || new=$VERSIONS/b
    run "$ROOT/usr/bin/python3" -m venv --clear --system-site-packages "$new"
    run "$new/bin/python" -m pip install --no-cache-dir --prefer-binary "${CLONE}[$extra]"
    run plays "$new" || die "the new version can't play a demo"
    write "$new/made-from" "$made_from"
}

# Sets $new_table, if the file is to be replaced, and $needs.
check_table() {
    local file=$TABLE
    if [[ $preset ]] && ! grep -Eisq "^preset *= *[\"']${preset}[\"']" "$TABLE"; then
        new_table="# How this table is built: see docs/pi.md. After a change, run the installer again.
version = 1
preset = \"$preset\""
        file=$scratch/table.toml
        echo "$new_table" >"$file"
    fi
    [[ $dry_run ]] || needs=$("$new/bin/python" -P -m turnlight_device.pi.boot_needs "$file") ||
        die "correct the table file, and run this again"
}

# Only one program can have the screen.
check_desktop() {
    [[ $needs == *hdmi=* && -e $UNITS/display-manager.service ]] || return 0
    local problem="the desktop keeps the HDMI screen from Turnlight. To boot without it, run:
    sudo systemctl set-default multi-user.target"
    if [[ $(systemctl get-default) == graphical.target ]]; then
        [[ $needs != *hdmi=only* ]] || die "$problem"
        echo "Note: $problem"
    elif systemd_is_up && systemctl is-active --quiet display-manager.service; then
        reboot=1
    fi
}

use_version() {
    run ln -sfn "$1" "$VENV.new"
    run mv -T "$VENV.new" "$VENV"
}

# From here on, `finish` undoes a failed upgrade.
switch_program() {
    local file
    run sync
    if [[ $old && ! $dry_run ]]; then
        for file in "$UNITS"/turnlight*.{service,path} "$TABLE" "$BOOT"/{config,cmdline}.txt; do
            [[ ! -f $file ]] || kept_files[$file]=$(<"$file")
        done
        if systemd_is_up && systemctl is-active --quiet turnlight.service; then was_running=1; fi
        switching=1
    fi
    if [[ -f $UNITS/turnlight.service ]] && systemd_is_up; then
        run systemctl stop turnlight.service
    fi
    if [[ $was_running ]]; then # The new version may convert the saves before it fails.
        file=$(mktemp -d "$DATA.before-upgrade-XXXX")
        run cp -a "$DATA/." "$file" || { rm -rf "$file" && die "no room to copy $DATA"; }
        kept_data=$file
    fi
    if [[ -d $VENV && ! -L $VENV ]]; then # As the first release left it.
        run mv -T "$VENV" "$VERSIONS/b"
        old=$VERSIONS/b
    fi
    use_version "$new"
}

undo_upgrade() {
    local file
    if systemd_is_up; then systemctl stop turnlight.service; fi
    [[ $old -ef $VENV ]] || use_version "$old"
    for file in "${!kept_files[@]}"; do write "$file" "${kept_files[$file]}"; done
    if [[ $kept_data ]]; then
        find "$DATA/" -mindepth 1 -delete && cp -a "$kept_data/." "$DATA" && sync &&
            rm -rf "$kept_data" || echo "Your fights are in $kept_data"
    fi
    if systemd_is_up; then systemctl daemon-reload; fi
    [[ ! $was_running ]] || systemctl start turnlight.service turnlight-power-off.path
}

finish() {
    local status=$? version
    set +e
    trap '' INT TERM HUP PIPE # A second Ctrl-C must not leave it half undone.
    if ((status)); then
        [[ ! $switching ]] || undo_upgrade
        [[ ! $old ]] || echo "The upgrade failed, so the old version stays." >&2
    elif [[ $kept_data ]]; then
        rm -rf "$kept_data"
    fi
    for version in "$VERSIONS"/*; do
        [[ $dry_run || ! -e $version || $version -ef $VENV || ! -e $VENV && $old ]] ||
            rm -rf "$version"
    done
    rm -rf "$scratch"
    exit "$status"
}

install_command() {
    # shellcheck disable=SC2016 # These expand when the command is run.
    write "$COMMAND" '#!/bin/sh
# Works on the same fights as the service, for those who may.
if [ -w /var/lib/turnlight ]; then
    export TURNLIGHT_DATA="${TURNLIGHT_DATA:-/var/lib/turnlight}"
    umask 007
fi
exec /opt/turnlight/bin/turnlight "$@"'
    run chmod 755 "$COMMAND"
}

add_user() {
    local group
    getent passwd turnlight >/dev/null ||
        run useradd --system --user-group --home-dir /var/lib/turnlight --shell /usr/sbin/nologin turnlight
    for group in gpio spi dialout input video render; do
        if getent group $group >/dev/null; then run usermod -aG $group turnlight; fi
    done
    # So that whoever installs can copy encounters into the data folder.
    if [[ ${SUDO_USER:-root} != root ]]; then run usermod -aG turnlight "$SUDO_USER"; fi
    run mkdir -p "$DATA"
    run chown turnlight:turnlight "$DATA"
    run chmod 2770 "$DATA"
}

write_table() {
    [[ $new_table ]] || return 0
    [[ ! -f $TABLE ]] || run cp --backup=numbered "$TABLE" "$TABLE.old"
    write "$TABLE" "$new_table"
}

# set_buses "spi=on i2c=off uart=off". With nothing, it puts both boot files back as they were.
set_buses() {
    local config cmdline moved need block="" new_config new_cmdline
    config=$(<"$BOOT/config.txt") cmdline=$(<"$BOOT/cmdline.txt")
    moved=$(sed -n "s/\r//; s/^$MOVED//p" <<<"$config")
    new_config=$(sed "/^$BEGIN/,/^$END/d" <<<"$config")
    new_cmdline=$cmdline
    [[ ! $moved || $cmdline == *"$moved"* ]] || new_cmdline="$moved $cmdline"
    for need in $1; do
        case $need in
        spi=*) block+="dtparam=$need"$'\n' ;;
        i2c=*) block+="dtparam=i2c_arm=${need#*=}"$'\n' ;;
        uart=on) block+=$'enable_uart=1\n[pi5]\ndtparam=uart0=on\n[all]\n' ;;
        uart=off) block+=$'enable_uart=0\n[pi5]\ndtparam=uart0=off\n[all]\n' ;;
        esac
        if [[ $need == uart=* && $new_cmdline =~ (console=(serial0|ttyAMA0|ttyS0)(,[0-9a-z]+)?)(\ |$) ]]; then
            block+="$MOVED${BASH_REMATCH[1]}"$'\n'
            new_cmdline=${new_cmdline/"${BASH_REMATCH[0]}"/}
        fi
    done
    [[ ! $block ]] || new_config+=$'\n'"$BEGIN"$'\n[all]\n'"$block$END"
    [[ $new_config == "$config" && $new_cmdline == "$cmdline" ]] || reboot=1
    write "$BOOT/config.txt" "$new_config"
    write "$BOOT/cmdline.txt" "$new_cmdline"
}

configure_boot() {
    if [[ $dry_run ]]; then
        echo "+ in $BOOT, switch SPI, I2C and the serial console as the table's pins need"
    else
        set_buses "$needs"
    fi
}

install_service() {
    local unit
    for unit in "$CLONE"/hardware/systemd/*; do
        write "$UNITS/$(basename "$unit")" "$(<"$unit")"
    done
    run systemctl enable turnlight.service turnlight-power-off.path
    systemd_is_up || return 0
    run systemctl daemon-reload
    if [[ $reboot ]]; then
        return
    elif [[ $was_running ]]; then
        run systemctl restart turnlight.service turnlight-power-off.path ||
            die "the table won't start; journalctl -u turnlight says why"
    else # Its screen may not even be plugged in yet.
        run systemctl restart --no-block turnlight.service turnlight-power-off.path
    fi
}

remove() {
    local unit
    for unit in turnlight.service turnlight-power-off.path turnlight-power-off.service; do
        [[ -f $UNITS/$unit ]] || continue
        if systemd_is_up; then run systemctl stop $unit; fi
        if grep -q '^WantedBy=' "$UNITS/$unit"; then run systemctl disable $unit; fi
        run rm "$UNITS/$unit"
    done
    if systemd_is_up; then run systemctl daemon-reload; fi
    run rm -rf "$VENV" "$VERSIONS" "$COMMAND"
    if [[ -f $BOOT/config.txt && -f $BOOT/cmdline.txt ]]; then set_buses ""; fi
    if [[ $purge ]]; then
        run rm -rf "$DATA" "$(dirname "$TABLE")"
        if getent passwd turnlight >/dev/null; then run userdel turnlight; fi
        if getent group turnlight >/dev/null; then run groupdel turnlight; fi
    fi
}

read_arguments "$@"
if [[ $uninstall ]]; then
    remove
    done="Turnlight is removed."
    [[ $purge ]] || done+=" Your fights are still in $DATA."
else
    check_system
    scratch=$(mktemp -d)
    trap finish EXIT
    trap 'exit 130' INT TERM HUP
    install_packages
    build_program
    check_table
    check_desktop
    switch_program
    install_command
    add_user
    write_table
    configure_boot
    install_service
    done="Turnlight is installed, and starts at boot. Check it with: turnlight doctor"
fi
if [[ $dry_run ]]; then
    echo "That was a dry run: nothing has changed."
else
    echo "$done"
    [[ ! $reboot ]] || echo "The boot settings have changed, so first run: sudo reboot"
fi
