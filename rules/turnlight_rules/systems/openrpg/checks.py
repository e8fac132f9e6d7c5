"""Percentile checks, rolled high. The tier picks the sheet's target; effects modify the roll."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from turnlight_rules.prompts import Option
from turnlight_rules.relations import relation
from turnlight_rules.systems.openrpg.consequences import DEFENCE, ROLLS, bearing_on
from turnlight_rules.systems.openrpg.fatigue import tiredness
from turnlight_rules.systems.openrpg.house import MODERATE, House
from turnlight_rules.systems.openrpg.sheet import PRONE, Combatant, Fight, Table, spelled
from turnlight_rules.text import Sum, signed

CRITICAL_FROM, FUMBLE_UP_TO = 96, 5
Outcome = Literal["critical", "success", "failure", "fumble"]
_OUTCOMES: tuple[Outcome, ...] = ("success", "failure", "critical", "fumble")
OUTCOMES = [Option(outcome, outcome.capitalize()) for outcome in _OUTCOMES]
_LIKELY_TARGET, _LIKELY_STEP = 50, 15  # For guesses, which no roll is judged by.


class Term(NamedTuple):
    amount: int
    why: str
    own: bool = False  # It comes from their sheet, so a foe's is a secret.


Terms = Sequence[Term]


class Ask(NamedTuple):
    """How a check is put to the table. Its id is NAME_roll, or NAME_outcome if the table judges."""

    name: str
    text: str
    about: Combatant | None = None


class Result(NamedTuple):
    outcome: Outcome
    margin: int = 0
    score: str = ""  # Why, in marked text: "72 against 35". The table's own rolls have none.

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("critical", "success")

    @property
    def extreme(self) -> bool:
        return self.outcome in ("critical", "fumble")


def because(*scores: str) -> str:
    """The end of a line of news."""
    told = ", ".join(filter(None, scores))
    return told and f" ({told})"


def judge(natural: int, modifier: int, target: int) -> Result:
    margin = natural + modifier - target
    if natural >= CRITICAL_FROM:
        return Result("critical", margin)
    if natural <= FUMBLE_UP_TO:
        return Result("fumble", margin)
    return Result("success" if margin > 0 else "failure", margin)


def current_tier(fight: Fight, who: Combatant, target: Combatant | None = None) -> str:
    """As said in this turn, else as it was between the two, else the scene's."""
    return fight.state.tier or relation(fight.state.tiers, who, target) or fight.house.tier


def modifiers(fight: Fight, who: Combatant, role: str, skill: str = "") -> Terms:
    """Fatigue, then active consequences, on an attack, a defence or another check."""
    tired = tiredness(fight.house, who.sheet)
    terms = [Term(tired.modifier, tired.name, own=True)] if tired else []
    terms += [Term(*term) for term in bearing_on(fight.house, who, ROLLS, role, skill)]
    if role == DEFENCE and who.has(PRONE):
        terms.append(Term(fight.house.prone.defence, PRONE))
    return terms


def written_target(who: Combatant, skill: str, tier: str) -> int | None:
    targets = who.sheet.targets(skill)
    return targets.get(spelled(tier, targets) or "")


def likely_target(house: House, who: Combatant, skill: str, tier: str) -> int:
    """The written one, else a guess from the Moderate target."""
    if (target := written_target(who, skill, tier)) is not None:
        return target
    return (written_target(who, skill, MODERATE) or _LIKELY_TARGET) + _harder_by(house, tier)


def _harder_by(house: House, tier: str) -> int:
    here, middle = spelled(tier, house.tiers), spelled(MODERATE, house.tiers)
    steps = house.tiers.index(here) - house.tiers.index(middle) if here and middle else 0
    return steps * _LIKELY_STEP


def reminder(who: Combatant, skill: str, tier: str, terms: Terms) -> str:
    """What the table needs before it rolls: "Hard: beat 70, −10 dazed"."""
    target = written_target(who, skill, tier)
    parts = [] if target is None else [f"beat {target}"]
    told = {term: f"{signed(term.amount)} {term.why}" for term in terms if term.amount}
    whole = ", ".join([*parts, *told.values()])
    seen = ", ".join(text for term, text in told.items() if not term.own)
    return tier.capitalize() + who.private(whole and f": {whole}", seen and f": {seen}")


def warning(who: Combatant, skill: str, tier: str, terms: Terms) -> str:
    """The reminder, if the roll is out of the ordinary: the line takes rows from the order."""
    modified = [term for term in terms if term.amount]
    if tier.casefold() != MODERATE or not all(term.own for term in modified):
        return reminder(who, skill, tier, terms)
    return who.private(reminder(who, skill, tier, terms)) if modified else ""


async def roll(
    table: Table, who: Combatant, ask: Ask, skill: str, tier: str, terms: Terms
) -> Result:
    target = await _target(table, who, skill, tier)
    hint = reminder(who, skill, tier, terms) if who.dice == "real" else ""
    natural = await table.roll(who, ask.text, "1d100", hint, id=f"{ask.name}_roll", about=ask.about)
    total = Sum(natural)
    for term in terms:
        total.add(term.amount, term.why)
    result = judge(natural, total.total - natural, target)
    working = f"{total.total} ({total})" if total.terms[1:] else str(total)
    figures = who.private(f" {skill}, {tier}: {working} against {target}", f" {natural}")
    table.say(f"{who} rolls{figures}, {result.outcome}", detail=True)
    score = who.private(f"{total.total} against {target}".replace("-", "−"), f"rolled {natural}")
    return result._replace(score=f"natural {natural}" if result.extreme else score)


def as_told(key: str) -> Result | None:
    """The result that one of `OUTCOMES` stands for."""
    return next((Result(outcome) for outcome in _OUTCOMES if outcome == key), None)


async def check(
    table: Table, who: Combatant, ask: Ask, skill: str, tier: str, terms: Terms
) -> Result:
    """Below `full` the table rolls, and says what happened."""
    if table.scene.level == "full":
        return await roll(table, who, ask, skill, tier, terms)
    hint, id = reminder(who, skill, tier, terms), f"{ask.name}_outcome"
    key = await table.choose(who, ask.text, OUTCOMES, hint=hint, id=id, about=ask.about)
    return as_told(key) or Result("failure")


async def _target(table: Table, who: Combatant, skill: str, tier: str) -> int:
    """The sheet's number. The device never works one out: a missing one is asked for, once."""
    target = written_target(who, skill, tier)
    if target is None:
        likely = likely_target(table.house, who, skill, tier)
        if table.watched and not who.pc:  # The dial's start would tell its Moderate target.
            likely = _LIKELY_TARGET + _harder_by(table.house, tier)
        text, hint = f"{who}'s {tier} target for {skill}?", "What d100 must beat; asked once"
        id = f"stat.skills.{skill}.{tier}"
        target = await table.number(who, text, 0, 200, likely, hint=hint, id=id)
        for one in table.fight.combatants:
            alike = one is who or (who.kin and one.kin == who.kin)
            if alike and written_target(one, skill, tier) is None:
                name = one.sheet.skill(skill) or skill.casefold()
                one.sheet.skills[name] = one.sheet.targets(name) | {tier.casefold(): target}
    return target
