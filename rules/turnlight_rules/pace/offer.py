"""The usual thing at a question: what it is called, and where it leads."""

from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from turnlight_rules.engine import Moment
from turnlight_rules.pace import usual
from turnlight_rules.pace.chain import Chain, Choice
from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.routine import Role
from turnlight_rules.state import AnyCombatant
from turnlight_rules.text import counted


class Offer(NamedTuple):
    choice: Choice
    label: str  # In marked text.
    targets: Prompt | None = None  # Where it takes a target: the question that it answers.
    lead: Prompt | None = None  # What they are asked next, if nothing is rolled or said first.
    miss: Choice | None = None  # All of it, and a miss.
    outcomes: tuple[tuple[str, Choice], ...] = ()  # All of it with each rarer outcome, by label.
    afresh: Choice | None = None  # The same, but with its sealed choices made anew.

    def at(self, target: Value | None) -> Choice:
        """The same at another target; None asks which."""
        assert self.targets is not None
        return replace(self.choice, then=((self.targets.id, target),))


def offer(moment: Moment, prompt: Prompt) -> Offer | None:
    """None if the question has no usual answer."""
    who, routine = moment.fight.get(prompt.who), moment.system.routine
    value, actions = usual.usual_answer(moment, prompt), []
    if value is None and who and prompt.kind == "turn":
        actions = usual.plan(moment, prompt, who)
        value = actions[0] if actions else None
    if value is None or (option := prompt.option(value)) is None:
        return None
    choice, arrow = Choice(value, usual=bool(actions) or prompt.kind != "turn"), ""
    targets = _targets(moment, prompt, value)
    if targets:
        if (target := usual.likely_target(moment, targets)) is None:
            return None
        choice = replace(choice, then=((targets.id, target),))
        arrow = f" → {moment.fight.get(int(target))}"
    if who and actions:
        parts = _turn_parts(moment, prompt, who, actions, arrow)
    else:
        parts = [(routine.name(moment.fight, who, option) if who else option.label) + arrow]
    return _with_lead(moment, prompt, Offer(choice, ", ".join(parts), targets), parts)


def _targets(moment: Moment, prompt: Prompt, value: Value) -> Prompt | None:
    after = moment.answer(prompt, value)
    if after.frame.mid_action and _nothing_rolled(moment, after):
        asked = after.frame.prompts[0]
        if asked.who == prompt.who and usual.role_of(after, asked) is Role.TARGET:
            return asked
    return None


def _turn_parts(
    moment: Moment, prompt: Prompt, who: AnyCombatant, actions: list[str], arrow: str
) -> list[str]:
    """Such as "Rifle ×2 → Gnoll 2, dodge, end"."""
    parts: list[str] = []
    for action, run in groupby(actions):
        option, times = prompt.option(action), len(list(run))
        assert option is not None
        name = moment.system.routine.name(moment.fight, who, option) if not parts else option.label
        name += f" ×{times}" if times > 1 else ""
        parts.append(name.lower() if parts else name + arrow)
    done = {deed.who for deed in moment.frame.habits.deeds}
    members = moment.system.taking(moment.fight, who.turn)
    mates = [one for one in members if not (one is who or one.hidden)]
    if waiting := sum(one.id not in done and not moment.system.is_out(one) for one in mates):
        parts.append(counted(waiting, "other"))
    return parts if moment.system.routine.single else [*parts, "end"]


def _with_lead(moment: Moment, prompt: Prompt, found: Offer, parts: list[str]) -> Offer:
    chain = Chain(moment).choose(prompt, found.choice)
    while chain.now.frame.mid_action and _nothing_rolled(moment, chain.now):
        if not chain.step():
            break
    else:
        return found
    lead = chain.now.frame.prompts[0]
    if lead.who != prompt.who or lead.private or lead.asks_a_figure:
        return found
    if lead.kind == "sealed":
        return _as_before(chain.now, found, parts)
    question = moment.system.routine.question(lead)

    def then(value: Value) -> Choice:
        return replace(found.choice, then=(*found.choice.then, (lead.id, value)))

    found = found._replace(lead=lead)
    if question.miss is not None and usual.allowed(lead, question.miss):
        found = found._replace(miss=then(question.miss))
    if question.role is Role.OUTCOME and (outcome := lead.option(question.usual or "")):
        label = ", ".join([f"{parts[0]}: {outcome.label.lower()}", *parts[1:]])
        rarer = (one for one in lead.options if one.key not in (outcome.key, question.miss))
        outcomes = tuple((one.label, then(one.key)) for one in rarer if not one.blocked)
        found = found._replace(choice=then(outcome.key), label=label, outcomes=outcomes)
    return found


def _as_before(sealed: Moment, found: Offer, parts: list[str]) -> Offer:
    """With nobody else left to choose there is no secret to keep, so the same press will do."""
    first, *others = sealed.frame.prompts
    before = usual.habit_of(sealed, sealed.asked).answers
    if others or first.id not in before:
        return found
    asked = filter(None, (first, sealed_after(sealed)))
    kept = tuple((one.id, before.get(one.id)) for one in asked)
    choice = replace(found.choice, then=(*found.choice.then, *kept))
    label = ", ".join([f"{parts[0]} as before", *parts[1:]])
    return found._replace(choice=choice, label=label, afresh=found.choice)


def _nothing_rolled(before: Moment, after: Moment) -> bool:
    """Otherwise the buttons would tell what the dice are about to show."""
    luck = before.system.routine.luck
    return luck(before.fight) == luck(after.fight)


def endings(moment: Moment, prompt: Prompt, number: int) -> list[tuple[str, Choice]]:
    """This number with each answer to the small question that follows it, by label."""
    question = moment.system.routine.question(prompt)
    if not (question.ending and usual.allowed(prompt, number)):
        return []
    for asked in moment.answer(prompt, number).frame.prompts:
        if asked.id == question.ending:
            options = (one for one in asked.choices if one.key not in question.once)
            return [(one.label, Choice(number, ((asked.id, one.key),))) for one in options]
    return []


def sealed_after(moment: Moment) -> Prompt | None:
    """The question of habit that the same people are asked straight after this sealed one."""
    after = moment
    for prompt in moment.frame.prompts:
        after = after.answer(prompt, prompt.choices[0].key)
    if after.frame.sealed and after.frame.mid_action and _nothing_rolled(moment, after):
        asked = {prompt.who for prompt in after.frame.prompts}
        first = after.frame.prompts[0]
        if asked >= {prompt.who for prompt in moment.frame.prompts}:
            return first if usual.role_of(after, first) is Role.HABIT else None
    return None
