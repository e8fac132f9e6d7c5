"""From a stat block to a classic sheet that plays it."""

import re
from collections import Counter

from turnlight_device.files.found import Fields
from turnlight_device.files.monsters import stat_block as printed
from turnlight_device.files.monsters.actions import (
    PHYSICAL,
    TYPES,
    choices,
    cost,
    limit,
    read_action,
    title,
)
from turnlight_device.files.monsters.monster import Monster
from turnlight_device.files.monsters.multiattack import borrowed, usual_turn
from turnlight_device.files.monsters.stat_block import (
    Feature,
    StatBlock,
    dice_in,
    figure,
    joined,
    printable,
)
from turnlight_rules import limits
from turnlight_rules.dice import read_dice
from turnlight_rules.errors import Refused
from turnlight_rules.fields import clean_text, read
from turnlight_rules.systems import load_system

_LEGENDARY = "Legendary actions"
_MOST = 100  # Traits and actions in one stat block.
_USES = re.compile(r"(?:take|has) (\d) legendary actions|action uses: (\d)", re.IGNORECASE)
_SLOTS = re.compile(r"(\d(?:st|nd|rd|th))(?:[ -](?:level|rank))? \(([1-9]) (?:\w+-level )?slots?")
_DAILY = re.compile(r"([1-9])(e?)/day( each)?: ?((?:(?!\d/day).)+)", re.IGNORECASE)
_REGENERATES = re.compile(r"regains (\d{1,3}) hit points at the start", re.IGNORECASE)
_DEFENCE = re.compile(rf"\b({'|'.join(TYPES)}|physical|all)\b(?: damage)?(?: (\d+))?")
_PROVISO = re.compile(r"\b(?:from|that|while|except|made|by|in|vs)\b|\bnon-?magic")


def monster_of(block: StatBlock) -> Monster:
    """Adds to the block's notes. Raises Refused."""
    if not (name := clean_text(block.name, "its name")):
        raise Refused("it has no name")
    if sum(map(len, block.features.values())) > _MOST:
        raise Refused(f"its traits and actions are over the limit of {_MOST}")
    text = block.as_text()
    dexterity = next(iter(block.scores[1:]), None)
    unaided = None if dexterity is None else printed.modifier(dexterity)
    attacks, counters = _powers(block, text)
    first = next((one for one in attacks if "bonus" in one and "damage" in one), {})
    fields = {
        "hp": figure(block.hp) or _average(block.hp),
        "hit_dice": dice_in(block.hp),
        "ac": figure(block.ac),
        "initiative_bonus": unaided if block.initiative is None else block.initiative,
        # For a GM who gives just one of these two, which then stand instead of the attacks.
        "attack_bonus": first.get("bonus"),
        "damage": first.get("damage"),
        "attacks": attacks,
        "counters": counters,
        "resists": _defences(block.resists),
        "vulnerable": _defences(block.vulnerable),
        "immune": _defences(block.immune),
    }
    sheet = {key: value for key, value in fields.items() if value not in (None, [])}
    if not (sheet or block.base or any(block.features.values())):
        raise Refused("it has no figures")
    if "hp" not in sheet and not block.base:
        block.notes.append("no hit points could be read")
    if block.ac and "ac" not in sheet:
        block.notes.append("no armour class could be read")
    read(load_system("classic").sheet, sheet)
    traits = block.features.get(printed.TRAITS, [])
    healing = (_REGENERATES.search(one.text) for one in traits if title(one) == "Regeneration")
    if regained := next(filter(None, healing), None):
        sheet["tags"] = [f"regenerating {regained[1]}"]
    about = joined([block.rank, block.kind.partition(",")[0].partition(" (")[0]])[:60]
    return Monster(
        name, "classic", sheet, text, " ".join(printable(about).split()), printable(block.base)
    )


