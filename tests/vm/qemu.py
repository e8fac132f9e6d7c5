"""One running QEMU, and the agent inside it."""

import json
import os
import socket
import subprocess
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parents[2] / "build" / "vm"
GUEST = Path(__file__).parent / "guest"
PATIENCE = 4 * 3600  # Of the host's seconds. The guest keeps its own time limits.
# The guest's clock counts instructions, a nanosecond each. So the service's real time-outs hold
# however slow or busy the host is.
ONE_STEADY_CORE = ("-accel", "tcg,thread=single", "-icount", "shift=0")


class Qemu:
    """`board` is "virt", with a screen and a network, or "pi", with a Pi 3's GPIO."""

    def __init__(self, disk, board="virt", megabytes=1024, parcel=None, start="/sbin/init"):
        self._agent, self._monitor = _Line(), _Line()
        image = f"file={disk},format={disk.suffix[1:]}"
        if board == "virt":
            words = "disk=vda console=hvc0"
            options = [
                *("-M", "virt", "-cpu", "cortex-a72", "-m", str(megabytes)),
                *("-drive", f"{image},if=virtio"),
                *("-nic", "user,model=virtio-net-pci,ipv6=off"),
                *("-device", "virtio-rng-pci", "-device", "virtio-gpu-pci,xres=1024,yres=600"),
                *("-device", "virtio-serial-pci", "-device", "virtconsole,chardev=log"),
                *("-chardev", f"file,id=log,append=on,path={FOLDER / 'console.log'}"),
                *("-global", "virtio-net-pci.romfile="),
            ]
            if parcel:
                options += ["-drive", f"file={parcel},format=raw,readonly=on,if=virtio"]
        else:
            words = "disk=mmcblk0 maxcpus=1 console=null iomem=relaxed"
            options = ["-M", "raspi3b", "-dtb", FOLDER / "table.dtb", "-drive", f"{image},if=sd"]
        lines = {"agent": self._agent, "monitor": self._monitor}
        for name, line in lines.items():
            options += ["-chardev", f"socket,id={name},fd={line.far.fileno()}"]
        self.process = subprocess.Popen(
            [
                *("nice", "-n", "19", "qemu-system-aarch64", "-nodefaults", "-display", "none"),
                *("-kernel", FOLDER / "kernel", "-initrd", FOLDER / "initrd", "-no-reboot"),
                *("-append", f"{words} start={start} panic=-1 quiet net.ifnames=0"),
                *("-serial", "chardev:agent", "-mon", "monitor,mode=control"),
                *ONE_STEADY_CORE,
                *options,
            ],
            stdin=subprocess.DEVNULL,
            pass_fds=[line.far.fileno() for line in lines.values()],
        )
        for line in lines.values():
            line.far.close()

    def __enter__(self):
        try:
            self.monitor("qmp_capabilities")
            self._agent.receive("value")
            for helper in sorted(GUEST.glob("*_tools.py")):
                self.call("exec", helper.read_text())
        except BaseException:
            self.cut_power()
            raise
        return self

    def __exit__(self, *_):
        self.cut_power()

    def call(self, function, *arguments, **options):
        """Any function of guest/*_tools.py."""
        self.send(function, *arguments, **options)
        return self._agent.receive("value")

    def send(self, function, *arguments, **options):
        """A call that the guest may not live to answer."""
        self._agent.send(f"{function}(*{arguments!r}, **{options!r})")

    def shell(self, command, status=0):
        got, said = self.call("shell", command)
        with (FOLDER / "commands.log").open("a") as log:
            print(f"$ {command}\n{said}", file=log)
        assert status in (got, None), f"{command} exited {got}:\n{said}"
        return said

    def monitor(self, command, **arguments):
        self._monitor.send({"execute": command, "arguments": arguments})
        return self._monitor.receive("return")

    def screenshot(self):
        path = FOLDER / f"screen-{os.getpid()}.ppm"
        self.monitor("screendump", filename=str(path))
        with Image.open(path) as picture:
            picture.load()
        path.unlink()
        return picture

    def shut_down(self):
        self.send("shell", "systemctl poweroff")
        self.wait_until_off()

    def wait_until_off(self):
        assert self.process.wait(PATIENCE) == 0

    def cut_power(self):
        """Whatever the guest has not written to its disk is lost."""
        self.process.kill()
        self.process.wait()
        for line in (self._agent, self._monitor):
            line.close()


class _Line:
    """Lines of JSON to and from QEMU, which inherits the far end."""

    def __init__(self):
        self._near, self.far = socket.socketpair()
        self._near.settimeout(PATIENCE)
        self._lines = self._near.makefile("rb")

    def send(self, message):
        self._near.sendall(json.dumps(message).encode() + b"\n")

    def receive(self, key):
        for line in self._lines:
            message = json.loads(line) if line.startswith(b"{") else {}
            assert "error" not in message, message["error"]
            if key in message:
                return message[key]
        raise AssertionError("the guest has stopped: see build/vm/console.log")

    def close(self):
        self._lines.close()
        self._near.close()
