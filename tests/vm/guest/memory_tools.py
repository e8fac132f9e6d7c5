"""The service's memory, its helper processes included, sampled twenty times a second."""

import re
import threading
import time
from pathlib import Path

SERVICE = Path("/sys/fs/cgroup/system.slice/turnlight.service")
memory_samples = []


def _megabytes(text, *fields, unit):
    return sum(int(re.search(rf"(?m)^{field}:? +(\d+)", text)[1]) for field in fields) * unit >> 20


def watch_memory():
    def watch():
        while True:
            ours, all = (SERVICE / "memory.stat").read_text(), Path("/proc/meminfo").read_text()
            used = _megabytes(ours, "anon", "file_mapped", "kernel", unit=1)
            memory_samples.append((used, _megabytes(all, "MemAvailable", unit=1024)))
            time.sleep(0.05)

    threading.Thread(target=watch, daemon=True).start()


def worst_memory():
    """The most that the service has used, and the least that the machine has had to spare."""
    used, spare = zip(*memory_samples, strict=True)
    return max(used), min(spare)
