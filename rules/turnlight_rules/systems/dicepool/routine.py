"""What is routine in dicepool."""

from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.routine import Routine
from turnlight_rules.state import AnyFight


class DicePoolRoutine(Routine):
    first = ("attack", "attack", "dodge")
    repeats = ("attack", "burst", "dodge", "block", "aim")

    def usual(self, fight: AnyFight, prompt: Prompt) -> Value | None:
        who = fight.get(prompt.who)
        if who and prompt.kind == "turn" and who.sheet.weapon.ammo == 0:
            return "reload"
        return super().usual(fight, prompt)
