"""One item of an Obsidian encounter's creatures, in any of the forms that the plugin takes."""

import re

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from turnlight_device.files.found import Fields
from turnlight_device.files.small_yaml import fields_of, text_of
from turnlight_rules import limits
from turnlight_rules.dice import read_dice
from turnlight_rules.errors import Refused, did_you_mean
from turnlight_rules.fields import describe, quoted, read_value

_AMOUNT = r"(?:\d{0,9}[dD]\d{1,4}(?: ?[+-] ?\d{1,6})?|\d++)"
_COUNTED = re.compile(rf"({_AMOUNT})(?: ?: ?| ?[x×] | )(.+)", re.DOTALL)
_STATS = {"hp": "hp", "ac": "ac", "mod": "initiative_bonus", "modifier": "initiative_bonus"}
_FLAGS = ("hidden", "friendly", "ally")
_KNOWN = ("creature", "name", "xp", *_STATS, *_FLAGS)
_IN_ORDER = ("hp", "ac", "mod", "xp")
_PARTS = 16


def creature(node: Node, notes: list[str], rolled: bool) -> Fields:
    """Its fields, or none for an empty item. Adds to `notes`; raises Refused."""
    count, written = _counted(node)
    if not written:
        return {}
    name = written.get("name") or written.get("creature", "")
    entry: Fields = {"name": name}
    if 0 < len(kind := written.get("creature", "")) <= limits.NAME_LENGTH and kind != name:
        entry["stat_block"] = kind
    if rolled and re.fullmatch(_AMOUNT, hp := written.get("hp", "")) and not hp.isdecimal():
        entry["hit_dice"] = hp
    for key, field in ({"count": "count"} | _STATS).items():
        if text := count if key == "count" else written.get(key):
            told = [] if field == "hp" and rolled else notes
            entry[field] = _amount(text, f"{field} of {quoted(name)}", told)
    if entry.get("count") == 1:
        del entry["count"]
    flags = [key for key in _FLAGS if read_value(describe(bool), written.get(key) or False, key)]
    if "hidden" in flags:
        entry["hidden"] = True
    if set(flags) - {"hidden"}:
        entry["side"] = "pc"
        notes.append(f"{quoted(name)} is friendly, so it is on the PCs' side")
    notes += [f"ignored {quoted(key)} of {quoted(name)}" for key in written if key not in _KNOWN]
    return entry


def _counted(node: Node) -> tuple[str, dict[str, str]]:
    if isinstance(node, ScalarNode) and (found := _COUNTED.fullmatch(text_of(node, ""))):
        return found[1], _in_order(found[2].split(",", _PARTS))
    if isinstance(node, MappingNode) and node.value:
        (key, value), *others = node.value
        first = text_of(key, "a count")
        if re.fullmatch(_AMOUNT, first):
            beside = _described(MappingNode("", others))
            if not (written := _described(value) | beside):
                raise Refused(f"a creature's name is missing after {quoted(first)}")
            return first, written
        if not others and first.casefold() not in _KNOWN:
            if re.fullmatch(_AMOUNT, count := text_of(value, quoted(first)) or "1"):
                return count, _in_order(first.split(",", _PARTS))
            raise Refused(f"{quoted(first)} is not a count; write it as 3: Goblin, or 1d4: Goblin")
    return "", _described(node)


def _described(node: Node) -> dict[str, str]:
    if isinstance(node, MappingNode):
        fields = fields_of(node).items()
        return {key: text_of(value, key) if key in _KNOWN else "" for key, value in fields}
    if not isinstance(node, SequenceNode):
        text = text_of(node, "")
        return _in_order(text.split(",", _PARTS)) if text else {}
    parts = list(node.value)
    if parts and isinstance(parts[0], SequenceNode):
        parts[:1] = parts[0].value
    texts = [text_of(part, "each part of a creature") for part in parts]
    if len(texts) > 1 and _is_word(texts[1]):  # A creature, then what this one is called.
        return {"creature": texts[0]} | _in_order(texts[1:])
    return _in_order(texts) if texts else {}


def _in_order(parts: list[str]) -> dict[str, str]:
    """A name, then hit points, armour class, bonus and XP; flags may stand anywhere."""
    name, *rest = (part.strip() for part in parts)
    flags = {part.casefold(): "true" for part in rest if part.casefold() in _FLAGS}
    stats = [part for part in rest if part.casefold() not in flags]
    while stats and _is_word(stats[0]):  # As in Giant, Hill.
        name += f", {stats.pop(0)}"
    for part in rest:
        hint = did_you_mean(part, ["hidden"]) if _is_word(part) else ""
        if hint and part[0] in "hH" and len(part) > 4:
            raise Refused(f"unknown word {quoted(part)}{hint}")
    if any(stats[len(_IN_ORDER) :]):
        raise Refused(f"{quoted(name)} has more values than hp, ac, bonus and xp")
    return {"name": name} | dict(zip(_IN_ORDER, stats, strict=False)) | flags


def _is_word(part: str) -> bool:
    return part[:1].isalpha() and part.casefold() not in _FLAGS and not re.fullmatch(_AMOUNT, part)


def _amount(text: str, what: str, notes: list[str]) -> int:
    """Dice give their average, so that a note always reads the same."""
    if "d" in text.casefold() and re.fullmatch(_AMOUNT, text):
        dice = read_dice(text)
        average = max((dice.low + dice.high + 1) // 2, 1)
        notes.append(f"the {what} is {text}; took its average, {average}")
        return average
    number: int = read_value(describe(int), text, what)
    return number
