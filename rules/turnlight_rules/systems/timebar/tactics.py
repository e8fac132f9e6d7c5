"""How everyone fights in a simulation."""

from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.timebar.shooting import spares
from turnlight_rules.systems.timebar.state import Fight, Table

TACTICS = (
    "Everyone attacks their last target, else a foe in sight at random, with a power attack if that"
    " target has a maneuver penalty. They parry or evade, but block or dodge the second attack in a"
    " row. They reload or change weapon when empty, and try to fight on at 0 hit points."
)


def favourite(table: Table, prompt: Prompt) -> Value | None:
    """None leaves the question to the usual tactic."""
    who = table.fight.get(prompt.who)
    allowed = [option.key for option in prompt.options if not option.blocked]
    if who and prompt.kind == "turn":
        target = table.fight.get(who.target)
        opening = ["power"] if target and target.sheet.maneuver_penalties else []
        wanted = (*opening, "attack", "stand", "reload", "swap")
        return next((key for key in wanted if key in allowed), DONE)
    if who and prompt.id == "defence":
        pressed = who.sheet.maneuver_penalties == 1 and prompt.options[1:]
        return prompt.options[1 if pressed and not prompt.options[1].blocked else 0].key
    if who and prompt.id == "target" and prompt.start not in allowed:
        foes = [one for one in table.standing() if one.side != who.side and not one.hidden]
        return str(foes[table.die(len(foes)) - 1].id) if foes else None
    return advice(table.fight, prompt)


def advice(fight: Fight, prompt: Prompt) -> Value | None:
    """The plain answer, for one who has no habit yet."""
    who = fight.get(prompt.who)
    if who and prompt.id == "defence":
        return prompt.options[0].key
    if who and prompt.id == "weapon":
        offered = zip(prompt.options, spares(who), strict=True)
        return next((option.key for option, weapon in offered if weapon.ammo != 0), None)
    return None
