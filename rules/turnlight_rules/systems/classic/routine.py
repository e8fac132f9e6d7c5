"""What is routine in classic."""

from collections.abc import Sequence

from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.routine import Question, Role, Routine
from turnlight_rules.state import AnyCombatant, AnyFight
from turnlight_rules.systems.classic.attack import ATTACK, usual_attacks


class ClassicRoutine(Routine):
    questions = {
        "target": Question(Role.TARGET),
        "damage": Question(miss=0),
        "dying": Question(usual="success"),
        "caught": Question(Role.SEVERAL),
        "saved": Question(Role.SEVERAL),
    }

    def opening(self, fight: AnyFight, who: AnyCombatant) -> Sequence[str]:
        return usual_attacks(who)

    def affordable(self, fight: AnyFight, who: AnyCombatant, actions: list[str]) -> list[str]:
        return [] if who.id in fight.state.blasted else actions

    def usual(self, fight: AnyFight, prompt: Prompt) -> Value | None:
        if prompt.id == "reaction":
            open_to_them = (one.key for one in prompt.options if not one.blocked)
            return next((key for key in open_to_them if key.startswith(("off_turn", ATTACK))), None)
        return super().usual(fight, prompt)
