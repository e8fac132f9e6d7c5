"""An attack: the table's word for it at `books`, a d20 against armour class at `full`."""

from turnlight_rules.area import wound_several
from turnlight_rules.dice import read_dice
from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.roster import reveal
from turnlight_rules.switches import choose_several
from turnlight_rules.systems.classic import counters
from turnlight_rules.systems.classic.dying import DEAD, take
from turnlight_rules.systems.classic.sheet import Attack, Combatant, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.text import Sum, signed

ATTACK, POWER = "attack", "power"  # A power does no damage, and is no part of a routine.
_USUAL_DAMAGE = "1d4 1d6 1d6+2 1d8 1d8+2 1d10 1d12 2d6 2d6+3 2d8 3d6"


def attacks_of(who: Combatant, *, off_turn: bool = False) -> dict[str, Attack]:
    """By option key. The first is `attack`, and a sheet that names none still has that one."""
    sheet, theirs = who.sheet, {one.name.casefold() for one in counters.off_turn(who)}
    named = [one for one in sheet.attacks if (one.uses.casefold() in theirs) == off_turn]
    if off_turn:
        return {f"off_turn.{n}": one for n, one in enumerate(named)}
    blows = [one for one in named if one.harms]
    blows = blows or [Attack("Attack", sheet.attack_bonus, sheet.damage)]
    powers = {f"{POWER}.{n}": one for n, one in enumerate(named) if not one.harms}
    return {f"{ATTACK}.{n}" if n else ATTACK: one for n, one in enumerate(blows)} | powers


def usual_attacks(who: Combatant) -> list[str]:
    """The keys of a multiattack, else of the first attack that spends nothing."""
    every = {key: one for key, one in attacks_of(who).items() if one.harms}
    free = [key for key, one in every.items() if not one.uses]
    return [key for key, one in every.items() for _ in range(one.times)] or free[:1] or [ATTACK]


def attack_options(who: Combatant, attacks: dict[str, Attack], blocked: str = "") -> list[Option]:
    return [
        Option(
            key,
            one.name[:1].upper() + one.name[1:],
            who.private(_reminder(one)) if who.sheet.attacks else "",
            blocked or counters.lacks(who, one.uses, one.cost),
            rare=key != ATTACK and not one.uses,
        )
        for key, one in attacks.items()
    ]


def resisted(who: Combatant, amount: int, type: str) -> int:
    """A bare type halves or doubles; one with a figure takes off or adds that much."""
    if not (type and amount):
        return amount
    if _figure(who.sheet.immune, type) is not None:
        return 0
    if (less := _figure(who.sheet.resists, type)) is not None:
        amount = max(0, amount - less) if less else amount // 2
    if (more := _figure(who.sheet.vulnerable, type)) is not None:
        amount = amount + more if more else amount * 2
    return amount


def _figure(entries: list[str], type: str) -> int | None:
    for entry in entries:
        name, _, figure = entry.casefold().partition(" ")
        if name in (type.casefold(), "all") and (not figure or figure.isdecimal()):
            return int(figure or 0)
    return None


async def attack(table: Table, attacker: Combatant, target: Combatant, how: Attack) -> None:
    reveal(table, attacker)
    counters.spend(table, attacker, how.uses, how.cost)
    why = ""
    if table.scene.level == "full":
        blows, why = await _roll(table, attacker, target, how)
    else:
        hint = attacker.private(_reminder(how)) if _reminder(how) else ""
        text = _named(attacker, how, f"Damage to {target}")
        said = await table.number(attacker, text, 0, 9999, 0, hint=hint, id="damage", about=target)
        blows = [(said, how.type)] if said else []
    if not blows:
        return table.say(f"{attacker} misses {target}{why}")
    damage = sum(resisted(target, *blow) for blow in blows)
    rolled = sum(amount for amount, _ in blows)
    changed = "" if damage == rolled else ", resisted" if damage < rolled else ", a weakness"
    table.say(f"{attacker} hits {target} for {damage}{changed}{why}")
    take(table, target, damage)
    return _follow_up(table, how, [target])


def announce(table: Table, who: Combatant, how: Attack) -> None:
    """Something that does no damage, which the table plays out itself."""
    reveal(table, who)
    counters.spend(table, who, how.uses, how.cost)
    terms = " or ".join(filter(None, (how.save, how.then)))
    table.say(f"{who} uses {how.name}{f': {terms}' if terms else ''}")


def _follow_up(table: Table, how: Attack, struck: list[Combatant]) -> None:
    if how.then and (names := [str(who) for who in struck if table.system.takes_turns(who)]):
        table.say(f"{', '.join(names)}: {how.then}")


