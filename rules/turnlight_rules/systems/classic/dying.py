"""A PC at 0 hit points, where the game has rules for that."""

from math import inf

from turnlight_rules.hitpoints import DOWN, wound
from turnlight_rules.prompts import DONE, Option
from turnlight_rules.state import SUMMONED
from turnlight_rules.systems.classic.game import Dying, Marks
from turnlight_rules.systems.classic.sheet import Combatant, Table
from turnlight_rules.tags import find_tag, put_on, tag, untag

STABLE, DEAD = "stable", "dead"
_OUTCOMES = {"success": "Success", "failure": "Failure", "critical": "Critical", "fumble": "Fumble"}
_DEGREE = 10


def rules_for(table: Table, who: Combatant) -> Dying | None:
    game = table.house.played
    return game.dying if game and who.pc and not (who.has(DEAD) or who.has(SUMMONED)) else None


def take(table: Table, who: Combatant, amount: int) -> None:
    """Damage, and what it does to one who drops or is down already."""
    sheet, was_down = who.sheet, who.has(DOWN)
    through = max(0, amount - sheet.temp_hp)
    past_zero = through - (sheet.hp or 0)
    with table.wounding(who, amount):
        wound(table, who, amount)
        if (rules := rules_for(table, who)) and who.has(DOWN) and through:
            most = sheet.max_hp or 0
            if (rules.overkill and past_zero >= most) or (rules.massive and amount >= 2 * most):
                _die(table, who, rules)
            elif was_down and not (untag(who, STABLE) and rules.start):
                _mark(table, who, rules, rules.hurt)
            else:
                scars = _value(who, rules.scar)
                _mark(table, who, rules, {name: n + scars for name, n in rules.start.items()})


def recovered(table: Table, who: Combatant) -> None:
    """They may have just been healed."""
    if (rules := rules_for(table, who)) and not who.has(DOWN):
        untag(who, STABLE)
        _stop_dying(table, who, rules)


async def struggle(table: Table, who: Combatant) -> bool:
    """Play the check that is their turn, if they owe one. True if that ends the turn."""
    rules = rules_for(table, who)
    if not rules or not who.has(DOWN) or who.has(STABLE) or who.id in table.state.finished:
        return False
    dc = rules.dc + _value(who, rules.harder_by)
    if table.scene.level == "full" and who.dice == "device":
        natural = table.die(20)
        outcome, why = _judge(rules, natural, dc), f" ({natural} against {dc})"
    else:
        options = [Option(key, label) for key, label in _OUTCOMES.items()]
        hint = f"{rules.name}: d20, DC {dc}"
        outcome, why = await table.turn(who, options, hint, id="dying"), ""
    if outcome == DONE:
        return True
    table.say(f"{who}'s {rules.name.lower()}: {outcome}{why}")
    if outcome == "critical" and not rules.critical:
        table.wound(who, 1, "", healing=True)
        return False
    _mark(table, who, rules, getattr(rules, outcome))
    return True


def _judge(rules: Dying, natural: int, dc: int) -> str:
    ladder = ("fumble", "failure", "success", "critical")
    if not rules.degrees:
        return ladder[3 if natural == 20 else 0 if natural == 1 else 1 + (natural >= dc)]
    degree = (natural > dc - _DEGREE) + (natural >= dc) + (natural >= dc + _DEGREE)
    return ladder[max(0, min(3, degree + (natural == 20) - (natural == 1)))]


def _value(who: Combatant, name: str) -> int:
    worn = find_tag(who, name)
    return worn.value or 0 if worn else 0


def _mark(table: Table, who: Combatant, rules: Dying, marks: Marks) -> None:
    for name, step in marks.items():
        value = max(0, _value(who, name) + step)
        put_on(table, who, name).value = value
        if value >= rules.dead_at.get(name, inf):
            return _die(table, who, rules)
        if value == rules.stable_at.get(name):
            _stop_dying(table, who, rules)
            tag(who, STABLE)
            return table.say(f"{who} is stable")
        table.say(f"{who}: {name} {value}")
    return None


def _clear(who: Combatant, rules: Dying) -> bool:
    counts = [untag(who, name) for name in (*rules.dead_at, *rules.stable_at)]
    return any(counts)


def _stop_dying(table: Table, who: Combatant, rules: Dying) -> None:
    if _clear(who, rules) and rules.scar:
        value = _value(who, rules.scar) + 1
        put_on(table, who, rules.scar).value = value
        table.say(f"{who} is {rules.scar} {value}")


def _die(table: Table, who: Combatant, rules: Dying) -> None:
    _clear(who, rules)
    untag(who, STABLE)
    tag(who, DEAD)
    table.say(f"{who} is dead")
