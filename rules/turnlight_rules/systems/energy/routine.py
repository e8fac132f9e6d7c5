"""What is routine in energy."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option, Prompt, Value
from turnlight_rules.routine import Question, Role, Routine
from turnlight_rules.systems.energy import ranged
from turnlight_rules.systems.energy.actions import ATTACKS
from turnlight_rules.systems.energy.arms import wielded
from turnlight_rules.systems.energy.attack import attack_cost
from turnlight_rules.systems.energy.blow import HIT, MISS
from turnlight_rules.systems.energy.conditions import helpless
from turnlight_rules.systems.energy.effort import Cost, lacks, left, would_tire
from turnlight_rules.systems.energy.engagement import contested
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.menu import cannot_attack
from turnlight_rules.systems.energy.sheet import Combatant, Fight
from turnlight_rules.systems.energy.situation import situation_of

_WHOLE_TURNS = ("exchange", "together", "joint", "alone")  # Nothing routine follows one of these.
_NAMES = {"attack": "{}", "aim": "Aim {}", "ready": "Ready {}", "throw": "Throw {}"}


class EnergyRoutine(Routine):
    repeats = (*ATTACKS, "aim", "exchange")
    asides = ("situation",)
    near = ("engage",)
    questions = {
        "target": Question(Role.TARGET),
        "engage_target": Question(Role.TARGET),
        "overpower_target": Question(Role.TARGET),
        "aim_target": Question(Role.TARGET),
        "in_the_area": Question(Role.SEVERAL),
        "power": Question(Role.DETAIL),
        "defence": Question(Role.HABIT, once=("ally",)),
        "shield_ally": Question(Role.HABIT, "block"),
        "stance": Question(Role.HABIT, "neutral"),
        "primary_action": Question(Role.HABIT, "attack"),
        "modifiers": Question(Role.RARE, DONE, label="Exchange modifiers"),
        "damage": Question(Role.OUTCOME, HIT.key, MISS.key, (HIT.key, MISS.key)),
        "read_aim_roll": Question(Role.MINOR),
        "read_signal_roll": Question(Role.MINOR),
        "scope_roll": Question(Role.MINOR),
        "sprint_roll": Question(Role.MINOR),
        "reaction": Question(usual="attack"),
        "run": Question(usual=DONE),
        "talk": Question(usual=DONE),
    }

    def question(self, prompt: Prompt) -> Question:
        if prompt.id == "teammate" and not prompt.options:  # Everyone has joined in.
            return Question(Role.GIVEN, DONE)
        return super().question(prompt)

    def opening(self, fight: Fight, who: Combatant) -> Sequence[str]:
        if contested(fight, who):
            return ("exchange",)
        shoots = wielded(fight.house, who).ranged
        if shoots and who.pc:
            return ("aim", "attack")
        if cannot_attack(fight, who):
            return ("ready",) if shoots else ("light",)
        return ("attack",)

    def affordable(self, fight: Fight, who: Combatant, actions: list[str]) -> list[str]:
        if fight.scene.level == "turns" or fight.state.times(who, *_WHOLE_TURNS):
            return []
        if contested(fight, who):
            return [action for action in actions if action == "exchange"][:1]
        weapon, blows = wielded(fight.house, who), [one for one in actions if one != "aim"]
        aim = who.sheet.tally.aim
        if ("aim" in actions or aim) and not _has_struck(fight, who):
            # An aim is worth taking only with the time to shoot, and is always followed by a shot.
            aims = not (aim or fight.state.times(who, "aim")) and _can_aim(fight, who, 1)
            shots = [] if cannot_attack(fight, who) else blows or ["attack"]
            return ["aim", *shots] if aims else shots
        cost = attack_cost(fight.house, weapon)
        while blows[1:] and cannot_attack(fight, who, Cost(*(part * len(blows) for part in cost))):
            blows.pop()
        return blows

    def usual(self, fight: Fight, prompt: Prompt) -> Value | None:
        who = fight.get(prompt.who)
        allowed = [option.key for option in prompt.options if not option.blocked]
        match prompt.id:
            case "turn" if who:
                return _pressing(fight, who, allowed)
            case "defence" if who:
                # A dodge needs the GM to look at the map, so it is no foe's standing order.
                wanted = ("block", "dodge") if who.pc else ("block",)
                return next((key for key in wanted if key in allowed), DONE)
            case "aim" if who and who.pc:
                return _usual_aim(fight, who, int(prompt.start))
            case "power" if who:
                return min(left(who).physical or 1, wielded(fight.house, who).power or 1)
            case "situation.distance" | "situation.height" | "situation.size" if who:
                return int(getattr(situation_of(fight, who), prompt.id.partition(".")[2]))
            case "weapon" if who:
                return _another_weapon(fight, who)
            case "winner" | "next_winner":
                return allowed[0]
        return super().usual(fight, prompt)

    def name(self, fight: Fight, who: Combatant, action: Option) -> str:
        weapon = wielded(fight.house, who).name
        if action.key == "light":
            return who.private(action.label, "Attack")  # It would tell what energy a foe has left.
        if action.key not in _NAMES or weapon == Weapon().name:
            return action.label
        name = _NAMES[action.key].format(weapon)
        return who.private(name[:1].upper() + name[1:], action.label)


def _has_struck(fight: Fight, who: Combatant) -> bool:
    return bool(fight.state.times(who, *ATTACKS, *_WHOLE_TURNS))


def _can_aim(fight: Fight, who: Combatant, mental: int) -> bool:
    """And still shoot."""
    aiming = ranged.aim_cost(fight.house, wielded(fight.house, who), mental)
    return not cannot_attack(fight, who, aiming.plus(Cost(time=fight.house.fire_time)))


def _usual_aim(fight: Fight, who: Combatant, most: int) -> int | None:
    """The most that leaves time to shoot and, if any does, brings no fatigue."""
    weapon = wielded(fight.house, who)
    able = [mental for mental in range(most, 0, -1) if _can_aim(fight, who, mental)]
    easy = (one for one in able if not would_tire(who, ranged.aim_cost(fight.house, weapon, one)))
    return next(easy, able[0] if able else None)


def _pressing(fight: Fight, who: Combatant, allowed: list[str]) -> str | None:
    """What has to come before they can fight."""
    if "steady" in allowed:
        return "steady"
    if who.mob and all(map(_is_inert, fight.sharing(who.turn))):
        return DONE
    weapon = wielded(fight.house, who)
    if _has_struck(fight, who) or not weapon.ranged:
        return None
    if ranged.empty(weapon):
        return "weapon"
    if weapon.ready:
        return None
    if contested(fight, who):  # An exchange readies it on the way, if there is time.
        return "ready" if lacks(who, attack_cost(fight.house, weapon)) else None
    return "ready" if who.pc else None


def _is_inert(who: Combatant) -> bool:
    """Helpless, and not from a pain or fear that they could master."""
    return bool(helpless(who)) and not who.sheet.tally.shaken


def _another_weapon(fight: Fight, who: Combatant) -> str:
    """The key of the first that they could fight with instead. Bare hands come last."""
    weapons, in_hand = who.sheet.weapons, wielded(fight.house, who)
    fit = (at for at, one in enumerate(weapons, 1) if one is not in_hand and not ranged.empty(one))
    return str(next(fit, len(weapons) + 1))
