"""Noticing danger. Whoever doesn't gets no defence."""

from turnlight_rules.prompts import Option
from turnlight_rules.state import SURPRISED
from turnlight_rules.surprise import SURPRISE, announce, unwary
from turnlight_rules.systems.timebar.dice import Pool, against, roll, skill
from turnlight_rules.systems.timebar.state import UNAWARE, Combatant, Table, is_out
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag


def defenceless(who: Combatant) -> bool:
    return who.has(UNAWARE) or who.has(SURPRISED) or is_out(who)


async def notices(table: Table, who: Combatant) -> bool:
    perception, target = await skill(table, who, "perception"), table.house.notice
    pool = Pool(perception.dice, perception.level).advantage(who.sheet.adrenaline, "adrenaline")
    if table.scene.level != "full":
        hint = pool.reminder(table, who, f"Perception, to reach {target}")
        text = f"Does {who} notice in time?"
        return await table.confirm(who, text, hint=hint, id="notice_outcome")
    total, _ = await roll(table, who, "rolls Perception", pool, "notice_roll")
    outcome = "notices" if total >= target else "notices nothing"
    table.say(f"{who} {outcome}{against(who, total, target)}")
    return total >= target


async def check_surprise(table: Table) -> None:
    options = [Option("pc", "The PCs"), Option("npc", "The foes"), Option("all", "Everyone")]
    group = await table.choose(None, "Who may be surprised?", options, done=BACK_OUT, id=SURPRISE)
    caught = []
    for who in await unwary(table, group):
        if not who.hidden and not await notices(table, who):
            tag(who, SURPRISED)
            caught.append(who)
    announce(table, caught)
