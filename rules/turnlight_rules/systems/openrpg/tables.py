"""The tables that the chapter names but doesn't print. Every row and figure here is our own."""

from typing import Annotated, Literal

from msgspec import Meta

from turnlight_rules.state import Data

AttackType = Literal[
    "ranged", "thrown", "one-handed", "two-handed", "polearms", "shield", "unarmed", "other"
]
Amount = Annotated[int, Meta(ge=0, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Upto = Annotated[int, Meta(ge=1, le=1000, description="The highest roll that gives this row")]


class Tiredness(Data):
    name: str
    left: Annotated[Percent, Meta(description="At or under this percentage of stamina")]
    modifier: int


class Defence(Data):
    name: str
    skills: Annotated[list[str], Meta(description="Other names for its skill")] = []
    not_against: list[AttackType] = []


class Location(Data):
    name: str
    upto: Upto
    consequence: Annotated[str, Meta(description="Offered when a blow here is hard enough")] = ""


class Severity(Data):
    name: str
    margin: Annotated[int, Meta(description="The attack beat its target by at least this")]
    damage: Annotated[int, Meta(description="Added to the weapon's damage")] = 0
    sunder: Annotated[Amount, Meta(description="Armour lost")] = 0


class Threshold(Data):
    percent: Annotated[int, Meta(ge=1, le=100, description="Of full hit points, in one blow")]
    term: Literal["short", "long"] = "short"


class Consequence(Data):
    name: str
    affects: Annotated[
        str, Meta(description="A skill, an attribute, attack, defence, check, rolls or move")
    ]
    modifier: int
    kind: Literal["physical", "mental"] = "physical"


class LedgerEntry(Data):
    upto: Upto
    text: str
    location: Annotated[str, Meta(description="Where the blow lands, if it does")] = ""
    severity: str = ""
    effect: Annotated[str, Meta(description="A short-term consequence for the loser")] = ""
    stamina: Annotated[Amount, Meta(description="Lost by the loser")] = 0


def tiredness() -> list[Tiredness]:
    return [Tiredness("tired", 50, -5), Tiredness("weary", 25, -15), Tiredness("spent", 0, -30)]


def defences() -> list[Defence]:
    return [
        Defence("dodge", ["evade", "evasion"]),
        Defence("parry", not_against=["ranged"]),
        Defence("block", ["shield"]),
    ]


def locations() -> list[Location]:
    return [
        Location("legs", 25, "limping"),
        Location("arms", 50, "numb arm"),
        Location("torso", 90, "winded"),
        Location("head", 100, "dazed"),
    ]


def severities() -> list[Severity]:
    return [
        Severity("glancing", 0, -1),
        Severity("solid", 10),
        Severity("grievous", 35, 2, 1),
        Severity("brutal", 60, 4, 2),
    ]


def thresholds() -> list[Threshold]:
    return [Threshold(35, "short"), Threshold(60, "long")]


def consequences() -> list[Consequence]:
    return [
        Consequence("dazed", "rolls", -10, "mental"),
        Consequence("winded", "reflexes", -2),
        Consequence("numb arm", "attack", -10),
        Consequence("limping", "move", -2),
        Consequence("off balance", "defence", -10),
        Consequence("shaken", "wits", -2, "mental"),
        Consequence("inspired", "rolls", 5, "mental"),
    ]


def attack_criticals() -> list[LedgerEntry]:
    return [
        LedgerEntry(2, "the knee buckles", "legs", "grievous", "limping"),
        LedgerEntry(4, "the guard caves in", "arms", "grievous", "numb arm"),
        LedgerEntry(5, "under the ribs", "torso", "brutal", stamina=2),
        LedgerEntry(6, "a ringing skull", "head", "brutal", "dazed"),
    ]


def attack_fumbles() -> list[LedgerEntry]:
    return [
        LedgerEntry(3, "overreached", effect="off balance"),
        LedgerEntry(5, "wasted effort", stamina=2),
        LedgerEntry(6, "a jarred wrist", effect="numb arm"),
    ]


def defence_criticals() -> list[LedgerEntry]:
    return [
        LedgerEntry(3, "the attacker stumbles", effect="off balance"),
        LedgerEntry(5, "the attacker labours", stamina=2),
        LedgerEntry(6, "the attacker's nerve goes", effect="shaken"),
    ]


def defence_fumbles() -> list[LedgerEntry]:
    return [
        LedgerEntry(3, "wrong-footed", "legs", "grievous", "off balance"),
        LedgerEntry(5, "wide open", "torso", "grievous"),
        LedgerEntry(6, "ducked into it", "head", "brutal"),
    ]


def check_criticals() -> list[LedgerEntry]:
    return [
        LedgerEntry(4, "flawlessly done"),
        LedgerEntry(6, "a surge of heart", effect="inspired"),
    ]


def check_fumbles() -> list[LedgerEntry]:
    return [
        LedgerEntry(3, "it goes badly wrong"),
        LedgerEntry(5, "a strain for nothing", stamina=1),
        LedgerEntry(6, "confidence drains away", effect="shaken"),
    ]
