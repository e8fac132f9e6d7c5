"""Keyboards as the kernel offers them. The evdev library reads real events from a named pipe."""

import errno
import os
import struct
from types import SimpleNamespace

from turnlight_device.usb.keyboards import KeyboardLister

# capabilities/key, as a 64-bit kernel prints it.
FULL = "1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe"
PAD_ONLY = "500 0 5000fffa0 80000000004000"
MOUSE = "1f0000 0 0 0 0"
_NAMED = {
    ":": "LEFTSHIFT+SEMICOLON",
    "%": "LEFTSHIFT+5",
    "_": "LEFTSHIFT+MINUS",
    "~": "LEFTSHIFT+GRAVE",
}
_NAMED |= {"-": "MINUS", ".": "DOT", " ": "SPACE", "\n": "ENTER", "\t": "TAB"}


def chords(text):
    """What a US keyboard presses for it, by the kernel's names."""
    return [_NAMED.get(c, f"LEFTSHIFT+{c}" if c.isupper() else c.upper()) for c in text]


def put_keyboard(root, number, name, ids="1a2b:0001", keys=FULL):
    """All but the device's node, whose path it returns."""
    vendor, product = ids.split(":")
    files = {"name": name, "id/vendor": vendor, "id/product": product, "capabilities/key": keys}
    for file, text in files.items():
        path = root / f"sys/class/input/event{number}/device" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n")
    link = root / f"dev/input/by-id/usb-{name.replace(' ', '_')}-event-kbd"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(f"../event{number}")
    return root / f"dev/input/event{number}"


class Device:
    def __init__(self, path, codes):
        os.mkfifo(path)
        self.path, self.inode, self._codes = path, path.stat().st_ino, codes
        self.openings, self.grabbed, self.gone = 0, False, False
        self.at_the_prompt = []

    def send(self, *events):
        try:
            pipe = os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError:  # Nobody has it open, and closing ends a grab.
            self.grabbed = False
        else:
            os.write(pipe, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))
            os.close(pipe)
        if not self.grabbed:
            self.at_the_prompt += events

    def key(self, name, value):
        self.send((4, 4, 0x70000), (1, self._codes[f"KEY_{name}"], value), (0, 0, 0))

    def press(self, *all_chords):
        """In a chord such as LEFTALT+KP6,KP5, the keys before a + are held."""
        for chord in all_chords:
            *held, tapped = chord.split("+")
            for name in held:
                self.key(name, 1)
            for name in tapped.split(","):
                self.key(name, 1)
                self.key(name, 0)
            for name in held:
                self.key(name, 0)

    def unplug(self):
        self.send((0, 0, 0))  # To wake the reader.
        self.gone = True
        self.path.rename(self.path.with_name(f"gone-{self.inode}"))


class Kernel:
    """Stands in for the ioctls alone."""

    def __init__(self, root, evdev, monkeypatch):
        self.root, self.list = root, KeyboardLister(root)
        self._devices, self._evdev = {}, evdev
        calls = SimpleNamespace(
            ioctl_devinfo=self._info,
            ioctl_EVIOCGVERSION=lambda fd: 1,
            ioctl_capabilities=lambda fd: {},
            ioctl_EVIOCGEFFECTS=lambda fd: 0,
            ioctl_EVIOCGRAB=self._grab,
            device_read_many=self._read,
        )
        monkeypatch.setattr(evdev.device, "_input", calls)
        monkeypatch.setattr(evdev.eventio, "_input", calls)

    def plug(self, number, name, *details):
        device = Device(put_keyboard(self.root, number, name, *details), self._evdev.ecodes.ecodes)
        self._devices[device.inode] = device
        return device

    def _of(self, fd):
        return self._devices.get(os.fstat(fd).st_ino)

    def _info(self, fd):
        if not (device := self._of(fd)):
            return self._evdev._input.ioctl_devinfo(fd)
        device.openings += 1
        return 3, 0, 0, 0, "", "", ""

    def _grab(self, fd, grab):
        if grab and self._of(fd).grabbed:
            raise OSError(errno.EBUSY, "grabbed")
        self._of(fd).grabbed = bool(grab)

    def _read(self, fd):
        if self._of(fd).gone:
            raise OSError(errno.ENODEV, "gone")
        return self._evdev._input.device_read_many(fd)
