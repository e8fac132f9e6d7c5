"""The roll: capacity d6 plus a level, swayed by advantage and disadvantage dice."""

from typing import Literal, NamedTuple

from turnlight_rules import limits
from turnlight_rules.systems.timebar.sheet import Attribute, Skill
from turnlight_rules.systems.timebar.state import CRITICAL, Combatant, Table, track
from turnlight_rules.text import Sum, counted, signed


class Roll(NamedTuple):
    total: int
    failed: bool = False  # A critical failure.


class Pool:
    def __init__(self, dice: int, level: int = 0, why: str = "level") -> None:
        self.dice = dice
        self.bonus = Sum().add(level, why)
        self.up = self.down = 0
        self.spare = 0  # Advantage dice that come from the sheet, and so are a foe's secret.
        self.sway = Sum()
        self.reasons: list[str] = []  # For its extra dice.
        self.attributes: list[str] = []  # Those that it adds, even if the sheet lacks them.
        self.figures: list[str] = []  # What else the sheet adds, besides the level.

    def add(self, amount: int, why: str) -> "Pool":
        self.bonus.add(amount, why)
        self.figures += [f"{signed(amount)} {why}"] if amount else []
        return self

    def advantage(self, dice: int, why: str) -> "Pool":
        self.up += dice
        return self._swayed(int(dice), why)

    def disadvantage(self, dice: int, why: str) -> "Pool":
        self.down += dice
        return self._swayed(-dice, why)

    def _swayed(self, dice: int, why: str) -> "Pool":
        self.sway.add(dice, why)
        self.reasons += [why] if dice and why not in self.reasons else []
        return self

    @property
    def thrown(self) -> int:
        return min(self.dice + self.up + self.down, limits.POOL_DICE)

    def recipe(self, swing: int) -> str:
        """How to roll it by hand."""
        keep = _keeping(self.up, self.down, f" {self.dice}", swing)
        return f"{self.thrown}d6, {keep}" if keep else f"{self.dice}d6"

    def extra_dice(self, swing: int) -> str:
        """What the table must add to its own roll."""
        up = self.up - self.spare
        keep = _keeping(up, self.down, "", swing)
        return keep and f"+{counted(up + self.down, 'die', 'dice')}, {keep}"

    def reminder(self, table: Table, who: Combatant, what: str, *, why: bool = True) -> str:
        """`what` is rolled, and all that a table which does its own sums must add to it."""
        if table.scene.level == "full":
            return what
        if working := "; ".join(filter(None, (str(self.bonus), str(self.sway)))):
            table.say(who.private(f"{who}'s roll: {working}"), detail=True)
        terms = [*(self.figures if who.pc else ()), *(f"+{name}" for name in self.attributes)]
        if extra := self.extra_dice(table.house.swing):
            terms.append(f"{extra} ({', '.join(self.reasons)})" if why else extra)
        return ": ".join(filter(None, (what, ", ".join(terms))))


def _keeping(up: int, down: int, how_many: str, swing: int) -> str:
    if up and down:
        return f"keep the best{how_many} if the middle two make {swing}, else the worst"
    return (
        f"keep {'the ' if how_many else ''}{'best' if up else 'worst'}{how_many}"
        if up or down
        else ""
    )


def kept(faces: list[int], pool: Pool, swing: int) -> list[int]:
    faces = sorted(faces)
    high = not pool.down
    if pool.up and pool.down:
        # An odd pool has one middle die, which counts twice.
        high = faces[(len(faces) - 1) // 2] + faces[len(faces) // 2] >= swing
    return faces[-pool.dice :] if high else faces[: pool.dice]


async def roll(
    table: Table,
    who: Combatant,
    doing: str,
    pool: Pool,
    id: str,
    *,
    about: Combatant | None = None,
    can_fail: bool = True,
) -> Roll:
    """`doing` follows their name: "attacks Orc"."""
    natural, faces, swing = None, "", table.house.swing
    if who.dice == "real":
        hint = who.private(pool.recipe(swing), pool.extra_dice(swing) or "The usual dice")
        why = f" ({', '.join(pool.reasons)})" if id == "attack_roll" and pool.reasons else ""
        likely = pool.dice * 7 // 2 if who.pc else 7
        text, hint = f"{who} {doing}", f"{hint}{why}; no bonus"
        natural = await table.dialled(who, text, 0, 999, likely, hint, id=id, about=about)
    if natural is None:
        thrown = table.dice(pool.thrown, 6)
        best = kept(thrown, pool, swing)
        while table.house.explode and set(best) == {6}:
            best.append(table.die(6))
        natural, faces = sum(best), f" [{' '.join(map(str, thrown + best[pool.dice :]))}]"
    widened = table.house.critical_range if who.has(CRITICAL) else 0
    failed = can_fail and natural <= pool.dice + widened
    total = 0 if failed else max(0, natural + pool.bonus.total)
    terms = [f"{natural} on {pool.recipe(swing)}{faces}"]
    terms += ["a critical failure"] if failed else pool.bonus.terms
    working = ", ".join(terms) + (f"; dice {pool.sway}" if pool.sway.terms else "")
    table.say(who.private(f"{who} {doing} with {total}: {working}"), detail=True)
    return Roll(total, failed)


def against(who: Combatant, total: int, target: object) -> str:
    """Why a check went as it did, for the news. A foe's total would tell their level."""
    return who.private(f" ({total} against {target})")


async def skill(table: Table, who: Combatant, name: str) -> Skill:
    """A missing one is asked for when the device has to add it up, and remembered."""
    if known := who.sheet.skill(name):
        return known
    if table.scene.level != "full":
        return Skill()
    text = f"{who}'s {name} level?"
    level = await table.number(who, text, 0, 20, 2, hint="Added to 2d6", id=f"stat.skills.{name}")
    who.sheet.skills[name.casefold()] = level
    return Skill(level=level)


async def add_attribute(
    table: Table, who: Combatant, pool: Pool, attribute: Attribute, *, capacity: bool = False
) -> Pool:
    if attribute == "body" and who.sheet.winded:
        return pool
    if table.scene.level == "full":
        await table.stat(who, attribute, 1, -10, 20)
    pool.bonus.add(getattr(who.sheet, attribute) or 0, attribute.title())
    pool.attributes.append(attribute.title())
    return pool.add(who.sheet.capacity_bonus.get(attribute, 0) if capacity else 0, "capacity")


async def check(table: Table, who: Combatant, attribute: Attribute) -> Pool:
    return await add_attribute(table, who, Pool(who.sheet.dice(attribute)), attribute)


def sway(
    table: Table, who: Combatant, pool: Pool, kind: Literal["attack", "defence", "initiative"]
) -> Pool:
    """Add their conditions, and spend the passions that waited for this kind of roll."""
    for worn in who.tags:
        if condition := table.house.condition(worn.name):
            pool.disadvantage(getattr(condition, kind), "situation" if worn.hidden else worn.name)
    own = track(table, who)
    if kind in own.primed:
        pool.advantage(own.primed.count(kind), "passion")
        own.primed = [effect for effect in own.primed if effect != kind]
    return pool
