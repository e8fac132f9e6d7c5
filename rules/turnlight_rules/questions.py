"""The dice that a rule can roll, and the questions that it can ask."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from turnlight_rules import limits
from turnlight_rules.dice import face, read_dice
from turnlight_rules.prompts import CANCEL, DEVICE, DONE, Option, Prompt, Value, Waiting, option_for
from turnlight_rules.state import Combatant, S, Scene

Thing = TypeVar("Thing")
BACK_OUT = Option(CANCEL, "Cancel")  # As `done`; offer it only before dice or secrets are seen.
_EXTRA = 999  # What a sneak attack or a smite may add to a roll.
_ANY_ROLL = 5  # Where the knob starts for dice that are a secret.
SEALED_OPTIONS = 9  # Two presses of A, B and C.


class Questions(Generic[S]):
    """The base of `Table`. `who` is None for the GM; `id` and `about` are as in `Prompt`."""

    scene: Scene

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
        self,
        who: Combatant[S],
        text: str,
        low: int,
        high: int,
        likely: int,
        hint: str = "",
        *,
        id: str = "",
        about: Combatant[S] | None = None,
        beyond: int = 0,
    ) -> int | None:
        """What their real dice showed, or None if the device is to roll."""
        if who.dice == "device":
            return None
        offer, start = [Option(DEVICE, "Roll for me")], max(low, min(high, likely))
        prompt = Prompt("number", who.id, text, hint, offer, None, start, low, high, id=id)
        prompt.beyond = beyond
        value = await self.ask(prompt, about=about)
        return value if isinstance(value, int) else None

    async def roll(
        self,
        who: Combatant[S],
        text: str,
        dice: str,
        hint: str = "",
        *,
        id: str = "",
        about: Combatant[S] | None = None,
        extra: bool = False,
        private: bool = False,
    ) -> int:
        """The total of dice such as "2d6+1", real or the device's. Real ones may have `extra`.

        `private` dice are from their sheet: a foe's show in neither the question nor its dial.
        """
        pool = read_dice(dice)
        if pool.number:
            shown, low, high, likely = dice, pool.low, pool.high, (pool.low + pool.high) // 2
            if private and not who.pc:
                shown, low, high, likely = who.private(dice, "its dice"), 0, _EXTRA, _ANY_ROLL
            text, beyond = f"{text}: {shown}", _EXTRA if extra else 0
            said = await self.dialled(
                who, text, low, high, likely, hint, id=id, about=about, beyond=beyond
            )
            if said is not None:
                return said
        return sum(self.dice(pool.number, pool.sides)) + pool.bonus

    async def ask(self, prompt: Prompt, *, about: Combatant[S] | None = None) -> Value:
        if about and about.id != prompt.who:
            prompt.about = about.id
        return (await Waiting([prompt]))[0]

    async def ask_if_brisk(self, prompt: Prompt, steady: Value) -> Value:
        """A question that the steady pace's fixed sequence lacks. There its answer is `steady`."""
        return await self.ask(prompt) if self.scene.pace == "brisk" else steady

    async def turn(
        self,
        who: Combatant[S] | None,
        options: Sequence[Option],
        hint: str = "",
        *,
        id: str = "turn",
    ) -> str:
        """What next? The key of an option, or DONE."""
        prompt = Prompt("turn", _id(who), "", hint, list(options), Option(DONE, "Done"), id=id)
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
        id: str = "",
        about: Combatant[S] | None = None,
    ) -> str:
        prompt = Prompt("choice", _id(who), text, hint, list(options), done, private=private, id=id)
        return str(await self.ask(prompt, about=about))

    async def confirm(
        self,
        who: Combatant[S] | None,
        text: str,
        yes: str = "Yes",
        no: str = "No",
        hint: str = "",
        *,
        id: str = "",
        about: Combatant[S] | None = None,
    ) -> bool:
        prompt = Prompt(
            "choice", _id(who), text, hint, [Option("yes", yes)], Option("no", no), id=id
        )
        return await self.ask(prompt, about=about) == "yes"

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
        id: str = "",
        about: Combatant[S] | None = None,
    ) -> str:
        prompt = Prompt(
            "pick", _id(who), text, hint, [*options], done, start, private=private, id=id
        )
        return str(await self.ask(prompt, about=about))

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
        id: str = "",
        about: Combatant[S] | None = None,
    ) -> int:
        """`cancel` is the label of a button that drops the step."""
        options = [Option(CANCEL, cancel)] if cancel else []
        start = max(low, min(high, start))
        prompt = Prompt("number", _id(who), text, hint, options, None, start, low, high, id=id)
        return int(await self.ask(prompt, about=about))

    async def stat(
        self,
        who: Combatant[S],
        field: str,
        likely: int,
        low: int = 0,
        high: int = 100,
        *,
        id: str = "",
    ) -> int:
        """A figure from the sheet. A missing one is asked for, and remembered."""
        value: int | None = getattr(who.sheet, field)
        if value is None:
            text = f"{who}'s {field.replace('_', ' ')}?"
            value = await self.number(who, text, low, high, likely, id=id or f"stat.{field}")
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
        id: str = "",
        about: Combatant[S] | None = None,
    ) -> Combatant[S] | None:
        """One of `among`, or None for a `done` of your own. The table never sees the hidden."""
        options = [option_for(one, blocked=blocked(one) if blocked else "") for one in among]
        key = await self.pick(who, text, options, start=str(start), done=done, id=id, about=about)
        return next((one for one in among if str(one.id) == key), None)

    async def sealed(
        self,
        everyone: Sequence[Combatant[S]],
        text: str,
        options: Sequence[Option],
        *,
        done: Option | None = None,
        id: str = "",
    ) -> dict[int, str]:
        """A secret choice by each, as id: key, all revealed together.

        Everyone gets the same options, so neither presses nor lamps can tell the choices apart.
        For the same reason, whether a next question is asked must not depend on a sealed answer.
        """
        if len(options) > SEALED_OPTIONS or any(option.blocked for option in options):
            raise ValueError("a sealed choice takes nine options at most, and none blocked")
        prompts = [Prompt("sealed", who.id, text, "", [*options], done, id=id) for who in everyone]
        values = await Waiting(prompts) if prompts else []
        return {who.id: str(value) for who, value in zip(everyone, values, strict=True)}


def _id(who: Combatant[S] | None) -> int | None:
    return who.id if who else None
