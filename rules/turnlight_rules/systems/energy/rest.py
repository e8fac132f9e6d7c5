"""Rest by the minute, hour, day and week; the body and the mind apart."""

from turnlight_rules import limits
from turnlight_rules.prompts import Option, option_for
from turnlight_rules.systems.energy import shock
from turnlight_rules.systems.energy.conditions import STRAINED
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.wounds import ASPECTS, DAMAGE, FATIGUE, FIELDS, change, recover
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import untag

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
_UNITS = {"minutes": 1, "hours": HOUR, "days": DAY, "weeks": WEEK}
_WAYS = [
    Option("both", "Sleep", "or meditation: body and mind"),
    Option("physical", "Sit still", "the body only"),
    Option("mental", "Mind only", "8 hours' sleep on a day of toil"),
]


async def call_rest(table: Table) -> None:
    """The GM rests the party, or one combatant."""
    options = [Option("party", "The party")]
    options += [option_for(one) for one in table.fight.combatants]
    key = await table.pick(None, "Who rests?", options, done=BACK_OUT, id="rest_who")
    way = await table.choose(None, "What kind of rest?", _WAYS, done=BACK_OUT, id="rest_kind")
    units = [Option(unit, unit.capitalize()) for unit in _UNITS]
    unit = await table.pick(None, "For how long?", units, done=BACK_OUT, id="rest_unit")
    text = f"How many {unit}?"
    count = await table.number(None, text, 1, 60, 1, cancel="Cancel", id=f"rest_length.{unit}")
    for who in table.fight.combatants:
        if str(who.id) == key or (key == "party" and who.pc):
            rest(table, who, count * _UNITS[unit], ASPECTS if way == "both" else (way,))


def rest(table: Table, who: Combatant, minutes: int, aspects: tuple[str, ...] = ASPECTS) -> None:
    if who.has("dead") or minutes <= 0:
        return
    sheet = who.sheet
    before = {field: getattr(sheet, field) for field in FIELDS}
    for aspect in aspects:
        if aspect == "physical" or not who.has(STRAINED):
            _rest(table, who, aspect, minutes)
    for weapon in sheet.weapons:
        weapon.thrown_away = 0
    sheet.pain = sheet.fear = 0
    shock.ease(table, who)
    eased = ", ".join(
        f"{field.replace('_', ' ')} −{was - getattr(sheet, field)}"
        for field, was in before.items()
        if was != getattr(sheet, field)
    )
    table.say(f"{who} rests" + who.private(f": {eased}" if eased else ""))
    if eased:
        recover(table, who, [])


def _rest(table: Table, who: Combatant, aspect: str, minutes: int) -> None:
    """Short rests add up, until fresh harm starts the count again."""
    sheet, house, fatigue, damage = who.sheet, table.house, FATIGUE[aspect], DAMAGE[aspect]
    start: int = getattr(sheet, f"{aspect}_rest")
    end = start + minutes

    def passed(period: int) -> int:
        return end // period - start // period

    if end >= HOUR:
        setattr(sheet, fatigue.field, 0)
        untag(who, fatigue.tag)
    elif not who.has(fatigue.tag):
        change(sheet, fatigue.field, -minutes)
    change(sheet, fatigue.spill, -passed(house.ability_fatigue_hours * HOUR))

    if end >= WEEK:
        setattr(sheet, damage.field, 0)
        if untag(who, damage.tag):
            start, end = 0, end - WEEK  # Abilities only now begin to mend.
    if not who.has(damage.tag):
        change(sheet, damage.field, -passed(DAY))
        change(sheet, damage.spill, -passed(house.ability_damage_days * DAY))
    setattr(sheet, f"{aspect}_rest", min(end, limits.NUMBER))
