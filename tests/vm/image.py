"""Makes a Debian arm64 disk that stands in for Raspberry Pi OS Lite, and a kernel to boot it."""

import hashlib
import lzma
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path
from urllib.request import urlopen

GUEST = Path(__file__).parent / "guest"
MIRROR = os.environ.get("DEBIAN_MIRROR", "http://deb.debian.org/debian")
PACKAGES = "systemd-sysv,udev,dbus,kmod,sudo,ca-certificates,python3,busybox-static,micropython"
# Enough to find the disk on either board.
EARLY_MODULES = "virtio_pci virtio_blk virtio_console bcm2835_dma bcm2835 mmc_block"
FILE_SYSTEM = "crc32c_generic ext4"
INIT = """#!/busybox sh
/busybox mkdir /dev/all /new
/busybox mount -t devtmpfs dev /dev/all
for module in /modules/*; do /busybox insmod $module; done
until [ -b /dev/all/$disk ]; do /busybox sleep 0.1; done
/busybox mount -t ext4 /dev/all/$disk /new
/busybox mount -o move /dev/all /new/dev
exec /busybox switch_root /new ${start:-/sbin/init}
"""


def run(*command, **options):
    path = {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    return subprocess.run(command, check=True, env=os.environ | path, **options).stdout


def unpack(folder):
    """Leaves disk.raw, whose first boot must run first-boot.sh, and kernel, initrd and pi.dtb."""
    root, owners = folder / "root", folder / "owners"
    shutil.rmtree(root, ignore_errors=True)
    run(
        *("fakeroot", "-s", owners, "debootstrap", "--foreign", "--arch=arm64"),
        *("--variant=minbase", f"--include={PACKAGES}", "trixie", root, MIRROR),
    )
    index = next(root.glob("var/lib/apt/lists/*_Packages"))
    entries = {entry.split()[1]: entry for entry in index.read_text().strip().split("\n\n")}
    _add_kernel(root, entries)
    # debootstrap reads the list again and again, which takes the emulator minutes each time.
    fetched = {deb.name.partition("_")[0] for deb in root.glob("var/cache/apt/archives/*.deb")}
    index.write_text("".join(f"{entries[name]}\n\n" for name in sorted(fetched)))
    (root / "opt/vm").mkdir(parents=True)
    for name in ("agent.py", "first-boot.sh"):
        shutil.copy(GUEST / name, root / "opt/vm")
    shutil.copy(ssl.get_default_verify_paths().cafile, root / "opt/vm/host-certificates.crt")
    shutil.copy(next(root.glob("boot/vmlinuz-*")), folder / "kernel")
    shutil.copy(next(root.glob("usr/lib/**/bcm2837-rpi-3-b.dtb")), folder / "pi.dtb")
    _make_initrd(root, folder)
    # An SD card's size must be a power of two.
    run("fakeroot", "-i", owners, "mkfs.ext4", "-qF", "-d", root, folder / "disk.raw", "4G")
    shutil.rmtree(root)
    owners.unlink()


def make_device_tree(folder):
    debians = run("dtc", "-q", "-I", "dtb", folder / "pi.dtb", "-O", "dts", stdout=subprocess.PIPE)
    ours = (GUEST.parent / "pi.dts").read_bytes()
    run("dtc", "-q", "-O", "dtb", "-o", folder / "table.dtb", input=debians + ours)


def _add_kernel(root, entries):
    """Only unpacked: installing it would build an initrd in the emulator, which is slow."""

    def field(package, name):
        return re.search(rf"(?m)^{name}: (\S+)", entries[package])[1]

    kernel = field("linux-image-arm64", "Depends")
    with urlopen(f"{MIRROR}/{field(kernel, 'Filename')}") as download:
        package = download.read()
    assert hashlib.sha256(package).hexdigest() == field(kernel, "SHA256")
    (root / "kernel.deb").write_bytes(package)
    run("dpkg-deb", "--extract", root / "kernel.deb", root)
    (root / "kernel.deb").unlink()
    run("depmod", "-b", root, kernel.removeprefix("linux-image-"))


def _make_initrd(root, folder):
    tree = root / "initrd"
    (tree / "modules").mkdir(parents=True)
    (tree / "dev").mkdir()
    run("dpkg-deb", "-x", next(root.glob("var/cache/apt/archives/busybox-static*")), tree / "deb")
    (tree / "deb/usr/bin/busybox").rename(tree / "busybox")
    shutil.rmtree(tree / "deb")
    version = next(root.glob("usr/lib/modules/*")).name
    command = ("modprobe", "-d", root, "-S", version, "--show-depends", "-a")
    modules = f"{EARLY_MODULES} {FILE_SYSTEM}".split()
    needed = run(*command, *modules, stdout=subprocess.PIPE, text=True)
    for number, module in enumerate(dict.fromkeys(re.findall(r"insmod (\S+)", needed))):
        (tree / f"modules/{number:02}.ko").write_bytes(lzma.decompress(Path(module).read_bytes()))
    (tree / "init").write_text(INIT)
    (tree / "init").chmod(0o755)
    names = "\n".join(str(path.relative_to(tree)) for path in sorted(tree.rglob("*"))).encode()
    with (folder / "initrd").open("wb") as initrd:
        run("cpio", "--quiet", "-oHnewc", "-R0:0", input=names, stdout=initrd, cwd=tree)
    shutil.rmtree(tree)
