"""What someone would usually answer, and whether that needs asking."""

from collections import Counter
from collections.abc import Sequence

from turnlight_rules.engine import Moment
from turnlight_rules.habits import Deed, Habit
from turnlight_rules.mobs import NEXT_ONE
from turnlight_rules.prompts import CANCEL, DEVICE, DONE, Answer, Prompt, Value
from turnlight_rules.routine import Role, Routine
from turnlight_rules.state import AnyCombatant


def allowed(prompt: Prompt, value: Value | None) -> bool:
    if isinstance(value, int):
        return prompt.kind == "number" and prompt.low <= value <= prompt.ceiling
    option = prompt.option(value or "")
    return option is not None and not option.blocked


def habit_of(moment: Moment, who: AnyCombatant | None) -> Habit:
    return moment.frame.habits.of.get(who.turn if who else 0) or Habit()


def role_of(moment: Moment, prompt: Prompt) -> Role:
    return moment.system.routine.question(prompt).role


# Turns


def deeds_of(moment: Moment, who: AnyCombatant) -> list[Deed]:
    return [deed for deed in moment.frame.habits.deeds if deed.who == who.id]


def learnt(routine: Routine, deeds: Sequence[Deed]) -> list[str]:
    """The routine that these deeds teach: that of the last to pick an action worth repeating.

    The usual thing teaches nothing, or a turn cut short by a reload would shorten it for good.
    """
    worthwhile = [deed for deed in deeds if routine.repeats_action(deed.action)]
    teachers = [deed.who for deed in worthwhile if deed.picked]
    return [deed.action for deed in worthwhile if deed.who in teachers[-1:]]


def plan(moment: Moment, prompt: Prompt, who: AnyCombatant) -> list[str]:
    """What is left of their routine, from the first action that is possible now."""
    routine = moment.system.routine
    others = [deed for deed in moment.frame.habits.deeds if deed.who != who.id]
    done = [deed.action for deed in deeds_of(moment, who) if routine.repeats_action(deed.action)]
    own = learnt(routine, others) or habit_of(moment, who).routine
    if routine.single:
        liked = (*own[-1:], *routine.opening(moment.fight, who))
        return [action for action in liked if allowed(prompt, action)][:1]
    for actions in (own, routine.opening(moment.fight, who)):
        left = list(actions)
        for action in done:
            if left:  # An action from outside the routine takes the place of its next one.
                left.remove(action if action in left else left[0])
        left = routine.affordable(moment.fight, who, left)
        left = [action for action in left if allowed(prompt, action)]
        if left or (actions and done):
            return left
    return []


def way_out(prompt: Prompt) -> Value | None:
    """What ends this one's part of the turn."""
    return next((key for key in (NEXT_ONE, DONE) if allowed(prompt, key)), None)


def is_spent(moment: Moment, prompt: Prompt, who: AnyCombatant) -> bool:
    """Whether they have acted, and have nothing left that could matter."""
    idle = (*moment.system.routine.asides, NEXT_ONE)
    open_to_them = (one for one in prompt.options if not (one.blocked or one.unlisted))
    return bool(deeds_of(moment, who)) and all(one.key in idle for one in open_to_them)


# Targets


def foes_on(moment: Moment, prompt: Prompt) -> list[AnyCombatant]:
    """Those on a list of targets who stand, in sight, on the other side."""
    asker, everyone = moment.fight.get(prompt.who), {who.id: who for who in moment.fight.combatants}
    listed = (everyone.get(one.who or 0) for one in prompt.options if not one.blocked)
    return [
        who
        for who in listed
        if who
        and asker
        and who.side != asker.side
        and not (who.hidden or moment.system.is_out(who))
    ]


def standing_target(moment: Moment, prompt: Prompt) -> Value | None:
    """Their last target if it is still a foe who stands; or the only one who does."""
    keys = [str(who.id) for who in foes_on(moment, prompt)]
    return prompt.start if prompt.start in keys else keys[0] if len(keys) == 1 else None


