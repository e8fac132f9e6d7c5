"""Combined actions, by one combatant; simultaneous actions, by several."""

from collections.abc import Callable
from functools import partial

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.energy import arms, attack, ranged
from turnlight_rules.systems.energy.blow import out_of_reach
from turnlight_rules.systems.energy.checks import known_rating, passes
from turnlight_rules.systems.energy.conditions import helpless
from turnlight_rules.systems.energy.effort import lacks
from turnlight_rules.systems.energy.sheet import Combatant, Combination, Table
from turnlight_rules.table import BACK_OUT

_EASE = [
    Option("easy", "Easy", "−5 for each extra action"),
    Option("hard", "Hard", "−5 and a die fewer for each"),
]


async def combine(table: Table, who: Combatant) -> None:
    text = "How well do the actions combine?"
    ease = await table.choose(who, text, _EASE, done=BACK_OUT, id="combine_ease")
    text = "Actions at once"
    actions = await table.number(who, text, 2, 5, 2, cancel="Cancel", id="combine_count")
    who.sheet.tally.combination = Combination(actions, ease == "hard")
    table.say(f"{who} takes the next {actions} actions at once")


def count_action(who: Combatant) -> None:
    tally = who.sheet.tally
    if tally.combination:
        tally.combination.taken += 1
        if tally.combination.taken >= tally.combination.actions:
            tally.combination = None


async def attack_together(table: Table, leader: Combatant, warned: bool) -> None:
    """Allies spend their own energy, out of turn, to strike at the same instant."""

    def hindrance(ally: Combatant) -> str:
        weapon = arms.wielded(table.house, ally)
        cost = attack.attack_cost(table.house, weapon)
        unable = helpless(ally) or ranged.empty(weapon) or lacks(ally, cost)
        return unable or out_of_reach(table.fight, ally, target)

    barred = partial(out_of_reach, table.fight, leader)
    target = await table.target(leader, "Attack whom?", blocked=barred)
    blows = []
    for who in await gather(table, leader, "Strike", hindrance, but=target):
        overruled = warned if who is leader else bool(hindrance(who))
        blows += await attack.declare(table, who, target, warned=overruled)
    at_once = len({blow.attacker.id for blow in blows}) > 1 and not await reads_signal(
        table, [target]
    )
    await attack.resolve(table, blows, at_once=at_once)


async def gather(
    table: Table,
    leader: Combatant,
    go: str,
    hindrance: Callable[[Combatant], str],
    but: Combatant | None = None,
) -> list[Combatant]:
    """The leader, and the allies that they name before pressing `go`."""
    team, done = [leader], Option(DONE, go)
    while True:
        allies = [
            one
            for one in table.standing()
            if one.side == leader.side and all(one is not other for other in (*team, but))
        ]
        ally = await table.someone(
            leader, "Who joins in?", allies, done=done, blocked=hindrance, id="teammate"
        )
        if ally is None:
            return team
        team.append(ally)


async def reads_signal(table: Table, observers: list[Combatant]) -> bool:
    """Whether the most cunning of them sees simultaneous actions coming."""
    able = [one for one in observers if not helpless(one)]
    if not able:
        return False
    who = max(able, key=lambda one: known_rating(one, "insight"))
    number = table.house.observe
    read, why = await passes(
        table, who, "insight", number, to="read the signal", name="read_signal"
    )
    if read:
        table.say(f"{who} reads the signal{why}, and can respond")
    return read
