"""A monster in the layout of Obsidian's Fantasy Statblocks plugin, for 5e or for Pathfinder."""

import re

from turnlight_device.files.found import Fields
from turnlight_device.files.monsters import stat_block as printed
from turnlight_device.files.monsters.stat_block import (
    Feature,
    StatBlock,
    bonus,
    figure,
    items,
    joined,
    remarked,
    table,
    words,
)

_SECTIONS = {
    printed.TRAITS: ("traits", "abilities_top", "abilities_mid", "spellcasting"),
    printed.ACTIONS: ("actions", "attacks", "abilities_bot"),
    printed.BONUS: ("bonus_actions",),
    printed.REACTIONS: ("reactions",),
    printed.LEGENDARY: ("legendary_description", "legendary_actions"),
    printed.MYTHIC: ("mythic_description", "mythic_actions"),
    printed.LAIR: ("lair_actions",),
}
_BASES = ("monster", "creature", "extends")
# Pathfinder's line of hit points goes on to these.
_DEFENCES = re.compile(r"[;,]? ?\b(Immunities|Resistances?|Weakness(?:es)?)\b:? ?")


def fits(fields: Fields) -> bool:
    return any(key in fields for key in ("stats", "hp", "ac", "abilitymods"))


def is_reference(fields: Fields) -> bool:
    """Whether it only shows a monster that is kept elsewhere."""
    return not words(fields.get("name")) and any(key in fields for key in _BASES)


def stat_block(fields: Fields) -> StatBlock:
    def said(*keys: str) -> str:
        return next(filter(None, (_line(fields.get(key)) for key in keys)), "")

    health, *rest = _DEFENCES.split(said("health"))
    defences = {name[0]: text.strip("; ") for name, text in zip(rest[::2], rest[1::2], strict=True)}
    hp = remarked(said("hp"), said("hit_dice")) if said("hit_dice") else said("hp")
    ac = remarked(said("ac"), said("ac_class"))
    level = re.search(r"-?\d+", said("level"))
    block = StatBlock(
        said("name"),
        base=joined(words(one) for key in _BASES for one in items(fields.get(key))[:1]),
        kind=joined(
            [remarked(f"{said('size')} {said('type')}", said("subtype")), said("alignment")]
        ),
        rank=f"CR {said('cr')}" if said("cr") else f"Level {level[0]}" if level else "",
        ac=_fuller(ac, said("armorclass")),
        hp=_fuller(hp, health) if said("hp") or health else said("hit_dice"),
        initiative=figure(said("modifier", "initiative", "perception").removeprefix("Perception ")),
        scores=[figure(one) for one in items(fields.get("stats"))[:6]],
        resists=said("damage_resistances") or defences.get("R", ""),
        vulnerable=said("damage_vulnerabilities") or defences.get("W", ""),
        immune=joined(
            [said("damage_immunities"), said("condition_immunities"), defences.get("I", "")], "; "
        ),
        facts={
            "Modifiers": joined(map(bonus, items(fields.get("abilitymods")))),
            "Speed": said("speed"),
            "Saves": said("saves"),
            "Skills": said("skillsaves", "skills"),
            "Senses": said("senses", "perception"),
            "Languages": said("languages"),
        },
    )
    for heading, keys in _SECTIONS.items():
        written = (one for key in keys for k in (key, f"{key}+") for one in items(fields.get(k)))
        block.features[heading] = [one for one in map(_feature, written) if one.name or one.text]
    if spells := _spells(fields):
        block.features[printed.TRAITS].append(Feature("Spellcasting", spells))
    return block


def _fuller(short: str, long: str) -> str:
    """Pathfinder's layout has a figure for the tracker, and a line for the reader."""
    return long if long and (not short or figure(long) == figure(short)) else short


def _line(value: object) -> str:
    """A value, or a list of them: each plain, or {dexterity: 6}, or a name with its `desc`."""
    parts = []
    for one in items(value):
        fields = table(one)
        if "desc" in fields or "name" in fields:
            parts.append(words(fields.get("desc")))
        else:
            parts += [f"{_key(key).title()} {bonus(item)}" for key, item in fields.items()] or [
                words(one)
            ]
    return joined(parts)


def _feature(written: object) -> Feature:
    if isinstance(written, list) and written:  # The older form: [name, desc].
        return Feature(words(written[0]), words(written[1:]))
    if not (fields := table(written)):
        return Feature("", words(written))
    if "name" not in fields and "desc" not in fields:
        return Feature(_key(next(iter(fields))), words(list(fields.values())))
    return Feature(words(fields.get("name")), words(fields.get("desc"), "\n"))


def _key(key: str) -> str:
    """Keys come in lower case, with their spaces as underscores."""
    return words(key.replace("_", " ")).capitalize()


def _spells(fields: Fields) -> str:
    lines = []
    for one in items(fields.get("spells")):
        lines += [f"{_key(key)}: {words(item)}" for key, item in table(one).items()] or [words(one)]
    return joined(lines, "\n")
