"""How everyone plays in a simulation."""

from turnlight_rules.mobs import NEXT_ONE
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import UNSTABLE
from turnlight_rules.systems.dicepool.targets import ALL
from turnlight_rules.systems.dicepool.weapons import usable

TACTICS = (
    "Everyone attacks twice, at their last target or else a foe at random, and then dodges. They "
    "stand up, break free, reload or change weapon when they must, and take every reaction. The "
    "GM's judgements go by a coin."
)


def answer(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the usual tactic."""
    who = table.fight.get(prompt.who)
    if who is None:
        if prompt.id in ("falls_over", "unstable"):
            return "yes" if table.die(2) == 1 else "no"
    elif prompt.kind == "turn":
        allowed = {option.key for option in prompt.options if not option.blocked}
        return next((key for key in _wishes(who) if key in allowed), DONE)
    elif prompt.id == "weapon":
        return next(str(at) for at, weapon in enumerate(who.sheet.weapons) if usable(weapon))
    elif prompt.option(ALL):
        return ALL
    return None


def _wishes(who: Combatant) -> list[str]:
    sheet = who.sheet
    wishes = ["cower", "stand", "escape"]
    if who.has(UNSTABLE):
        wishes.insert(0, "eject")
    if not usable(sheet.weapon) and any(map(usable, sheet.weapons)):
        wishes.append("weapon")
    elif sheet.weapon.ammo == 0:
        wishes.append("reload")
    if sheet.attacks < 2:
        wishes += ["attack", "burst", "auto"]
    return [*wishes, "dodge", NEXT_ONE]
