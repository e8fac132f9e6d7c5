"""The start of an exchange: sealed stances and primary actions, then the GM's modifiers."""

from dataclasses import dataclass, field

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.energy.blow import Blow
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.terms import Score, Term
from turnlight_rules.text import secret, signed

# Stance cards and muscle memory both rely on these keys and this order.
STANCES = [
    Option("aggressive", "Aggressive", "+5 check, −10 defence", card="stance:aggressive"),
    Option("neutral", "Neutral", card="stance:neutral"),
    Option("defensive", "Defensive", "−5 check, +10 defence", card="stance:defensive"),
]
CHECK = {"aggressive": 5, "neutral": 0, "defensive": -5}
DEFENCE = {"aggressive": -10, "neutral": 0, "defensive": 10}
ACTIONS = [
    Option("attack", "Attack"),
    Option("press", "Press"),
    Option("shift", "Shift"),
    Option("close", "Close in"),
    Option("cover", "Cover fire"),
    Option("withdraw", "Withdraw"),
    Option("other", "Other"),
]
_LABELS = {option.key: option.label.lower() for option in ACTIONS}
_AMOUNTS = [Option(str(amount), signed(amount)) for amount in range(20, -21, -1)]
_UNROLLED = Score(0, 0)


@dataclass(eq=False)
class Declaration:
    who: Combatant
    stance: str
    action: str
    check: int = 0  # The GM's modifiers.
    defence: int = 0
    score: Score = _UNROLLED
    rivals: list["Declaration"] = field(default_factory=list)  # Their own target first.
    terms: list[Term] = field(default_factory=list)  # Of their check, the stance first.
    paid: Blow | None = None  # Paid for, and yet to land.
    fired: bool = False  # They shot as they declared.
    blind: bool = False  # They couldn't find the target in their scope.


async def declare(table: Table, able: list[Combatant]) -> list[Declaration]:
    """A mob declares once for all its members."""
    voices: dict[int, Combatant] = {}
    for who in able:
        voices.setdefault(who.turn, who)
    asked = list(voices.values())
    names = {turn: _name(able, turn) for turn in voices}
    sides = ([names[who.turn] for who in asked if who.pc is pc] for pc in (True, False))
    rivals = " against ".join(_briefly(side) for side in sides if side)
    stances = await table.sealed(asked, f"{rivals}: your stance", STANCES, id="stance")
    actions = await table.sealed(asked, "Your primary action", ACTIONS, id="primary_action")
    for who in asked:
        table.say(f"{names[who.turn]}: {stances[who.id]}, {_LABELS[actions[who.id]]}")
    return [
        Declaration(who, stances[voices[who.turn].id], actions[voices[who.turn].id]) for who in able
    ]


def _name(able: list[Combatant], turn: int) -> str:
    first, *others = (who for who in able if who.turn == turn)
    return first.turn_name if others else str(first)


def _briefly(names: list[str]) -> str:
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} more"


async def gm_modifiers(table: Table, declared: list[Declaration]) -> None:
    """The table learns which way each one leans, but not how far until the dice are down."""
    options = [Option("check", "Check ±"), Option("defence", "Defence ±")]
    roll = Option(DONE, "Roll")
    while True:
        key = await table.choose(None, "Any modifiers?", options, done=roll, id="modifiers")
        if key == DONE:
            return
        everyone = [one.who for one in declared]
        who = await table.someone(
            None, f"Whose {key}?", everyone, done=Option(DONE, "Back"), id=f"modifier_who.{key}"
        )
        for one in [one for one in declared if one.who is who]:
            text, id = f"Added to {who}'s {key}", f"modifier.{key}"
            said = await table.pick(None, text, _AMOUNTS, start="0", private=True, id=id, about=who)
            amount = int(said)
            setattr(one, key, amount)
            lean = "a bonus" if amount > 0 else "a penalty" if amount else "no modifier"
            table.say(f"{who}'s {key} has {lean}" + secret(f": {signed(amount)}"))


def reveal_modifiers(table: Table, declared: list[Declaration]) -> None:
    for one in declared:
        for what, amount in (("check", one.check), ("defence", one.defence)):
            if amount:
                table.say(f"The GM gave {one.who}'s {what} {signed(amount)}", detail=True)
