"""Plain fighters, and a table at which every die is real, so that a test says each roll."""

from tests.rules.playing import Play

SWORD = {"name": "sword", "power": 3}
BOW = {"name": "bow", "power": 4, "range": 60, "load_time": 1, "load_energy": 2, "held": True}
SKILLS = dict.fromkeys(
    ("melee", "thrown", "ranged", "athletics", "deception", "insight", "perception"), 0
)


def fighter(name, side, initiative, **fields):
    abilities = {"strength": 6, "dexterity": 6, "constitution": 5}
    abilities |= {"focus": 4, "awareness": 5, "willpower": 5}
    gear = {"walk": 4, "encumbrance": 4, "weapons": [SWORD], "skills": SKILLS, "dice": "real"}
    return {"name": name, "side": side, "initiative": initiative} | abilities | gear | fields


def duel(ana=None, orc=None, *others, level="full", **house):
    """Ana, a PC, acts before Orc. By default checks are 3d6, and blows cause no pain."""
    return Play(
        fighter("Ana", "pc", 9, **ana or {}),
        fighter("Orc", "npc", 5, **orc or {}),
        *others,
        system="energy",
        level=level,
        house={"damage_per_pain": 0, "check_dice": "3d6"} | house,
    )


def stats(play, name, *fields):
    found = next(one["stats"] for one in play.gm["combatants"] if one["name"] == name)
    return found[fields[0]] if len(fields) == 1 else tuple(found[field] for field in fields)


def blocked(play):
    return play.gm["prompt"]["blocked"]


def situate(play, *answers):
    return play.do("act situation").answer(*answers, "Done")
