"""MENU's settings: how much the device does, whose dice roll, the timer and the pods."""

from functools import partial

from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Dialling, Listing, Reading
from turnlight_device.menus.editing import field_entries
from turnlight_device.outputs import Gear
from turnlight_display.screen import Item
from turnlight_rules import corrections as gm
from turnlight_rules import limits
from turnlight_rules.fields import plain
from turnlight_rules.routine import Role
from turnlight_rules.state import AnyCombatant

LEVELS = {
    "turns": "order only",
    "books": "actions and wounds",
    "full": "resolves attacks too",
}
_LONGEST_TURN, _USUAL_TURN = 3600, 60


async def settings(desk: Desk) -> None:
    await desk.menu("Settings", lambda: _entries(desk), stay=True)


def _entries(desk: Desk) -> list[MenuEntry]:
    entries: list[MenuEntry] = []
    if desk.game.running:
        scene = desk.game.now.fight.scene
        entries += [
            (Item("Level", f"{scene.level}: {LEVELS[scene.level]}"), lambda: _level(desk)),
            (
                Item("Real dice", "who rolls their own"),
                lambda: desk.menu("Real dice", lambda: _dice(desk), stay=True),
            ),
            (
                Item("Turn timer", f"{scene.timer} s" if scene.timer else "off"),
                lambda: _timer(desk),
            ),
            ("House rules", lambda: desk.menu("House rules", lambda: _house(desk), stay=True)),
        ]
    for gear in desk.gear:
        if gear.has_pods:
            entries.append(("Seat a pod", partial(_seat_pod, gear)))
    if desk.game.running:
        entries += _pace(desk)
    return entries


def _pace(desk: Desk) -> list[MenuEntry]:
    moment, correct = desk.game.now, desk.game.correct
    now, other = (
        ("brisk: only what matters", "steady")
        if moment.brisk
        else ("steady: asks everything", "brisk")
    )
    entries: list[MenuEntry] = [(Item("Pace", now), partial(correct, gm.SetScene("pace", other)))]
    for id, question in moment.system.routine.questions.items() if moment.brisk else ():
        if question.role is Role.RARE:
            asked = id in moment.fight.scene.asks
            item = Item(question.label, "ask every time", checked=asked)
            entries.append((item, partial(correct, gm.AskRare(id, not asked))))
    return entries


async def _level(desk: Desk) -> None:
    now: str = desk.game.now.fight.scene.level
    entries = [(Item(level, text), level) for level, text in LEVELS.items()]
    level = await Listing("How much should the device keep?", entries, title="Level", start=now)
    if level and level != now:
        desk.game.correct(gm.SetScene("level", level))


async def _timer(desk: Desk) -> None:
    now = desk.game.now.fight.scene.timer or _USUAL_TURN
    page = Dialling("Seconds for a turn", now, 1, _LONGEST_TURN, {"a": ("Off", 0)}, title="Timer")
    desk.game.correct(gm.SetScene("timer", await page))


def _dice(desk: Desk) -> list[MenuEntry]:
    """A switch for each seat. The GM's covers all that is played from the console."""
    seats: dict[int, list[AnyCombatant]] = {}
    for who in desk.game.now.fight.combatants:
        seats.setdefault(who.seat or 0, []).append(who)
    entries: list[MenuEntry] = []
    for seat, everyone in sorted(seats.items()):
        real = everyone[0].dice == "real"
        names = [who.name for who in everyone if not who.hidden]
        change = gm.Set([who.id for who in everyone], "dice", "device" if real else "real")
        label = ", ".join(names) or f"Seat {seat}" if seat else "GM"
        item = Item(label, "real dice" if real else "the device rolls", checked=real)
        entries.append((item, partial(desk.game.correct, change)))
    return entries


def _house(desk: Desk) -> list[MenuEntry]:
    def put(field: str, value: object) -> None:
        desk.game.correct(gm.SetHouse(field, value))

    house = desk.game.now.fight.house
    return field_entries("House rules", type(house), plain(house), put, frank=True)


async def _seat_pod(gear: Gear) -> None:
    entries = [(f"Seat {seat}", seat) for seat in range(1, limits.SEATS + 1)]
    if seat := await Listing("Give a pod which seat?", entries, title="Pods"):
        gear.claim(seat)
        try:
            await Reading[None](f"Seat {seat}", ["Press a button on the pod that is to have it."])
        finally:
            gear.claim(None)
