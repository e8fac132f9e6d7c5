"""How everyone fights in a simulation, and how a foe defends until the GM says otherwise."""

from math import inf

from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.timebar import ranges
from turnlight_rules.systems.timebar.sheet import Sheet, Weapon
from turnlight_rules.systems.timebar.shooting import spares
from turnlight_rules.systems.timebar.state import Combatant, Fight, Table

TACTICS = (
    "Everyone attacks their last target, else a foe in sight at random, with a power attack if that"
    " target has a maneuver penalty and their Body is 2 or more. They parry or evade, whichever"
    " they do better, and take a free step that helps. They reload when empty, change to a much"
    " better weapon, and try to fight on at 0 hit points."
)
_DIE, _EXTRA_DIE = 3.5, 1.5  # What a kept die adds on average, and about what a further one moves.
_WORTH_A_SWAP, _WORTH_POWER = 3, 2


def favourite(table: Table, prompt: Prompt) -> Value | None:
    """None leaves the question to the usual tactic."""
    who = table.fight.get(prompt.who)
    allowed = [option.key for option in prompt.options if not option.blocked]
    if who and prompt.kind == "turn":
        return next((key for key in _wanted(table.fight, who) if key in allowed), DONE)
    if who and prompt.id == "target" and prompt.start not in allowed:
        foes = [one for one in table.standing() if one.side != who.side and not one.hidden]
        return str(foes[table.die(len(foes)) - 1].id) if foes else None
    return advice(table.fight, prompt)


def _wanted(fight: Fight, who: Combatant) -> list[str]:
    sheet, target = who.sheet, fight.get(who.target)
    wanted = [
        one.key
        for one in filter(None, [*ranges.others_steps(fight, who), ranges.won_step(fight, who)])
    ]
    best = max((_punch(sheet, one) for one in spares(who)), default=-inf)
    if best >= _punch(sheet, sheet.weapon) + _WORTH_A_SWAP > -inf:
        wanted.append("swap")
    if target and target.sheet.maneuver_penalties and (sheet.body or 0) >= _WORTH_POWER:
        wanted.append("power")
    return [*wanted, "attack", "stand", "reload", "swap"]


def advice(fight: Fight, prompt: Prompt) -> Value | None:
    """The plain answer, for one who has no habit yet."""
    who, other = fight.get(prompt.who), fight.get(prompt.about)
    if who and other and prompt.id == "defence":
        sheet, weapon = who.sheet, who.sheet.weapon
        parry = -inf if weapon.missile else _mean(sheet, weapon.skill or weapon.name) + weapon.parry
        parry -= _EXTRA_DIE * ranges.awkwardness(fight, who, other)[0]
        means = {"parry": parry, "evade": _mean(sheet, "evade")}
        free = [one.key for one in prompt.options if one.key in means and not one.blocked]
        return max(free, key=means.__getitem__)
    if who and other and prompt.id in ("half_step", ranges.WON_STEP):
        good = ranges.good_step(fight, who, other)
        return good.key if good else prompt.choices[-1].key
    if who and prompt.id == "weapon":
        offered = zip(prompt.options, spares(who), strict=True)
        usable = {option.key: weapon for option, weapon in offered if weapon.ammo != 0}
        return max(usable, key=lambda key: _punch(who.sheet, usable[key]), default=None)
    return None


def _mean(sheet: Sheet, name: str) -> float:
    """A skill that the sheet lacks is never the better one."""
    skill = sheet.skill(name)
    return skill.dice * _DIE + skill.level if skill else -inf


def _punch(sheet: Sheet, weapon: Weapon) -> float:
    if weapon.ammo == 0:
        return -inf
    return _mean(sheet, weapon.skill or weapon.name) + weapon.strike + weapon.damage_bonus
