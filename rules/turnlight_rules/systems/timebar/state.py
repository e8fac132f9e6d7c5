"""What a fight remembers besides the sheets, and the tags that the rules know."""

from typing import Literal

from turnlight_rules import state, table
from turnlight_rules.state import Data
from turnlight_rules.systems.timebar.house import House, Severity
from turnlight_rules.systems.timebar.sheet import Effect, Sheet

READY, WINDED, CRITICAL, FURIOUS = "ready", "winded", "critical", "furious"
SHIELDED, COWERING, IN_COVER = "shield up", "cowering", "in cover"
GRAPPLED, ENTANGLED, UNAWARE = "grappled", "entangled", "unaware"
DOWN, DEAD, FLED = "down", "dead", "fled"
OUT = (DOWN, DEAD, FLED)
Range = Literal["melee", "close", "grappling"]


class Track(Data):
    """One combatant's loose ends."""

    wave: int = 0  # 0 until the first begins.
    rolled: bool = False  # Has rolled initiative in this fight,
    may_restart: bool = False  # and since last spending time.
    ticks: list[str] = []  # A passion's name for each use in this wave.
    primed: list[Effect] = []  # Passions that wait for their roll.
    wave_tags: list[str] = []
    wounded: Severity | None = None  # The worst since the last offense.
    mourned: int = 0  # Fallen allies at the last morale check.
    aimed_at: int | None = None
    beat: int | None = None  # The loser of an exchange, while the range may still be changed.
    ranges: dict[int, Range] = {}  # To those who are closer than melee.
    rooted: bool = False  # A block has used up the free movement.
    stepped: bool = False  # So has a step in this offense.
    running: bool = False
    dashing: bool = False  # Sprinting between zones.
    sprint: list[int] = []
    cover: int = 0  # Points of it that they stand behind.


class Claim(Data):
    """A claim among those tied at one time. The highest score acts first."""

    time: float
    score: int
    rolled: bool = False  # Else the place was conceded, or given by the GM.


class Repeat(Data):
    action: str
    target: int
    switches: list[str] = []


class Bearing(Data):
    """How two stand. A range holds both ways; a flank is `who`'s place behind `other`."""

    kind: str
    who: int
    other: int
    degree: int
    moved: bool = False  # One of them has moved since, so it is asked again.


class State(Data):
    now: float = 0.0
    active: int | None = None  # The turn that has the offense.
    acted: list[int] = []  # Its members who have spent time on it.
    again: Repeat | None = None  # A mob's last attack.
    situation: list[str] = []  # Switches that have been set for the coming action.
    bearings: list[Bearing] = []
    places: dict[int, Claim] = {}
    gone: dict[int, float] = {}  # Where the bars of those who left had ended, for tags.
    tracks: dict[int, Track] = {}


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]


def track(table: Table | Fight, who: Combatant) -> Track:
    return table.state.tracks[who.id]


def is_out(who: Combatant) -> bool:
    return any(worn.name in OUT for worn in who.tags)
