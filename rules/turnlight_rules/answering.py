"""Answers given in words: `next`, `answer LABEL` and `act ACTION TARGET`."""

import re

from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import field_key, quoted
from turnlight_rules.pace.chain import Chain, Choice
from turnlight_rules.prompts import CANCEL, Prompt, Value
from turnlight_rules.report import console_prompt
from turnlight_rules.roster import find
from turnlight_rules.text import for_gm
from turnlight_rules.view import View


def answer(moment: Moment, words: str, *, overrule: bool = False) -> Moment:
    prompt = _asked(moment)
    return Chain(moment).choose(prompt, _choice(moment, prompt, words, overrule)).finish()


def end_turn(moment: Moment) -> Moment:
    nobody_had_it = moment.system.active(moment.fight) is None and moment.frame.errand
    chain, prompt = _turn(moment)
    if nobody_had_it:
        return (
            chain.finish()
        )  # Skipping the question has only now begun a turn: don't end that too.
    if prompt.done is None:
        raise Refused("this turn needs an answer")
    return chain.choose(prompt, Choice(prompt.done.key, overrule=True)).finish()


def act(moment: Moment, action: str, target: str = "", *, overrule: bool = False) -> list[Moment]:
    """The moment after each answer; at a brisk pace, only the last."""
    chain, prompt = _turn(moment)
    chain.choose(prompt, _choice(chain.now, prompt, action, overrule))
    if target:
        prompt = _asked(chain.now)
        if not chain.now.frame.mid_action:
            raise Refused(f"{quoted(action)} takes no target")
        if not any(option.who for option in prompt.options):
            raise Refused(f"{quoted(action)} asks something else before a target; leave it out")
        if not moment.brisk:
            return [chain.finish(), answer(chain.now, target, overrule=overrule)]
        chain.choose(prompt, _choice(chain.now, prompt, target, overrule))
    return [chain.finish()]


def _asked(moment: Moment) -> Prompt:
    if prompt := console_prompt(View(moment)):
        return prompt
    raise Refused("the fight is over")


def _turn(moment: Moment) -> tuple[Chain, Prompt]:
    """The turn's own prompt, past any question that can be skipped."""
    chain, prompt = Chain(moment), _asked(moment)
    while moment.frame.errand and not moment.frame.mid_action and prompt.option(CANCEL):
        moment = chain.choose(prompt, Choice(CANCEL)).now
        prompt = _asked(moment)
    if prompt.kind != "turn":
        if moment.frame.mid_action:
            raise Refused("a question is open in mid-action: answer it, or undo")
        raise Refused("a question is open: answer it first")
    return chain, prompt


def _choice(moment: Moment, prompt: Prompt, words: str, overrule: bool) -> Choice:
    return Choice(_value(moment, prompt, words), overrule=overrule)


def _value(moment: Moment, prompt: Prompt, words: str) -> Value:
    digits = words.strip().replace("−", "-")
    if prompt.kind == "number" and re.fullmatch(r"[+-]?[0-9]{1,18}", digits):
        return int(digits)
    wanted = field_key(words)
    for option in prompt.choices:
        if field_key(for_gm(option.label)) == wanted:
            return option.key
    for option in prompt.choices:
        if option.who is None and field_key(option.key) == wanted:
            return option.key
    if any(option.who for option in prompt.options):
        named = {who.id for who in find(moment.fight, words)}
        if key := next((option.key for option in prompt.options if option.who in named), None):
            return key
    if prompt.kind == "number":
        raise Refused(f"{quoted(words)} is not a number from {prompt.low} to {prompt.high}")
    labels = [one.label for one in View(moment).prompt(prompt).choices if not one.unlisted]
    raise Refused(f"{quoted(words)} is not an option{near_miss(words, labels)}")
