"""Random presses, spins, taps, commands, pulled plugs and power cuts, in every system."""

import random
from contextlib import suppress

import pytest
from msgspec import json

from tests.device.rig import Rig, demo
from tests.rules.random_player import MARKS, random_correction
from tests.soak.fights import lit_press, size
from turnlight_device.cards.codes import Card
from turnlight_device.inputs import KEYS, PLAYER_KEYS, SEAT_KEYS, Edge, Notice
from turnlight_device.run.tray import tray as cards_for
from turnlight_rules.errors import Refused
from turnlight_rules.frame import freeze
from turnlight_rules.systems import SYSTEMS

FIGHTS, INPUTS = size((2, 250), (334, 500))  # In each of six systems: a million in all.
SECRET = "Zzyzx"
KNOBS = ("", "", "", "seat1", "seat2", "seat3")


def random_line(rng, rig):
    luck, moment = rng.random(), rig.game.now
    if luck < 0.55:
        seat, key = lit_press(rng, rig.loop.lamps, rig.screen.buttons)
    elif luck < 0.63:
        seat, key = rng.randint(1, 8), rng.choice(PLAYER_KEYS)
    elif luck < 0.73:
        seat, key = 0, rng.choice(KEYS)
    elif luck < 0.83:
        return f"turn {rng.choice([-30, -2, -1, 1, 1, 2, 3, 5, 9])} {rng.choice(KNOBS)}"
    elif luck < 0.86:
        prompts = moment.frame.prompts
        cards = [option.card for prompt in prompts for option in prompt.options if option.card]
        return f"tap '{rng.choice([*map(code_of, cards), '04A1B2C3', *tray(rig)])}'"
    elif luck < 0.93:
        return rng.choice(["next", "undo", "undo", "redo", "wait 0.1", "wait 45", "timer 20"])
    else:
        return random_correction(rng, moment, setting=True)
    return f"press {f'seat{seat}' if seat else 'gm'} {key}"


def code_of(card):
    kind, _, name = card.rpartition(":")
    return Card(kind or "deck", name).code


def tray(rig):
    return [code for _, code, _ in cards_for(rig.desk)]


def replug(rng, rig, plugged):
    """As a pod does: its seat comes or goes, perhaps with a button held down."""
    seat = rng.randint(1, 8)
    plugged ^= {seat}
    rig.loop.post(Edge(seat, rng.choice(SEAT_KEYS), False, rig.script.now))
    rig.loop.post(Notice(f"Seat {seat}'s pod"))
    rig.loop.settle()


def check(rig, hidden_before):
    screen, fight = rig.screen, rig.game.now.fight
    assert screen.title != "Error" and freeze(fight) == rig.game.now.frame.now
    assert any(screen.buttons), f"a dead end:\n{rig.text}"
    text = json.encode((screen, rig.loop.lamps[0])).decode()
    assert not any(mark in text for mark in MARKS), f"marked text on the screen: {screen}"
    hidden = [who.hidden for who in fight.combatants if SECRET in who.name]
    if hidden and all(hidden) and hidden_before and not screen.private:
        # By their whole names, since a namesake may have left in full view.
        names = [who.name for who in fight.combatants if SECRET in who.name]
        assert not any(name in text for name in names), f"the table sees the hidden:\n{rig.text}"
    for row in () if screen.private else (m for r in screen.roster.rows for m in (r, *r.members)):
        assert row.pc or (row.fill is None and "/" not in row.health), f"an NPC's figures: {row}"
    return bool(hidden) and all(hidden)


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_table(tmp_path, system, seed):
    rng = random.Random(seed)
    encounter = demo(system) | {"level": rng.choice(["turns", "books", "full", "full"])}
    encounter["combatant"].append({"name": SECRET, "hidden": True})
    rig = Rig(tmp_path, encounter, seed)
    first, plugged, hidden = rig.game.now.frame, set(range(1, 9)), True
    for _ in range(INPUTS):
        rig.pins.seats = plugged.copy
        rig.desk.post = lambda item: None  # MENU's Quit would only end the test.
        luck = rng.random()
        if luck < 0.003:
            before = rig.gm
            rig = rig.reopened(seed=seed)
            assert rig.gm == before
        elif luck < 0.02:
            replug(rng, rig, plugged)
        else:
            with suppress(Refused):
                rig.do(random_line(rng, rig))
        rig.screens.clear()
        hidden = check(rig, hidden)
        if rig.game.head.fight != 1 and rng.random() < 0.2:
            rig.game.resume(1)
            rig.do("wait 1", "press gm menu", "press gm undo")
    rig.game.resume(1)
    while rig.game.head.undo:
        rig.game.undo()
    assert rig.game.now.frame == first and rig.gm["saved"]
    rig.close()
