"""Turns the raw edges of every switch, whatever it is wired to, into clean presses."""

from dataclasses import dataclass
from math import inf

from turnlight_device.inputs import GM, Edge, Held, Key, Notice, Post, Press
from turnlight_device.outputs import Fault, Gear

SETTLE = 0.025  # Longer than a contact bounces, shorter than a finger lifts between two taps.
STUCK = 3.0
REPEATS = ("b", "c")  # They step numbers and lists, so a hand may hold them for longer.
REPEAT_AFTER, REPEAT_EVERY, LONGEST_HOLD = 0.5, 0.2, 15.0
STUCK_FIX = "look for a short, or a wire on the switch's NC tab, which belongs on NO"
AT_START = -inf  # As an Edge's time: the switch was found closed, so nobody pressed it.


def button_name(seat: int, key: str) -> str:
    owner = "the console's" if seat == GM else f"seat {seat}'s"
    return f"{owner} {'knob' if key == 'knob' else key.upper()}"


@dataclass
class _Switch:
    closed: bool = False
    opened_at: float = -inf
    held_since: float = AT_START
    repeat_at: float = inf
    named: bool = False  # As stuck.


class Switches(Gear):
    """A press counts on its first edge. It ends only once the contact has stayed open a while.

    So there is no delay, the shortest tap counts, and neither a bounce nor a flicker in
    mid-press counts twice. Only the edges' own times matter, however late they are handled.
    """

    def __init__(self, post: Post) -> None:
        self._post = post
        self._switches: dict[tuple[int, Key], _Switch] = {}

    def edge(self, edge: Edge) -> None:
        switch = self._switches.setdefault((edge.seat, edge.key), _Switch())
        was_closed, switch.closed = switch.closed, edge.down
        if not edge.down:
            switch.opened_at = edge.at
            if not was_closed:  # Its press was missed, so an old one must not make it seem stuck.
                switch.held_since = edge.at
        elif edge.at == AT_START:
            switch.held_since, switch.repeat_at, switch.named = AT_START, inf, False
        elif not was_closed and edge.at - switch.opened_at >= SETTLE:
            switch.held_since, switch.named = edge.at, False
            switch.repeat_at = edge.at + REPEAT_AFTER if edge.key in REPEATS else inf
            self._post(Press(edge.seat, edge.key))

    def faults(self) -> list[Fault]:
        stuck = (at for at, switch in self._switches.items() if switch.closed and switch.named)
        return [Fault("buttons", f"held down: {button_name(*at)}", STUCK_FIX) for at in stuck]

    def tick(self, now: float) -> float | None:
        due = []
        for (seat, key), switch in self._switches.items():
            if not switch.closed or switch.named:
                continue
            if switch.held_since == AT_START:
                switch.held_since = now
            stuck_at = switch.held_since + (STUCK if switch.repeat_at == inf else LONGEST_HOLD)
            if now < stuck_at:
                if now >= switch.repeat_at:
                    switch.repeat_at = now + REPEAT_EVERY
                    self._post(Held(seat, key))
                due.append(min(stuck_at, switch.repeat_at))
            else:
                switch.named = True
                self._post(Notice(f"Stuck button: {button_name(seat, key)}"))
        return min(due, default=None)
