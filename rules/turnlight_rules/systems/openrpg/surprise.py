"""Step 1: who is caught off guard, and whose passive detection saves them."""

from turnlight_rules.prompts import CANCEL, Option
from turnlight_rules.state import SURPRISED
from turnlight_rules.surprise import SURPRISE, announce, unwary
from turnlight_rules.systems.openrpg import checks, ledger
from turnlight_rules.systems.openrpg.consequences import CHECK
from turnlight_rules.systems.openrpg.sheet import Combatant, Table
from turnlight_rules.systems.openrpg.situation_list import pick_tier
from turnlight_rules.tags import tag


async def assess_surprise(table: Table) -> None:
    late = "surprise happens once" if table.state.assessed or table.state.round > 1 else ""
    options = [
        Option("pc", "The party", blocked=late),
        Option("npc", "The foes", blocked=late),
        Option("some", "Only some", blocked=late),
        Option("tier", "Difficulty", "Of noticing in time"),
    ]
    tier, nobody = table.house.tier, Option(CANCEL, "Nobody")
    while True:
        text, hint = "Who is caught off guard?", f"Passive detection is {tier}"
        key = await table.choose(None, text, options, done=nobody, hint=hint, id=SURPRISE)
        if key != "tier":
            break
        tier = await pick_tier(table, "How hard is it to notice?", tier, "surprise_tier")
    caught = [who for who in await unwary(table, key) if not await _notices(table, who, tier)]
    table.state.assessed = True
    for who in caught:
        tag(who, SURPRISED)
    announce(table, caught)


async def _notices(table: Table, who: Combatant, tier: str) -> bool:
    """With no detection skill there is no check. A PC's empty sheet may just be on paper."""
    skill = who.sheet.skill(*table.house.detection)
    if skill is None and (who.sheet.skills or not who.pc):
        table.say(who.private(f"{who} has no passive detection skill"), detail=True)
        return False
    terms = checks.modifiers(table.fight, who, CHECK, skill or "")
    if skill and table.scene.level == "full":
        ask = checks.Ask("notice", f"Does {who} notice? {who.private(skill.capitalize(), 'Roll')}")
        result = await checks.roll(table, who, ask, skill, tier, terms)
        verb = "notices" if result.succeeded else "fails to notice"
        table.say(f"{who} {verb}{checks.because(result.score)}")
        await ledger.after_check(table, who, result)
        return result.succeeded
    hint = checks.reminder(who, skill or "", tier, terms)
    text = f"Does {who} notice in time?"
    return await table.confirm(who, text, "Noticed", "Surprised", hint, id="notice_outcome")