def likely_target(moment: Moment, prompt: Prompt) -> Value | None:
    """In a reaction, whoever has the turn. Else the standing one, or one whom few have gone for."""
    foes, active = foes_on(moment, prompt), moment.system.active(moment.fight)
    if provoker := next((who for who in foes if who.turn == active), None):
        return str(provoker.id)
    seen = [who for who in moment.fight.combatants if not who.hidden]
    beset = Counter(who.target for who in seen if not moment.system.is_out(who))
    least = min(foes, key=lambda who: (beset[who.id], who.target != prompt.who), default=None)
    return standing_target(moment, prompt) or (str(least.id) if least else None)


# Other questions


def usual_answer(moment: Moment, prompt: Prompt) -> Value | None:
    """As before, where that is remembered and still allowed; else what the system names."""
    habit = habit_of(moment, moment.fight.get(prompt.who))
    before = habit.answers.get(
        prompt.id, moment.frame.habits.figures.get(kin_figure(moment, prompt))
    )
    candidates = (before, moment.system.routine.usual(moment.fight, prompt))
    return next((value for value in candidates if allowed(prompt, value)), None)


def kin_figure(moment: Moment, prompt: Prompt) -> str:
    """What a figure is remembered under, if it is for one of several alike."""
    whose = moment.fight.get(prompt.about or prompt.who)
    return f"{whose.kin} {prompt.id}" if prompt.asks_a_figure and whose and whose.kin else ""


def first_allowed(prompt: Prompt) -> Value | None:
    listed = (one for one in prompt.choices if not (one.blocked or one.unlisted))
    return next((one.key for one in listed if one.key != CANCEL), None)


def has_standing_orders(who: AnyCombatant) -> bool:
    """For every question of habit. A foe has unless the GM wants to be asked."""
    return who.orders == "standing" or (who.orders is None and not (who.pc or who.seat))


def routine_answer(moment: Moment, prompt: Prompt) -> Value | None:
    """The answer that goes without asking, if there is one."""
    who, running = moment.fight.get(prompt.who), moment.frame.habits.running
    habit = habit_of(moment, who)
    if allowed(prompt, ahead := habit.ahead.get(prompt.id)):
        return ahead
    if prompt.kind == "turn":
        return _routine_action(moment, prompt, who) if who else None
    match role_of(moment, prompt):
        case Role.TARGET if running or len(foes_on(moment, prompt)) == 1:
            return standing_target(moment, prompt)
        case Role.DETAIL if running:
            return usual_answer(moment, prompt)
        case Role.HABIT if who and has_standing_orders(who):
            usual = usual_answer(moment, prompt)
            return first_allowed(prompt) if usual is None else usual
        case Role.HABIT if prompt.id in habit.standing:
            return last if allowed(prompt, last := habit.answers.get(prompt.id)) else None
        case Role.MINOR if who and who.minor_dice == "device" and allowed(prompt, DEVICE):
            return DEVICE
        case Role.GIVEN:
            return usual_answer(moment, prompt)
        case Role.RARE if not _is_wanted(moment, prompt):
            return usual_answer(moment, prompt)
    return None


def _is_wanted(moment: Moment, rare: Prompt) -> bool:
    """By Settings, or because it has been taken up in this action and now comes round again."""
    answers = (one for one in moment.frame.record if isinstance(one, Answer))
    return rare.id in moment.fight.scene.asks or any(one.topic == rare.topic for one in answers)


def _routine_action(moment: Moment, prompt: Prompt, who: AnyCombatant) -> Value | None:
    habits, acted = moment.frame.habits, bool(deeds_of(moment, who))
    if acted and moment.system.routine.single:
        return None  # That was something less than an action, which would have ended the turn.
    if is_spent(moment, prompt, who):
        return way_out(prompt)
    if not habits.running or (who.hidden and not acted):
        return None
    left = plan(moment, prompt, who)
    if allowed(prompt, pressing := moment.system.routine.usual(moment.fight, prompt)):
        # Button A did not say this, so a player is asked.
        again = any(deed.action == pressing for deed in deeds_of(moment, who))
        if who.pc or again:
            return None
        return pressing
    if left:
        return left[0]
    # Ending the turn for a member who has done nothing could cost the rest of the mob theirs.
    return way_out(prompt) if acted or allowed(prompt, NEXT_ONE) else None
