"""Who is engaged with whom, and what that does to the order."""

from turnlight_rules.roster import reveal
from turnlight_rules.systems.energy.arms import wielded
from turnlight_rules.systems.energy.bearings import adjoin
from turnlight_rules.systems.energy.conditions import CLOSED_IN, ENGAGED, helpless
from turnlight_rules.systems.energy.sheet import Combatant, EngagementKind, Fight, Table
from turnlight_rules.systems.energy.situation import settle
from turnlight_rules.tags import tag, untag


def members(fight: Fight, who: Combatant) -> list[Combatant]:
    """Everyone in their engagement, themselves too."""
    number = who.sheet.tally.engagement
    if number is None:
        return []
    return [one for one in fight.combatants if one.sheet.tally.engagement == number]


def opponents(fight: Fight, who: Combatant) -> list[Combatant]:
    """Their own target first."""
    foes = (one for one in members(fight, who) if one.side != who.side)
    return sorted(foes, key=lambda one: one.id != who.target)


def contested(fight: Fight, who: Combatant) -> bool:
    """Engaged with someone who can fight back."""
    return any(one.side != who.side and not helpless(one) for one in members(fight, who))


def cannot_engage(target: Combatant) -> str:
    why = helpless(target)
    return why and f"{why}: just attack"


async def engage(table: Table, who: Combatant, kind: EngagementKind, alone: bool = False) -> None:
    """The caller then ends the turn. A mob engages as one, unless a member goes `alone`."""
    foes = [one for one in table.standing() if one.side != who.side]
    text = "Engage whom?"
    target = await table.target(who, text, foes, blocked=cannot_engage, id="engage_target")
    state, theirs = table.state, target.sheet.tally
    mates = [] if alone else table.fight.sharing(who.turn)
    free = [one for one in mates if not (helpless(one) or one.sheet.tally.engagement)]
    joining = [who, *(one for one in free if one is not who and one.side == who.side)]
    if theirs.engagement is None:
        state.engagements += 1
        _enter(table, target, state.engagements, kind)
    for one in joining:
        _enter(table, one, theirs.engagement, kind)
        one.target = target.id
        settle(table, one, target)
        if kind != "shootout":
            adjoin(table.fight, one, target)
    how = "" if kind == "melee" else f" in a {kind}"
    table.say(f"{who if alone else who.turn_name} engages {target}{how}")
    place, ahead = state.place(who.turn), state.place(target.turn)
    if place and ahead and place is not ahead and not alone:
        state.move(place, ahead)
        if table.house.follow_at_once and not ahead.acted:
            place.acted = False
    if table.scene.level != "turns":
        for one, foe in ((who, target), (target, who)):
            if outreached(table, one, foe):
                table.say(f"{one} must close the gap to strike {foe}")


def _enter(table: Table, who: Combatant, number: int | None, kind: EngagementKind) -> None:
    reveal(table, who)
    untag(who, CLOSED_IN)
    who.sheet.tally.engagement, who.sheet.tally.engaged_in = number, kind
    tag(who, ENGAGED)


def outreached(table: Table, who: Combatant, foe: Combatant) -> bool:
    """A dagger can't strike a spear, nor a sword a distant gun, before closing the gap."""
    kind = who.sheet.tally.engaged_in
    mine, theirs = wielded(table.house, who), wielded(table.house, foe)
    if who.has(CLOSED_IN) or kind == "grapple" or mine.use != "melee":
        return False
    return kind == "shootout" if theirs.ranged else mine.reach < theirs.reach


def leave(who: Combatant) -> None:
    who.sheet.tally.engagement = None
    untag(who, ENGAGED)
    untag(who, CLOSED_IN)


def tidy(table: Table) -> None:
    """Let out the fallen and whoever the GM has untagged, then anyone left without a foe."""
    engaged = [who for who in table.fight.combatants if who.sheet.tally.engagement]
    for who in engaged:
        if table.system.is_out(who) or not who.has(ENGAGED):
            leave(who)
    present = {(who.sheet.tally.engagement, who.pc) for who in engaged}
    for who in engaged:
        if (who.sheet.tally.engagement, not who.pc) not in present:
            leave(who)
