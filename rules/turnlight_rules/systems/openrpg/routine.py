"""What is routine in OpenRPG."""

from turnlight_rules.prompts import DONE, Option, Prompt, Value
from turnlight_rules.routine import Question, Role, Routine
from turnlight_rules.systems.openrpg.consequences import FURTHER
from turnlight_rules.systems.openrpg.sheet import PRONE, Combatant, Fight
from turnlight_rules.systems.openrpg.weapons import empty, in_hand, next_weapon, type_of


class OpenRpgRoutine(Routine):
    # Not "move": one who attacks by name may want the rest of their movement.
    asides = ("situation", "weapon")
    questions = {
        "target": Question(Role.TARGET),
        "attack_outcome": Question(Role.OUTCOME, usual="success", miss="failure"),
        "defence": Question(Role.HABIT),
        "hit_location": Question(Role.MINOR),
        "ledger_roll": Question(Role.MINOR),
        "consequence_term": Question(Role.RARE, label="Choose the consequence"),
        FURTHER: Question(Role.RARE, usual=DONE, label="A further consequence"),
        "surprise_some": Question(Role.SEVERAL),
    }

    def usual(self, fight: Fight, prompt: Prompt) -> Value | None:
        who = fight.get(prompt.who)
        if prompt.id in ("defence", "consequence_term"):
            return prompt.start or None
        if who and prompt.id == "weapon" and empty(in_hand(who.sheet)):
            return next_weapon(who.sheet)
        if who and prompt.kind == "turn" and who.id not in fight.state.finished:
            return pressing(who)
        return super().usual(fight, prompt)

    def name(self, fight: Fight, who: Combatant, action: Option) -> str:
        weapon = in_hand(who.sheet)
        if action.key == "attack" and weapon:
            return who.private(weapon.name.capitalize(), action.label)
        return "Change weapon" if action.key == "weapon" else action.label


def pressing(who: Combatant) -> str | None:
    """What their state calls for before they attack."""
    weapon = in_hand(who.sheet)
    if empty(weapon):
        return "weapon"
    return "stand" if who.has(PRONE) and not (weapon and type_of(weapon) == "ranged") else None
