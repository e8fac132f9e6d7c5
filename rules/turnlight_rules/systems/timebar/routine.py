"""What is routine in timebar."""

from turnlight_rules.prompts import Option, Prompt, Value
from turnlight_rules.routine import Question, Role, Routine
from turnlight_rules.state import AnyCombatant, AnyFight
from turnlight_rules.systems.timebar import tactics
from turnlight_rules.systems.timebar.attack import ATTACKS

_TARGETS = ("target", "aim_target", "feint_target")
# Each of these decides only how much time is lost or how far they get.
_MINOR_ROLLS = ("reaction_time", "training_save", "morale", "speed", "sprint")
_TIMES = ("other", "bind", "training_save", "body_save", "zone")
_ACTION_TIMES = ("weapon", "combat", "non_combat")


class TimebarRoutine(Routine):
    single = True
    first = ("attack", "weapon", "stand", "reload", "swap")
    repeats = (*(key for key in ATTACKS if key != "throw"), "weapon")
    questions = {
        **dict.fromkeys(_TARGETS, Question(Role.TARGET)),
        **{f"{name}_roll": Question(Role.MINOR) for name in _MINOR_ROLLS},
        **{f"{name}_time": Question(Role.MINOR, seconds=True) for name in _TIMES},
        **{f"stat.{name}_action": Question(seconds=True) for name in _ACTION_TIMES},
        "defence": Question(Role.HABIT, once=("passion", "cower", "none")),
        "attack_back": Question(Role.HABIT, "attack"),
        "use_passion": Question(Role.HABIT, "yes"),
        "half_step": Question(Role.HABIT),
        "won_step": Question(Role.HABIT),
        "damage": Question(miss=-1),
    }

    def question(self, prompt: Prompt) -> Question:
        if prompt.id == "weapon" and len(prompt.options) == 1:
            return Question(Role.GIVEN)
        return super().question(prompt)

    def usual(self, fight: AnyFight, prompt: Prompt) -> Value | None:
        return tactics.advice(fight, prompt) or super().usual(fight, prompt)

    def name(self, fight: AnyFight, who: AnyCombatant, action: Option) -> str:
        if action.key not in self.repeats or not who.sheet.weapons:
            return action.label
        weapon = who.sheet.weapon.name
        how = "" if action.key in ("attack", "weapon") else f", {action.label.lower()}"
        return who.private(weapon[:1].upper() + weapon[1:] + how, action.label)
