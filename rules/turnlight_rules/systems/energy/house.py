"""What the chapter leaves open, with our defaults. None of these figures is the game's own."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from turnlight_rules.dice import DiceText, read_dice
from turnlight_rules.state import ADDED, Data
from turnlight_rules.systems.energy.gear import Rating

Positive = Annotated[int, Meta(ge=1, le=1000)]
Style = Literal["off", "intense", "strategic"]


class House(Data):
    """These defaults are those of stored fights. A new fight's come from `defaults`."""

    check_dice: Annotated[DiceText, Meta(description="A check is these plus a skill")] = "3d6"
    out_at_zero: Annotated[bool, Meta(description="An ability at 0 is out of the fight")] = True
    excess_spills: Annotated[bool, Meta(description="A wounding blow's excess counts")] = True
    unarmed_power: Annotated[Rating, Meta(description="The power of bare hands")] = 2
    feint_step: Annotated[Positive, Meta(description="Margin for each further success")] = 5

    engaged_defence: Annotated[Rating, Meta(description="Base defence when engaged")] = 10
    follow_at_once: Annotated[
        bool, Meta(description="The engager follows the target, even in the same round")
    ] = True
    exchange_each: Annotated[
        Literal["turn", "round"], Meta(description="How often an engagement is fought")
    ] = "turn"
    any_action_strikes: Annotated[
        bool, Meta(description="Any primary action can land a blow, not only an attack")
    ] = True

    cover_fire: Annotated[Rating, Meta(description="What the pinned lose on attacks"), ADDED] = 5

    running_defence: Annotated[Rating, Meta(description="To reach on a runner")] = 15
    sprinting_defence: Annotated[Rating, Meta(description="To reach on a sprinter")] = 20

    aim_bonus: Annotated[Rating, Meta(description="For each mental energy spent aiming")] = 1
    load_time: Annotated[Rating, Meta(description="To ready a weapon that doesn't say")] = 2
    fire_time: Annotated[Rating, Meta(description="To fire a ready weapon")] = 1
    spot: Annotated[Rating, Meta(description="To find a target in a scope")] = 12
    observe: Annotated[Rating, Meta(description="To see an aimed shot or a plan coming")] = 16
    foresee: Annotated[Rating, Meta(description="To see a shot's path, and dodge it")] = 25

    concentration: Annotated[Rating, Meta(description="Plus the pain or fear, to act")] = 10
    damage_per_pain: Annotated[Rating, Meta(description="Of one blow; 0 for no pain")] = 3
    ability_fatigue_hours: Annotated[Positive, Meta(description="Rest for each point")] = 8
    ability_damage_days: Annotated[Positive, Meta(description="Rest for each point")] = 7

    style: Annotated[Style, Meta(description="The table style, and its timer")] = "off"
    begin_seconds: Annotated[Positive, Meta(description="Intense: to begin a turn")] = 3
    strategic_skips: Annotated[bool, Meta(description="Strategic: a late turn is lost")] = False


# The chapter's steps of 5 and 10 swamp 3d6. Each threshold keeps about its old odds on these dice.
DICE = "2d20"
_THRESHOLDS = {"feint_step": 10, "spot": 15, "observe": 26, "foresee": 45, "concentration": 13}


def defaults(named: Mapping[str, Any]) -> dict[str, Any]:
    """A table with dice of its own keeps the thresholds that it has always had."""
    if read_dice(named.get("check_dice", DICE)) == read_dice(DICE):
        return {"check_dice": DICE, **_THRESHOLDS}
    return {field: getattr(House(), field) for field in ("check_dice", *_THRESHOLDS)}