async def blast(table: Table, attacker: Combatant, how: Attack) -> None:
    """An attack on an area, in which those who save take half, or nothing."""
    others = sorted(
        (
            who
            for who in table.fight.combatants
            if not (who is attacker or who.event or who.has(DEAD))
        ),
        key=lambda who: who.side == attacker.side,
    )
    text, options = f"{how.name}: who is caught?", [option_for(who) for who in others]
    caught, _ = await choose_several(table, attacker, text, options, id="caught", if_none=BACK_OUT)
    reveal(table, attacker)
    text = f"{how.save}: who saves?"
    options = [option for option in options if option.key in caught]
    nobody = Option(DONE, "Nobody")
    saved, _ = await choose_several(table, attacker, text, options, id="saved", if_none=nobody)
    if table.scene.level == "full" and how.damage:
        blows = [(await _damage(table, attacker, None, how.damage, 1), how.type)]
        if how.extra:
            blows.append((await _damage(table, attacker, None, how.extra, 1), how.extra_type))
    else:
        hint = attacker.private(_reminder(how))
        text = f"{how.name}: damage"
        said = await table.number(attacker, text, 0, 9999, 0, hint=hint, id="blast_damage")
        blows = [(said, how.type)]
    counters.spend(table, attacker, how.uses, how.cost)
    table.say(f"{attacker} uses {how.name}")
    failed = [who for who in others if str(who.id) in caught and str(who.id) not in saved]
    struck = [who for who in others if who in failed or (how.half and str(who.id) in saved)]
    for amount, type in blows:
        shares = [(who, amount if who in failed else amount // 2) for who in struck]
        wound_several(table, shares, type if type in table.system.kinds(table.fight) else "")
    _follow_up(table, how, failed)


def _named(who: Combatant, how: Attack, question: str) -> str:
    """The blows of a multiattack are asked for one after another, and must be told apart."""
    several = len(who.sheet.attacks) > 1
    return f"{question} ({how.name.lower()})" if several else question


def _reminder(how: Attack) -> str:
    """What the sheet says to roll."""
    rolls = [how.save] if how.save else [] if how.bonus is None else [f"{signed(how.bonus)} to hit"]
    rolls += [f"{how.damage} {how.type or 'damage'}"] if how.damage else []
    rolls += [f"{how.extra} {how.extra_type}".strip()] if how.extra else []
    return ", ".join(rolls + ([how.then] if how.then else []))


async def _roll(
    table: Table, attacker: Combatant, target: Combatant, how: Attack
) -> tuple[list[tuple[int, str]], str]:
    """Each amount of damage with its type, none for a miss; and the roll in a few words."""
    bonus = await table.stat(attacker, "attack_bonus", 4, -20) if how.bonus is None else how.bonus
    ac = await table.stat(target, "ac", 12)
    text = _named(attacker, how, f"Attack {target}")
    natural = await table.roll(attacker, text, "1d20", id="attack_roll", about=target)
    total = Sum(natural).add(bonus, "bonus")
    table.say(
        f"{attacker} rolls {attacker.private(f'{total.total} ({total})', 'to hit')}"
        + target.private(f" against AC {ac}"),
        detail=True,
    )
    # A foe's die is no secret, but with its total the table would learn its bonus.
    rolled = attacker.private(total.total, f"{natural} + bonus")
    why = f" ({rolled} {target.private(f'against {ac}', 'to hit')})"
    critical = table.house.criticals and natural == 20
    fumble = table.house.criticals and natural == 1
    if fumble or (total.total < ac and not critical):
        return [], why
    if not (how.damage or attacker.sheet.damage):
        options = [Option(dice, dice) for dice in _USUAL_DAMAGE.split()]
        attacker.sheet.damage = await table.pick(
            attacker, f"{attacker}'s damage dice?", options, start="1d6+2", id="stat.damage"
        )
    dice, rolls = how.damage or attacker.sheet.damage or "1", 2 if critical else 1
    blows = [(max(1, await _damage(table, attacker, target, dice, rolls)), how.type)]
    if how.extra:
        blows.append((await _damage(table, attacker, target, how.extra, rolls), how.extra_type))
    if critical:
        table.say("A critical hit")
    return blows, why


async def _damage(
    table: Table, attacker: Combatant, target: Combatant | None, written: str, rolls: int
) -> int:
    dice, damage = read_dice(written), Sum()
    pool = f"{dice.number}d{dice.sides}"
    for _ in range(rolls):
        rolled = await table.roll(
            attacker, "Damage", pool, id="damage_roll", about=target, extra=True, private=True
        )
        damage.add(rolled, f"on {pool}")
    damage.add(dice.bonus, "bonus")
    table.say(attacker.private(f"{attacker}'s damage: {damage}"), detail=True)
    return max(0, damage.total)
