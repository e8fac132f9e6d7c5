"""The disks that the checks start from. Each is kept for as long as what made it is unchanged."""

import hashlib
import tarfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from subprocess import PIPE

from tests.vm import image
from tests.vm.image import run
from tests.vm.qemu import FOLDER, GUEST, Qemu

CHECKOUT = Path(__file__).parents[2]
RELEASE = "2375de4"
INSTALLED = ("pyproject.toml", "rules", "display", "device", "firmware", "hardware/install.sh")
INSTALLED += ("hardware/systemd", "tests/firmware")
# Debian has no python3-lgpio, so the same library from PyPI is packaged under that name.
SYSTEM_LGPIO = """set -e
mkdir -p /tmp/deb/DEBIAN /tmp/deb/usr/lib/python3/dist-packages
cp -r /opt/turnlight/lib/python3*/site-packages/*lgpio* /tmp/deb/usr/lib/python3/dist-packages
printf 'Package: python3-lgpio\\nVersion: 0.2.2\\nArchitecture: arm64\\n' >/tmp/deb/DEBIAN/control
dpkg-deb --build /tmp/deb /tmp/lgpio.deb && dpkg --install /tmp/lgpio.deb"""


def sources(*places):
    listed = run(
        "git", "ls-files", "-zco", "--exclude-standard", *places, stdout=PIPE, cwd=CHECKOUT
    )
    return sorted(
        path for name in listed.decode().split("\0") if (path := CHECKOUT / name).is_file()
    )


@cache
def this_checkout():
    """A tar file of it, as it stands."""
    with tarfile.open(parcel := FOLDER / "turnlight.tar", "w") as tar:
        for path in sources("README.md", *INSTALLED):
            tar.add(path, Path("turnlight", path.relative_to(CHECKOUT)))
    return parcel


def overlay(base, name):
    disk = FOLDER / f"{name}.qcow2"
    run("qemu-img", "create", "-q", "-f", "qcow2", "-F", base.suffix[1:], "-b", base, disk)
    return disk


def unpack_parcel(guest):
    guest.shell("sudo -u gm tar -x -C /home/gm </dev/vdb")
    guest.call("until", "grep -q 0202000A /proc/net/route", 60)  # QEMU's gateway.


def install(guest, arguments="", clone="turnlight", status=0):
    command = f"cd /home/gm/{clone} && sudo -u gm sudo hardware/install.sh {arguments}"
    return guest.shell(command, status)


@contextmanager
def _stale(disk, *ingredients):
    """Says whether the disk must be made, and afterwards notes that it has been."""
    note = disk.with_suffix(".made-from")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in ingredients)).hexdigest()
    if stale := not (disk.exists() and note.exists() and note.read_text().startswith(digest)):
        note.unlink(missing_ok=True)
    yield stale
    if stale:  # With its time, so that the disks on top of it are made again too.
        note.write_text(f"{digest} {disk.stat().st_mtime_ns}")


@cache
def debian():
    FOLDER.mkdir(parents=True, exist_ok=True)
    disk = FOLDER / "disk.raw"
    with _stale(disk, GUEST / "agent.py", GUEST / "first-boot.sh") as stale:
        if stale:
            image.unpack(FOLDER)
            (log := FOLDER / "console.log").unlink(missing_ok=True)
            Qemu(disk, start="/opt/vm/first-boot.sh").wait_until_off()
            assert "The image is finished." in log.read_text(errors="replace"), f"see {log}"
    image.make_device_tree(FOLDER)
    return disk


@cache
def released():
    """With the first release installed for HDMI and an encoder."""
    base, disk, parcel = debian(), FOLDER / "released.qcow2", FOLDER / "released.tar"
    with _stale(disk, base.with_suffix(".made-from")) as stale:
        if stale:
            run("git", "archive", "--prefix=released/", "-o", parcel, RELEASE, cwd=CHECKOUT)
            with Qemu(overlay(base, "released"), parcel=parcel) as guest:
                unpack_parcel(guest)
                install(guest, "--preset no-solder", clone="released")
                guest.shut_down()
    return disk


@cache
def installed():
    """With this checkout installed afresh. Only apt's packages are left of the release."""
    base, disk = released(), FOLDER / "installed.qcow2"
    with _stale(disk, base.with_suffix(".made-from"), *sources(*INSTALLED)) as stale:
        if stale:
            with Qemu(overlay(base, "installed"), parcel=this_checkout()) as guest:
                unpack_parcel(guest)
                guest.shell(SYSTEM_LGPIO)
                install(guest, "--uninstall --purge", clone="released")
                install(guest, "--preset no-solder")
                guest.shut_down()
    return disk
