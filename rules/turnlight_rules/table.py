"""The table as a rule sees it: the fight, the log, the dice and the people to ask.

A step is replayed from its start after every answer. So it keeps nothing outside the fight, takes
chance only from these dice, and changes nothing before its first question.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from turnlight_rules import limits
from turnlight_rules.dice import face, read_dice
from turnlight_rules.prompts import CANCEL, DONE, Option, Prompt, Value, Waiting
from turnlight_rules.state import Combatant, Errand, Fight, H, Line, S, T
from turnlight_rules.text import gives_away

if TYPE_CHECKING:
    from turnlight_rules.system import System

Thing = TypeVar("Thing")
BACK_OUT = Option(CANCEL, "Cancel")  # As `done`; offer it only before dice or secrets are seen.
SEALED_OPTIONS = 9  # Two presses of A, B and C.


class Table(Generic[S, T, H]):
    def __init__(self, system: "System[S, T, H]", fight: Fight[S, T, H]) -> None:
        self.system = system
        self.fight = fight
        self.scene = fight.scene
        self.state = fight.state
        self.house = fight.house
        self.lines: list[Line] = []
        # False in a simulation. A rule may then skip wording, and options that no tactic takes.
        self.watched = True

    def say(self, text: str, *, detail: bool = False, ruling: bool = False) -> None:
        """Add to the log. A line that names someone hidden is for the GM alone."""
        if self.watched:
            self.lines.append(Line(text, gives_away(text, self.fight.hidden()), detail, ruling))

    def send(self, errand: str, who: Combatant[S] | None = None) -> None:
        """Queue one of the system's errands: the way to ask from code that can't await."""
        queued = Errand(errand, who.id if who else None)
        if queued not in self.scene.errands:
            self.scene.errands.append(queued)

    def end(self) -> None:
        self.scene.over = True
        self.say("The fight is over")

    def standing(self) -> list[Combatant[S]]:
        return [who for who in self.fight.combatants if not self.system.is_out(who)]

    # Dice

    def die(self, sides: int) -> int:
        self.scene.rolls += 1
        return face(self.scene.seed, self.scene.rolls, sides)

    def dice(self, number: int, sides: int) -> list[int]:
        """Modifiers can't push a pool past the limit."""
        return [self.die(sides) for _ in range(min(number, limits.POOL_DICE))]

    def shuffled(self, things: Sequence[Thing]) -> list[Thing]:
        left = list(things)
        return [left.pop(self.die(len(left)) - 1) for _ in things]

    async def dialled(
        self, who: Combatant[S], text: str, low: int, high: int, likely: int, hint: str = ""
    ) -> int | None:
        """What their real dice showed, or None if the device is to roll."""
        if who.dice == "device":
            return None
        offer = [Option("device", "Roll for me")]
        start = max(low, min(high, likely))
        value = await self.ask(Prompt("number", who.id, text, hint, offer, None, start, low, high))
        return value if isinstance(value, int) else None

    async def roll(self, who: Combatant[S], text: str, dice: str, hint: str = "") -> int:
        """The total of dice such as "2d6+1", real or the device's."""
        pool = read_dice(dice)
        if pool.number:
            likely = (pool.low + pool.high) // 2
            said = await self.dialled(who, f"{text}: {dice}", pool.low, pool.high, likely, hint)
            if said is not None:
                return said
        return sum(self.dice(pool.number, pool.sides)) + pool.bonus

    # Questions. `who` is None for the GM.

    async def ask(self, prompt: Prompt) -> Value:
        return (await Waiting([prompt]))[0]

    async def turn(
        self, who: Combatant[S] | None, options: Sequence[Option], hint: str = ""
    ) -> str:
        """What next? The key of an option, or DONE."""
        prompt = Prompt("turn", _id(who), "", hint, list(options), Option(DONE, "Done"))
        return str(await self.ask(prompt))

    async def choose(
        self,
        who: Combatant[S] | None,
        text: str,
        options: Sequence[Option],
        *,
        done: Option | None = None,
        hint: str = "",
        private: bool = False,
    ) -> str:
        prompt = Prompt("choice", _id(who), text, hint, list(options), done, private=private)
        return str(await self.ask(prompt))

    async def confirm(
        self, who: Combatant[S] | None, text: str, yes: str = "Yes", no: str = "No", hint: str = ""
    ) -> bool:
        options = [Option("yes", yes)]
        return await self.choose(who, text, options, done=Option("no", no), hint=hint) == "yes"

    async def pick(
        self,
        who: Combatant[S] | None,
        text: str,
        options: Sequence[Option],
        *,
        start: str = "",
        done: Option | None = None,
        hint: str = "",
        private: bool = False,
    ) -> str:
        prompt = Prompt("pick", _id(who), text, hint, list(options), done, start, private=private)
        return str(await self.ask(prompt))

    async def number(
        self,
        who: Combatant[S] | None,
        text: str,
        low: int,
        high: int,
        start: int,
        *,
        hint: str = "",
        cancel: str = "",
    ) -> int:
        """`cancel` is the label of a button that drops the step."""
        options = [Option(CANCEL, cancel)] if cancel else []
        start = max(low, min(high, start))
        return int(
            await self.ask(Prompt("number", _id(who), text, hint, options, None, start, low, high))
        )

    async def stat(
        self, who: Combatant[S], field: str, likely: int, low: int = 0, high: int = 100
    ) -> int:
        """A figure from the sheet. A missing one is asked for, and remembered."""
        value: int | None = getattr(who.sheet, field)
        if value is None:
            value = await self.number(who, f"{who}'s {field.replace('_', ' ')}?", low, high, likely)
            setattr(who.sheet, field, value)
        return value

    async def someone(
        self,
        who: Combatant[S] | None,
        text: str,
        among: Sequence[Combatant[S]],
        *,
        start: int | None = None,
        done: Option | None = BACK_OUT,
        blocked: Callable[[Combatant[S]], str] | None = None,
    ) -> Combatant[S] | None:
        """One of `among`, or None for a `done` of your own. The table never sees the hidden."""
        keyed = {str(one.id): one for one in among}
        options = [
            Option(key, str(one), blocked=blocked(one) if blocked else "", who=one.id)
            for key, one in keyed.items()
        ]
        return keyed.get(await self.pick(who, text, options, start=str(start), done=done))

    async def target(
        self,
        who: Combatant[S],
        text: str,
        among: Sequence[Combatant[S]] | None = None,
        *,
        blocked: Callable[[Combatant[S]], str] | None = None,
    ) -> Combatant[S]:
        """Whom they go for: by default anyone standing, foes first. DONE cancels the step."""
        if among is None:
            others = [one for one in self.standing() if one is not who]
            among = sorted(others, key=lambda one: one.side == who.side)
        target = await self.someone(who, text, among, start=who.target, blocked=blocked)
        assert target is not None
        who.target = self.scene.struck = target.id
        return target

    async def sealed(
        self,
        everyone: Sequence[Combatant[S]],
        text: str,
        options: Sequence[Option],
        *,
        done: Option | None = None,
    ) -> dict[int, str]:
        """A secret choice by each, as id: key, all revealed together.

        Everyone gets the same options, so neither presses nor lamps can tell the choices apart.
        For the same reason, whether a next question is asked must not depend on a sealed answer.
        """
        if len(options) > SEALED_OPTIONS or any(option.blocked for option in options):
            raise ValueError("a sealed choice takes nine options at most, and none blocked")
        prompts = [Prompt("sealed", who.id, text, "", list(options), done) for who in everyone]
        values = await Waiting(prompts) if prompts else []
        return {who.id: str(value) for who, value in zip(everyone, values, strict=True)}


def _id(who: Combatant[S] | None) -> int | None:
    return who.id if who else None


AnyTable = Table[Any, Any, Any]
