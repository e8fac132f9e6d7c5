"""The defender's choice: free now, or better at the price of time."""

from dataclasses import dataclass, field

from turnlight_rules.prompts import Option
from turnlight_rules.systems.timebar import ranges, shields, waves
from turnlight_rules.systems.timebar.bars import bars, exact, time_of
from turnlight_rules.systems.timebar.costs import pay, price, seconds
from turnlight_rules.systems.timebar.dice import Pool, add_attribute, skill, sway
from turnlight_rules.systems.timebar.sheet import Weapon
from turnlight_rules.systems.timebar.situation import degree
from turnlight_rules.systems.timebar.state import COWERING, READY, Combatant, Fight, Table, track

TIMED = ("block", "dodge", "cower")
TAKE_IT = Option("none", "Take it")
VERBS = {"parry": "parries", "block": "blocks", "evade": "evades", "dodge": "dodges"}
VERBS["cower"] = "cowers from"


@dataclass
class Blow:
    """An attack on its way. The totals stay None where the table does the sums."""

    attacker: Combatant
    target: Combatant
    weapon: Weapon
    missile: bool
    switches: list[str]
    ends: float
    unaware: bool = False
    offense: int | None = None
    fumbled: bool = False
    defence: str = TAKE_IT.key
    defended: int = 0
    reminders: list[str] = field(default_factory=list)  # What the table adds to each roll,
    reasons: list[str] = field(default_factory=list)  # and why the dice are more.

    def remind(self, table: Table, who: Combatant, pool: Pool) -> None:
        if reminder := pool.reminder(table, who, "", why=False):
            self.reminders.append(f"{who} {reminder}")
            self.reasons += [why for why in pool.reasons if why not in self.reasons]

    def cover(self) -> tuple[int, int]:
        """The points of the target's shield, which covers only the front, and of anything else."""
        flanked = degree(self.switches, "flank")
        return 0 if flanked else shields.cover(self.target), degree(self.switches, "cover")


def consequence(fight: Fight, who: Combatant, action: str, others: list[tuple[int, float]]) -> str:
    """What spending this time would do to their place among the `others`."""

    def named(turns: list[int]) -> str:
        if len(turns) > 1:
            return f"{len(turns)} others"
        return next(one for one in fight.sharing(turns[0]) if not one.hidden).turn_name

    start = time_of(who)
    end = exact(start + seconds(fight, who, action))
    if passed := [turn for turn, time in others if start <= time < end]:
        return f"lets {named(passed)} go first"
    tied = [turn for turn, time in others if time == end]
    return f"ties with {named(tied)}" if tied else "keeps your place"


def _options(table: Table, blow: Blow) -> list[Option]:
    fight, who = table.fight, blow.target
    late = "too late: the attack ends first" if time_of(who) >= blow.ends else ""
    unstoppable = blow.missile and not fight.house.parry_missiles
    shot = "a weapon can't stop a missile" if unstoppable else ""
    others = [bar for bar in bars(fight, seen=True).items() if bar[0] != who.turn]

    def timed(key: str, blocked: str) -> Option:
        if late:
            return Option(key, key.title(), "too late", blocked)
        hint = f"{price(fight, who, key)}, {consequence(fight, who, key, others)}"
        return Option(key, key.title(), hint, blocked)

    parry, evade = Option("parry", "Parry", blocked=shot), Option("evade", "Evade")
    block = timed("block", late or ("" if who.sheet.shield else shot))
    dodge = timed("dodge", late)
    if shot or who.sheet.weapon.missile:
        options = [evade, block, dodge, parry] if who.sheet.shield else [evade, dodge, parry, block]
    else:
        options = [parry, block, evade, dodge]
    if who.sheet.shield and not who.has(COWERING):
        options.append(timed("cower", late or shields.cannot_cower(who)))
    if who.sheet.passions:
        options.append(Option("passion", "Passion"))
    return options


async def choose(table: Table, blow: Blow, *, at_once: bool) -> str:
    who = blow.target
    text = f"{blow.attacker} attacks {who}"
    text += "" if blow.offense is None else f": beat {blow.offense}"
    hint = "Attacking at once, you can only evade" if at_once else ""
    while True:
        options = [Option("evade", "Evade")] if at_once else _options(table, blow)
        key = await table.choose(
            who, text, options, done=TAKE_IT, hint=hint, id="defence", about=blow.attacker
        )
        if key != "passion":
            return key
        await waves.use_passion(table, who, Option("back", "Back"))


async def make(table: Table, blow: Blow) -> Pool:
    """Pay for the chosen defence, and gather its dice."""
    who, key = blow.target, blow.defence
    armed, weapon, readied = key not in ("evade", "dodge"), who.sheet.weapon, who.has(READY)
    name = (weapon.skill or weapon.name) if armed else "evade"
    if key in ("block", "cower") and who.sheet.shield and who.sheet.skill("shield"):
        name = "shield"
    used = await skill(table, who, name)
    pool = Pool(used.dice, used.level).add(
        weapon.parry if armed and name != "shield" else 0, "parry"
    )
    if key in TIMED:
        await pay(table, who, key)
        if armed or table.house.dodge_attribute:
            attribute = used.attribute or ("body" if armed else "reflex")
            await add_attribute(table, who, pool, attribute, capacity=True)
    if key in ("block", "cower"):
        track(table, who).rooted = True
        shields.hold_up(who)
    if key == "cower" and readied:
        shields.kneel(who)
    for points, why in zip(blow.cover(), ("shield", "cover"), strict=True):
        pool.advantage(points * table.house.cover_dice, why)
    pool.disadvantage(degree(blow.switches, "flank"), "position")
    if key == "cower":
        shields.kneel(who)
    if key in ("parry", "block") and name != "shield" and not blow.missile:
        pool.disadvantage(*ranges.awkwardness(table.fight, who, blow.attacker))
    pool.disadvantage(who.sheet.maneuver_penalties, "maneuver")
    who.sheet.maneuver_penalties += 1
    return sway(table, who, pool, "defence")
