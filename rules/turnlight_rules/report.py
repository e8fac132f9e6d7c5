"""A view as plain data, for --json and the GM's page."""

from typing import Any

from turnlight_rules.fields import plain
from turnlight_rules.prompts import Prompt
from turnlight_rules.rows import health_word
from turnlight_rules.state import AnyCombatant
from turnlight_rules.view import View


def report(view: View) -> dict[str, Any]:
    frame, scene = view.moment.frame, view.fight.scene
    prompt = console_prompt(view)
    return {
        "name": scene.name,
        "system": view.system.id,
        "level": scene.level,
        "over": scene.over,
        "round": view.system.round(view.fight),
        "active": view.active(),
        "order": view.order(),
        "prompt": _prompt(view, prompt) if prompt else None,
        "waiting": list(dict.fromkeys(view.asked(one) for one in frame.prompts)),
        "combatants": [combatant_report(view, who) for who in view.combatants],
        "log": [line.text for line in view.lines(frame.news)],
    }


def console_prompt(view: View) -> Prompt | None:
    """The question that the GM answers: of several, one that no seat can."""
    prompts = view.moment.frame.prompts
    if len(prompts) > 1:
        seated = {who.id for who in view.fight.combatants if who.seat}
        prompts = [prompt for prompt in prompts if prompt.who not in seated] or prompts
    return prompts[0] if prompts else None


def _prompt(view: View, prompt: Prompt) -> dict[str, Any]:
    shown = view.prompt(prompt)
    asked = view.asked(prompt)
    fields = {
        "who": asked,
        "kind": shown.kind,
        "text": shown.text or (f"{asked}'s turn" if prompt.kind == "turn" else "A private choice"),
        "hint": shown.hint,
        "options": [one.label for one in shown.choices if not (one.unlisted or one.blocked)],
        "blocked": {
            one.label: one.blocked for one in shown.choices if one.blocked and not one.unlisted
        },
    }
    if shown.kind == "number" and not shown.private:
        return fields | {"low": shown.low, "high": shown.high, "start": shown.start}
    return fields


def combatant_report(view: View, who: AnyCombatant) -> dict[str, Any]:
    fields = {
        "name": who.name,
        "side": who.side,
        "number": who.number,
        "seat": who.seat,
        "stats": view.system.stats(who, plain(who.sheet), view.gm)
        if view.sees_figures(who)
        else {},
        "health": health_word(view.system, who),
        "tags": [worn.label for worn in who.tags],
    }
    return fields | {"hidden": who.hidden} if view.gm else fields
