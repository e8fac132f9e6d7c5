"""Skill checks in a fight."""

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.dicepool.defence import nerve_check
from turnlight_rules.systems.dicepool.pools import Roll, tally
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import BLIND, ENSNARED, ENTRANCED, concealment
from turnlight_rules.table import BACK_OUT

_ALWAYS = ("stealth", "athletics")


async def use_skill(table: Table, who: Combatant) -> None:
    names = dict.fromkeys((*_ALWAYS, *who.sheet.skills))
    options = [Option(f"use {name}", name.capitalize()) for name in names]
    text = "Which skill?"
    skill = (await table.pick(who, text, options, done=BACK_OUT, id="skill")).removeprefix("use ")
    roll = Roll(table, who, skill, pool=who.sheet.athletics if skill == "athletics" else None)
    text = f"Does {who} need sight for it?"
    if who.has(BLIND) and await table.confirm(None, text, id="needs_sight", about=who):
        table.say(f"{who} is blind, and fails at {skill}")
        return
    text = f"Does {who} need deft hands for it?"
    if who.has(ENSNARED) and await table.confirm(None, text, id="needs_hands", about=who):
        roll.dice.add(-4, ENSNARED)
    if skill == "stealth":
        roll.dice.add(concealment(who), "concealment")
    if table.scene.level == "full":
        count = await roll.make(f"{who} tries {skill}", "skill_roll")
        table.say(f"{who}'s {skill}: {tally(count)}")
        return
    table.say(f"{who} rolls {skill}: {roll.brief()}")


async def call_nerve(table: Table) -> None:
    """From MENU, for one who is moved or threatened without being attacked."""
    entranced = [who for who in table.standing() if who.has(ENTRANCED)]
    if not entranced:
        text = "Nobody is entranced"
        await table.choose(None, text, [], done=Option(DONE, "Back"), id="nobody_entranced")
    elif who := await table.someone(None, "Who is moved or threatened?", entranced, id="nerve_who"):
        await nerve_check(table, who)
