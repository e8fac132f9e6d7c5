"""The bar graph, with the cost of a choice drawn on it before the choice is made."""

from math import ceil

from msgspec.structs import replace

from turnlight_rules.mobs import AGAIN
from turnlight_rules.prompts import Prompt
from turnlight_rules.summary import BAR_LEAD, Headline, Pips, Row
from turnlight_rules.systems.timebar import shields
from turnlight_rules.systems.timebar.bars import bars, in_seconds, time_of
from turnlight_rules.systems.timebar.costs import TIMED, price, seconds
from turnlight_rules.systems.timebar.state import Combatant, Fight, track
from turnlight_rules.systems.timebar.wounds import WOUND_TAGS

_SCALE_STEP, _LONGEST = 2, 12  # Seconds. The scale moves in steps, and longer bars run off it.


def headline(
    fight: Fight, who: Combatant | None, prompt: Prompt | None, plain: Headline
) -> Headline:
    facts = [*_prices(fight, prompt), *_brief(plain.facts)]
    plain = replace(plain, corner=f"Time {in_seconds(fight.state.now)}", facts=tuple(facts))
    if who is None or fight.scene.level == "turns":
        return plain
    sheet = who.sheet
    figures = {
        "maneuver −": sheet.maneuver_penalties,
        "aim +": sheet.aim_dice,
        "cover ": shields.cover(who),
        "sprint dice ": len(track(fight, who).sprint),
    }
    facts += [f"{label}{figure}" for label, figure in figures.items() if figure]
    if sheet.weapon.ammo is not None:
        facts.append(f"ammo {sheet.weapon.ammo}")
    supply = Pips(sheet.endurance or 0, sheet.max_endurance or 0, "endurance")
    pips = (supply,) if supply.of else ()
    return replace(plain, pips=pips, facts=tuple(facts))


def _prices(fight: Fight, prompt: Prompt | None) -> list[str]:
    """At an offense, what the first two options cost."""
    asked = fight.get(prompt.who) if prompt and prompt.kind == "turn" else None
    if prompt is None or asked is None or asked.hidden:
        return []
    timed = (one for one in prompt.options[:2] if one.key in TIMED)
    return [f"{one.label} {price(fight, asked, one.key)}" for one in timed]


def rows(fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool) -> list[Row]:
    now, times = fight.state.now, bars(fight, seen=not gm)
    asked = fight.get(prompt.who) if prompt else None
    if asked and asked.hidden and not gm:
        asked = None
    owners = {who.id: who for who in fight.combatants}
    ends = {row.who: times.get(owners[row.who].turn, now) for row in rows if not row.out}
    own = next((row.who for row in rows if asked and owners[row.who].turn == asked.turn), None)
    cost = reach = 0.0
    if asked and prompt and own in ends:
        ends[own] = time_of(asked)
        costs = _costs(fight, asked, prompt)
        likeliest = next((one.key for one in prompt.options[:2] if one.key in costs), "")
        cost = costs.get(focus or likeliest, 0.0)
        reach = ends[own] + max(costs.values(), default=0.0)
    longest = max([now, reach, *ends.values()]) - now + BAR_LEAD
    span = min(_LONGEST, max(4, _SCALE_STEP * ceil(longest / _SCALE_STEP)))
    drawn = []
    for row in rows:
        if row.who in ends:
            bar = min(1.0, (max(0.0, ends[row.who] - now) + BAR_LEAD) / span)
            added = min(1.0 - bar, cost / span) if row.who == own else 0.0
            note = _note(fight, owners[row.who])
            row = replace(row, bar=bar, cost=added, second=1 / span, note=note)
        members = tuple(replace(one, tags=_brief(one.tags)) for one in row.members)
        drawn.append(replace(row, tags=_brief(row.tags), members=members))
    return drawn


def _brief(tags: tuple[str, ...]) -> tuple[str, ...]:
    """The bars need the room, and health or `critical` already tells of the other wounds."""
    worded = ("serious" if one == "serious wound" else one for one in tags)
    return tuple(one for one in worded if one not in WOUND_TAGS)


def _costs(fight: Fight, who: Combatant, prompt: Prompt) -> dict[str, float]:
    """The options that would lengthen the bar, and by how much."""
    if prompt.kind not in ("turn", "choice"):
        return {}
    keys = [one.key for one in prompt.options if not one.blocked]
    return {key: seconds(fight, who, key) for key in keys if key in TIMED or key == AGAIN}


def _note(fight: Fight, who: Combatant) -> str:
    """Everyone can see an opening: each defence was made in the open."""
    penalties = who.sheet.maneuver_penalties
    return (
        f"maneuver −{penalties}"
        if penalties and not who.mob and fight.scene.level != "turns"
        else ""
    )
