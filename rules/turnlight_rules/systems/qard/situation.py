"""What makes an action harder or easier. For attacks it lasts until it is changed."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.qard.actions import Action
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.systems.qard.weapons import material_bonus
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import find_tag, put_on, untag
from turnlight_rules.text import counted

IN_COVER = "in cover"  # A tag. Its value is the material strength.


async def choose(table: Table, who: Combatant) -> None:
    """The target comes later, so most of this waits in their plan."""
    state = table.state
    options = [
        Option("harder", "A level harder", "untrained, awkward"),
        Option("easier", "A level easier"),
        Option("cover", "Target in cover", "a quarter of its material strength"),
        Option("none", "None", "for the last target too"),
        Option("far", "Target far off", "a level harder, both ways"),
        Option("dark", "Dark", "a level harder for everyone", checked=state.dark),
    ]
    key = await table.pick(who, "Situation", options, done=BACK_OUT, id="situation")
    plan = state.own_plan(who)
    if key == "cover":
        text, hint = "The cover's material strength", "A brick wall is 8"
        plan.cover = await table.number(who, text, 0, 100, 8, hint=hint, id="situation.cover")
    elif key == "far":
        plan.far = True
    elif key == "dark":
        state.dark = not state.dark
    elif key == "none":
        plan.situation, plan.cover, plan.far = 0, 0, False
        if target := table.fight.get(who.target):
            state.levels.get(who.turn, {}).pop(target.id, 0)
            _close_in(table, who, target)
            untag(target, IN_COVER)
    else:
        plan.situation += 1 if key == "harder" else -1
    table.say(f"{who}: {summary(table, who) or 'nothing in the way'}")


def _pair(who: Combatant, target: Combatant) -> list[int]:
    return sorted((who.turn, target.turn))


def _close_in(table: Table, who: Combatant, target: Combatant) -> None:
    table.state.far = [pair for pair in table.state.far if pair != _pair(who, target)]


def cover_of(table: Table, who: Combatant | None) -> int:
    worn = find_tag(who, IN_COVER) if who else None
    return 0 if worn is None else table.house.cover if worn.value is None else worn.value


def apply(table: Table, who: Combatant, target: Combatant, action: Action, *, ranged: bool) -> None:
    """Keep what was set for this attack, and put all that holds into its action."""
    state, plan = table.state, table.state.own_plan(who)
    if plan.situation:
        state.levels.setdefault(who.turn, {})[target.id] = plan.situation
    plan.situation = state.levels.get(who.turn, {}).get(target.id, 0)
    if plan.cover:
        put_on(table, target, IN_COVER).value = plan.cover
    far = ranged and (plan.far or _pair(who, target) in state.far)
    _close_in(table, who, target)
    state.far += [_pair(who, target)] if far else []
    action.hindrances = [why for why, holds in (("far", far), ("dark", state.dark)) if holds]
    action.obstacles.append((material_bonus(cover_of(table, target)), "cover"))
    if told := _worded(plan.situation, action.hindrances, cover_of(table, target)):
        action.doing += f" ({told})"


def summary(table: Table, who: Combatant) -> str:
    """What is set for their next action, or else holds for their last target."""
    state, plan, target = table.state, table.state.plan(who), table.fight.get(who.target)
    target = None if target is None or target.hidden else target
    levels = plan.situation or state.levels.get(who.turn, {}).get(target.id if target else 0, 0)
    far = plan.far or bool(target and _pair(who, target) in state.far)
    hindrances = [why for why, holds in (("far", far), ("dark", state.dark)) if holds]
    return _worded(levels, hindrances, plan.cover or cover_of(table, target))


def _worded(levels: int, hindrances: list[str], cover: int) -> str:
    harder = f"{counted(abs(levels), 'level')} {'harder' if levels > 0 else 'easier'}"
    return ", ".join(
        [*([harder] if levels else []), *hindrances, *([f"cover {cover}"] if cover else [])]
    )
