"""A Pico as a USB gadget of the kernel's, with the installed firmware behind it in MicroPython."""

import os
import socket
import subprocess
import sys
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

CLONE = "/home/gm/turnlight"
GADGETS = Path("/sys/kernel/config/usb_gadget")
FLASH = """
import shutil, sys, pathlib
from turnlight_device.usb.flashing import firmware_files
for name, source in firmware_files(sys.argv[1]).items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, name)
"""
ROLES = ("pod", "reader")
picos = {}


class Pico:
    def __init__(self, role):
        number, self.gadget = ROLES.index(role), GADGETS / role
        self.id, self.outputs, self.chip = f"E6614103E700000{number + 1}", {}, None
        subprocess.run(["modprobe", "dummy_hcd", f"num={len(ROLES)}"], check=True)
        subprocess.run(["modprobe", "usb_f_acm"], check=True)
        flash = Path("/run/picos", role)
        if not flash.exists():
            flash.mkdir(parents=True)
            subprocess.run(["/opt/turnlight/bin/python", "-c", FLASH, role], cwd=flash, check=True)
            self._describe()
        (self.gadget / "UDC").write_text(f"dummy_udc.{number}")
        port = (self.gadget / "functions/acm.0/port_num").read_text().strip()
        usb = os.open(f"/dev/ttyGS{port}", os.O_RDWR | os.O_NOCTTY)
        tty.setraw(usb)
        self.pins, their_pins = socket.socketpair()
        uart, their_uart = socket.socketpair()
        fds = {"INPUTS": their_pins, "OUTPUTS": their_pins, "UART": their_uart}
        env = {f"PICO_{name}": str(end.fileno()) for name, end in fds.items()}
        self.process = subprocess.Popen(
            ["/usr/bin/micropython", "-X", "heapsize=192K", "main.py"],
            cwd=flash,
            env=env | {"PICO_ID": self.id, "MICROPYPATH": f"{CLONE}/tests/firmware/board"},
            stdin=usb,
            stdout=usb,
            stderr=open(f"/run/picos/{role}.log", "ab"),  # noqa: SIM115
            pass_fds=[their_pins.fileno(), their_uart.fileno()],
        )
        os.close(usb)
        sys.path.append(f"{CLONE}/tests/firmware")
        self.chip = __import__("pn532_model").Pn532()
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._answer, args=[uart], daemon=True).start()

    def _describe(self):
        for folder in ("strings/0x409", "configs/c.1", "functions/acm.0"):
            (self.gadget / folder).mkdir(parents=True)
        ids = {"idVendor": "0x2e8a", "idProduct": "0x0005", "strings/0x409/serialnumber": self.id}
        for name, value in ids.items():
            (self.gadget / name).write_text(value)
        (self.gadget / "configs/c.1/acm.0").symlink_to(self.gadget / "functions/acm.0")

    def _listen(self):
        with suppress(OSError):
            for line in self.pins.makefile():
                pin, level = line.split()
                self.outputs[pin] = self.outputs.get(pin, 0) + int(level)

    def _answer(self, uart):
        with suppress(OSError):
            while data := uart.recv(4096):
                uart.sendall(self.chip.feed(data))


def plug_pico(role):
    picos[role] = Pico(role)


def pull_pico(role):
    pico = picos.pop(role)
    (pico.gadget / "UDC").write_text("\n")
    pico.process.kill()
    pico.process.wait()


def tap_pod(pin):
    for level in (0, 1):
        picos["pod"].pins.sendall(f"{pin} {level}\n".encode())
        time.sleep(0.1)


def times_lit(role, pin):
    return picos[role].outputs.get(str(pin), 0)


def lay_card(uid):
    picos["reader"].chip.place(uid)
