"""The situation picker: facing, range, cover and sight, for the action at hand."""

from turnlight_rules.prompts import Option
from turnlight_rules.switches import flipped, situation_flips
from turnlight_rules.systems.timebar.state import Combatant, Table

# key: the label, and what it does. Switches that share their first word exclude each other.
SWITCHES = {
    "flank 1": ("Primary side", "defence −1 die"),
    "flank 2": ("Rear flank", "defence −2 dice"),
    "flank 3": ("Behind", "defence −3 dice"),
    "unaware": ("Unaware", "no defence"),
    "range 1": ("Range 1", "attack −1 die"),
    "range 2": ("Range 2", "attack −2 dice"),
    "range 3": ("Range 3", "attack −3 dice"),
    "range 4": ("Range 4", "attack −4 dice"),
    "cover 1": ("Light cover", "1 point of cover"),
    "cover 2": ("Good cover", "2 points"),
    "cover 3": ("Heavy cover", "3 points"),
    "unseen": ("Lost sight", "no aim dice"),
    "within 1": ("Close range", "from now on"),
    "within 2": ("Grappling range", "from now on"),
    "flanked 1": ("Foe at my side", "attack −1 die"),
    "flanked 2": ("Foe at my flank", "attack −2 dice"),
    "flanked 3": ("Foe behind me", "attack −3 dice"),
    "advantage 1": ("Advantage", "+1 die"),
    "advantage 2": ("Advantage ×2", "+2 dice"),
    "disadvantage 1": ("Disadvantage", "−1 die"),
    "disadvantage 2": ("Disadvantage ×2", "−2 dice"),
    "area": ("Area attack", "less against cowering"),
}
_MELEE = ("flank", "unaware", "within", "flanked", "advantage", "disadvantage", "cover", "area")
_MISSILE = ("range", "cover", "unseen", *_MELEE[:-2], "area")


def degree(switches: list[str], kind: str) -> int:
    """How much of one kind is switched on; 0 for none."""
    for key in switches:
        word, _, figure = key.partition(" ")
        if word == kind:
            return int(figure or 1)
    return 0


async def choose(table: Table, who: Combatant) -> None:
    state = table.state
    kinds = _MISSILE if who.sheet.weapon.missile else _MELEE
    offered = [one for kind in kinds for one in SWITCHES if one.split()[0] == kind]

    def options() -> list[Option]:
        return [Option(one, *SWITCHES[one], checked=one in state.situation) for one in offered]

    async for key in situation_flips(table, who, "The situation", options):
        rivals = [one for one in offered if one.split()[0] == key.split()[0]]
        state.situation = flipped(state.situation, key, rivals)
