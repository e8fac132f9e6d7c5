"""Fights of any size and length, for the soak tests, the gallery and the benchmarks."""

import os
from itertools import cycle

from turnlight_device.files.demos import demo

AWKWARD = (
    "Sir Reginald Fortescue-Smythe the Unready, Warden of the Western Marches",
    'O\'Brien "the <b>Bold</b>"',
    "Мирослава Ξένια Ấgnes",
    "龍の戦士",
    "W" * 76,
    "j",
    "=SUM(A1) %s {0}",
)


def size(short, long):
    """`make soak` runs the long version of each test."""
    return long if os.environ.get("TURNLIGHT_SOAK") else short


def crowd(system, count, names=None, **heading):
    """The demo's sheets, dealt to `count` combatants on alternating sides, all in sight."""
    encounter = demo(system)
    sheets = {
        side: cycle([one for one in encounter["combatant"] if ("seat" in one) == (side == "pc")])
        for side in ("pc", "npc")
    }
    everyone = []
    for n in range(count):
        sheet = dict(next(sheets["npc" if n % 2 else "pc"]))
        for field in ("count", "mob", "hidden"):
            sheet.pop(field, None)
        name = names[n % len(names)] if names else sheet["name"]
        everyone.append(sheet | {"name": name if n < len(names or ()) else f"{name} {n + 1}"})
    return encounter | {"surprise": False, "combatant": everyone} | heading


def lit_press(rng, lamps, buttons):
    """A seat that is asked, and one of its blinking buttons: mostly A, as in real play."""
    waiting = [
        (seat, key, weight)
        for seat, row in lamps.items()
        for key, lamp, weight, label in zip(
            ("a", "b", "c", "done"), row, (12, 2, 1, 4), buttons, strict=True
        )
        if lamp.value in ("blink", "hurry") and not label.startswith("(")
    ]
    assert waiting, f"no lamp blinks, with {buttons} on the buttons"
    seat, key, _ = rng.choices(waiting, [weight for *_, weight in waiting])[0]
    return seat, key
