"""What a GM may change under [house]."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, field

from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import field_key, quoted
from turnlight_rules.state import ADDED, Data
from turnlight_rules.systems.openrpg import tables
from turnlight_rules.systems.openrpg.tables import Amount, AttackType, LedgerEntry, Location

MODERATE = "moderate"
COVER = "target in cover"  # The advantage that the tag `in cover` gives.
_SOME = Meta(min_length=1)
_Entries = Annotated[list[LedgerEntry], _SOME]


class Costs(Data):
    """In stamina."""

    attack: Amount = 1
    heavy_attack: Amount = 2
    defend: Amount = 1
    skill: Amount = 0
    sprint: Amount = 2
    flee: Amount = 2


class Prone(Data):
    attack: Annotated[int, Meta(description="On their attacks, but for ranged ones")] = -10
    defence: Annotated[int, Meta(description="On their defences")] = -10
    struck: Annotated[int, Meta(description="On attacks on them from close by")] = 10
    shot_at: Annotated[int, Meta(description="On ranged and thrown attacks on them")] = -10
    crawl: Annotated[Amount, Meta(description="Extra cost of each hex")] = 1
    stand: Annotated[Amount, Meta(description="Movement that standing up takes")] = 2


class Ledger(Data):
    attack_critical: _Entries = field(default_factory=tables.attack_criticals)
    attack_fumble: _Entries = field(default_factory=tables.attack_fumbles)
    defence_critical: _Entries = field(default_factory=tables.defence_criticals)
    defence_fumble: _Entries = field(default_factory=tables.defence_fumbles)
    check_critical: _Entries = field(default_factory=tables.check_criticals)
    check_fumble: _Entries = field(default_factory=tables.check_fumbles)


class House(Data):
    tiers: Annotated[list[str], _SOME, Meta(description="Easiest first")] = field(
        default_factory=lambda: ["trivial", "easy", MODERATE, "hard", "extreme"]
    )
    tier: Annotated[str, Meta(description="The scene's difficulty")] = MODERATE
    advantages: Annotated[dict[str, int], Meta(description="Added to an attack roll")] = field(
        default_factory=lambda: {
            COVER: -20,
            "awkward reach": -10,
            "flanking": 10,
            "set up": 10,
        }
    )
    positional: Annotated[list[str], Meta(description="Advantages that last until a move")] = field(
        default_factory=lambda: ["awkward reach", "flanking"]
    )
    prone: Annotated[Prone, ADDED] = field(default_factory=Prone)
    terrain: Annotated[dict[str, Amount], Meta(description="Extra cost of each hex")] = field(
        default_factory=lambda: {"obstacles": 1, "strong wind": 1, "flowing water": 2}
    )
    flee_multiple: Annotated[int, Meta(ge=3, le=100, description="Times base movement")] = 3
    detection: Annotated[list[str], Meta(description="Skills that avoid surprise")] = field(
        default_factory=lambda: ["sense ambush", "trap detection"]
    )
    defences: Annotated[list[tables.Defence], _SOME] = field(default_factory=tables.defences)
    costs: Costs = field(default_factory=Costs)
    heavy: Annotated[list[AttackType], Meta(description="Types that cost a heavy attack")] = field(
        default_factory=lambda: ["two-handed", "polearms"]
    )
    fatigue: list[tables.Tiredness] = field(default_factory=tables.tiredness)
    breather: Annotated[Amount, Meta(description="Stamina regained for a main action")] = 3
    locations: Annotated[list[Location], _SOME] = field(default_factory=tables.locations)
    severities: Annotated[list[tables.Severity], _SOME] = field(default_factory=tables.severities)
    thresholds: list[tables.Threshold] = field(default_factory=tables.thresholds)
    consequences: list[tables.Consequence] = field(default_factory=tables.consequences)
    short_rounds: Annotated[Amount, Meta(description="Short term; 0 is the whole fight")] = 3
    attributes: Annotated[dict[str, str], Meta(description="What each one bears on")] = field(
        default_factory=lambda: {
            "reflexes": "defence",
            "coordination": "attack",
            "wits": "check",
            "endurance": "move",
        }
    )
    attribute_step: Annotated[Amount, Meta(description="A point of attribute, on a roll")] = 5
    ledger: Ledger = field(default_factory=Ledger)
    printed_ledger: Annotated[bool, Meta(description="The GM looks it up in the book")] = False
    stamina_minutes: Annotated[Amount, Meta(description="Rest that restores all stamina")] = 10
    healing: Annotated[Amount, Meta(description="Hit points for each day of rest")] = 2
    long_days: Annotated[Amount, Meta(description="Rest that ends the long term; 0 never")] = 14

    def check(self) -> None:
        _distinct("tiers", self.tiers)
        for name in ("defences", "locations", "severities", "consequences"):
            _distinct(name, [row.name for row in getattr(self, name)])
        one_of("tier", self.tier, self.tiers)
        _rising("locations", self.locations)
        for name in Ledger.__struct_fields__:
            entries: list[LedgerEntry] = getattr(self.ledger, name)
            _rising(f"ledger.{name}", entries)
            # Our ledger must not stand in the way of a GM's own locations and severities.
            if entries != getattr(Ledger(), name):
                self._check_entries(f"ledger.{name}", entries)

    def _check_entries(self, where: str, entries: list[LedgerEntry]) -> None:
        for entry in entries:
            if entry.location:
                one_of(f"{where}: location", entry.location, (row.name for row in self.locations))
            if entry.severity:
                one_of(f"{where}: severity", entry.severity, (row.name for row in self.severities))


def one_of(what: str, name: str, known: Iterable[str]) -> None:
    names = list(known)
    if field_key(name) not in map(field_key, names):
        raise Refused(f"{what} can't be {quoted(name)}{near_miss(name, names)}")


def _distinct(where: str, names: list[str]) -> None:
    keys = [field_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if not key:
            raise Refused(f"{where} has an empty name")
        if keys.count(key) > 1:
            raise Refused(f"{where} has {quoted(name)} twice")


def _rising(where: str, rows: Sequence[Location | LedgerEntry]) -> None:
    for low, high in pairwise(row.upto for row in rows):
        if high <= low:
            raise Refused(f"{where}: upto must rise from row to row, but {high} follows {low}")
