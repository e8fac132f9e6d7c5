"""Long jobs run in a process of their own, so that they take no time from the table's buttons."""

import json
import subprocess
import sys
from threading import Lock
from typing import Any

from turnlight_rules.errors import Refused

_PATIENCE = 300  # Seconds, which is meant to allow for the smallest Pi.
REFUSED = 3
_files, _odds = Lock(), Lock()  # The editor asks for odds by itself, which must hold up no file.


def run(job: str, content: bytes = b"", /, **options: Any) -> bytes:
    """What one of the jobs in cli/job.py gives. Raises Refused."""
    busy = _odds if job == "odds" else _files
    if not busy.acquire(blocking=False):
        raise Refused(
            f"another {'encounter' if busy is _odds else 'file'} is still being worked on"
        )
    try:
        command = [sys.executable, "-P", "-m", "turnlight_device.cli.job", job, json.dumps(options)]
        ended = subprocess.run(command, input=content, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        raise Refused("that file took too long") from None
    finally:
        busy.release()
    if ended.returncode == REFUSED:
        raise Refused(json.loads(ended.stdout))
    if ended.returncode:
        raise RuntimeError(f"{job} ended with {ended.returncode}: {ended.stderr[-2000:]!r}")
    return ended.stdout
