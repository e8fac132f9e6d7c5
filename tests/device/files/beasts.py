"""One made-up boss in each layout, and the sheet that its stat block stands for."""

import json

TEXTS = {
    "Multiattack": "The wyrm can use its Dread Hiss. It then makes three attacks: "
    "one with its fangs and two with its talons.",
    "Talon": "Melee Weapon Attack: +9 to hit, reach 5 ft., one target. "
    "Hit: 12 (2d6 + 5) slashing damage.",
    "Fangs": "Melee Weapon Attack: +9 to hit, reach 10 ft., one target. "
    "Hit: 16 (2d10 + 5) piercing damage plus 4 (1d8) acid damage.",
    "Dread Hiss": "All who hear it must succeed on a DC 15 Wisdom saving throw or be frightened.",
    "Tar Breath": "Everyone in the cone must make a DC 17 Dexterity saving throw, taking "
    "45 (10d8) acid damage on a failed save, or half as much damage on a successful one.",
}
LEGENDARY = {
    "Sniff": "The wyrm makes a Wisdom (Perception) check.",
    "Thrash (Costs 2 Actions)": "Everyone beside it must succeed on a DC 16 Strength saving throw "
    "or take 9 (1d8 + 5) bludgeoning damage and be knocked prone.",
    "Swipe": "The wyrm makes one talon attack.",
}
STUBBORN = "It may turn a failed save into a success."
SCORES = {"strength": 21, "dexterity": 13, "constitution": 18}
RESISTS = "cold; piercing and slashing from nonmagical attacks"
_LEGEND = {"uses": "Legendary actions"}
_TALON = {"bonus": 9, "damage": "2d6+5", "type": "slashing"}
SHEET = {
    "hp": 168,
    "hit_dice": "16d12+64",
    "ac": 18,
    "initiative_bonus": 1,
    "attack_bonus": 9,
    "damage": "2d10+5",
    "attacks": [
        {"name": "Fangs", "bonus": 9, "damage": "2d10+5", "type": "piercing", "times": 1}
        | {"extra": "1d8", "extra_type": "acid"},
        {"name": "Talon", "times": 2} | _TALON,
        {"name": "Dread Hiss", "save": "DC 15 Wis", "then": "frightened", "harms": False},
        {"name": "Tar Breath", "save": "DC 17 Dex", "damage": "10d8", "type": "acid"}
        | {"uses": "Tar Breath"},
        {"name": "Swipe", "cost": 1} | _TALON | _LEGEND,
        {"name": "Thrash", "save": "DC 16 Str", "damage": "1d8+5", "type": "bludgeoning"}
        | {"half": False, "then": "prone", "cost": 2}
        | _LEGEND,
        {"name": "Sniff", "harms": False, "cost": 1} | _LEGEND,
    ],
    "counters": [
        {"name": "Legendary actions", "max": 3, "refill": "turn", "off_turn": True},
        {"name": "Stubborn", "max": 2, "refill": "rest"},
        {"name": "Tar Breath", "refill": "recharge", "on": 5},
    ],
    "resists": ["cold", "piercing from nonmagical attacks", "slashing from nonmagical attacks"],
    "immune": ["acid"],
}


def _listed(texts, name="name", text="desc"):
    limited = {"Tar Breath": "Tar Breath (Recharge 5–6)"}
    return [{name: limited.get(key, key), text: words} for key, words in texts.items()]


def database(name="Tar Wyrm", hp=168):
    actions = [{"name": key, "desc": words} for key, words in TEXTS.items()]
    actions[-1]["usage"] = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}
    stubborn = {"name": "Stubborn", "desc": STUBBORN, "usage": {"type": "per day", "times": 2}}
    return SCORES | {
        "name": name,
        "size": "Huge",
        "type": "dragon",
        "armor_class": [{"type": "natural", "value": 18}],
        "hit_points": hp,
        "hit_dice": "16d12",
        "challenge_rating": 11,
        "damage_resistances": RESISTS.split("; "),
        "damage_immunities": ["acid"],
        "condition_immunities": [{"index": "prone", "name": "Prone"}],
        "special_abilities": [stubborn],
        "actions": actions,
        "legendary_actions": _listed(LEGENDARY),
    }


