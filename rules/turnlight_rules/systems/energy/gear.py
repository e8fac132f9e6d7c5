"""Weapons, armour and shields, as a sheet lists them."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from turnlight_rules.errors import Refused
from turnlight_rules.state import Data

HIGHEST = 1000
Rating = Annotated[int, Meta(ge=0, le=HIGHEST)]
Count = Annotated[int, Meta(ge=0)]
Metres = Annotated[int, Meta(ge=1)]
Kind = Literal["melee", "thrown", "ranged"]
_SHOOTS = re.compile(r"(bow|sling|gun|pistol|revolver|rifle|musket)\b", re.IGNORECASE)


class Weapon(Data):
    name: str = "weapon"
    kind: Annotated[Kind, Meta(description="Else ranged if it has a range")] | None = None
    power: Annotated[Rating, Meta(description="Damage, and a blow's energy cost")] | None = None
    sharpness: Annotated[Rating, Meta(description="Cuts through padding")] = 0
    reach: Annotated[Rating, Meta(description="In metres; 0 for a dagger")] = 1
    skill: Annotated[str, Meta(description="Else melee, thrown or ranged")] | None = None
    count: Annotated[Count, Meta(description="How many are owned")] = 1
    thrown_away: Annotated[Count, Meta(description="How many lie where they fell")] = 0
    range: Annotated[Metres, Meta(description="The range limit in metres")] | None = None
    control: Annotated[Metres, Meta(description="The control limit in metres")] | None = None
    scope: Annotated[Metres, Meta(description="Metres for each −2 through it")] | None = None
    load_time: Annotated[Rating, Meta(description="Time to ready it")] | None = None
    load_energy: Annotated[Rating, Meta(description="Physical energy to ready it")] = 0
    held: Annotated[bool, Meta(description="Held drawn while aiming, like a bow")] = False
    slow: Annotated[bool, Meta(description="Its missile can be blocked or dodged")] = False
    shots: Annotated[int, Meta(ge=1, description="Shots between loads")] = 1
    loaded: Annotated[Count, Meta(description="Shots ready; full if left out")] | None = None
    ammo: Annotated[Count, Meta(description="Shots in all, the loaded too")] | None = None
    loading: Annotated[Count, Meta(description="Time put into a slow load so far")] = 0

    def check(self) -> None:
        if self.control and not self.range:
            raise Refused("a control limit needs a range")

    @property
    def use(self) -> Kind:
        return self.kind or ("ranged" if self.range or _SHOOTS.search(self.name) else "melee")

    @property
    def ranged(self) -> bool:
        return self.use == "ranged"

    @property
    def at_hand(self) -> bool:
        return self.thrown_away < self.count

    @property
    def ready(self) -> int:
        """The shots that can be fired without loading."""
        loaded = self.shots if self.loaded is None else self.loaded
        return loaded if self.ammo is None else min(loaded, self.ammo)


class Armour(Data):
    name: str = "armour"
    hardness: Annotated[Rating, Meta(description="Blunts sharpness")] | None = None
    padding: Annotated[Rating, Meta(description="Absorbs power")] | None = None


class Shield(Data):
    name: str = "shield"
    cover: Annotated[Rating, Meta(description="Added to a block")] | None = None
