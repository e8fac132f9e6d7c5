"""Dodge, block and shield. Each is declared in place of an attack, and holds for the exchange."""

from turnlight_rules.roster import reveal
from turnlight_rules.systems.qard import narrator
from turnlight_rules.systems.qard.actions import OFF_BALANCE, Action, attempt
from turnlight_rules.systems.qard.cardplay import play_cards
from turnlight_rules.systems.qard.deck import Ability
from turnlight_rules.systems.qard.hands import is_dealt
from turnlight_rules.systems.qard.state import Combatant, Table, holds_cards
from turnlight_rules.systems.qard.weapons import Means
from turnlight_rules.tags import untag

DOING = {"dodge": "dodges", "block": "blocks", "shield": "shields", "interpose": "interposes"}
_BLOCKABLE = ("bashing", "slashing", "force")


async def take_up(table: Table, who: Combatant, defence: str) -> None:
    material, ward = 0, None
    if defence == "shield":
        text = "The shield's material strength"
        material = who.sheet.shield or await table.number(
            who, text, 0, 100, 8, hint="A brick wall is 8", id="shield_material"
        )
    elif defence == "interpose":
        others = [one for one in table.standing() if one is not who]
        others.sort(key=lambda one: one.side != who.side)
        ward = await table.someone(who, "Interpose for whom?", others, id="ward")
    plan = table.state.own_plan(who)
    plan.declared, plan.shown, plan.guard = defence, True, None
    plan.material, plan.ward = material, ward.id if ward else None
    table.say(f"{who} {DOING[defence]}" + (f" for {ward}" if ward else ""))


def guard_against(table: Table, target: Combatant, means: Means) -> str:
    """The declared defence, if it is any use against this. Being attacked shows it."""
    defence = table.state.plan(target).declared
    if defence not in ("dodge", "block", "shield") or table.system.is_out(target):
        return ""
    table.state.own_plan(target).shown = True
    if means.against != "agility":
        table.say(f"No {defence} stops this power")
    elif defence == "block" and means.kind not in _BLOCKABLE:
        table.say(f"No block stops {means.kind} damage")
    else:
        return defence
    return ""


def is_known(table: Table, who: Combatant) -> bool:
    """Whether it is the device that works out what their dodge or block adds."""
    return table.scene.level == "full" or is_dealt(table.fight, who)


def in_words(table: Table, who: Combatant, defence: str) -> str:
    """What it adds, for a table that works that out."""
    cards = "cards" if holds_cards(who) else "Narrator" if table.house.npc_guard else "0"
    levels = table.state.plan(who).changed + who.has(OFF_BALANCE)
    return f"{defence} ({cards}{f' − {levels * table.house.level}' if levels else ''})"


async def guard_cards(table: Table, who: Combatant, defence: str) -> int:
    """What a dodge or a block adds. It is played when first needed, once for the exchange."""
    plan = table.state.own_plan(who)
    if plan.guard is None:
        suit: Ability = "agility" if defence == "dodge" else "strength"
        if holds_cards(who):
            hint = f"Adds to {suit.title()} for this exchange"
            text = f"{who} {DOING[defence]}"
            cards = (await play_cards(table, who, suit, defence, text, hint)).total
        else:
            cards = await narrator.value(table) if table.house.npc_guard else 0
        levels = plan.changed + untag(who, OFF_BALANCE)
        plan.guard, plan.changed = max(0, cards - levels * table.house.level), False
    return plan.guard


async def shields(table: Table, who: Combatant, attacker: Combatant, defence: str) -> bool:
    doing = f"shields against {attacker}" if defence == "shield" else f"gets in {attacker}'s way"
    action = Action(defence, doing, "strength", skills=("shield",), foe=attacker)
    passed, _, why = await attempt(table, who, action)
    table.say(f"{who} {doing if passed else f'is too slow to {defence}'}{why}")
    return passed


async def who_takes_it(
    table: Table, attacker: Combatant, target: Combatant, means: Means
) -> Combatant:
    """The target, or one who gets in the way."""
    if means.against != "agility":
        return target
    for who in table.standing():
        plan = table.state.plan(who)
        if (
            plan.declared == "interpose"
            and plan.ward == target.id
            and who not in (attacker, target)
        ):
            reveal(table, who)
            if await shields(table, who, attacker, "interpose"):
                return who
    return target