def tools():
    """In the newer wording, with its tags."""
    hit = "{@atkr m} {@hit 9}, reach 5 ft. {@h}"
    actions = {
        "Multiattack": "The wyrm makes one Fangs attack and two Talon attacks.",
        "Talon": hit + "12 ({@damage 2d6 + 5}) Slashing damage.",
        "Fangs": hit
        + "16 ({@damage 2d10 + 5}) Piercing damage plus 4 ({@damage 1d8}) Acid damage.",
        "Dread Hiss": "{@actSave wis} {@dc 15}, all who hear it. {@actSaveFail} "
        "The target has the {@condition Frightened|XPHB} condition.",
        "Tar Breath {@recharge 5}": "{@actSave dex} {@dc 17}, all in a {@variantrule Cone [Area]|"
        "XPHB|Cone}. "
        "{@actSaveFail} 45 ({@damage 10d8}) Acid damage. {@actSaveSuccess} Half damage.",
    }
    proviso = {"resist": ["piercing", "slashing"], "note": "from nonmagical attacks"}
    return {key[:3]: score for key, score in SCORES.items()} | {
        "name": "Tar Wyrm",
        "size": ["H"],
        "type": {"type": "dragon"},
        "ac": [{"ac": 18, "from": ["natural armor"]}],
        "hp": {"average": 168, "formula": "16d12 + 64"},
        "cr": {"cr": "11", "lair": "12"},
        "resist": ["cold", proviso],
        "immune": ["acid"],
        "trait": [{"name": "Stubborn (2/Day)", "entries": [STUBBORN]}],
        "action": [{"name": name, "entries": [text]} for name, text in actions.items()],
        "legendary": [{"name": name, "entries": [text]} for name, text in LEGENDARY.items()],
    }


def initiative():
    return {
        "Name": "Tar Wyrm",
        "Type": "Huge dragon, evil",
        "HP": {"Value": 168, "Notes": "(16d12+64)"},
        "AC": {"Value": 18, "Notes": "(natural armor)"},
        "Abilities": {key[:3].title(): score for key, score in SCORES.items()},
        "InitiativeModifier": 0,
        "Challenge": "11",
        "DamageResistances": ["cold", "piercing", "and slashing from nonmagical attacks"],
        "DamageImmunities": ["acid"],
        "Traits": [{"Name": "Stubborn", "Content": STUBBORN, "Usage": "2/Day"}],
        "Actions": _listed(TEXTS, "Name", "Content"),
        "LegendaryActions": _listed(LEGENDARY, "Name", "Content"),
    }


def statblock():
    marked = {
        name: text.replace("Hit:", "*Hit:*").replace("frightened", "[frightened](rules.md#Fear)")
        for name, text in TEXTS.items()
    }
    return f"""name: Tar Wyrm
size: Huge
type: dragon
ac: !!int "18"
hp: 168
hit_dice: 16d12 + 64
stats: [21, 13, 18]
cr: 11
damage_resistances: {RESISTS}
damage_immunities: "[[Damage/Acid|acid]]"
traits:
  - [Stubborn (2/Day), {STUBBORN}]
actions: {json.dumps(_listed(marked))}
legendary_actions: {json.dumps(_listed(LEGENDARY))}"""


FILES = {
    "database.json": json.dumps([database()], indent=1),
    "alone.json": json.dumps(database()),
    "tools.json": json.dumps({"_meta": {}, "monster": [tools()]}, indent=1),
    "initiative.json": json.dumps({"Creatures.a.b": initiative()}, indent=1),
    "older.json": json.dumps({"ImprovedInitiative.Creatures.a": json.dumps(initiative())}),
    "block.md": f"# Lair\n\n```statblock\n{statblock()}\n```\n",
    "front.md": f"---\nstatblock: true\n{statblock()}\n---\n```statblock\ncreature: Tar Wyrm\n```",
}
_STARTS = ("Ash", "Bog", "Cave", "Dune", "Elder", "Fen", "Giant", "Grim", "Ice", "Moss", "Night")
_STARTS += ("Pale", "Reed", "Salt", "Sand", "Storm", "Swarm of", "Tar", "Wild", "Young")


def crowd(count):
    """As many bosses, whose first letters are as uneven as a real bestiary's."""
    names = (f"{_STARTS[n % len(_STARTS)]} Wyrm {n}" for n in range(count))
    return json.dumps([database(name) for name in names])
