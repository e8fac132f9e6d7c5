"""Rolling a pool of d10s against an Ease."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from turnlight_rules.limits import POOL_DICE
from turnlight_rules.systems.dicepool.sheet import SIDES
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import BLIND, worn
from turnlight_rules.text import Sum, counted, signed

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def successes(faces: Sequence[int], ease: int) -> int:
    """A die at or under the Ease succeeds; a 1 always does, and a 10 never."""
    ease = max(1, min(SIDES - 1, ease))
    return len([face for face in faces if face <= ease])


def lags(faces: Sequence[int], ease: int) -> bool:
    return faces.count(SIDES) > successes(faces, ease)


def following(made: int, what: str) -> str:
    """The name of the next one: "third attack"."""
    return f"{_ORDINALS[made]} {what}" if made < len(_ORDINALS) else f"{what} {made + 1}"


def tally(count: int) -> str:
    return counted(count, "success", "successes")


def score(count: int, against: int) -> str:
    """The end of a line of news."""
    return f" ({count} against {against})"


def _change(dice: int) -> str:
    return f"{signed(dice)} {'die' if abs(dice) == 1 else 'dice'}" if dice else "usual dice"


class Check(NamedTuple):
    passed: bool
    score: str = ""  # The table's own rolls have none.


class Roll:
    """One roll of a skill. `dice` and `ease` gather its modifiers, each with its reason."""

    def __init__(self, table: Table, who: Combatant, *skills: str, pool: int | None = None) -> None:
        """The first of `skills` that is on the sheet is rolled; with none, the first is asked."""
        self.table, self.who = table, who
        sheet = who.sheet
        self.skill = sheet.best_fit(skills)
        self.pool = sheet.skills.get(self.skill) if pool is None else pool
        self.base_ease = sheet.ease_of(self.skill) or table.house.ease
        self.dice, self.ease = Sum(), Sum()
        self._own = 0

    def add_own(self, dice: int, why: str) -> None:
        """Dice that come from a figure on their sheet. The table counts a foe's as usual."""
        self.dice.add(dice, why)
        self._own += dice

    @property
    def number(self) -> int:
        return max(0, min(POOL_DICE, (self.pool or 0) + self.dice.total))

    @property
    def target(self) -> int:
        return max(1, min(SIDES - 1, self.base_ease + self.ease.total))

    def add_statuses(self, part: Literal["attack", "defence"]) -> None:
        for name, status in worn(self.who, self.table.house):
            dice = getattr(status, part)
            if name == BLIND and (own := self.who.sheet.blind_penalty) is not None:
                self.dice.add(-own, name)
                self._own += -own - dice
            else:
                self.dice.add(dice, name)

    def brief(self) -> str:
        """What to pick up and roll. Of an NPC's roll, the table sees only the open modifiers."""
        seen = self.dice.total - self._own
        changes = [_change(seen)] if seen else []
        changes += [f"Ease {signed(self.ease.total)}"] if self.ease.total else []
        known = self.pool is not None
        dice = counted(self.number, "die", "dice") if known else _change(self.dice.total)
        return self.who.private(f"{dice}, Ease {self.target}", ", ".join(changes) or _change(0))

    def __str__(self) -> str:
        dice = "their dice" if self.pool is None else counted(self.number, "die", "dice")
        if self.dice.terms:
            dice += f" ({self.skill if self.pool is None else self.pool}, {self.dice})"
        ease = f" ({self.base_ease}, {self.ease})" if self.ease.terms else ""
        return f"{dice} at Ease {self.target}{ease}"

    async def make(
        self, text: str, id: str, about: Combatant | None = None, rolled: list[int] | None = None
    ) -> int:
        """The successes, dialled or rolled here. Dice in `rolled` are used again, and added to."""
        table, who = self.table, self.who
        count, faces = None, []
        if who.dice == "real" and (self.pool is None or self.number):
            # Where the knob starts and stops must not give an NPC's pool away.
            likely = self.number * self.target // SIDES if who.pc and self.pool else 3
            asked = f"{text}: " + who.private(f"count d10s of {self.target} or less", "successes")
            count = await table.dialled(
                who, asked, 0, POOL_DICE, likely, self.brief(), id=id, about=about
            )
        if count is None:
            await self._learn_pool()
            rolled = [] if rolled is None else rolled
            number = self.number
            rolled += table.dice(number - len(rolled), SIDES)
            faces = rolled[:number]
            count = successes(faces, self.target)
        if table.watched:
            shown = "".join(f" {face}" for face in sorted(faces))
            terms = who.private(f" {self.skill}: {self}{shown and ':'}{shown},")
            table.say(f"{who} rolls{terms} {tally(count)}", detail=True)
        return count

    async def oppose(self, foe: Combatant, *, needless: bool = False) -> int:
        """It is `needless` where the foe's roll has failed whatever this one shows."""
        id = "defence_roll.needless" if needless else "defence_roll"
        return await self.make(f"{self.skill.capitalize()} against {foe}", id, foe)

    async def passes(self, text: str, needs: int, name: str) -> Check:
        """A check. Below `full`, the table rolls and says."""
        if self.table.scene.level == "full":
            count = await self.make(text, f"{name}_roll")
            return Check(count >= needs, score(count, needs))
        hint = f"{self.brief()} · needs {needs}"
        id = f"{name}_outcome"
        return Check(await self.table.confirm(self.who, text, "Passed", "Failed", hint, id=id))

    async def _learn_pool(self) -> None:
        if self.pool is None:
            self.pool = self.who.sheet.skills.get(self.skill)
        if self.pool is None:
            who, usual = self.who, self.table.house.usual_dice
            asked = f"{who}'s {self.skill} dice?"
            self.pool = await self.table.number(
                who, asked, 0, POOL_DICE, usual, id=f"stat.skills.{self.skill}"
            )
            who.sheet.skills[self.skill] = self.pool
            who.sheet.settle()


def versus(guard: Roll | None, least: int) -> str:
    """What a roll has to reach, for a table that rolls for itself."""
    return f"against {least}" + (f" or {guard.skill} ({guard.brief()})" if guard else "")
