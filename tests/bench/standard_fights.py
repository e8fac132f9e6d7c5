"""The standard round's encounters, and how many inputs its second round may take."""

COLUMNS = {
    "books": ("books", "real"),
    "real dice": ("full", "real"),
    "device dice": ("full", "device"),
}
TARGETS = {
    "classic": (18, 20, 8),
    "openrpg": (24, 26, 12),
    "energy": (24, 26, 12),
    "engagements": (34, 32, 20),  # energy, with four of them
    "dicepool": (44, 44, 10),
    "timebar": (28, 28, 16),
    "qard": (26, 24, 16),
}
FIRST_ROUND_EXTRA = 14  # For choosing targets.
GM_WITH_KNOBS = 10  # The GM's own, with real dice and a knob at each seat.

# ruff: noqa: C408 (sheets read better as keywords)

_NAMES = ("Brann", "Sela", "Oswin", "Mirka")
# The field that sets the order: for each PC, the chief and the mob.
_ORDER = {
    "timebar": ("time", (0.0, 0.375, 0.875, 1.375, 0.25, 1.125)),
    "qard": ("intellect", (10, 8, 6, 4, 9, 5)),
}
_TOUGHNESS = {"energy": None, "qard": "health"}


def _sheets(system):
    """A PC's, and a foe's."""
    match system:
        case "classic":
            pc = dict(hp=30, ac=15, attack_bonus=6, damage="1d8+4")
            return pc, dict(ac=13, attack_bonus=4, damage="1d8+2")
        case "openrpg":
            pc = dict(reflexes=12, wits=11, move=6, hp=22, stamina=10, armour=2)
            pc["weapons"] = [dict(name="sword", type="one-handed", damage="1d8+3")]
            pc["skills"] = {"one-handed": 35, "dodge": 65, "parry": 55}
            foe = dict(reflexes=10, wits=9, move=6, stamina=8, armour=1)
            foe["weapons"] = [dict(name="axe", type="one-handed", damage="1d6+3")]
            return pc, foe | {"skills": {"one-handed": 45, "dodge": 75}}
        case "energy":
            pc = dict(strength=7, dexterity=5, constitution=7, focus=4, awareness=4, willpower=5)
            pc |= dict(walk=4, encumbrance=3, shield=3, armour=dict(hardness=2, padding=2))
            pc["skills"] = dict(melee=5, athletics=3, deception=1)
            pc["weapons"] = [dict(name="sword", power=3, sharpness=3)]
            foe = dict(strength=6, dexterity=4, constitution=7, focus=3, awareness=3, willpower=4)
            foe |= dict(walk=4, encumbrance=2, armour=dict(hardness=1, padding=1))
            foe["skills"] = dict(melee=4, athletics=2, deception=1)
            return pc, foe | {"weapons": [dict(name="axe", power=3, sharpness=3)]}
        case "dicepool":
            pc = dict(agility=4, perception=3, stamina=4, athletics=3, hp=16, armor=1)
            pc["skills"] = dict(firearms=9, dodge=7, block=5)
            pc["weapons"] = [dict(name="Rifle", skill="firearms", magazine=12)]
            foe = dict(agility=3, perception=2, stamina=3, athletics=2, armor=1)
            foe["skills"] = dict(firearms=7, dodge=6, block=4)
            return pc, foe | {"weapons": [dict(name="Carbine", skill="firearms", magazine=9)]}
        case "timebar":
            both = dict(speed=1, combat_training=2, armour=1)
            pc = dict(hp=16, endurance=4, reflex=2, body=2, mind=1, training_level=2)
            pc |= dict(non_combat_action=2.5, combat_action=2.25, weapon_action=2.25)
            pc["skills"] = dict(sword=4, evade=2, perception=2, wrestling=1)
            pc["weapons"] = [dict(name="sword", sharp=True)]
            foe = dict(endurance=2, reflex=1, body=1, mind=0, training_level=1)
            foe |= dict(non_combat_action=3, combat_action=2.75, weapon_action=2.5)
            foe["skills"] = dict(spear=3, evade=1, perception=1, wrestling=1)
            return both | pc, both | foe | {"weapons": [dict(name="spear", sharp=True)]}
        case "qard":
            pc = dict(strength=8, agility=7, willpower=6, edge=2, armor=1)
            pc["weapons"] = [dict(name="Sword", bonus=3, kind="slashing")]
            foe = dict(strength=7, agility=4, willpower=3, armor=1)
            return pc, foe | {"weapons": [dict(name="Axe", bonus=2, kind="slashing")]}


def encounter(row, column):
    system = "energy" if row == "engagements" else row
    (level, dice), (pc, foe) = COLUMNS[column], _sheets(system)
    everyone = [dict(name=name, seat=n, dice=dice, **pc) for n, name in enumerate(_NAMES, 1)]
    everyone += [dict(name="Chief", **foe), dict(name="Gnoll", count=4, mob=True, **foe)]
    field, ranks = _ORDER.get(system, ("initiative", (18, 15, 11, 7, 16, 9)))
    for who, rank in zip(everyone, ranks, strict=True):
        who[field] = rank
    if toughness := _TOUGHNESS.get(system, "hp"):
        everyone[4][toughness], everyone[5][toughness] = 40, 22
    return {"name": "Gnoll camp", "system": system, "level": level, "combatant": everyone}
