"""The emulated Pi's GPIO registers. QEMU lets a write set the level of an input too."""

import ctypes
import mmap
import os
from functools import cache

SET, CLEAR, LEVELS = 7, 10, 13  # In words.


@cache
def _registers():
    memory = os.open("/dev/mem", os.O_RDWR | os.O_SYNC)
    return (ctypes.c_uint32 * 64).from_buffer(mmap.mmap(memory, 4096, offset=0x3F200000))


def drive_pins(pins, high):
    _registers()[SET if high else CLEAR] = sum(1 << pin for pin in pins)


def high_pins(pins):
    return [pin for pin in pins if _registers()[LEVELS] >> pin & 1]
