"""Fighters whose every figure is known, and who dial their dice."""

from tests.rules.playing import Play, npc, pc

SHEET = {
    "hp": 20,
    "endurance": 3,
    "reflex": 0,
    "body": 2,
    "mind": 2,
    "speed": 0,
    "dice": "real",
    "non_combat_action": 3,
    "combat_action": 2.25,
    "weapon_action": 2.5,
    "combat_training": 2,
    "skills": dict.fromkeys(("sword", "bow", "evade", "wrestling", "perception", "unarmed"), 0),
    "weapons": ["sword"],
}


def ann(name="Ann", **fields):
    return pc(name, **SHEET | {"time": 0} | fields)


def orc(name="Orc", **fields):
    return npc(name, **SHEET | {"time": 1} | fields)


def fight(*combatants, level="full", **house):
    return Play(*combatants or (ann(), orc()), system="timebar", level=level, house=house)


def times(play):
    return {who.name: who.sheet.time for who in play.fight.combatants}


def blocked(play, key):
    return play.prompt.option(key).blocked


def keys(play):
    return [option.key for option in play.prompt.options]


def dice(play):
    """What the one who is asked must roll, without the reasons."""
    return play.prompt.hint.partition(";")[0].partition(" (")[0]


def sword(**fields):
    return [{"name": "sword", **fields}]


def bow(**fields):
    return [{"name": "bow", **fields}]
