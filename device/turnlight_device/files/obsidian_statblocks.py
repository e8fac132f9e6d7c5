"""The stat blocks in an Obsidian note, as its Fantasy Statblocks plugin writes them."""

import re
from itertools import islice

from yaml import MappingNode

from turnlight_device.files import markdown
from turnlight_device.files.found import Fields
from turnlight_device.files.monsters import fantasy_statblocks
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.monsters.layouts import gather
from turnlight_device.files.monsters.monster import MONSTERS
from turnlight_device.files.monsters.stat_block import LENGTH, TOO_LONG
from turnlight_device.files.small_yaml import tree, values_of
from turnlight_rules.errors import Refused

_FRONT = re.compile(rf"---[ \t]*+(\n.{{0,{4 * LENGTH}}}?)\n---", re.DOTALL)
_IS_MONSTER = re.compile(r"""^["']?statblock["']?: *+["']?true""", re.MULTILINE | re.IGNORECASE)


def monsters(text: str, stem: str) -> Gathered:
    """One that has no name goes by the note's."""
    found = Gathered()
    every = list(islice(markdown.blocks(text, "statblock"), MONSTERS + 1))
    found.expect(len(every))
    if (front := _FRONT.match(text)) and _IS_MONSTER.search(front[1]):
        every.insert(0, markdown.Block(1, *front.span(1), 0))
    for block in every:
        try:
            fields = _fields(text, block)
        except Refused as error:
            found.fail("a stat block", str(error))
            continue
        if not fantasy_statblocks.is_reference(fields):
            gather(
                found, f"line {block.line}", {"name": stem} | fields, fantasy_statblocks.stat_block
            )
    return found


def _fields(text: str, block: markdown.Block) -> Fields:
    if block.end - block.start > 4 * LENGTH:
        raise Refused(f"line {block.line}: {TOO_LONG}")
    root = tree(markdown.yaml_of(text, block), block.line)
    if not isinstance(root, MappingNode):
        raise Refused(f"line {block.line}: expected name:, hp: and the like")
    fields: Fields = values_of(root)
    if _length(fields) > 4 * LENGTH:  # By its aliases.
        raise Refused(f"line {block.line}: {TOO_LONG}")
    return fields


def _length(value: object) -> int:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return sum(map(_length, value)) if isinstance(value, list) else len(str(value))
