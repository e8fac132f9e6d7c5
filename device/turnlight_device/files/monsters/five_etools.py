"""A monster in the layout of 5etools' homebrew files."""

import re

from turnlight_device.files.found import Fields
from turnlight_device.files.monsters import stat_block as printed
from turnlight_device.files.monsters.stat_block import (
    Feature,
    StatBlock,
    figure,
    items,
    joined,
    remarked,
    table,
    words,
)

_SECTIONS = {
    "trait": printed.TRAITS,
    "action": printed.ACTIONS,
    "bonus": printed.BONUS,
    "reaction": printed.REACTIONS,
    "legendary": printed.LEGENDARY,
    "mythic": printed.MYTHIC,
    "lairactions": printed.LAIR,
}
_SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_WORDINGS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "chance": "{} percent",
    "actsave": "{} Saving Throw:",
    "actsavefail": "Failure:",
    "actsavefailby": "Failure by {} or more:",
    "actsavesuccess": "Success:",
    "actsavesuccessorfail": "Failure or Success:",
    "acttrigger": "Trigger:",
    "actresponse": "Response: ",
}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}


def fits(fields: Fields) -> bool:
    parts = ("_copy", "action", "trait", "dex")
    return isinstance(fields.get("hp"), dict) or any(key in fields for key in parts)


def with_lair(fields: Fields, groups: list[object]) -> Fields:
    """Lair actions are kept apart from their monsters."""
    wanted = table(fields.get("legendarygroup")).get("name")
    lairs = (table(one) for one in groups if wanted and table(one).get("name") == wanted)
    return fields | {"lairactions": [{"entries": one.get("lairactions")} for one in lairs]}


def stat_block(fields: Fields) -> StatBlock:
    hp, copy = table(fields.get("hp")), table(fields.get("_copy"))
    rank = words(_inner(fields.get("cr"), "cr"))
    size = joined((_SIZES.get(words(one), "") for one in items(fields.get("size"))), " or ")
    immune = [_defences(fields.get(key), key) for key in ("immune", "conditionimmune")]
    passive = words(fields.get("passive"))
    block = StatBlock(
        words(fields.get("name")),
        base=words(copy.get("name")),
        kind=joined([size, words(_inner(fields.get("type"), "type"))], " "),
        rank=rank and f"CR {rank}",
        ac=joined(map(_armour, items(fields.get("ac")))),
        hp=remarked(
            _text(hp.get("average", hp.get("special", fields.get("hp")))), hp.get("formula")
        ),
        scores=[figure(fields.get(ability[:3])) for ability in printed.ABILITIES],
        resists=_defences(fields.get("resist"), "resist"),
        vulnerable=_defences(fields.get("vulnerable"), "vulnerable"),
        immune=joined(immune, "; "),
        facts={
            "Speed": _speed(fields.get("speed")),
            "Saves": words(fields.get("save")).title(),
            "Skills": words(fields.get("skill")).title(),
            "Senses": joined([_text(fields.get("senses"), ", "), passive and f"passive {passive}"]),
            "Languages": _text(fields.get("languages"), ", "),
        },
        features={
            heading: [_feature(one) for one in items(fields.get(key))]
            for key, heading in _SECTIONS.items()
        },
        legendary_uses=figure(fields.get("legendaryactions")),
    )
    block.features[printed.TRAITS] += [
        _spells(table(one)) for one in items(fields.get("spellcasting"))
    ]
    if header := _text(fields.get("legendaryheader")):
        block.features[printed.LEGENDARY].insert(0, Feature("", header))
    block.initiative = _initiative(fields.get("initiative"), block.scores[1], rank)
    changes = [table(one) for some in table(copy.get("_mod")).values() for one in items(some)]
    if any(one.get("mode") != "replaceTxt" for one in changes) or "_templates" in copy:
        block.notes.append("its _mod and _templates are not applied to the monster that it copies")
    return block


def _inner(value: object, key: str) -> object:
    """Many a field is a plain value, or a table with that and more in it."""
    return value.get(key) if isinstance(value, dict) else value


def _initiative(written: object, dexterity: int | None, rank: str) -> int | None:
    if (stated := figure(_inner(written, "initiative"))) is not None or dexterity is None:
        return stated
    proficiency = 2 + max(0, (figure(rank) or 0) - 1) // 4
    return printed.modifier(dexterity) + proficiency * (
        figure(table(written).get("proficiency")) or 0
    )


def _armour(way: object) -> str:
    fields = table(way)
    value = _text(fields.get("ac", fields.get("special")) if fields else way)
    return joined(
        [remarked(value, _text(fields.get("from"), ", ")), _text(fields.get("condition"))], " "
    )


def _speed(written: object) -> str:
    speeds = table(written) or {"walk": written}
    feet = ((way, figure(_inner(one, "number"))) for way, one in speeds.items())
    return joined(f"{words(way)} {number} ft." for way, number in feet if number is not None)


def _defences(written: object, key: str) -> str:
    plain = joined(_text(one) for one in items(written) if not isinstance(one, dict))
    groups = [plain]
    for group in filter(None, map(table, items(written))):
        proviso = _text([group.get("prenote"), group.get("note")], " ")
        kinds = _defences(group.get(key), key) or _text(group.get("special"))
        groups.append(joined([kinds, proviso and f"({proviso.strip('()')})"], " "))
    return joined(groups, "; ")


def _feature(written: object) -> Feature:
    return Feature(_text(table(written).get("name")), _text(_inner(written, "entries")))


def _spells(fields: Fields) -> Feature:
    lines = [_text(fields.get("headerentries"))]
    lists = {"At will": fields.get("will")}
    for period in ("daily", "rest"):
        for uses, spells in table(fields.get(period)).items():
            each = " each" if uses.endswith("e") else ""
            lists[f"{uses.removesuffix('e')}/{period.replace('daily', 'day')}{each}"] = spells
    for level, known in table(fields.get("spells")).items():
        slots = words(table(known).get("slots"))
        name = "Cantrips" if level == "0" else f"{_ORDINALS.get(level, f'{level}th')} level"
        lists[remarked(name, slots and f"{slots} slots")] = table(known).get("spells")
    lines += [f"{words(name)}: {_text(spells, ', ')}" for name, spells in lists.items() if spells]
    lines.append(_text(fields.get("footerentries")))
    return Feature(_text(fields.get("name")), joined(lines, "\n"))


def _text(value: object, between: str = "\n") -> str:
    """Entries nest, and hold tags such as {@hit 4}."""
    if isinstance(value, list):
        return joined((_text(item) for item in value), between)
    if isinstance(value, dict):
        inside = [value.get(key) for key in ("entry", "entries", "items")]
        rows = [_text(row, " | ") for row in items(value.get("rows"))]
        return joined(
            [_text(value.get("name")).rstrip(".:"), joined([_text(inside), *rows], "\n")], ". "
        )
    text = words(value)
    for _ in range(4):  # They nest too.
        text = _TAG.sub(_tag, text)
    return text


def _tag(found: re.Match[str]) -> str:
    tag, (first, *rest) = found[1].casefold(), found[2].split("|")
    if tag in ("atk", "atkr"):
        ways = (way for letter, way in (("m", "Melee"), ("r", "Ranged")) if letter in first)
        return f"{' or '.join(ways)} Attack:"
    if tag == "hit":
        return printed.bonus(first)
    if tag == "recharge":
        return f"(Recharge {first or 6}-6)".replace("6-6", "6")
    if tag in _WORDINGS:
        return _WORDINGS[tag].format(first.title())
    return rest[1] if len(rest) > 1 and rest[1] and tag not in ("filter", "book") else first
