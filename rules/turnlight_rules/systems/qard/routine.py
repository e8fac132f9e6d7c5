"""What is routine in qard."""

from collections.abc import Sequence

from turnlight_rules.mobs import AGAIN
from turnlight_rules.prompts import CANCEL, DONE, Option, Prompt, Value
from turnlight_rules.routine import Question, Role, Routine
from turnlight_rules.state import AnyCombatant, AnyFight
from turnlight_rules.systems.qard import weapons
from turnlight_rules.systems.qard.attacks import MISS
from turnlight_rules.systems.qard.cardplay import BEST
from turnlight_rules.systems.qard.declare import ATTACK
from turnlight_rules.systems.qard.hands import is_dealt
from turnlight_rules.systems.qard.turn import FOLLOW
from turnlight_rules.systems.qard.wounds import COUNTS

_PLAYS = ("attack", "dodge", "block", "shield", "interpose", "change", "feat", "notice")
_PLAYED = Question(usual=BEST, ending="card_suit", once=("again",))


class QardRoutine(Routine):
    single = True
    repeats = (ATTACK, AGAIN)
    questions = {
        **{f"{name}_card": _PLAYED for name in (*_PLAYS, "edge", "push", "trump")},
        "narrator_tap": Question(usual="draw"),
        "narrator_card": Question(ending="card_aura"),
        "open_exchange": Question(Role.RARE, "same", label="The foes' plans"),
        "declaration": Question(Role.HABIT, ATTACK),
        "target": Question(Role.TARGET),
        "charge_target": Question(Role.TARGET),
        "damage": Question(miss=MISS),
        "discard": Question(usual=CANCEL, outcomes=COUNTS),
        "wrap_up": Question(usual=DONE),
        "spend_doom": Question(Role.RARE, DONE, label="Spend doom"),
        "off_balance": Question(Role.RARE, "no", label="Penalty for the change"),
    }

    def question(self, prompt: Prompt) -> Question:
        if prompt.id in ("narrator_tap", "open_exchange"):
            if prompt.option("end"):
                return Question(usual="end")
            if prompt.option("real"):  # The one moment at which a tap brings in real cards.
                return Question(usual="same")
        if prompt.id == "declared_target":
            standing = prompt.option(prompt.start)
            return Question(Role.GIVEN, prompt.start) if standing else Question(Role.TARGET)
        return super().question(prompt)

    def usual(self, fight: AnyFight, prompt: Prompt) -> Value | None:
        usual = super().usual(fight, prompt)
        asked = any(who.orders == "ask" and not who.pc for who in fight.combatants)
        return None if usual == "same" and asked else usual

    def opening(self, fight: AnyFight, who: AnyCombatant) -> Sequence[str]:
        plan = fight.state.plan(who)
        moot = ["change"] if plan.declared == ATTACK and plan.target else []
        return (FOLLOW, AGAIN if is_dealt(fight, who) else ATTACK, *moot)

    def stage(self, fight: AnyFight) -> int:
        return int(fight.state.passes)

    def luck(self, fight: AnyFight) -> int:
        state = fight.state
        return fight.scene.rolls + (0 if state.real else len(state.discards) + len(state.bank))

    def name(self, fight: AnyFight, who: AnyCombatant, action: Option) -> str:
        if action.key not in self.repeats or not (who.sheet.weapons or who.sheet.powers):
            return action.label
        best = ", best play" if action.key == AGAIN and is_dealt(fight, who) else ""
        return who.private(weapons.wielded(who).name + best, action.label)
