"""An action: ability and cards must reach the difficulty and whatever opposes it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from turnlight_rules.systems.qard import doom, narrator
from turnlight_rules.systems.qard.cardplay import Lead, play_cards
from turnlight_rules.systems.qard.deck import Ability
from turnlight_rules.systems.qard.state import Combatant, Table, holds_cards
from turnlight_rules.tags import untag
from turnlight_rules.text import Sum, secret

LADDER = ("easy", "average", "challenging")  # It goes on from there, a level at a time.
EASY, CHALLENGING = 0, 2
OFF_BALANCE = "off balance"


@dataclass
class Action:
    name: str  # Its questions' ids are NAME_card and NAME_outcome.
    doing: str  # It follows their name: "strikes Thug".
    suit: Ability
    level: int = EASY
    rating: int | None = None  # A power's intensity, in place of the ability.
    skills: tuple[str, ...] = ()  # Any one of these helps.
    foe: Combatant | None = None
    opposed_by: Ability = "agility"
    obstacles: list[tuple[int, str]] = field(default_factory=list)  # A dodge, cover.
    hindrances: list[str] = field(default_factory=list)  # Each makes it a level harder.
    unknown: list[str] = field(default_factory=list)  # Obstacles that only the table can add.
    first: Lead = None

    @property
    def uses(self) -> str:
        return self.suit if self.rating is None else "intensity"


class Result(NamedTuple):
    passed: bool
    score: int = 0
    why: str = ""  # For the news: " (13 against 9 + Agility)".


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


async def attempt(table: Table, who: Combatant, action: Action) -> Result:
    """Below `full` the table says how it went."""
    text, foe, banked = f"{who} {action.doing}", action.foe, len(table.state.bank)
    if table.scene.level != "full":
        hint, id = await rehearse(table, who, action), f"{action.name}_outcome"
        return Result(await table.confirm(who, text, "Success", "Failure", hint, id=id, about=foe))
    rating = action.rating if action.rating is not None else await ability(table, who, action.suit)
    score = Sum(rating, action.uses)
    opposing = await ability(table, foe, action.opposed_by) if foe else 0
    if _narrated(who, action):
        await narrator.value(table)
    needed = _needed(table, who, action).add(opposing, action.opposed_by)
    openly = _openly(table, who, action)
    if holds_cards(who):
        hint = f"{rating} + cards against {openly}"
        cards = await play_cards(table, who, action.suit, action.name, text, hint, action.first)
        score.add(cards.total, "cards")
    else:
        score.add(await narrator.value(table), "Narrator")
    spent = await _doom(table, who, foe, needed.total - score.total, banked)
    (needed if who.pc else score).add(spent, "doom")
    openly += f" + {spent} doom" if spent and who.pc else ""
    _use_up(table, who)
    scored = who.private(f"{score.total} ({score})", "in secret")
    against = who.private(f" against {needed.total} ({needed})")
    table.say(f"{who} scores {scored}{foe.private(against) if foe else against}", detail=True)
    own = who.private(score.total, f"{action.uses.title()} + {score.total - rating}")
    told = secret(needed.total, openly)
    return Result(score.total >= needed.total, score.total, f" ({own} against {told})")


async def rehearse(table: Table, who: Combatant, action: Action) -> str:
    """For a table that does its own sums: the cards, if the device holds them, and a reminder."""
    state, own, against = table.state, action.uses.title(), _openly(table, who, action)
    table.say(who.private(f"{who} needs {_needed(table, who, action)}"), detail=True)
    if not holds_cards(who):
        card = narrator.card_of(table.fight)
        own += f" + {card.value if card else 'Narrator'}"
    elif state.real or table.scene.level == "turns":
        own += " + cards"
    else:
        text, hint = f"{who} {action.doing}", f"{own} + cards against {against}"
        cards = await play_cards(table, who, action.suit, action.name, text, hint, action.first)
        own += f" + {cards.total}"
    if state.boost and not _among_friends(who, action.foe):
        own += "" if who.pc else f" + {state.boost} doom"
        against += f" + {state.boost} doom" if who.pc else ""
        state.boost = 0
    _use_up(table, who)
    return f"{own} against {against}"


def _narrated(who: Combatant, action: Action) -> bool:
    """Whether an NPC acts or opposes, so that the Narrator's card counts."""
    return not all(map(holds_cards, filter(None, (who, action.foe))))


def _among_friends(who: Combatant, foe: Combatant | None) -> bool:
    """Doom helps only the foes."""
    return who.pc and (foe is None or foe.pc)


def _needed(table: Table, who: Combatant, action: Action, *, skilled: bool = True) -> Sum:
    """All that must be reached, but for the opposing ability."""
    house, plan = table.house, table.state.plan(who)
    needed = Sum(house.easy + action.level * house.level, level_name(action.level))
    needed.add(house.level if plan.changed else 0, "changed action")
    needed.add(house.level if who.has(OFF_BALANCE) else 0, OFF_BALANCE)
    needed.add(plan.situation * house.level, "situation")
    for why in action.hindrances:
        needed.add(house.level, why)
    if skilled and is_skilled(who, action.skills):
        needed.add(-house.skill_levels * house.level, "skill")
    needed.add(max(0, -needed.total), "to reach zero")
    for amount, why in action.obstacles:
        needed.add(amount, why)
    if action.foe and not holds_cards(action.foe) and (card := narrator.card_of(table.fight)):
        needed.add(card.value, "Narrator")
    return needed


def _openly(table: Table, who: Combatant, action: Action) -> str:
    """What must be reached, as the table may know it: with no foe's skill or ability."""
    foe, total = action.foe, _needed(table, who, action, skilled=who.pc).total
    words = list(action.unknown)
    if foe and foe.pc and (known := getattr(foe.sheet, action.opposed_by)) is not None:
        total += known
    elif foe:
        words.append(action.opposed_by.title())
    if foe and not (holds_cards(foe) or table.state.narrator):
        words.append("Narrator")
    unsaid = action.skills and not who.pc and table.scene.level != "full"
    return " + ".join([str(total), *words]) + (" − any skill" if unsaid else "")


def is_skilled(who: Combatant, skills: tuple[str, ...]) -> bool:
    helping = {name.casefold() for name in skills}
    return any(skill.casefold() in helping for skill in who.sheet.skills)


def level_name(level: int) -> str:
    return LADDER[level] if level < len(LADDER) else f"level {level + 1}"


async def _doom(
    table: Table, who: Combatant, foe: Combatant | None, short: int, banked: int
) -> int:
    """What the Narrator adds to the foes' side of an action that falls `short` by so much."""
    if _among_friends(who, foe):
        return 0
    spent, table.state.boost = table.state.boost, 0
    if foe and foe.pc != who.pc:
        outcome = f"{who} is about to {'succeed' if who.pc else 'fail'} against {foe}"
        spent += await doom.offer(table, (1 - short if who.pc else short) - spent, banked, outcome)
    return spent


def _use_up(table: Table, who: Combatant) -> None:
    """Each of these weighs on one action only."""
    if plan := table.state.plans.get(who.id):
        plan.changed, plan.situation, plan.cover, plan.far = False, 0, 0, False
    untag(who, OFF_BALANCE)
