"""An action: ability and cards must reach the difficulty and whatever opposes it."""

from dataclasses import dataclass, field

from turnlight_rules.systems.qard import doom, narrator
from turnlight_rules.systems.qard.cardplay import Lead, play_cards
from turnlight_rules.systems.qard.deck import Ability
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.tags import untag
from turnlight_rules.text import Sum

LADDER = ("easy", "average", "challenging")  # It goes on from there, a level at a time.
EASY, CHALLENGING = 0, 2
OFF_BALANCE = "off balance"


@dataclass
class Action:
    name: str  # Its questions' ids are NAME_card and NAME_outcome.
    text: str  # What is tried, for the prompt.
    suit: Ability
    level: int = EASY
    rating: int | None = None  # A power's intensity, in place of the ability.
    skills: tuple[str, ...] = ()  # Any one of these helps.
    foe: Combatant | None = None
    opposed_by: Ability = "agility"
    obstacles: list[tuple[int, str]] = field(default_factory=list)  # A dodge, cover.
    first: Lead = None


async def ability(table: Table, who: Combatant, name: Ability) -> int:
    """A missing score is asked for once, and serves for all of their kind."""
    known: int | None = getattr(who.sheet, name)
    if known is not None:
        return known
    score = await table.stat(who, name, 7 if who.pc else 4)
    for other in table.fight.combatants:
        if who.kin and other.kin == who.kin and getattr(other.sheet, name) is None:
            setattr(other.sheet, name, score)
    return score


async def attempt(table: Table, who: Combatant, action: Action) -> int | None:
    """The action's score, or None if it fails. Below `full` the table says which."""
    if table.scene.level != "full":
        hint = await rehearse(table, who, action)
        text, id = action.text, f"{action.name}_outcome"
        passed = await table.confirm(who, text, "Success", "Failure", hint, id=id, about=action.foe)
        return 0 if passed else None
    foe, banked = action.foe, len(table.state.bank)
    rating = action.rating if action.rating is not None else await ability(table, who, action.suit)
    score = Sum(rating, action.suit if action.rating is None else "intensity")
    needed = difficulty(table, who, action)
    if foe:
        opposing = await ability(table, foe, action.opposed_by)
        if not foe.pc:
            needed.add(await narrator.value(table), "Narrator")
    known = f"{score} against {needed.total}"
    if foe:
        needed.add(opposing, action.opposed_by)
        known += f" + their {action.opposed_by}"
    if who.pc:
        cards = await play_cards(
            table, who, action.suit, action.name, action.text, known, action.first
        )
        score.add(cards.total, "cards")
    else:
        score.add(await narrator.value(table), "Narrator")
    await _add_doom(table, who, foe, score, needed, banked)
    _use_up(table, who)
    scored = who.private(f"{score.total} ({score})", "in secret")
    against = who.private(f" against {needed.total} ({needed})")
    against = foe.private(against) if foe else against
    table.say(f"{action.text}: {who} scores {scored}{against}", detail=True)
    return score.total if score.total >= needed.total else None


async def rehearse(table: Table, who: Combatant, action: Action) -> str:
    """For a table that does its own sums: the cards, if the device holds them, and a reminder."""
    needed = difficulty(table, who, action)
    against = f"{who.private(needed, level_name(action.level))}"
    against += f" + their {action.opposed_by}" if action.foe else ""
    against += " + Narrator" if action.foe and not action.foe.pc else ""
    own = action.suit.capitalize() if action.rating is None else "Intensity"
    if who.pc and not table.state.real and table.scene.level != "turns":
        hint = f"{own} against {against}"
        cards = await play_cards(
            table, who, action.suit, action.name, action.text, hint, action.first
        )
        own += f" + {cards.total}"
    elif not who.pc:
        own += " + Narrator"
    if table.state.boost and not (who.pc and (action.foe is None or action.foe.pc)):
        against += f" · doom {table.state.boost}"
        table.state.boost = 0
    _use_up(table, who)
    return f"{own} against {against}"


def difficulty(table: Table, who: Combatant, action: Action) -> Sum:
    house, plan = table.house, table.state.plan(who)
    needed = Sum(house.easy + action.level * house.level, level_name(action.level))
    needed.add(house.level if plan.changed else 0, "changed action")
    needed.add(house.level if who.has(OFF_BALANCE) else 0, OFF_BALANCE)
    needed.add(plan.situation * house.level, "situation")
    helping = {name.casefold() for name in action.skills}
    if any(skill.casefold() in helping for skill in who.sheet.skills):
        needed.add(-house.skill_levels * house.level, "skill")
    needed.add(max(0, -needed.total), "to reach zero")
    for amount, why in action.obstacles:
        needed.add(amount, why)
    return needed


def level_name(level: int) -> str:
    return LADDER[level] if level < len(LADDER) else f"level {level + 1}"


async def _add_doom(
    table: Table, who: Combatant, foe: Combatant | None, score: Sum, needed: Sum, banked: int
) -> None:
    if who.pc and (foe is None or foe.pc):
        return
    side = needed if who.pc else score
    side.add(table.state.boost, "doom")
    table.state.boost = 0
    if foe and foe.pc != who.pc:
        short = score.total - needed.total + 1 if who.pc else needed.total - score.total
        outcome = f"{who} is about to {'succeed' if who.pc else 'fail'}"
        side.add(await doom.offer(table, short, banked, outcome), "doom")


def _use_up(table: Table, who: Combatant) -> None:
    """Each of these weighs on one action only."""
    if plan := table.state.plans.get(who.id):
        plan.changed, plan.situation, plan.cover = False, 0, 0
    untag(who, OFF_BALANCE)
