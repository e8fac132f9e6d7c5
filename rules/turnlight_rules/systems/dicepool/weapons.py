"""Fire modes, magazines and the weapon in hand."""

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.table import BACK_OUT

STRIKES = ("attack", "burst", "auto")  # The plain ways to attack, the thriftiest first.
FIRE_MODES = ("burst", "auto", "suppress", "panic")
EMPTYING = ("auto", "panic")
_FIRE_MODE = {"burst": "burst", "auto": "auto", "suppress": "auto"}
_USUAL_SKILLS = {True: ["ranged", "firearms", "guns", "shooting"], False: ["melee"], None: []}
# What a weapon is taken for while its sheet doesn't say, by a word of its name or skill.
_TELLING_WORDS = {
    True: {*_USUAL_SKILLS[True], "gun", "gunnery", "pistol", "revolver", "rifle", "carbine", "smg"}
    | {"shotgun", "railgun", "cannon", "autocannon", "blaster", "laser"},
    False: {"melee", "knife", "dagger", "blade", "sword", "axe", "spear", "club", "baton", "hammer"}
    | {"fist", "fists", "unarmed", "claw", "claws", "bite"},
}


def seems_ranged(weapon: Weapon) -> bool | None:
    """What the sheet says, else what the name tells, if it tells one thing only."""
    if weapon.ranged is not None:
        return weapon.ranged
    words = f"{weapon.name} {weapon.skill}".casefold().split()
    told = [kind for kind, telling in _TELLING_WORDS.items() if not telling.isdisjoint(words)]
    return told[0] if len(told) == 1 else None


def no_gun(weapon: Weapon) -> str:
    return "not a gun" if seems_ranged(weapon) is False else ""


def fires(weapon: Weapon, action: str) -> bool:
    """Whether it has the fire mode for a burst, full auto, suppressive or panic fire."""
    if weapon.ranged is False or weapon.blast:
        return False
    return not weapon.modes or action not in _FIRE_MODE or _FIRE_MODE[action] in weapon.modes


def rounds_needed(house: House, action: str) -> int:
    if action == "burst":
        return house.burst_rounds
    return house.suppress_rounds if action == "suppress" else 2 if action in EMPTYING else 1


def cannot_fire(weapon: Weapon, house: House, action: str) -> str:
    if weapon.modes and action in ("attack", "called") and "single" not in weapon.modes:
        return "has no single shot"
    if weapon.ammo is None or weapon.ammo >= (needed := rounds_needed(house, action)):
        return ""
    return f"needs {needed} rounds" if weapon.ammo else "out of ammunition"


def ready_modes(weapon: Weapon, house: House) -> list[str]:
    """Those of `STRIKES` that it can make now."""
    modes = (mode for mode in STRIKES if mode == "attack" or fires(weapon, mode))
    return [mode for mode in modes if not cannot_fire(weapon, house, mode)]


def use_ammunition(table: Table, who: Combatant, weapon: Weapon, action: str) -> None:
    if action in EMPTYING and weapon.ammo is None:
        # Even a gun whose rounds nobody counts has to be reloaded now.
        weapon.name, weapon.ranged, weapon.ammo = weapon.name or "Gun", True, 0
        who.sheet.weapons = who.sheet.weapons or [weapon]
    if weapon.ammo is None:
        return
    used = weapon.ammo if action in EMPTYING else rounds_needed(table.house, action)
    weapon.ammo = max(0, weapon.ammo - used)
    table.say(who.private(f"{who}'s {weapon.name}: {weapon.ammo} left"), detail=True)


def cannot_reload(weapon: Weapon) -> str:
    if weapon.ammo is None:
        return ""
    if weapon.magazine and weapon.ammo >= weapon.magazine:
        return "already full"
    spare = weapon.reloads if weapon.reloads is not None else not weapon.blast
    return "" if spare else "no reloads left"


def usable(weapon: Weapon) -> bool:
    return weapon.ammo != 0 or not cannot_reload(weapon)


def spare(who: Combatant) -> int | None:
    """The place on the sheet of the first usable weapon that is not in hand."""
    return next((at for at, weapon in enumerate(who.sheet.weapons) if at and usable(weapon)), None)


def reload(table: Table, who: Combatant) -> None:
    weapon = who.sheet.weapon
    weapon.ammo = weapon.magazine
    if weapon.reloads:
        weapon.reloads -= 1
    table.say(f"{who} reloads")


async def change_weapon(table: Table, who: Combatant) -> None:
    held = list(who.sheet.weapons)
    options = [
        Option(str(at), weapon.name, who.private(rounds_left(weapon, "ammo ")))
        for at, weapon in enumerate(held)
        if at
    ]
    text = "Which weapon?"
    chosen = held.pop(int(await table.pick(who, text, options, done=BACK_OUT, id="weapon")))
    who.sheet.weapons = [chosen, *held]
    table.say(f"{who} takes up the {chosen.name}")


def rounds_left(weapon: Weapon, label: str = "") -> str:
    if weapon.ammo is None:
        return ""
    return f"{label}{weapon.ammo}/{weapon.magazine}" if weapon.ammo else "empty"


def skills_for(weapon: Weapon) -> list[str]:
    if weapon.skill:
        return [weapon.skill.casefold()]
    kinds = _USUAL_SKILLS[weapon.ranged]
    if not weapon.name:
        return ["attack", *kinds, "melee", "ranged"]
    return [weapon.name.casefold(), *kinds, "attack", *_USUAL_SKILLS[seems_ranged(weapon)]]


async def may_fire(table: Table, who: Combatant) -> bool:
    """Before a fire mode: where the sheet suggests that it is no gun at all, that is asked."""
    weapon, gun = who.sheet.weapon, seems_ranged(who.sheet.weapon)
    doubtful = gun is False or (gun is None and weapon.name and "melee" in who.sheet.skills)
    if not doubtful or await is_ranged(table, who, weapon, guess=False):
        return True
    table.say(f"{who}'s {who.private(weapon.name, 'weapon')} has no fire modes")
    return False


async def is_ranged(table: Table, who: Combatant, weapon: Weapon, *, guess: bool = True) -> bool:
    """Asked only when it matters, and remembered for a weapon on the sheet."""
    if weapon.ranged is None:
        options = [Option("melee", "Melee"), Option("ranged", "Ranged")]
        # One of several alike is offered the last one's answer, which may be another weapon's.
        guessed = seems_ranged(weapon) if guess and not who.kin else None
        usual = {True: "ranged", False: "melee", None: ""}[guessed]
        text, id = "Melee or ranged?", "stat.weapons.ranged"
        prompt = Prompt("choice", who.id, text, "", options, None, usual, id=id)
        weapon.ranged = await table.ask(prompt) == "ranged"
    return weapon.ranged
