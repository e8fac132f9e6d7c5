"""What a rule system provides, and the table that it is played at. Each calls the other.

A step is replayed from its start after every answer. So it keeps nothing outside the fight, takes
chance only from the table's dice, and changes nothing before its first question.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic

from msgspec import msgpack

from turnlight_rules.cards import DeckCard
from turnlight_rules.prompts import Option, Prompt, Value
from turnlight_rules.questions import Questions
from turnlight_rules.routine import Routine
from turnlight_rules.state import (
    ROUND,
    SURPRISED,
    Combatant,
    Condition,
    Errand,
    Fight,
    H,
    Line,
    S,
    T,
    Until,
    Wound,
)
from turnlight_rules.summary import Headline, Row
from turnlight_rules.text import gives_away

REACT = "react"
HOLD = "hold on at"  # An errand, followed by a DC and the name of the tag that damage has shaken.


class Table(Questions[S], Generic[S, T, H]):
    """The table as a rule sees it: the fight, the log, the dice and the people to ask."""

    def __init__(self, system: "System[S, T, H]", fight: Fight[S, T, H]) -> None:
        self.system = system
        self.fight = fight
        self.scene = fight.scene
        self.state = fight.state
        self.house = fight.house
        self.lines: list[Line] = []
        # False in a simulation. A rule may then skip wording, and options that no tactic takes.
        self.watched = True
        self.wounded: set[int] = set()  # Whoever has taken damage at this table.
        self._wounding = False

    def say(
        self, text: str, *, detail: bool = False, ruling: bool = False, chapter: bool = False
    ) -> None:
        """Add to the log. A line that names someone hidden is for the GM alone."""
        if self.watched:
            secret = gives_away(text, self.fight.hidden())
            self.lines.append(Line(text, secret, detail, ruling, chapter))

    @contextmanager
    def wounding(
        self, who: Combatant[S], amount: int, kind: str = "", *, healing: bool = False
    ) -> Iterator[None]:
        """Around whatever does the work of `System.hurt` or `heal`, so that it can be amended."""
        if amount and not healing:
            self.wounded.add(who.id)
        if self._wounding or not (self.watched and amount):
            yield
            return
        self.scene.wounds += 1
        wound = Wound(self.scene.wounds, who.id, amount, kind, healing, msgpack.encode(who))
        self._wounding = True
        try:
            yield
        finally:
            self._wounding = False
        self.lines.append(Line("", who.hidden, detail=True, wound=wound))
        for worn in () if healing else who.tags:
            if worn.effect and worn.effect.holds:  # Each blow is a check of its own.
                dc = max(worn.effect.holds, amount // 2)
                self.scene.errands.append(Errand(f"{HOLD} {dc} {worn.name}", who.id))

    def wound(self, who: Combatant[S], amount: int, kind: str, *, healing: bool = False) -> None:
        """Damage or healing from outside an attack: the GM's, or an effect's."""
        amount = amount if healing else self.system.resisted(who, amount, kind)
        with self.wounding(who, amount, kind, healing=healing):
            (self.system.heal if healing else self.system.hurt)(self, who, amount, kind)

    def dismiss(self, who: Combatant[S]) -> None:
        self.say(f"{who} leaves")
        self.fight.combatants.remove(who)
        self.scene.errands = [one for one in self.scene.errands if one.who != who.id]
        self.system.left(self, who)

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

    async def target(
        self,
        who: Combatant[S],
        text: str,
        among: Sequence[Combatant[S]] | None = None,
        *,
        blocked: Callable[[Combatant[S]], str] | None = None,
        id: str = "target",
    ) -> Combatant[S]:
        """Whom they go for: by default anyone standing, foes first. DONE cancels the step."""
        if among is None:
            others = [one for one in self.standing() if one is not who]
            among = sorted(others, key=lambda one: one.side == who.side)
        target = await self.someone(who, text, among, start=who.target, blocked=blocked, id=id)
        assert target is not None
        who.target = self.scene.struck = target.id
        return target


class System(ABC, Generic[S, T, H]):
    """It owns its order, sheet, actions and damage. All that changes lives in the fight."""

    id: str
    title: str
    sheet: type[S]  # Every field has a default: a combatant may be just a name.
    state: type[T]
    house: type[H]
    tags: tuple[str, ...] = ()  # What the TAG button offers, likeliest first.
    added_tags: tuple[str, ...] = ()  # Those newer than the system's release: TAG lists them last.
    out_tags: tuple[str, ...] = ("down", "dead", "fled")
    damage_kinds: tuple[str, ...] = ()  # The first is the default.
    wound_limits: tuple[str, ...] = ()  # Fields that harm is held against, besides any max_ ones.
    errands: dict[str, str] = {}  # What MENU offers, as name: label.
    stances: Sequence[Option] = ()  # The options of its sealed choices that have cards.
    keeps: tuple[str, ...] = ()  # Sheet fields that carry into a campaign's next fight,
    keeps_tags: tuple[str, ...] = ("dead",)  # tags that do though they aren't marked as lasting,
    fleeting: tuple[str, ...] = ("initiative",)  # and fields that mean nothing outside one fight.
    has_events = False  # Whether its order can hold what is nobody, such as a lair.
    routine = Routine()  # What a brisk pace may do unasked.
    duration_unit = "round"
    tactics = "Everyone attacks their last target, else a foe at random, and defends if they can."

    # Play

    @abstractmethod
    async def step(self, table: Table[S, T, H]) -> None:
        """Play one step: one action, or some bookkeeping. It is called until one has to wait."""

    async def errand(self, table: Table[S, T, H], name: str, who: Combatant[S] | None) -> None:
        """Play an errand: one from MENU, one sent by a rule, or REACT for a raised hand."""
        if name == REACT:
            table.say(f"{who} reacts")

    def house_defaults(self, named: Mapping[str, Any]) -> Mapping[str, Any]:
        """For the house rules that a new fight leaves out, given those that it names.

        A field's own default belongs to stored fights and never changes, so a better one goes here.
        """
        return {}

    # The GM's corrections. These can't ask, but they can send an errand.

    def prepare(self, who: Combatant[S], house: H) -> None:
        """Fill in what follows from a new sheet, such as maximum hit points."""

    @abstractmethod
    def joined(self, table: Table[S, T, H], who: Combatant[S]) -> None:
        """Someone has been added, from the encounter file or later."""

    @abstractmethod
    def left(self, table: Table[S, T, H], who: Combatant[S]) -> None:
        """Someone has been removed, and is no longer among the fight's combatants."""

    def edited(self, table: Table[S, T, H], who: Combatant[S], field: str) -> None:
        """The GM has set a sheet field, or "side", or has changed "tags"."""

    @abstractmethod
    def move(self, table: Table[S, T, H], who: Combatant[S], after: Combatant[S] | None) -> None:
        """Put one turn just after another, or at the top."""

    @abstractmethod
    def hurt(self, table: Table[S, T, H], who: Combatant[S], amount: int, kind: str) -> None:
        """Take final damage, and say so."""

    @abstractmethod
    def heal(self, table: Table[S, T, H], who: Combatant[S], amount: int, kind: str) -> None:
        """Undo damage, up to the maximum, and say so."""

    def amend(self, table: Table[S, T, H], who: Combatant[S], wound: Wound, was: int) -> bool:
        """A past wound has a new amount. True if that is now dealt with; else the sheet shifts."""
        return False

    def rest(self, table: Table[S, T, H], who: Combatant[S], minutes: int) -> None:
        """Recover over some game time between fights, and say so."""

    def lasting(self, fight: Fight[S, T, H], count: int) -> Until:
        """The end of a tag given "for `count`"."""
        return Until(self.active(fight) or ROUND, "start", count, counted=True)

    def tag_ended(self, table: Table[S, T, H], who: Combatant[S], tag: str) -> None:
        table.say(f"{who}: {tag} ends", detail=tag == SURPRISED)

    # Facts about the fight. These change nothing.

    @abstractmethod
    def active(self, fight: Fight[S, T, H]) -> int | None:
        """The id of the turn that is being taken."""

    @abstractmethod
    def order(self, fight: Fight[S, T, H]) -> list[int]:
        """Turn ids from the top. Those whose owners take no turns are filtered out later."""

    def taking(self, fight: Fight[S, T, H], turn: int) -> list[Combatant[S]]:
        """The owners of a turn who have a part in it this time: as a rule, all of a mob."""
        return fight.sharing(turn)

    def coming(self, fight: Fight[S, T, H]) -> list[int]:
        """The same turns as they will come, the active one first."""
        order, active = self.order(fight), self.active(fight)
        at = order.index(active) if active in order else 0
        return order[at:] + order[:at]

    @abstractmethod
    def round(self, fight: Fight[S, T, H]) -> int | None:
        """The round's number, or None in a system without rounds."""

    def clock(self, fight: Fight[S, T, H]) -> float:
        """The time in seconds, where tags end by the clock."""
        return 0.0

    @abstractmethod
    def health(self, who: Combatant[S]) -> tuple[int, int] | None:
        """What is left, and of how much; None if the sheet doesn't say."""

    def damage_taken(self, who: Combatant[S]) -> int:
        """The tally that is kept while `health` is unknown."""
        return 0

    def is_out(self, who: Combatant[S]) -> bool:
        return bool(who.tags) and any(worn.name in self.out_tags for worn in who.tags)

    def takes_turns(self, who: Combatant[S]) -> bool:
        return not self.is_out(who)

    def conditions(self, fight: Fight[S, T, H]) -> Sequence[Condition]:
        """Those of the game that is being played."""
        return ()

    def kinds(self, fight: Fight[S, T, H]) -> Sequence[str]:
        """Of damage, in this fight. The first is the default."""
        return self.damage_kinds

    def resisted(self, who: Combatant[S], amount: int, kind: str) -> int:
        """What they really take of so much damage."""
        return amount

    def poised(self, fight: Fight[S, T, H]) -> list[Combatant[S]]:
        """Foes with an action to take off turn. The GM is offered it, and never asked."""
        return []

    def deck(self, fight: Fight[S, T, H] | None = None) -> Sequence[DeckCard]:
        """The cards that this fight is played with; with no fight, the standard ones."""
        return ()

    # The screen. These get plain text out, so they must keep NPC figures from the table.

    def headline(
        self,
        fight: Fight[S, T, H],
        who: Combatant[S] | None,
        prompt: Prompt | None,
        plain: Headline,
    ) -> Headline:
        """Add to the header. `who` is the one asked, or None if their figures mustn't show."""
        return plain

    def rows(
        self, fight: Fight[S, T, H], rows: list[Row], prompt: Prompt | None, focus: str, gm: bool
    ) -> list[Row]:
        """Add to the visible rows. `focus` is the key of the option under the cursor, if any."""
        return rows

    def stats(self, who: Combatant[S], sheet: dict[str, Any], gm: bool) -> dict[str, Any]:
        """A sheet as it is reported. Take out what even a PC keeps from the table."""
        return sheet

    def hand(self, fight: Fight[S, T, H], who: Combatant[S]) -> list[str]:
        """The cards that the device has dealt them, for their eyes alone."""
        return []

    # Simulation

    def unused(self, who: Combatant[S]) -> list[str]:
        """What is on their sheet that the tactic never plays, and would change the odds."""
        return []

    def tactic(self, table: Table[S, T, H], prompt: Prompt) -> Value:
        """The answer that `tactics` describes."""
        if prompt.kind == "number":
            return prompt.start
        allowed = [option for option in prompt.options if not option.blocked]
        if prompt.kind == "turn":
            allowed = [option for option in allowed if option.key == "attack"]
        elif any(option.key == prompt.start for option in allowed):
            return prompt.start
        elif asker := table.fight.get(prompt.who):
            foes = {one.id for one in table.standing() if one.side != asker.side}
            if targets := [option for option in allowed if option.who in foes]:
                return targets[table.die(len(targets)) - 1].key
        return allowed[0].key if allowed else prompt.choices[-1].key


AnySystem = System[Any, Any, Any]
AnyTable = Table[Any, Any, Any]
