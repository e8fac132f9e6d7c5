"""The blocks of YAML in an Obsidian note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnlight_rules import limits

_CLOSING = re.compile(r"```|~~~")
_MARGIN = re.compile(r"[ \t>]*+(?:[-*] )?[`~]*+")  # A block may stand in a callout or a list.
_LINK = re.compile(r"\[\[(?:[^\[\],|\n]{0,200}[|/])?([^\[\],|/#\n]++)(?:#[^\[\],|\n]*+)?\]\]")
_CALLOUT = re.compile(r"\[![\w|-]++\][+-]?([^\n]{0,200})\n(?:[ \t]*+>[^\n]*+\n)*+[ \t>]*+\Z")


class Block(NamedTuple):
    line: int  # That of its opening fence.
    start: int
    end: int
    callouts: int  # How many it stands in.


def blocks(text: str, kinds: str) -> Iterator[Block]:
    """Those whose fence names one of these kinds, which is a pattern."""
    fence = re.compile(rf"(?:```|~~~)[ \t]{{0,8}}(?i:{kinds})[ \t]*+$", re.MULTILINE)
    at, line = 0, 1
    while opening := fence.search(text, at):
        line += text.count("\n", at, opening.end())
        margin = text[max(opening.start() - 80, 0) : opening.start()].rpartition("\n")[2]
        at = opening.end()
        if _MARGIN.fullmatch(margin):
            closing = _CLOSING.search(text, at, at + limits.ENCOUNTER_BYTES)
            end = closing.start() if closing else len(text)
            yield Block(line, at, end, margin.count(">"))
            line += text.count("\n", at, end)
            at = closing.end() if closing else end


def yaml_of(text: str, block: Block) -> str:
    """Without Obsidian's own additions to YAML: callout marks, tabs and links."""
    yaml = text[block.start : block.end]
    if block.callouts:
        yaml = re.sub(rf"(?m)^(?:[ \t]*+> ?){{0,{block.callouts}}}", "", yaml)
    return unlinked(yaml.replace("\xa0", " ").expandtabs(4))


def unlinked(text: str) -> str:
    return _LINK.sub(r"\1", text)


def callout_title(text: str, block: Block) -> str:
    """That of the callout in which it is the first block."""
    above = re.sub(r"[`~]++[\w \t-]*+\Z", "", text[max(block.start - 2000, 0) : block.start])
    found = _CALLOUT.search(_CLOSING.split(above)[-1]) if block.callouts else None
    return " ".join(unlinked(found[1]).strip(" *_").split())[: limits.NAME_LENGTH] if found else ""