def _average(hp: str) -> int | None:
    if not (dice := dice_in(hp)) or not hp[:1].isdigit():
        return None
    rolled = read_dice(dice)
    return max(1, (rolled.low + rolled.high) // 2)


def _powers(block: StatBlock, text: str) -> tuple[list[Fields], list[Fields]]:
    attacks: list[Fields] = []
    counters: list[Fields] = []
    multiattack = None
    for heading, features in block.features.items():
        for feature in features if heading not in (printed.LEGENDARY, printed.MYTHIC) else ():
            counter = limit(feature) if title(feature) else None
            counters += [counter] if counter else []
            counters += _spells(feature)
            if re.match("multi-? ?attack", title(feature), re.IGNORECASE):
                multiattack = multiattack or feature
            elif heading in (printed.ACTIONS, printed.BONUS) and title(feature):
                attacks += _attacks(feature, counter)
    attacks = _named_apart(attacks)
    if multiattack:
        if not (turn := usual_turn(multiattack.text, attacks, text)):
            block.notes.append("its multiattack is unclear, so its usual turn is one attack")
        usual = (one for name in turn for one in attacks if one["name"] == name and "damage" in one)
        first = [one | {"times": min(turn[one["name"]], 20)} for one in usual]
        attacks = first + [one for one in attacks if one["name"] not in turn or "damage" not in one]
    if legendary := _legendary(block.features.get(printed.LEGENDARY, []), attacks):
        said = _USES.search(text)
        uses = block.legendary_uses or (int(said[1] or said[2]) if said else 3)
        counters.insert(0, {"name": _LEGENDARY, "max": uses, "refill": "turn", "off_turn": True})
    if block.features.get(printed.REACTIONS):
        counters.append({"name": "Reaction", "refill": "turn"})
    return attacks + legendary, list({one["name"].casefold(): one for one in counters}.values())


def _attacks(feature: Feature, counter: Fields | None) -> list[Fields]:
    """Those that need a roll, a save or a counter."""
    every = [
        read_action(one) | ({"uses": counter["name"]} if counter else {})
        for one in choices(feature)
    ]
    return [one for one in every if one.keys() & {"bonus", "save", "uses"}]


def _named_apart(attacks: list[Fields]) -> list[Fields]:
    """A spear to thrust and a spear to throw."""
    seen: Counter[str] = Counter()
    for attack in attacks:
        seen[name := attack["name"]] += 1
        attack["name"] = name if seen[name] == 1 else f"{name[:70]} {seen[name]}"
    return attacks


def _legendary(features: list[Feature], attacks: list[Fields]) -> list[Fields]:
    """The cheapest blow first, since that is the usual one."""
    found = []
    for feature in features:
        if (name := title(feature)) and not _USES.search(feature.text):
            action = read_action(feature)
            if not action.keys() & {"bonus", "save", "then"}:
                action = borrowed(feature.text, attacks) or action
            action = {key: value for key, value in action.items() if key != "times"}
            found.append(action | {"name": name, "uses": _LEGENDARY, "cost": cost(feature)})
    return sorted(found, key=lambda one: ("damage" not in one, one["cost"]))


def _spells(feature: Feature) -> list[Fields]:
    slots = _SLOTS.findall(feature.text)
    counters = [{"name": f"{level} level", "max": int(uses)} for level, uses in slots]
    for uses, short, each, spells in _DAILY.findall(feature.text):
        names = [one.strip(" .") for one in re.sub(r"\([^()]*\)", "", spells).split(",")]
        for name in filter(None, names if each or short else [" or ".join(names)]):
            counters.append(
                {"name": name[: limits.NAME_LENGTH].strip().capitalize(), "max": int(uses)}
            )
    return counters


def _defences(text: str) -> list[str]:
    """One with a proviso keeps it, and so is shown but never applied."""
    found = []
    for group in text.casefold().split(";"):
        # After a figure, as in Pathfinder's "fire 5, physical 3 (except silver)", a comma ends it.
        for part in re.split(r"(?<=[\d)]), (?![^()]*\))", group):
            proviso = _PROVISO.search(part)
            start = proviso.start() if proviso else len(part)
            named = _DEFENCE.findall(part, 0, start)
            weapons = any(kind in PHYSICAL for kind, _ in named)
            for kind, amount in named:
                but = part[start:].strip(" ().") if kind in PHYSICAL or not weapons else ""
                for one in PHYSICAL if kind == "physical" else [kind]:
                    found.append(joined([one, amount, but], " ")[: limits.NAME_LENGTH].strip())
    return list(dict.fromkeys(found))
