"""What a table full of browsers costs a press, and how soon a phone's tap shows on the others."""

import time
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread

from tests.device.rig import fight
from tests.device.web.served import Client, Served
from turnlight_device.inputs import Press
from turnlight_device.run.script import Unseen
from turnlight_display.painter import Painter

PRESSES, GAP, ROUNDS = 60, 0.1, 4
NAMES = [f"Player {seat}" for seat in range(1, 9)]
FIGHT = fight(
    *({"name": name, "seat": n, "hp": 20, "initiative": -n} for n, name in enumerate(NAMES, 1))
)


class Stopwatch(Unseen):
    def __init__(self):
        super().__init__()
        self.shown, self.at, self._painter = Event(), 0.0, Painter((800, 480), False)

    def show(self, screen):
        super().show(screen)
        self._painter.packed(screen)
        self.at = time.perf_counter()
        self.shown.set()


def watch(client, path, heard):
    seen = ""
    while True:
        reply = client.get(f"{path}?seen={seen}")
        if reply.status == 200:
            seen = reply.headers["X-Version"]
            heard.put((client, reply.json, time.perf_counter()))


def audience(port, cookies, pipe):
    """Eight phones, the GM's page and a TV. When told to, whoever is asked taps DONE."""
    heard, views = SimpleQueue(), {}
    for cookie, path in zip([*cookies, ""], [*["seat"] * 8, "gm", "table"], strict=True):
        Thread(target=watch, args=(Client(port, cookie), path, heard), daemon=True).start()
    pipe.send(None)
    while pipe.recv():
        while not heard.empty():
            client, views[client], _ = heard.get()
        phone = next(client for client, view in views.items() if view.get("asked"))
        began, waiting = time.perf_counter(), set(views)
        phone.post("seat/touch", stamp=views[phone]["stamp"], key="done")
        while waiting:
            client, views[client], at = heard.get(timeout=5)
            waiting.discard(client)
        pipe.send((at - began) * 1000)


def session(watched):
    """Milliseconds from each press to its packed picture, and from each tap to the last browser."""
    presses, taps = [], []
    with ExitStack() as stack:
        data, panel = Path(stack.enter_context(TemporaryDirectory(dir="."))), Stopwatch()
        table = Served(data, FIGHT, panel=panel, pace="brisk")
        stack.callback(table.close)
        cookies = [one.cookie for one in (*table.phones(*NAMES), table.paired())]
        pipe, theirs = get_context("spawn").Pipe()
        if watched:
            others = get_context("spawn").Process(
                target=audience, args=(table.port, cookies, theirs)
            )
            others.start()
            stack.callback(others.kill)
            pipe.recv()
        else:
            table.on(lambda rig: rig.desk.unplug(table.site))
        for by_phone in (False, True)[: 1 + watched]:
            for _ in range(PRESSES):
                time.sleep(GAP)
                table.rig.script.now += 0.5
                if by_phone:
                    pipe.send(True)
                    taps.append(pipe.recv())
                    continue
                panel.shown.clear()
                began = time.perf_counter()
                table.rig.loop.post(Press(0, "done"))
                panel.shown.wait()
                presses.append((panel.at - began) * 1000)
    return presses, taps


def main():
    taken = {"Press, page off": [], "Press, ten browsers": [], "Tap to the last browser": []}
    off, on, taps = taken.values()
    for watched in (False, True) * ROUNDS:
        pressed, tapped = session(watched)
        (on if watched else off).extend(pressed)
        taps.extend(tapped)
    for name, times in taken.items():
        print(f"{name:26}{median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms")
    print(f"A press takes {median(on) / median(off):.2f}× (at most 1.2); a tap may take 150 ms")


if __name__ == "__main__":
    main()
