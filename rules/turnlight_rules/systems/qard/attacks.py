"""An attack, from the action to the wounds. Damage starts from the action's score."""

from turnlight_rules.roster import reveal
from turnlight_rules.systems.qard import defences
from turnlight_rules.systems.qard.actions import Action, ability, attempt, rehearse
from turnlight_rules.systems.qard.cardplay import Lead
from turnlight_rules.systems.qard.state import Combatant, Contingent, Table
from turnlight_rules.systems.qard.weapons import Means, material_bonus
from turnlight_rules.systems.qard.wounds import wound
from turnlight_rules.text import Sum, secret

_VERBS = {"strike": "strikes", "blast": "blasts", "charge": "charges", "touch": "touches"}


async def attack(
    table: Table,
    who: Combatant,
    target: Combatant,
    means: Means,
    *,
    distance: int = 0,
    first: Lead = None,
) -> None:
    """`distance` is the categories that a charge has crossed."""
    reveal(table, who)
    who.target = table.state.struck = table.scene.struck = target.id
    guard = defences.guard_against(table, target, means)
    cover = table.state.plan(who).cover
    action = action_for(means, target)
    action.foe, action.first = target, first
    action.opposed_by = "strength" if guard == "block" else means.against
    action.obstacles.append((material_bonus(cover), "cover"))
    if table.scene.level != "full":
        return await _told(table, who, target, means, action, guard, distance)
    if guard == "dodge":
        action.obstacles.append((await defences.guard_cards(table, target, guard), "dodge"))
    hit, score, why = await attempt(table, who, action)
    if not hit:
        verb = f"{target} dodges {who}" if guard == "dodge" else f"{who} misses {target}"
        return table.say(verb + why)
    victim = await defences.who_takes_it(table, who, target, means)
    guard, cover = (guard, cover) if victim is target else ("", 0)
    if guard == "shield" and await defences.shields(table, victim, who, "shield"):
        cover = max(cover, table.state.plan(victim).material)
    damage = damage_of(table, who, means, score, distance)
    table.say(
        who.private(f"{means.kind.capitalize()} damage {damage.total}: {damage}"), detail=True
    )
    taken = await wounds_from(table, victim, damage.total, means, guard, cover)
    _land(table, who, victim, means, taken, why)
    if distance:
        await rebound(table, who, max(victim.sheet.armor, cover))
    return None


def action_for(means: Means, target: object) -> Action:
    doing = f"{_VERBS[means.maneuver]} {target}"
    return Action("attack", doing, means.suit, rating=means.intensity, skills=means.skills)


def damage_of(table: Table, who: Combatant, means: Means, score: int, distance: int) -> Sum:
    if means.intensity is not None and table.house.power_damage == "intensity":
        return Sum(means.intensity, "intensity")
    damage = Sum(score, "score").add(means.bonus, "weapon")
    if distance:
        damage.add(distance, "distance").add(who.sheet.armor, "own armour")
    return damage


async def wounds_from(
    table: Table, who: Combatant, damage: int, means: Means | None, guard: str = "", cover: int = 0
) -> int:
    """A blocker's Strength comes off once, like anyone's; the block adds its cards."""
    if means and means.against in ("intellect", "willpower"):
        stopped = Sum(await ability(table, who, means.against), means.against)
    else:
        stopped = Sum(await ability(table, who, "strength"), "strength")
        if guard == "block":
            stopped.add(await defences.guard_cards(table, who, guard), "block")
        stopped.add(who.sheet.armor, "armour").add(material_bonus(cover), "shield")
    table.say(who.private(f"{who} stops {stopped.total}: {stopped}"), detail=True)
    return max(0, damage - stopped.total)


async def rebound(table: Table, who: Combatant, hardness: int) -> None:
    """A charger takes damage equal to the armour or material that they hit."""
    if hardness:
        table.say(secret(f"The charge rebounds for {hardness} damage"), detail=True)
        if taken := await wounds_from(table, who, hardness, None):
            table.say(f"{who} takes {taken} on the rebound")
            wound(table, who, taken)


async def _told(
    table: Table,
    who: Combatant,
    target: Combatant,
    means: Means,
    action: Action,
    guard: str,
    distance: int,
) -> None:
    """The table does the sums, and says how many wounds came of it."""
    reminders = [f"{target} {defences.DOING[guard]}"] if guard else []
    if guard in ("dodge", "block") and target.pc and not table.state.real:
        reminders[0] += f" +{await defences.guard_cards(table, target, guard)}"
    elif guard == "shield":
        reminders[0] += target.private(f" +{material_bonus(table.state.plan(target).material)}")
    reminders.append(await rehearse(table, who, action))
    if distance:
        reminders.append(f"+{distance} and own armour; mind the rebound")
    victim = await defences.who_takes_it(table, who, target, means)
    text = f"{who} {_VERBS[means.maneuver]} {victim}: wounds?"
    if taken := await table.number(
        who, text, 0, 9999, 0, hint=" · ".join(reminders), id="damage", about=victim
    ):
        _land(table, who, victim, means, taken)
    else:
        table.say(f"{who} fails to wound {victim}")


def _land(
    table: Table, who: Combatant, victim: Combatant, means: Means, taken: int, why: str = ""
) -> None:
    table.say(f"{who} hits {victim}" + (f" for {taken}" if taken else ", to no effect") + why)
    wound(table, victim, taken)
    if means.maneuver in ("strike", "charge") and any(power.touch for power in who.sheet.powers):
        plan = table.state.own_plan(who)
        plan.contingents.append(Contingent("touch", victim.id))
