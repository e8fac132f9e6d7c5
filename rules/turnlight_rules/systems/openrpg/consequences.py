"""Consequences are tags: one named in the house table, or one such as "sword −10".

So the TAG button, durations, undo and campaigns all work on them, and a long-term consequence is
a tag that outlasts the fight.
"""

import re
from collections import Counter

from turnlight_rules.fields import field_key
from turnlight_rules.prompts import CANCEL, DONE, Option, Prompt
from turnlight_rules.systems.openrpg.house import House
from turnlight_rules.systems.openrpg.sheet import Combatant, Table, spelled
from turnlight_rules.systems.openrpg.tables import Consequence, LedgerEntry, Threshold
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import find_tag, tag
from turnlight_rules.text import signed

ATTACK, DEFENCE, CHECK, ROLLS, MOVE = "attack", "defence", "check", "rolls", "move"
_WRITTEN_OUT = re.compile(r"(?:[^:]*: ?)?(.+?) ?([-−+]\d{1,3})")
_AMOUNT = re.compile(r" ?[-−+]\d+$")
_NONE = Option(DONE, "None")
_TERMS = [Option("short", "Short term"), Option("long", "Long term"), Option("other", "Other")]
AFTER_HURT = ("short-term consequence", "long-term consequence")  # Errands.
FURTHER = "further_consequence"  # A prompt's id.


def meaning(house: House, name: str) -> Consequence | None:
    rows = {row.name: row for row in house.consequences}
    if known := spelled(name, rows):
        return rows[known]
    found = _WRITTEN_OUT.fullmatch(name)
    return Consequence(name, found[1], int(found[2].replace("−", "-"))) if found else None


def bearing_on(house: House, who: Combatant, *subjects: str) -> list[tuple[int, str]]:
    """The active consequences on any of these subjects, each as an amount and its name."""
    terms = []
    for worn in who.tags:
        if one := meaning(house, worn.name):
            affects, amount = one.affects, one.modifier
            if attribute := spelled(affects, house.attributes):
                affects = house.attributes[attribute]
                amount *= 1 if field_key(affects) == MOVE else house.attribute_step
            if amount and spelled(affects, subjects):
                terms.append((amount, _AMOUNT.sub("", worn.name).partition(":")[0]))
    return terms


def suffer(table: Table, who: Combatant, name: str, *, long: bool = False) -> None:
    worn = find_tag(who, name)
    long = long or bool(worn and worn.lasting)
    rounds = 0 if long else table.house.short_rounds
    tag(who, name, table.system.lasting(table.fight, rounds) if rounds else None, lasting=long)
    table.say(f"{who}: {name}{', long term' if long else ''}")


def crossed(house: House, who: Combatant, damage: int) -> Threshold | None:
    """The highest threshold that one blow has crossed, for someone who still stands."""
    if not (damage and who.sheet.hp and (full := who.sheet.max_hp)):
        return None
    rows = (row for row in house.thresholds if damage * 100 >= row.percent * full)
    return max(rows, key=lambda row: row.percent, default=None)


async def assess(
    table: Table, who: Combatant, damage: int, likely: str, entry: LedgerEntry | None
) -> None:
    """Past a threshold, the GM decides what the blow leaves behind, and for how long."""
    threshold = crossed(table.house, who, damage)
    if threshold is None:
        return
    hint = who.private(f"(likely {threshold.term} term)")
    if entry and entry.effect:  # The ledger has named one already.
        name = await _which(table, who, _NONE, f"Besides {entry.effect} {hint}", FURTHER)
    else:
        name = likely or await _which(table, who, _NONE, hint)
    if name:
        await _assign(table, who, name, hint, threshold.term)


async def call_consequence(table: Table) -> None:
    """The GM assigns one with no blow behind it."""
    who = await table.someone(
        None, "Who suffers it?", table.standing(), start=table.scene.struck, id="consequence_who"
    )
    if who and (name := await _which(table, who, BACK_OUT, "")):
        await _assign(table, who, name, "")


def weigh(table: Table, who: Combatant, damage: int) -> None:
    """For damage from outside an attack, where nothing can be asked at once."""
    if table.scene.level != "turns" and (threshold := crossed(table.house, who, damage)):
        table.send(AFTER_HURT[threshold.term == "long"], who)


def weigh_again(table: Table, who: Combatant, damage: int, was: int) -> None:
    """For an amended wound, if it had fallen short of every threshold."""
    if not crossed(table.house, who, was):
        weigh(table, who, damage)


async def after_hurt(table: Table, who: Combatant, errand: str) -> None:
    if table.system.is_out(who):
        return
    name = _likeliest(table.house, who)
    prompt = _term(table.house, who, name, "", errand.partition("-")[0], Option(CANCEL, "None"))
    key = await table.ask_if_brisk(prompt, DONE) if name else DONE
    if key == DONE:
        table.say(who.private(f"{who} may suffer a consequence"))
    elif key == "other":
        await _assign(table, who, await _which(table, who, _NONE, ""), "")
    else:
        suffer(table, who, name, long=key == "long")


def _likeliest(house: House, who: Combatant) -> str:
    """That of the location most often hit, among those that they don't yet suffer."""
    faces, below = Counter[str](), 0
    for row in house.locations:
        faces[row.consequence] += row.upto - below
        below = row.upto
    return min(filter(None, faces), key=lambda name: (who.has(name), -faces[name]), default="")


async def _assign(table: Table, who: Combatant, name: str, hint: str, term: str = "") -> None:
    """`term` is the usual answer, for the first consequence that is put."""
    while name:
        key = await table.ask(_term(table.house, who, name, hint, term, _NONE))
        if key == DONE:
            return
        if key != "other":
            suffer(table, who, name, long=key == "long")
            return
        name, term = await _which(table, who, _NONE, hint), ""


def _term(house: House, who: Combatant, name: str, hint: str, usual: str, done: Option) -> Prompt:
    one = meaning(house, name)
    text, told = f"{who}: {name}?", " ".join(filter(None, [_effect(one) if one else "", hint]))
    return Prompt(
        "choice", None, text, told, [*_TERMS], done, usual, id="consequence_term", about=who.id
    )


async def _which(
    table: Table, who: Combatant, done: Option, hint: str, id: str = "consequence"
) -> str:
    """A consequence's name, or nothing."""
    rows = table.house.consequences
    options = [
        Option(f"row {n}", row.name, f"{row.kind}: {_effect(row)}") for n, row in enumerate(rows)
    ]
    options.append(Option("custom", "Something else", "Any skill or attribute"))
    text = f"What does {who} suffer?"
    key = await table.pick(None, text, options, done=done, hint=hint, id=id, about=who)
    if key == "custom":
        return await _custom(table, who)
    return "" if key == DONE else rows[int(key.removeprefix("row "))].name


async def _custom(table: Table, who: Combatant) -> str:
    points = [MOVE, *table.house.attributes]
    subjects = dict.fromkeys([ROLLS, ATTACK, DEFENCE, CHECK, *points, *who.sheet.skills])
    options = [Option(f"on {subject}", subject) for subject in subjects]
    text = f"What of {who}'s changes?"
    subject = (
        await table.pick(None, text, options, id="consequence_subject", about=who)
    ).removeprefix("on ")
    likely = -1 if subject in points else -10
    text = f"The change to {who}'s {subject}"
    amount = await table.number(None, text, -99, 99, likely, id="consequence_amount", about=who)
    return f"{subject} {signed(amount)}" if amount else ""


def _effect(one: Consequence) -> str:
    return f"{one.affects} {signed(one.modifier)}"
