"""The list on which the table says how things stand. It is never asked unbidden."""

from turnlight_rules.prompts import Option
from turnlight_rules.relations import presumed_target, relate, relation
from turnlight_rules.switches import flipped, situation_flips
from turnlight_rules.systems.openrpg.checks import current_tier
from turnlight_rules.systems.openrpg.sheet import IN_COVER, Combatant, Table, spelled
from turnlight_rules.systems.openrpg.situation import advantages, terrain
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag, untag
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
    table.state.tiers = {}
    table.say(f"Checks are now {table.house.tier}")


async def set_situation(table: Table, who: Combatant) -> None:
    """Saying again what still holds changes nothing: it has an entry of its own that ends it."""
    fight, state, target = table.fight, table.state, presumed_target(table, who)
    covers = [one for one in table.standing() if one in (who, target) or one.has(IN_COVER)]

    def options() -> list[Option]:
        return _switches(table, who, target) + _endings(table, who, target, covers)

    async for key in situation_flips(table, who, "The situation", options):
        group, _, name = key.partition(":")
        if group == "tier":
            state.tier = name
        elif group == "terrain":
            state.terrain = flipped(state.terrain, name)
        elif group == "advantage":
            state.advantages = flipped(state.advantages, name)
        elif group == "clear":
            state.ground, state.terrain = _less(state.ground, name), _less(state.terrain, name)
        elif group == "lose" and target:
            relate(state.edges, who, target, _less(relation(state.edges, who, target) or [], name))
            state.advantages = _less(state.advantages, name)
        elif (one := fight.get(int(name))) and not untag(one, IN_COVER):
            tag(one, IN_COVER)
    facts = [current_tier(fight, who, target), *advantages(fight, who, target), *terrain(fight)]
    table.say(f"{who}'s situation: {', '.join(facts)}")


def _less(names: list[str], name: str) -> list[str]:
    return [one for one in names if one != name]


def _switches(table: Table, who: Combatant, target: Combatant | None) -> list[Option]:
    fight, house = table.fight, table.house
    tier = spelled(current_tier(fight, who, target), house.tiers)
    bonuses = {name: f"{signed(bonus)} to attack" for name, bonus in house.advantages.items()}
    costs = {name: f"{signed(cost)} a hex" for name, cost in house.terrain.items()}
    return [
        Option(f"{group}:{name}", name.capitalize(), hint, checked=name in on)
        for group, hints, on in (
            ("advantage", bonuses, advantages(fight, who, target)),
            ("tier", dict.fromkeys(house.tiers, "Difficulty"), [tier]),
            ("terrain", costs, terrain(fight)),
        )
        for name, hint in hints.items()
    ]


def _endings(
    table: Table, who: Combatant, target: Combatant | None, covers: list[Combatant]
) -> list[Option]:
    state = table.state
    kept = relation(state.edges, who, target) or []
    return [
        *(
            Option(f"cover:{one.id}", f"{one} in cover", checked=one.has(IN_COVER))
            for one in covers
        ),
        *(Option(f"lose:{name}", f"No more {name}") for name in kept),
        *(Option(f"clear:{name}", f"No more {name}") for name in state.ground),
    ]
