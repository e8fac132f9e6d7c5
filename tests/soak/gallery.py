"""Every kind of screen, for every system and panel size. `make gallery` writes contact sheets."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from tests.bench.standard_fights import encounter
from tests.device.rig import Rig, demo
from tests.display.samples import PANELS
from tests.soak.fights import AWKWARD, crowd, lit_press
from turnlight_display.painter import Painter
from turnlight_rules.systems import SYSTEMS

CROWDS = (1, 12, "horde", 200)
LOOKS = ("demo", "round")  # Played at the brisk pace.
DIALOGS = (
    ("hurt", "a"),
    ("tag", "b", "done", "c", "a"),
    *(("menu", entry) for entry in ("Add", "Peek", "Reveal", "React", "Log", "Other fights")),
    ("menu", "Change", "a", "a"),
    ("menu", "Settings", "Real dice", "done", "House rules", "done", "Level"),
    ("menu", "Quit"),
    ("menu", "End fight"),
)


def fight_of(system, count):
    """So many with awkward names; or "demo", "round" (the standard one), or "horde"."""
    if count == "demo":
        return demo(system)
    if count == "round":
        return encounter(system, "real dice")
    if count != "horde":
        return crowd(system, count, AWKWARD)
    fight = crowd(system, 80)
    players, foes = fight["combatant"][:16:2], fight["combatant"][1::2]
    return fight | {"combatant": [*foes[:20], *players, *foes[20:]]}


def screens(data, system, count, presses):
    """One screen for each question that comes up in random play, then the console's dialogs."""
    rng = random.Random(count)
    rig = Rig(data, fight_of(system, count), pace="brisk" if count in LOOKS else "steady")
    found = {}
    for _ in range(presses):
        prompt, page = rig.loop.controls.prompt, rig.loop.controls.page
        if prompt is None:
            break
        found.setdefault((prompt.kind, prompt.id, type(page)), rig.screen)
        seat, key = lit_press(rng, rig.loop.lamps, rig.screen.buttons)
        rig.press(key, seat=seat)
    rig.game.start(fight_of(system, count) | {"pace": "steady"})
    rig.do("level full").screens.clear()
    for steps in DIALOGS:
        rig.desk.close_dialogs()
        for step in steps:
            (rig.press if step.islower() else rig.choose)(step)
    rig.close()
    return list(dict.fromkeys([*found.values(), *rig.screens]))


def contact_sheet(painter, pictures, columns=4):
    width, height = (side + 8 for side in painter.size)
    sheet = pygame.Surface((columns * width, -(-len(pictures) // columns) * height))
    sheet.fill("grey50")
    for at, screen in enumerate(pictures):
        sheet.blit(painter.paint(screen), (at % columns * width + 4, at // columns * height + 4))
    return sheet


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for system in SYSTEMS:
        for count in (*LOOKS, *CROWDS):
            with TemporaryDirectory() as data:
                pictures = screens(Path(data), system, count, 400)
            for (width, height), colour in PANELS:
                name = f"{system}-{count}-{width}x{height}{'-colour' * colour}.png"
                sheet = contact_sheet(Painter((width, height), colour), pictures)
                pygame.image.save(sheet, folder / name)
    print(f"The gallery is in {folder}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
