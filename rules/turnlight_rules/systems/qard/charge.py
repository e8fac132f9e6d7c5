"""A charge: the move is the primary action, and the hit a contingent one."""

from dataclasses import replace

from turnlight_rules.prompts import Option, option_for
from turnlight_rules.roster import reveal
from turnlight_rules.systems.qard import attacks, situation, weapons
from turnlight_rules.systems.qard.actions import attempt
from turnlight_rules.systems.qard.cardplay import Lead
from turnlight_rules.systems.qard.state import Combatant, Contingent, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import untag


async def set_off(table: Table, who: Combatant) -> None:
    others = [one for one in table.standing() if one is not who]
    others.sort(key=lambda one: one.side == who.side)
    options = [option_for(one) for one in others]
    options.append(Option("object", "An object"))
    key = await table.pick(
        who, "Charge whom?", options, start=str(who.target), done=BACK_OUT, id="charge_target"
    )
    target = next((one for one in others if str(one.id) == key), None)
    text = "Distance categories crossed"
    distance = await table.number(who, text, 1, 20, 1, hint="+1 for each", id="distance")
    reveal(table, who)
    untag(who, situation.IN_COVER)
    hit = Contingent("charge", target.id if target else None, distance)
    table.state.own_plan(who).contingents.append(hit)
    table.say(f"{who} charges {target or 'an object'}")


async def hit(table: Table, who: Combatant, charge: Contingent, first: Lead) -> None:
    means = await weapons.means_of(table, who, weapons.wielded(who, "strike"))
    means = replace(means, maneuver="charge", suit="strength", skills=(*means.skills, "charge"))
    if target := table.fight.get(charge.target):
        return await attacks.attack(
            table, who, target, means, distance=charge.distance, first=first
        )
    action = replace(attacks.action_for(means, "an object"), first=first)
    passed, score, why = await attempt(table, who, action)
    if not passed:
        table.say(f"{who}'s charge misses{why}")
    elif table.scene.level != "full":
        table.say(f"{who}'s charge lands: mind the rebound")
    else:
        text = "The object's material strength"
        material = await table.number(None, text, 0, 100, 8, id="object_material")
        damage = attacks.damage_of(table, who, means, score, charge.distance)
        table.say(who.private(f"Damage {damage.total}: {damage}"), detail=True)
        table.say(
            f"{who} hits it{who.private(f' for {damage.total}')}, at material {material}{why}"
        )
        await attacks.rebound(table, who, material)
    return None
