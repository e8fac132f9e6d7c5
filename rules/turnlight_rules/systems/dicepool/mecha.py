"""Mecha: hit points by part, hit locations, and what the loss of a part does."""

from turnlight_rules import limits
from turnlight_rules.fields import plain
from turnlight_rules.prompts import CANCEL, DEVICE, Option, Prompt
from turnlight_rules.roster import admit
from turnlight_rules.state import Until
from turnlight_rules.systems.dicepool.house import HUMANOID, House
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import (
    DEAD,
    EJECTED,
    PRONE,
    UNSTABLE,
    follow_through,
)
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag, untag

LEGS_LOST, ENGINE_LOST = "legs lost", "engine lost"  # Errands for the GM's judgement.
_SKIP = Option(CANCEL, "Skip")
_PILOTS_OWN = (
    *("agility", "perception", "stamina", "athletics", "initiative", "lagged"),
    *("skills", "ease", "eases", "counter"),
)


def hull(who: Combatant, house: House) -> int:
    if who.sheet.hull is not None:
        return who.sheet.hull
    return house.mecha_hull if who.sheet.parts else 0


def is_infantry(who: Combatant, house: House) -> bool:
    return not (who.sheet.parts or hull(who, house))


def shell(who: Combatant) -> str:
    most = who.sheet.max_parts
    named = (part for part in ("torso", "shell", "hull") if part in most)
    return next(named, None) or max(most, key=lambda part: most[part], default="")


def cockpit(who: Combatant) -> str:
    return who.sheet.cockpit.casefold() or ("head" if "head" in who.sheet.parts else shell(who))


def engine(who: Combatant) -> str:
    return who.sheet.engine.casefold() or shell(who)


def disabled(who: Combatant, part: str) -> bool:
    return who.sheet.parts.get(part) == 0


def stalled(who: Combatant) -> str:
    """Why a mecha can't shift its own weight at all, if it can't."""
    return "engine disabled" if who.sheet.parts and disabled(who, engine(who)) else ""


def locations(who: Combatant, house: House) -> list[str]:
    return [part.casefold() for part in who.sheet.locations or house.locations or HUMANOID]


async def locate(table: Table, roller: Combatant, target: Combatant) -> str:
    if len(target.sheet.parts) == 1:
        return shell(target)
    text = f"Where {target} is hit"
    if table.scene.level == "full":
        face = await table.roll(roller, text, "1d10", id="hit_location", about=target)
    else:
        text, offer = f"{text}: 1d10", [Option(DEVICE, "Roll for me", unlisted=True)]
        prompt = Prompt("number", roller.id, text, "", offer, None, 5, 1, 10, id="hit_location")
        said = await table.ask(prompt, about=target)
        face = said if isinstance(said, int) else table.die(10)
    part = locations(target, table.house)[face - 1]
    table.say(f"Hit location on {target}: {face}, {part}", detail=True)
    return part


async def pick_part(table: Table, who: Combatant | None, target: Combatant) -> str:
    left = {
        part: target.private(f"{hp} left") if hp else "disabled"
        for part, hp in target.sheet.parts.items()
    }
    parts = left or dict.fromkeys(locations(target, table.house), "")
    options = [Option(f"at {part}", part.capitalize(), hint) for part, hint in parts.items()]
    text = f"Which part of {target}?"
    key = await table.pick(who, text, options, done=BACK_OUT, id="part", about=target)
    return key.removeprefix("at ")


def passed_on(who: Combatant, part: str) -> str:
    """A hit on a part that is missing or disabled goes to the shell, and then to the cockpit."""
    return next((one for one in (part, shell(who)) if who.sheet.parts.get(one)), cockpit(who))


def damage_part(table: Table, who: Combatant, part: str, amount: int) -> None:
    sheet = who.sheet
    cushioned = min(sheet.temp_hp, amount)
    sheet.temp_hp -= cushioned
    before = sheet.parts[part]
    sheet.parts[part] = max(0, before - amount + cushioned)
    table.say(who.private(f"{who}'s {part}: {sheet.parts[part]} left"), detail=True)
    if sheet.parts[part] or not before:
        return
    if part == cockpit(who):
        table.say(f"{who}'s cockpit is destroyed")
        return
    holds_engine = part == engine(who) and part != "engine"
    table.say(f"{who}: {part}{' and engine' if holds_engine else ''} disabled")
    if table.scene.level != "turns":
        if part == engine(who):
            table.send(ENGINE_LOST, who)
        if part == "legs":
            table.send(LEGS_LOST, who)


def repair(who: Combatant, amount: int, only: str = "") -> None:
    """The shell first, unless one part is named."""
    sheet, first = who.sheet, shell(who)
    for part in sorted(sheet.parts, key=lambda part: part != first):
        if only == part or only not in sheet.parts:
            mended = min(amount, sheet.max_parts[part] - sheet.parts[part])
            sheet.parts[part] += mended
            amount -= mended
    steady(who)


def steady(who: Combatant) -> None:
    """An engine that works again won't blow."""
    if who.sheet.parts and not stalled(who):
        untag(who, UNSTABLE)


async def judge(table: Table, who: Combatant, loss: str) -> None:
    """The chapter says "maybe" and "sometimes", so the GM decides."""
    if table.system.is_out(who):
        return
    text = f"Does {who} fall over?" if loss == LEGS_LOST else f"Is {who}'s engine unstable?"
    id = "falls_over" if loss == LEGS_LOST else "unstable"
    answers = [Option("yes", "Yes"), Option("no", "No")]
    if await table.choose(None, text, answers, done=_SKIP, id=id, about=who) == "no":
        return
    if loss == LEGS_LOST:
        tag(who, PRONE)
        table.say(f"{who} falls over")
    else:
        tag(who, UNSTABLE, Until(who.turn, "end"))
        table.say(f"{who}'s engine will blow at the end of its next turn")


def eject(table: Table, who: Combatant) -> None:
    tag(who, EJECTED)
    follow_through(who)
    table.say(f"{who}'s pilot ejects")
    if len(table.fight.combatants) < limits.COMBATANTS:
        _land_pilot(table, who)


def _land_pilot(table: Table, who: Combatant) -> None:
    """On foot and unarmed, with the scores that flew the mecha. They act when it next would."""
    sheet = plain(who.sheet)
    written = {field: sheet[field] for field in _PILOTS_OWN if field in sheet}
    written |= {"name": who.sheet.pilot or "Pilot", "hp": who.sheet.pilot_hp}
    written |= {"side": who.side, "seat": who.seat, "dice": who.dice, "hidden": who.hidden}
    [pilot] = admit(table, written)
    place, machines = table.state.place(pilot.turn), table.state.place(who.turn)
    if place and machines:
        table.state.move(place, machines)
        place.acted = machines.acted


def blow_up(table: Table, who: Combatant) -> None:
    table.say(f"{who}'s engine blows")
    if who.has(EJECTED) or who.has(DEAD):
        return
    if who.sheet.auto_eject:
        eject(table, who)
    else:
        tag(who, DEAD)
        follow_through(who)
        table.say(f"{who} is dead")
