"""What the page costs a press: `python -m tests.device.web.measure`."""

import socket
import statistics
import time
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from tests.device.rig import demo
from tests.device.web.served import Client, Served
from turnlight_device.inputs import Press
from turnlight_device.run.script import Unseen

PRESSES, GAP, ROUNDS = 60, 0.05, 4


class Stopwatch(Unseen):
    def __init__(self):
        super().__init__()
        self.shown, self.at = Event(), 0.0

    def show(self, screen):
        super().show(screen)
        self.at = time.perf_counter()
        self.shown.set()


def watch(client, path):
    seen = ""
    while True:
        seen = client.get(f"{path}?seen={seen}").headers.get("X-Version", seen)


def audience(port, cookie, ready):
    """A phone, four TVs, and 60 clients that stall in mid-request or never read."""
    client = Client(port, cookie)
    for path in ("gm", *["table"] * 4):
        Thread(target=watch, args=(client, path), daemon=True).start()
    stalled = [client.begin("GET", "/font/Regular") for _ in range(30)]
    for _ in range(30):
        stalled.append(socket.create_connection(("127.0.0.1", port)))
        stalled[-1].sendall(b"POST /api/knock HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
    time.sleep(0.5)
    ready.set()
    time.sleep(3600)


def presses(watched):
    """Milliseconds from each press being posted to its saved frame's screen."""
    with ExitStack() as stack:
        data, panel = Path(stack.enter_context(TemporaryDirectory(dir="."))), Stopwatch()
        table = Served(data, demo("classic"), panel=panel)
        stack.callback(table.close)
        cookie = table.paired().cookie
        if watched:
            spawn = get_context("spawn")
            ready = spawn.Event()
            others = spawn.Process(target=audience, args=(table.port, cookie, ready))
            others.start()
            stack.callback(others.kill)
            ready.wait()
        else:
            table.on(lambda rig: rig.desk.unplug(table.site))
        for _ in range(PRESSES):
            time.sleep(GAP)
            table.rig.script.now += 1
            panel.shown.clear()
            began = time.perf_counter()
            table.rig.loop.post(Press(0, "done"))
            panel.shown.wait()
            yield (panel.at - began) * 1000


if __name__ == "__main__":
    taken = {False: [], True: []}
    for watched in (False, True) * ROUNDS:
        taken[watched] += presses(watched)
    for watched, times in taken.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{'watched' if watched else 'off':8}{median:.1f} ms, p95 {slow:.1f} ms")
