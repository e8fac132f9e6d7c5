"""What the screen adds: the phase, the Narrator's card, and who has declared."""

from msgspec.structs import replace

from turnlight_rules.prompts import Prompt
from turnlight_rules.summary import Headline, Mark, Row
from turnlight_rules.systems.qard import narrator, piles
from turnlight_rules.systems.qard.state import Combatant, Fight

_PHASES = {
    "draw": "Draw",
    "intend": "NPC plans",
    "declare": "Declare",
    "primary": "Actions",
    "contingent": "Contingent",
    "wrap": "Wrap-up",
}


def headline(
    fight: Fight, who: Combatant | None, prompt: Prompt | None, plain: Headline
) -> Headline:
    state = fight.state
    corner = f"Exchange {max(state.round, 1)}"
    if fight.scene.level != "turns" or state.phase == "contingent":
        corner += f" · {_PHASES[state.phase]}"
    facts = list(plain.facts)
    if state.bank and not (prompt and prompt.kind == "pick"):  # A list needs the room.
        facts.append(f"doom {sum(card.value for card in piles.faces(fight, state.bank))}")
    if state.boost:
        facts.append(f"doom +{state.boost} next")
    card = narrator.card_of(fight)
    return replace(plain, corner=corner, card=card.face if card else "", facts=tuple(facts))


def rows(fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool) -> list[Row]:
    sealing = prompt is not None and prompt.kind == "sealed"
    shown = []
    for row in rows:
        who = fight.get(row.who)
        if who and not row.out:
            row = replace(row, note=_note(fight, who, gm), mark=_mark(fight, row, sealing))
        shown.append(row)
    return shown


def _note(fight: Fight, who: Combatant, gm: bool) -> str:
    plan = fight.state.plan(who)
    if who.pc and who.sheet.hand and who.sheet.wounds:
        return f"owes {who.sheet.wounds}"
    if plan.contingents and plan.contingents[0].kind != "action":
        return plan.contingents[0].kind
    return plan.declared if gm or plan.shown else ""


def _mark(fight: Fight, row: Row, sealing: bool) -> Mark:
    phase = fight.state.phase
    if phase == "draw":
        return "" if row.mark == "active" else row.mark
    if not sealing or row.mark == "waiting":
        return row.mark
    return "" if row.pc and phase == "intend" else "ready"
