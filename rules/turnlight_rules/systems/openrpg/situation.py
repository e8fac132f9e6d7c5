"""The situation picker: the difficulty tier, advantages and terrain. It is never asked unbidden."""

from turnlight_rules.prompts import Option
from turnlight_rules.switches import flipped, situation_flips
from turnlight_rules.systems.openrpg.checks import current_tier
from turnlight_rules.systems.openrpg.sheet import Combatant, Table, spelled
from turnlight_rules.table import BACK_OUT
from turnlight_rules.text import signed


async def pick_tier(table: Table, text: str, usual: str, id: str) -> str:
    tiers = table.house.tiers
    options = [Option(f"tier {tier}", tier.capitalize()) for tier in tiers]
    hint = "By terrain, position, light and footing, not by the foe"
    start = f"tier {spelled(usual, tiers)}"
    key = await table.pick(None, text, options, start=start, hint=hint, done=BACK_OUT, id=id)
    return key.removeprefix("tier ")


async def set_scene_tier(table: Table) -> None:
    table.house.tier = await pick_tier(table, "The scene's difficulty", table.house.tier, "tier")
    table.say(f"Checks are now {table.house.tier}")


async def set_situation(table: Table, who: Combatant) -> None:
    """What is switched on here holds until the turn ends."""
    state = table.state
    async for key in situation_flips(table, who, "The situation", lambda: _switches(table)):
        group, _, name = key.partition(":")
        if group == "tier":
            state.tier = name
        elif group == "terrain":
            state.terrain = flipped(state.terrain, name)
        else:
            state.advantages = flipped(state.advantages, name)
    facts = ", ".join([current_tier(table.fight), *state.advantages, *state.terrain])
    table.say(f"{who}'s situation: {facts}")


def _switches(table: Table) -> list[Option]:
    state, house = table.state, table.house
    tier = spelled(current_tier(table.fight), house.tiers)
    advantages = {name: f"{signed(bonus)} to attack" for name, bonus in house.advantages.items()}
    terrain = {name: f"{signed(cost)} a hex" for name, cost in house.terrain.items()}
    return [
        Option(f"{group}:{name}", name.capitalize(), hint, checked=name in on)
        for group, hints, on in (
            ("advantage", advantages, state.advantages),
            ("tier", dict.fromkeys(house.tiers, "Difficulty"), [tier]),
            ("terrain", terrain, state.terrain),
        )
        for name, hint in hints.items()
    ]
