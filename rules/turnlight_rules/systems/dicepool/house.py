"""The rulings and house defaults that a table may change."""

from typing import Annotated, Literal

from msgspec import Meta

from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import quoted
from turnlight_rules.state import ADDED, Data
from turnlight_rules.systems.dicepool.sheet import ACTIONS, Count, Ease, Pool, check_locations

HUMANOID = ("head", *["arms"] * 3, *["torso"] * 3, *["legs"] * 3)
COSTS = {
    **dict.fromkeys(("attack", "burst", "panic", "called", "grapple", "escape", "aim"), 1),
    **dict.fromkeys(("dodge", "block", "overwatch", "move", "cover", "stand", "prone"), 1),
    **dict.fromkeys(("reload", "heavy_reload", "skill", "eject"), 1),
    **dict.fromkeys(("auto", "suppress"), 2),
    "weapon": 0,
}
Actions = Annotated[int, Meta(ge=0, le=ACTIONS)]
Dice = Annotated[int, Meta(ge=-100, le=100)]
Share = Annotated[float, Meta(ge=0, le=10)]


class Status(Data):
    """What a tag does to whoever wears it."""

    attack: Annotated[Dice, Meta(description="Dice added to attacks")] = 0
    defence: Annotated[Dice, Meta(description="Dice added to defences")] = 0
    ease: Annotated[Dice, Meta(description="Added to the Ease of attacks")] = 0
    actions: Annotated[Actions, Meta(description="The most actions in a turn")] = ACTIONS
    speed: Annotated[Share, Meta(description="The share of speed that is left")] = 1.0
    helpless: Annotated[bool, Meta(description="No actions, reaction or defence")] = False
    note: Annotated[str, Meta(description="A reminder on their turn")] = ""


class House(Data):
    ease: Annotated[Ease, Meta(description="The Ease where a sheet gives none")] = 6
    usual_dice: Annotated[Pool, Meta(description="Offered for a pool that a sheet lacks")] = 6
    lag: Annotated[bool, Meta(description="More 10s than successes is a lag")] = True
    ties_hit: Annotated[bool, Meta(description="Equal successes hit")] = True
    field_stops_all: Annotated[bool, Meta(description="A field can absorb a whole hit")] = True
    prone_dodges_melee: Annotated[bool, Meta(description="Prone's +1 helps in melee too")] = False
    blind_concealment: Annotated[
        Literal["partial", "total"], Meta(description="How concealed foes are to the blind")
    ] = "total"
    costs: Annotated[dict[str, Actions], Meta(description="Actions that each action takes")] = {}
    statuses: Annotated[dict[str, Status], Meta(description="What each tag does")] = {}

    burst_rounds: Annotated[int, Meta(ge=1, description="Rounds in a burst")] = 3
    burst_dice: Annotated[Dice, Meta(description="Dice added to a burst")] = 1
    aim_dice: Annotated[Dice, Meta(description="Dice added by aiming")] = 2
    panic_dice: Annotated[Dice, Meta(description="Dice added to panic fire")] = 4
    panic_ease: Annotated[Dice, Meta(description="Added to the Ease of panic fire")] = -2
    suppress_rounds: Annotated[int, Meta(ge=1, description="Rounds in suppressive fire")] = 6
    full_defence_dice: Annotated[Dice, Meta(description="Dice added by a full defence")] = 2
    crawl_speed: Annotated[Share, Meta(description="The share of speed when prone"), ADDED] = 0.5

    called_penalty: Annotated[Pool, Meta(description="Dice lost on a called shot")] = 2
    mecha_hull: Annotated[Pool, Meta(description="A mecha's hull where none is given")] = 2
    arms_penalty: Annotated[Pool, Meta(description="Attack dice lost with the arms")] = 2
    legs_speed: Annotated[Share, Meta(description="The share of speed without legs")] = 0.5
    locations: Annotated[list[str], Meta(description="What each face of a d10 hits")] = []

    hit_effects: Annotated[bool, Meta(description="Hit effects in place of dropping")] = False
    effects: Annotated[
        dict[str, list[str]], Meta(description="Tags to roll, by unit, location and weapon type")
    ] = {}

    nerve_needs: Annotated[Pool, Meta(description="Successes that break a trance")] = 3
    athletics_needs: Annotated[Pool, Meta(description="Successes that keep the blind up")] = 1
    exposure_needs: Annotated[Pool, Meta(description="Successes that endure exposure")] = 3
    exposure_minutes: Annotated[int, Meta(ge=1, description="Between exposure checks")] = 60
    exposure_ease: Annotated[Pool, Meta(description="Ease lost with each check")] = 1
    exposure_damage: Annotated[Count, Meta(description="Damage from a failed check")] = 1
    exposure_tag: Annotated[str, Meta(description="The tag from a failed check")] = "exhausted"
    rest_hours: Annotated[int, Meta(ge=1, description="Rest that heals Stamina hit points")] = 8

    def check(self) -> None:
        if self.locations:
            check_locations(self.locations)
        for action in self.costs:
            if action not in COSTS:
                raise Refused(f"costs: unknown action {quoted(action)}{near_miss(action, COSTS)}")
        for name, entries in self.effects.items():
            if not entries or not all(entries):
                raise Refused(f"effects: the table {quoted(name)} is empty or has an empty entry")
