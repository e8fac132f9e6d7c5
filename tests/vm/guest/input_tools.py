"""Things with buttons, through the kernel's uinput. For another kind, add a row to INPUTS."""

import fcntl
import os
import struct
import subprocess
import time

KEY, AXIS = 1, 3
SET_EVENT, SET_KEY, SET_AXIS, CREATE = 0x40045564, 0x40045565, 0x40045567, 0x5501
SYSFS_NAME = 0x8040552C
XBOX = (0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B, 0x13C, 0x13D, 0x13E)
# The name, the USB ids, the kernel's code for each button or key, and the number of axes.
INPUTS = {
    "encoder": ("DragonRise Generic USB Joystick", 0x79, 0x06, range(0x120, 0x12C), 2),
    "gamepad": ("Microsoft X-Box 360 pad", 0x45E, 0x28E, XBOX, 6),
    "keyboard": ("Dell USB Keyboard", 0x413C, 0x2113, range(128), 0),
    "scanner": ("BarCode WPM USB", 0x581, 0x106, range(128), 0),
    "number pad": ("Targus Number Keypad", 0x5A4, 0x9837, range(128), 0),
}
inputs = {}


def plug_input(label, kind):
    name, vendor, product, keys, axes = INPUTS[kind]
    subprocess.run(["modprobe", "uinput"], check=True)
    device = os.open("/dev/uinput", os.O_WRONLY)
    for event, request, codes in ((KEY, SET_KEY, keys), (AXIS, SET_AXIS, range(axes))):
        for code in codes:
            fcntl.ioctl(device, SET_EVENT, event)
            fcntl.ioctl(device, request, code)
    limits = [*[127] * 64, *[-127] * 64, *[0] * 128]
    os.write(device, struct.pack("80s4HI256i", name.encode(), 3, vendor, product, 1, 0, *limits))
    fcntl.ioctl(device, CREATE)
    inputs[label] = device, keys
    subprocess.run(["udevadm", "settle"], check=True)


def pull_input(label):
    os.close(inputs.pop(label)[0])


def _send(label, event, code, value):
    report = struct.pack("16xHHi16xHHi", event, code, value, 0, 0, 0)
    os.write(inputs[label][0], report)


def tap(label, *numbers):
    """Buttons, by their place in the row."""
    for number in numbers:
        for down in (1, 0):
            _send(label, KEY, inputs[label][1][number], down)
            time.sleep(0.08)


def flick(label, axis):
    for value in (127, 0):
        _send(label, AXIS, axis, value)
        time.sleep(0.08)


def heard_by_others(label, *numbers):
    """Taps them, and returns whether a program that has not grabbed the device hears it."""
    buffer = fcntl.ioctl(inputs[label][0], SYSFS_NAME, bytes(64))
    folder = "/sys/class/input/" + buffer.rstrip(b"\0").decode()
    node = next(name for name in os.listdir(folder) if name.startswith("event"))
    with open(f"/dev/input/{node}", "rb", buffering=0) as device:
        os.set_blocking(device.fileno(), False)
        tap(label, *numbers)
        return bool(device.read(24))
