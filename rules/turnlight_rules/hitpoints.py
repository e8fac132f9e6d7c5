"""Hit points, for the systems that count them."""

from typing import Annotated

from msgspec import Meta

from turnlight_rules.state import AnyCombatant, Data
from turnlight_rules.table import AnyTable
from turnlight_rules.tags import tag, untag

ASK_HP = "hit points"  # The errand that `lose` sends; answer it with `ask_hp`.
DOWN = "down"


class HitPoints(Data):
    """The base of a sheet. While `hp` is unknown, damage is tallied, so none is lost."""

    hp: Annotated[int, Meta(description="Hit points now")] | None = None
    max_hp: Annotated[int, Meta(ge=0, description="Defaults to the starting hp")] | None = None
    temp_hp: Annotated[int, Meta(ge=0, description="Temporary hit points, lost first")] = 0
    damage_taken: Annotated[int, Meta(ge=0, description="Tallied while hp is unknown")] = 0

    def settle(self, edited: str = "") -> None:
        """Make the four agree, on a new sheet or after the GM has set one."""
        if self.hp is None and self.max_hp is not None:
            self.hp = self.max_hp - self.damage_taken
        if self.hp is None:
            return
        if self.max_hp is None:
            self.max_hp = max(self.hp + self.damage_taken, 0)
        self.damage_taken = 0
        if edited == "max_hp":
            self.hp = min(self.hp, self.max_hp)
        self.max_hp = max(self.hp, self.max_hp)

    def health(self) -> tuple[int, int] | None:
        return None if self.hp is None or self.max_hp is None else (self.hp, self.max_hp)

    def regain(self, amount: int) -> None:
        if self.hp is None or self.max_hp is None:
            self.damage_taken = max(0, self.damage_taken - amount)
        else:
            self.hp = min(self.max_hp, self.hp + amount)


class CountsHitPoints:
    """The first base of a system whose sheet is `HitPoints`."""

    def health(self, who: AnyCombatant) -> tuple[int, int] | None:
        sheet: HitPoints = who.sheet
        return sheet.health()

    def damage_taken(self, who: AnyCombatant) -> int:
        sheet: HitPoints = who.sheet
        return sheet.damage_taken


def lose(table: AnyTable, who: AnyCombatant, amount: int) -> None:
    """Take damage, from temporary hit points first. `hp` may go below zero."""
    sheet: HitPoints = who.sheet
    cushioned = min(sheet.temp_hp, amount)
    sheet.temp_hp -= cushioned
    amount -= cushioned
    if sheet.hp is not None:
        sheet.hp -= amount
    elif amount:
        if not sheet.damage_taken and table.scene.level != "turns":
            table.send(ASK_HP, who)
        sheet.damage_taken += amount


async def ask_hp(table: AnyTable, who: AnyCombatant, likely: int = 10) -> None:
    """Asked once, at the first wound. Skipping it leaves the tally."""
    sheet: HitPoints = who.sheet
    if sheet.hp is None:
        text, hint = f"{who}'s full hit points?", "Skip to just count the damage"
        sheet.max_hp = await table.number(
            None, text, 1, 9999, likely, hint=hint, cancel="Skip", id="stat.max_hp", about=who
        )
        table.system.edited(table, who, "max_hp")


# For a system in which hit points stop at 0, where the tag `down` goes on.


def arrive(who: AnyCombatant) -> None:
    """Settle a new sheet."""
    who.sheet.settle()
    if who.sheet.hp is not None and who.sheet.hp <= 0:
        who.sheet.hp = 0
        tag(who, DOWN)


def wound(table: AnyTable, who: AnyCombatant, amount: int) -> None:
    with table.wounding(who, amount):
        lose(table, who, amount)
        _fall(table, who)


def mend(table: AnyTable, who: AnyCombatant, amount: int) -> None:
    with table.wounding(who, amount, healing=True):
        who.sheet.regain(amount)
        _rise(table, who)


def reconcile(table: AnyTable, who: AnyCombatant, field: str) -> None:
    """The GM has set `hp` or `max_hp`."""
    who.sheet.settle(field)
    _fall(table, who)
    _rise(table, who)


def _fall(table: AnyTable, who: AnyCombatant) -> None:
    if who.sheet.hp is not None and who.sheet.hp <= 0:
        who.sheet.hp = 0
        if not who.has(DOWN):
            tag(who, DOWN)
            table.say(f"{who} is down")


def _rise(table: AnyTable, who: AnyCombatant) -> None:
    if who.sheet.hp and untag(who, DOWN):
        table.say(f"{who} is up again")
