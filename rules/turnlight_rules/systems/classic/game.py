"""A game, as data: its conditions, its kinds of damage, and what happens at 0 hit points."""

import tomllib
from functools import cache
from pkgutil import get_data
from typing import Annotated

from msgspec import Meta

from turnlight_rules.effects import check_condition
from turnlight_rules.fields import read
from turnlight_rules.state import Condition, Data

GAMES = ("5e", "pf2e")
Marks = dict[str, int]  # By tag: its value, or what is added to that.


class Dying(Data):
    """A PC at 0 hit points makes a check on each turn, and its outcomes add to valued tags."""

    name: Annotated[str, Meta(description="Of the check")] = "Death save"
    dc: int = 10
    harder_by: Annotated[str, Meta(description="A tag whose value adds to the DC")] = ""
    degrees: Annotated[bool, Meta(description="10 over or under is critical too")] = False
    start: Annotated[Marks, Meta(description="On dropping")] = {}
    hurt: Annotated[Marks, Meta(description="On taking damage while down")] = {}
    success: Marks = {}
    failure: Marks = {}
    critical: Annotated[Marks, Meta(description="Left empty, they wake with 1 hp")] = {}
    fumble: Marks = {}
    dead_at: Marks = {}
    stable_at: Marks = {}
    scar: Annotated[str, Meta(description="Rises on recovering, and adds to `start`")] = ""
    overkill: Annotated[bool, Meta(description="Their maximum again, past 0, kills")] = False
    massive: Annotated[bool, Meta(description="Twice their maximum in one blow kills")] = False


class Game(Data):
    damage_types: list[str] = []
    dying: Dying | None = None
    condition: list[Condition] = []

    def check(self) -> None:
        for condition in self.condition:
            check_condition(condition)


def game_text(name: str) -> str:
    """A built-in game's file, which a GM may copy into a campaign or an encounter."""
    return (get_data(__package__, f"games/{name}.toml") or b"").decode()


@cache
def built_in(name: str) -> Game:
    return read(Game, tomllib.loads(game_text(name))["house"]["rules"])
