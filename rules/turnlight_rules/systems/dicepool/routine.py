"""What is routine in dicepool."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option, Prompt, Value
from turnlight_rules.routine import Question, Role, Routine
from turnlight_rules.systems.dicepool import mecha, statuses, weapons
from turnlight_rules.systems.dicepool.effects import ROLL
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.menu import price_of
from turnlight_rules.systems.dicepool.state import Combatant, Fight
from turnlight_rules.systems.dicepool.weapons import STRIKES

_SEVERAL = ("cone", "blast", "suppress", "exposed", "surprise_some")


class DicePoolRoutine(Routine):
    repeats = ("attack", "burst", "dodge", "block", "aim")
    asides = ("situation", "weapon")
    questions = {
        "target": Question(Role.TARGET),
        "grapple_target": Question(Role.TARGET),
        "damage": Question(miss="miss"),
        "defence": Question(Role.HABIT),
        "defence_roll.needless": Question(Role.MINOR),
        "counter": Question(Role.HABIT, usual="yes"),
        "overwatch": Question(Role.HABIT, usual="yes"),
        "reaction": Question(usual="attack"),
        "hit_location": Question(Role.MINOR),
        "effect": Question(Role.RARE, ROLL, label="Choose the hit effect"),
        "effect_roll": Question(Role.MINOR),
        **dict.fromkeys(_SEVERAL, Question(Role.SEVERAL)),
    }

    def question(self, prompt: Prompt) -> Question:
        if prompt.id == "weapon" and len(prompt.options) == 1:
            return Question(Role.GIVEN, prompt.options[0].key)
        if prompt.id == "stat.weapons.ranged" and prompt.start:
            return Question(Role.GIVEN, prompt.start)
        return super().question(prompt)

    def usual(self, fight: Fight, prompt: Prompt) -> Value | None:
        who = fight.get(prompt.who)
        if who and prompt.kind == "turn":
            if who.mob and not any(_can_act(one, fight.house) for one in fight.sharing(who.turn)):
                return DONE
            allowed = {option.key for option in prompt.options if not option.blocked}
            return next((key for key in pressing(who, fight.house) if key in allowed), None)
        if who and prompt.id == "weapon" and (spare := weapons.spare(who)):
            return str(spare)
        return prompt.start if prompt.id == "defence" else super().usual(fight, prompt)

    def opening(self, fight: Fight, who: Combatant) -> Sequence[str]:
        dodge, block = who.sheet.skills.get("dodge", 0), who.sheet.skills.get("block", 0)
        # Which of a foe's two pools is the larger is not for the table to know.
        blocks = mecha.stalled(who) or (block > dodge and (who.pc or not dodge))
        return "attack", "attack", "block" if blocks else "dodge"

    def affordable(self, fight: Fight, who: Combatant, actions: list[str]) -> list[str]:
        """Shots are in a mode that will fire. A second attack is given up first, then the rest."""
        modes, kept = weapons.ready_modes(who.sheet.weapon, fight.house), []
        for action in actions:
            kept += modes[:1] if action in STRIKES and action not in modes else [action]
        left = statuses.actions_left(who, fight.house)
        while sum(price_of(action, who, fight.house) for action in kept) > left:
            strikes = [at for at, action in enumerate(kept) if action in STRIKES]
            del kept[strikes[-1] if strikes and len(strikes) + who.sheet.attacks > 1 else -1]
        return kept

    def name(self, fight: Fight, who: Combatant, action: Option) -> str:
        if action.key == "attack" and (name := who.sheet.weapon.name):
            return who.private(name, action.label)
        return action.label


def _can_act(who: Combatant, house: House) -> bool:
    return not (statuses.inert(who, house) or any(map(who.has, statuses.OUT)))


def pressing(who: Combatant, house: House) -> list[str]:
    """What their state calls for before any attack, the most urgent first."""
    weapon, wishes = who.sheet.weapon, ["flee", "cower"]
    if who.has(statuses.UNSTABLE):
        wishes.insert(0, "eject")
    if who.has(statuses.RESTRAINED):
        wishes.append("escape")
    if not weapons.seems_ranged(weapon):  # A gun shoots better from the ground.
        wishes.append("stand")
    if not weapons.ready_modes(weapon, house):
        wishes.append("reload")
    if not weapons.usable(weapon) and weapons.spare(who):
        wishes.append("weapon")
    return wishes
