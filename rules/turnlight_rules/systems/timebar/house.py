"""House rules. The chapter leans on tables that it doesn't print, so these figures are ours."""

from typing import Annotated, Literal

from msgspec import Meta, field

from turnlight_rules.errors import Refused
from turnlight_rules.state import ADDED, Data
from turnlight_rules.systems.timebar.sheet import (
    Capacity,
    Count,
    Cover,
    Dice,
    RangeDice,
    Seconds,
    Size,
)

Severity = Literal["minor", "major", "serious", "critical"]
SEVERITIES: tuple[Severity, ...] = ("minor", "major", "serious", "critical")
ActionKind = Literal["fast", "weapon", "combat", "non_combat"]
# Each row holds from its figure up to the next row's.
TimeTable = dict[int, Annotated[float, Meta(ge=0, le=600)]]


class Wound(Data):
    save: Annotated[int, Meta(description="What the save before acting must reach")]
    lethal: Annotated[list[str], Meta(description="Tags from a lethal attack")] = []
    non_lethal: Annotated[list[str], Meta(description="Tags from a non-lethal one")] = []


class Times(Data):
    """The kind of action that each is, where the chapter doesn't say."""

    swap: ActionKind = "combat"
    escape: ActionKind = "combat"
    reload: ActionKind = "non_combat"
    retrieve: Annotated[ActionKind, ADDED] = "non_combat"
    stand: ActionKind = "fast"
    fury: ActionKind = "fast"


class Condition(Data):
    initiative: Annotated[Dice, Meta(description="Disadvantage dice")] = 0
    attack: Annotated[Dice, Meta(description="Disadvantage dice")] = 0
    defence: Annotated[Dice, Meta(description="Disadvantage dice")] = 0
    damage: Annotated[Count, Meta(description="Taken at each new wave")] = 0
    wave: Annotated[bool, Meta(description="Ends with the wave")] = False


WOUNDS: dict[Severity, Wound] = {
    "minor": Wound(4),
    "major": Wound(6),
    "serious": Wound(8, ["bleeding"], ["dazed"]),
    "critical": Wound(10, ["bleeding"], ["dazed"]),
}
CONDITIONS = {
    "serious wound": Condition(initiative=1),
    "critical wound": Condition(initiative=2),
    "bleeding": Condition(damage=1),
    "burning": Condition(damage=2),
    "dazed": Condition(attack=1, wave=True),
}
RANGE_DICE: dict[Size, list[int]] = {
    "unarmed": [1, 0, 0],
    "small": [0, 0, 1],
    "medium": [0, 1, 2],
    "large": [0, 2, 3],
    "huge": [0, 3, 4],
}


class House(Data):
    swing: Annotated[int, Meta(description="Middle dice that keep the highest")] = 7
    explode: Annotated[bool, Meta(description="All 6s add another die")] = True
    critical_range: Annotated[Count, Meta(description="Wider failure when critical")] = 1
    reroll_tie: Annotated[bool, Meta(description="Reroll tied initiative once")] = False
    first_wave: Annotated[
        Literal["initiative", "offense"], Meta(description="What the first wave waits for")
    ] = "initiative"
    reaction_time: Annotated[TimeTable, Meta(description="Roll: seconds lost")] = field(
        default_factory=lambda: {0: 2.0, 5: 1.5, 7: 1.0, 9: 0.5, 12: 0.25}
    )
    save_time: Annotated[TimeTable, Meta(description="Failed by: seconds lost")] = field(
        default_factory=lambda: {1: 0.5, 2: 1.0, 4: 2.0, 6: 3.0}
    )
    zone_time: Annotated[TimeTable, Meta(description="Speed check: seconds taken")] = field(
        default_factory=lambda: {0: 4.0, 5: 3.0, 8: 2.0, 11: 1.0}
    )
    wounds: Annotated[dict[Severity, Wound], Meta(description="Replaces those it names")] = {}
    conditions: Annotated[dict[str, Condition], Meta(description="Replaces those it names")] = {}
    range_dice: Annotated[dict[Size, RangeDice], Meta(description="Melee, close, grappling")] = {}
    body_save: Annotated[int, Meta(description="To reach at 0 hp; +1 a point below")] = 8
    save_each_action: Annotated[bool, Meta(description="At 0 hp, even if not hit again")] = True
    down_by: Annotated[int, Meta(ge=1, description="A Body save failed by this: down")] = 2
    dead_by: Annotated[int, Meta(ge=1, description="And by this: dead")] = 8
    overkill: Annotated[bool, Meta(description="Hit again, to minus max hp: out")] = True
    morale: Annotated[Count, Meta(description="To reach; 0 is never unprompted")] = 4
    notice: Annotated[int, Meta(description="Perception that spots the hidden")] = 8
    surprise_time: Annotated[Seconds, Meta(description="Lost by the surprised")] = 2.0
    adrenaline: Annotated[Dice, Meta(description="The level in critical condition")] = 1
    fury: Annotated[int, Meta(description="The Mind check that turns adrenaline")] = 8
    sprint_dice: Annotated[Capacity, Meta(description="Bought by 1 Endurance")] = 3
    feint: Annotated[Dice, Meta(description="Maneuver penalties that it gives")] = 1
    dodge_attribute: Annotated[bool, Meta(description="A dodge adds its attribute")] = True
    block_bind: Annotated[Dice, Meta(description="A blocker's disadvantage in a bind")] = 1
    cover_dice: Annotated[Dice, Meta(description="Advantage on a defence, a point of cover")] = 1
    cover_defence: Annotated[
        Count, Meta(description="A point of cover, with no defence"), ADDED
    ] = 1
    in_cover: Annotated[Cover, Meta(description="The points that the tag gives"), ADDED] = 2
    area_cover: Annotated[Count, Meta(description="Off area damage, a point of shield")] = 1
    times: Times = field(default_factory=Times)
    parry_missiles: Annotated[bool, Meta(description="Weapons stop missiles")] = False
    power_shots: Annotated[bool, Meta(description="Power with any missile weapon"), ADDED] = False
    ranged_binds: Annotated[bool, Meta(description="A tied shot is a bind")] = False
    breather: Annotated[int, Meta(ge=1, description="Minutes to regain Endurance")] = 10
    non_lethal_rest: Annotated[int, Meta(ge=1, description="Minutes to heal a point")] = 60
    lethal_rest: Annotated[int, Meta(ge=1, description="Minutes to heal a point")] = 1440

    def check(self) -> None:
        for name in ("reaction_time", "save_time", "zone_time"):
            if not getattr(self, name):
                raise Refused(f"{name} needs at least one row, such as {{ 0 = 2, 7 = 1 }}")
        if not all(self.zone_time.values()):
            raise Refused("zone_time can't have a run that takes no time")
        if self.dead_by < self.down_by:
            raise Refused("dead_by can't be less than down_by")

    def wound(self, severity: Severity) -> Wound:
        return self.wounds.get(severity) or WOUNDS[severity]

    def condition(self, tag: str) -> Condition | None:
        return self.conditions.get(tag.casefold()) or CONDITIONS.get(tag)


def look_up(times: TimeTable, figure: int) -> float:
    """Below the first row, the first row holds."""
    return times[max((row for row in times if row <= figure), default=min(times))]
