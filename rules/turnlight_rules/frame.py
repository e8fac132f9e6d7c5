"""A frame: one moment of a fight, complete enough to be shown without running any rule."""

from typing import Any

from msgspec import field, msgpack

from turnlight_rules.corrections import (
    AddTag,
    Amend,
    Area,
    Heal,
    Hide,
    Hurt,
    RemoveTag,
    Reveal,
    Set,
)
from turnlight_rules.habits import Habits
from turnlight_rules.prompts import Answer, Prompt, are_sealed
from turnlight_rules.state import (
    AnyCombatant,
    AnyFight,
    Combatant,
    Data,
    Errand,
    Fight,
    Line,
    Scene,
)
from turnlight_rules.system import AnySystem

# The scene, house rules, state and each combatant, encoded apart so that a save can share those
# that didn't change.
Snapshot = list[bytes]
Recorded = Answer | Hurt | Heal | Area | Amend | Set | AddTag | RemoveTag | Hide | Reveal


class Frame(Data):
    system: str
    start: Snapshot  # The fight when the present step began,
    now: Snapshot  # and as it stands.
    errand: Errand | None = None  # What the step is, if not the system's own next one.
    record: list[Recorded] = []  # The step's answers, and corrections made among them.
    prompts: list[Prompt] = []  # Several, during a sealed choice. None once the fight is over.
    settled: list[Line] = []  # Log lines that this input made final.
    unsettled: list[Line] = []  # Those of the present step, which a replay may yet change.
    news: list[Line] = []  # What just happened.
    did: Line | None = None  # The input that led here, for an undo to name.
    habits: Habits = field(default_factory=Habits)

    @property
    def sealed(self) -> bool:
        return are_sealed(self.prompts)

    @property
    def mid_action(self) -> bool:
        return any(isinstance(entry, Answer) for entry in self.record)


def freeze(fight: AnyFight) -> Snapshot:
    parts = (fight.scene, fight.house, fight.state, *fight.combatants)
    return [msgpack.encode(part) for part in parts]


def thaw(system: AnySystem, snapshot: Snapshot) -> AnyFight:
    scene, house, state, *everyone = snapshot
    return Fight(
        msgpack.decode(scene, type=Scene),
        msgpack.decode(house, type=system.house),
        msgpack.decode(state, type=system.state),
        [thaw_combatant(system, who) for who in everyone],
    )


def thaw_combatant(system: AnySystem, frozen: bytes) -> AnyCombatant:
    combatant: Any = Combatant  # mypy can't subscript it with a type known only at run time.
    who: AnyCombatant = msgpack.decode(frozen, type=combatant[system.sheet])
    return who
