"""What OpenRPG adds to the screen: stamina, the action, movement and the weapon in hand."""

from msgspec.structs import replace

from turnlight_rules.prompts import Prompt
from turnlight_rules.rows import with_targets
from turnlight_rules.summary import Headline, Pips, Row
from turnlight_rules.systems.openrpg.checks import current_tier, written_target
from turnlight_rules.systems.openrpg.fatigue import tiredness
from turnlight_rules.systems.openrpg.movement import hexes_left, hindrances
from turnlight_rules.systems.openrpg.sheet import Combatant, Fight
from turnlight_rules.systems.openrpg.weapons import in_hand, skill_for
from turnlight_rules.text import signed


def headline(
    fight: Fight, who: Combatant | None, prompt: Prompt | None, plain: Headline
) -> Headline:
    if who is None or prompt is None or fight.scene.level == "turns":
        return plain
    sheet, facts = who.sheet, []
    if tired := tiredness(fight.house, sheet):
        facts.append(f"{tired.name} {signed(tired.modifier)}")
    if prompt.kind == "turn":
        if who.id in fight.state.finished:
            facts.append("action spent")
        elif weapon := in_hand(sheet):
            ammo = "" if weapon.ammo is None else f" ×{weapon.ammo}"
            tier = current_tier(fight, who, fight.get(who.target))
            target = written_target(who, skill_for(sheet, weapon), tier)
            facts.append(weapon.name + ammo + ("" if target is None else f": beat {target}"))
        if (left := hexes_left(fight, who)) is not None:
            facts.append(", ".join([f"move {left}", *hindrances(fight, who)]))
    return replace(plain, pips=_stamina(who), facts=(*plain.facts, *facts))


def rows(fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool) -> list[Row]:
    rows = with_targets(fight, rows, gm)
    return rows if fight.scene.level == "turns" else [_with_fatigue(fight, row, gm) for row in rows]


def _with_fatigue(fight: Fight, row: Row, gm: bool) -> Row:
    who = fight.get(row.who)
    if who is None or row.out or row.members or not (gm or who.pc):
        return row
    tired = tiredness(fight.house, who.sheet)
    return replace(row, tags=(*row.tags, tired.name) if tired else row.tags, pips=_stamina(who))


def _stamina(who: Combatant) -> tuple[Pips, ...]:
    left, most = who.sheet.stamina, who.sheet.max_stamina
    return (Pips(left, most, "stamina"),) if left is not None and most else ()
