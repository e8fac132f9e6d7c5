"""Orders other than a fixed one, and what stands in an order without being anybody."""

from turnlight_rules import limits
from turnlight_rules.order import Place
from turnlight_rules.prompts import option_for
from turnlight_rules.roster import admit
from turnlight_rules.systems.classic.sheet import Combatant, Fight, Table


def round_began(table: Table) -> None:
    if table.house.order == "reroll" and table.state.round > 1:
        for who in table.fight.combatants:
            if not who.event:
                who.sheet.initiative = None
    group_sides(table)


def group_sides(table: Table) -> None:
    """The side of whoever is first goes first, all together. Events keep to the top."""
    if table.house.order != "sides":
        return
    owners = {who.turn: who for who in table.fight.combatants}
    places = table.state.places
    sides = [
        owners[one.turn].side for one in places if one.turn in owners and not owners[one.turn].event
    ]

    def group(place: Place) -> int:
        who = owners.get(place.turn)
        if who is None or (who.event and who.id not in table.state.stands_for):
            return 0
        return 1 + (who.side not in sides[:1])

    places.sort(key=group)


def unrated(fight: Fight) -> Combatant | None:
    """One who has a place, and has yet to roll for it in this round."""
    leaders = (members[0] for members in fight.by_turn().values())
    return next(
        (who for who in leaders if who.sheet.initiative is None and fight.state.place(who.turn)),
        None,
    )


async def pass_the_turn(table: Table, waiting: list[Combatant]) -> None:
    """Popcorn: whoever has just acted says who is next, of those who are `waiting`."""
    rounds = table.state
    last, seen = table.fight.get(rounds.passes), [who for who in waiting if not who.hidden]
    if len(seen) > 1:
        options = [option_for(who, who.turn_name) for who in seen]
        asked = last if last and not (last.hidden or last.event) else None
        key = await table.pick(asked, "Who goes next?", options, id="popcorn")
        seen = [who for who in seen if str(who.id) == key]
    if seen and (place := rounds.place(seen[0].turn)):
        rounds.move(place, next((one for one in reversed(rounds.places) if one.acted), None))
    rounds.passes = None


def add_further_turns(table: Table, who: Combatant) -> None:
    """Each is an event that stands for them, so that their effects still act once a round."""
    for n, initiative in enumerate(who.sheet.also_at, 2):
        name = f"{who.kin if who.mob else who.name}, turn {n}"[: limits.NAME_LENGTH]
        fields = {"name": name, "event": True, "initiative": initiative}
        for turn in admit(table, fields | {"side": who.side, "hidden": who.hidden}):
            table.state.stands_for[turn.id] = who.id


def is_due(fight: Fight, event: Combatant) -> bool:
    return not event.sheet.rounds or max(fight.state.round, 1) in event.sheet.rounds
