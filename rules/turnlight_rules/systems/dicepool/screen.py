"""What the screen adds: action pips, the defence penalty, field and ammunition."""

from msgspec.structs import replace

from turnlight_rules.prompts import Prompt
from turnlight_rules.rows import with_targets
from turnlight_rules.state import SURPRISED
from turnlight_rules.summary import Headline, Pips, Row
from turnlight_rules.systems.dicepool import mecha, statuses
from turnlight_rules.systems.dicepool.initiative import lag_counts
from turnlight_rules.systems.dicepool.pools import following
from turnlight_rules.systems.dicepool.sheet import SIDES
from turnlight_rules.systems.dicepool.state import Combatant, Fight, Situation
from turnlight_rules.systems.dicepool.weapons import rounds_left, skills_for
from turnlight_rules.text import signed

_GUARDS = (statuses.DODGING, statuses.BLOCKING, statuses.FULL_DEFENCE)


def headline(
    fight: Fight, who: Combatant | None, prompt: Prompt | None, plain: Headline
) -> Headline:
    """Everyone has seen what an NPC spent, so its actions show, though its sheet doesn't."""
    if fight.state.round <= 1 and any(w.has(SURPRISED) and not w.hidden for w in fight.combatants):
        plain = replace(plain, corner="Surprise round")
    with_figures = who is not None
    who = fight.get(prompt.who) if prompt else None
    if who is None or (who.hidden and not with_figures) or fight.scene.level == "turns":
        return plain
    sheet = who.sheet
    facts, pips = [], []
    if who.turn == fight.state.active:
        left = statuses.actions_left(who, fight.house)
        pips.append(Pips(left, max(left, statuses.allowance(who, fight.house), 1), "actions"))
        if who.mob and prompt and prompt.kind == "turn":
            facts.append(who.name)
        if prompt and (prompt.kind == "pick" or (left and prompt.kind == "turn")):
            facts += [_ease(fight, who, with_figures), *_situation(fight.state.situation)]
    elif sheet.defences > 1 and prompt and prompt.kind == "number":
        facts.append(following(sheet.defences - 1, "defence"))
    if with_figures:
        facts.append(" ".join(filter(None, (sheet.weapon.name, rounds_left(sheet.weapon)))))
        facts.append(_field(who))
        facts.append(" ".join(f"{part[:1].upper()}{hp}" for part, hp in sheet.parts.items()))
    return replace(plain, pips=tuple(pips), facts=(*filter(None, facts), *plain.facts))


def rows(fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool) -> list[Row]:
    return [_row(fight, row, gm) for row in with_targets(fight, rows, gm)]


def _row(fight: Fight, row: Row, gm: bool) -> Row:
    who = fight.get(row.who)
    if who is None or row.out:
        return row
    sheet = who.sheet
    members = [one for one in fight.sharing(who.turn) if gm or one is who or not one.hidden]
    penalty = max(one.sheet.defences for one in members)
    tags = [f"{name} −{penalty}" if penalty and name in _GUARDS else name for name in row.tags]
    tags += [f"no {part}" for part in sheet.parts if mecha.disabled(who, part)]
    if sheet.lagged and lag_counts(fight):
        tags.append("lagging")
    notes = []
    if (gm or who.pc) and len(members) == 1 and fight.scene.level != "turns":
        ammo = sheet.weapon.ammo
        notes = [_field(who), "" if ammo is None else f"ammo {ammo}" if ammo else "empty"]
    return replace(row, tags=tuple(tags), note=" · ".join(filter(None, notes)))


def _ease(fight: Fight, who: Combatant, with_figures: bool) -> str:
    """The Ease of their next attack, before the target is known."""
    sheet = who.sheet
    change = sum(status.ease for _, status in statuses.worn(who, fight.house)) - sheet.attacks
    if not with_figures:
        return f"Ease {signed(change)}" if change else ""
    base = sheet.ease_of(sheet.best_fit(skills_for(sheet.weapon))) or fight.house.ease
    return f"Ease {max(1, min(SIDES - 1, base + change))}"


def _situation(said: Situation | None) -> list[str]:
    if said is None:
        return []
    hidden = ("", "part concealed", "concealed")[said.concealment]
    return [
        "vs cover" if said.cover else "",
        hidden,
        f"dice {signed(said.dice)}" if said.dice else "",
    ]


def _field(who: Combatant) -> str:
    return f"field {who.sheet.field}" if who.sheet.max_field else ""
