"""What `doctor` can learn of a system from its files."""

import os
import stat
import subprocess
import sys
import time
from pathlib import Path

from turnlight_device.pi.board import ROOT, read
from turnlight_display.panels.clock import Clock

SERVICE = "turnlight.service"
USER = "turnlight"
DATA = "/var/lib/turnlight"
TABLE = "/etc/turnlight/table.toml"
STATUS_FILE = "/run/turnlight/status.json"
# SDL's dummy driver would always start, so ask for the one that needs no desktop.
_VIDEO_PROBE = """
import os
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
import pygame
try:
    pygame.display.init()
except pygame.error as error:
    raise SystemExit(str(error))
print(pygame.display.get_driver())
"""


class Machine:
    def __init__(self, root: Path = ROOT, clock: Clock = time) -> None:
        self.root, self.clock = root, clock
        self.installed = self.has(f"/etc/systemd/system/{SERVICE}")
        self.enabled = self.has(f"/etc/systemd/system/multi-user.target.wants/{SERVICE}")
        try:
            self.invocation = os.readlink(self.path(f"/run/systemd/units/invocation:{SERVICE}"))
        except OSError:
            self.invocation = ""
        self.running = bool(self.invocation)
        self.user, self._uid, self._groups = self._player()

    def path(self, path: str) -> Path:
        return self.root / path.lstrip("/")

    def has(self, path: str) -> bool:
        return os.path.lexists(self.path(path))

    def read(self, path: str) -> str:
        return read(self.path(path))

    def glob(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern.lstrip("/")))

    def run(self, program: str, *arguments: str) -> str:
        """What one of the system's programs prints, or nothing if it can't be run."""
        command = [str(self.path(f"/usr/bin/{program}")), *arguments]
        try:
            return subprocess.run(command, capture_output=True, text=True, timeout=30).stdout
        except (OSError, subprocess.TimeoutExpired):
            return ""

    def service(self, *properties: str) -> dict[str, str]:
        """As systemd has them."""
        shown = self.run("systemctl", "show", SERVICE, f"--property={','.join(properties)}")
        pairs = (line.partition("=") for line in shown.splitlines())
        return {name: value for name, _, value in pairs if name in properties}

    def _records(self, path: str) -> list[list[str]]:
        return [row for line in self.read(path).splitlines() if len(row := line.split(":")) > 3]

    def _player(self) -> tuple[str, int, set[int]]:
        """Whoever will run the table: the service's user once there is one, else this one."""
        for name, _, uid, gid, *_ in self._records("/etc/passwd"):
            if self.installed and name == USER:
                groups = {int(g[2]) for g in self._records("/etc/group") if USER in g[3].split(",")}
                return USER, int(uid), {int(gid), *groups}
        if sys.platform == "win32":
            return "you", 0, set()
        return os.environ.get("USER", "$USER"), os.getuid(), {os.getgid(), *os.getgroups()}

    def may_use(self, path: Path) -> bool:
        """Whether that user can read and write it."""
        info = path.stat()
        if self._uid == 0:
            return True
        if info.st_uid == self._uid:
            wanted = stat.S_IRUSR | stat.S_IWUSR
        elif info.st_gid in self._groups:
            wanted = stat.S_IRGRP | stat.S_IWGRP
        else:
            wanted = stat.S_IROTH | stat.S_IWOTH
        return info.st_mode & wanted == wanted

    def group_of(self, path: Path) -> str:
        gid = str(path.stat().st_gid)
        return next((row[0] for row in self._records("/etc/group") if row[2] == gid), gid)

    def usb_ids(self) -> list[str]:
        vendors = self.glob("/sys/bus/usb/devices/*/idVendor")
        return [f"{read(vendor)}:{read(vendor.with_name('idProduct'))}" for vendor in vendors]

    def joysticks(self) -> dict[Path, str]:
        """Each one's event device, and its name."""
        found = {}
        for stick in self.glob("/sys/class/input/input*/js*"):
            for event in stick.parent.glob("event*"):
                found[self.path(f"/dev/input/{event.name}")] = read(stick.with_name("name"))
        return found

    def monitors(self) -> list[str]:
        ports = self.glob("/sys/class/drm/card*-*/status")
        return [port.parent.name.partition("-")[2] for port in ports if read(port) == "connected"]

    def video_driver(self) -> str:
        """The driver that SDL starts. Raises OSError with its complaint if there is none."""
        command = [sys.executable, "-c", _VIDEO_PROBE]
        try:
            probe = subprocess.run(command, capture_output=True, text=True, timeout=60)
        except subprocess.TimeoutExpired as error:
            raise OSError("SDL hangs") from error
        if probe.returncode:
            raise OSError(probe.stderr.strip().rpartition("\n")[2])
        return probe.stdout.strip()
