"""Commands, and waiting for them by the guest's own clock."""

import subprocess
import time


def shell(command):
    done = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return done.returncode, done.stdout


def until(command, seconds):
    give_up = time.monotonic() + seconds
    while shell(command)[0]:
        assert time.monotonic() < give_up, f"not within {seconds} s: {command}"
        time.sleep(0.5)


def pause(seconds):
    time.sleep(seconds)
