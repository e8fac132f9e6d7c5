"""An attack, from the action to the wounds. Damage starts from the action's score."""

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.roster import reveal
from turnlight_rules.systems.qard import defences, situation
from turnlight_rules.systems.qard.actions import Action, ability, attempt, rehearse
from turnlight_rules.systems.qard.cardplay import Lead
from turnlight_rules.systems.qard.state import Combatant, Contingent, Table
from turnlight_rules.systems.qard.weapons import Means, material_bonus
from turnlight_rules.systems.qard.wounds import wound
from turnlight_rules.text import Sum, secret

MISS = "miss"  # At books. A dialled 0 may have landed, and so allows a touch.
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
    """Every attack goes this way. `distance` is the categories that a charge has crossed."""
    reveal(table, who)
    who.target = table.state.struck = table.scene.struck = target.id
    guard = defences.guard_against(table, target, means)
    action = action_for(means, target)
    action.foe, action.first = target, first
    action.opposed_by = "strength" if guard == "block" else means.against
    situation.apply(table, who, target, action, ranged=means.maneuver == "blast")
    if guard == "dodge" and defences.is_known(table, target):
        action.obstacles.append((await defences.guard_cards(table, target, guard), "dodge"))
    elif guard == "dodge":
        action.unknown.append(defences.in_words(table, target, guard))
    resolve = _worked_out if table.scene.level == "full" else _told
    await resolve(table, who, target, means, action, guard, distance)


async def _worked_out(
    table: Table,
    who: Combatant,
    target: Combatant,
    means: Means,
    action: Action,
    guard: str,
    distance: int,
) -> None:
    hit, score, why = await attempt(table, who, action)
    if not hit:
        verb = f"{target} dodges {who}" if guard == "dodge" else f"{who} misses {target}"
        return table.say(verb + why)
    victim = await defences.who_takes_it(table, who, target, means)
    guard, cover = guard if victim is target else "", situation.cover_of(table, victim)
    if guard == "shield" and await defences.shields(table, victim, who, "shield"):
        cover = max(cover, table.state.plan(victim).material)
    damage = damage_of(table, who, means, score, distance)
    told = f"{means.kind.capitalize()} damage {damage.total}: {damage}"
    table.say(who.private(told), detail=True)
    taken = await wounds_from(table, victim, damage.total, means, guard, cover)
    table.say(f"{who} hits {victim}" + (f" for {taken}" if taken else ", to no effect") + why)
    _land(table, who, victim, means, taken)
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
    stops = await _stops_in_words(table, target, means, guard)
    needed = await rehearse(table, who, action)
    victim = await defences.who_takes_it(table, who, target, means)
    if victim is not target:
        stops, action.doing = await _stops_in_words(table, victim, means, ""), f"hits {victim}"
    hint = f"{needed} · {_damage_in_words(table, who, means, distance)} − {stops}"
    hint += " · Mind the rebound" if distance else ""
    miss = Option(MISS, "Miss", unlisted=True)
    prompt = Prompt("number", who.id, f"{who} {action.doing}: wounds?", hint, [miss], id="damage")
    prompt.high = 9999
    taken = await table.ask(prompt, about=victim)
    if isinstance(taken, str):
        return table.say(f"{who} misses {victim}")
    table.say(f"{who} hits {victim} for {taken}" if taken else f"{who} fails to wound {victim}")
    return _land(table, who, victim, means, taken)


def _damage_in_words(table: Table, who: Combatant, means: Means, distance: int) -> str:
    """The terms of `damage_of`, with none of a foe's figures."""
    if means.intensity is not None and table.house.power_damage == "intensity":
        return "Intensity"
    terms = ["Score", who.private(means.bonus, "weapon") if means.bonus or not who.pc else ""]
    return " + ".join(filter(None, terms + ([str(distance), "own armour"] if distance else [])))


async def _stops_in_words(table: Table, who: Combatant, means: Means, guard: str) -> str:
    """The terms of `wounds_from`."""
    if means.against in ("intellect", "willpower"):
        return means.against.title()
    terms, cover = ["Strength", "armour"], material_bonus(situation.cover_of(table, who))
    if guard == "block" and defences.is_known(table, who):
        terms.append(f"block {await defences.guard_cards(table, who, guard)}")
    elif guard == "block":
        terms.append(defences.in_words(table, who, guard))
    elif guard == "shield":
        raised = who.private(f" {material_bonus(table.state.plan(who).material)}")
        terms.append(f"shield{raised} if raised" + (f", else cover {cover}" if cover else ""))
    return " − ".join(terms + ([f"cover {cover}"] if cover and guard != "shield" else []))


def _land(table: Table, who: Combatant, victim: Combatant, means: Means, taken: int) -> None:
    wound(table, victim, taken)
    if means.maneuver in ("strike", "charge") and any(power.touch for power in who.sheet.powers):
        plan = table.state.own_plan(who)
        plan.contingents.append(Contingent("touch", victim.id))
