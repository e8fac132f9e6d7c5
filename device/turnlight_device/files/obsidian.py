"""Obsidian notes: the encounter blocks of its Initiative Tracker plugin."""

import re
from collections.abc import Iterator
from functools import partial

from yaml import MappingNode, Node, SequenceNode

from turnlight_device.files import found as shared
from turnlight_device.files.found import Draft, Fields, Offer, foreign, listed, refusal
from turnlight_device.files.obsidian_creatures import creature
from turnlight_device.files.small_yaml import fields_of, text_of, tree
from turnlight_rules import limits
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import quoted

_OPENING = re.compile(r"(?:```|~~~)[ \t]{0,8}(?i:encounter(?:-table)?)[ \t]*+$", re.MULTILINE)
_CLOSING = re.compile(r"```|~~~")
_MARGIN = re.compile(r"[ \t>]*+(?:[-*] )?[`~]*+")  # A block may stand in a callout or a list.
_DIVIDER = re.compile(r"^ *+---++[ \t]*+$", re.MULTILINE)
_LINK = re.compile(r"\[\[(?:[^\[\],|\n]{0,200}[|/])?([^\[\],|/#\n]++)(?:#[^\[\],|\n]*+)?\]\]")
_KEYS = ("name", "players", "party", "creatures")
_LINES = 50_000


def offers(text: str, system: str | None) -> list[Offer]:
    documents = []
    for line, block in _blocks(text):
        for document in _DIVIDER.split(block):
            documents += [(line, document)] if document.strip() else []
            line += document.count("\n")
        if len(documents) > shared.ENCOUNTERS:
            raise Refused(shared.TOO_MANY_ENCOUNTERS)
    found = [offer for line, document in documents for offer in _offer(document, line, system)]
    if not found:
        raise Refused("it has no ```encounter block with anything in it")
    return found


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each block's first line, and its YAML."""
    at, line, size, lines = 0, 1, 0, 0
    while opening := _OPENING.search(text, at):
        line += text.count("\n", at, opening.end())
        closing = _CLOSING.search(text, opening.end(), opening.end() + limits.ENCOUNTER_BYTES)
        end = closing.start() if closing else len(text)
        size += end - opening.end()
        lines += text.count("\n", opening.end(), end) + 1
        if size > limits.ENCOUNTER_BYTES or lines > _LINES:
            most = f"{limits.ENCOUNTER_BYTES >> 20} MB or {_LINES} lines"
            raise Refused(f"its encounter blocks are over the limit of {most}")
        margin = text[max(opening.start() - 80, 0) : opening.start()].rpartition("\n")[2]
        at = opening.end()
        if _MARGIN.fullmatch(margin):
            yield line, _plain(text[at:end], margin.count(">"))
            line += text.count("\n", at, end)
            at = closing.end() if closing else end


def _plain(block: str, callouts: int) -> str:
    """Without Obsidian's own additions to YAML: callout marks, tabs and links."""
    block = re.sub(rf"(?m)^(?:[ \t]*+> ?){{0,{callouts}}}", "", block) if callouts else block
    block = block.replace("\xa0", " ").expandtabs(4)
    return _LINK.sub(r"\1", block)


def _offer(document: str, line: int, system: str | None) -> list[Offer]:
    try:
        if (root := tree(document, line)) is None:
            return []
        if not isinstance(root, MappingNode):
            raise Refused(f"line {line + root.start_mark.line}: expected name: or creatures:")
        name = text_of(fields_of(root).get("name"), "name")
    except Refused as error:
        written = re.search(r"(?im)^ *+name: *+(.*)", document)
        return [Offer(written[1] if written else "", refusal(error))]
    return [Offer(name, partial(_draft, document, line, name, system))]


def _draft(document: str, line: int, name: str, system: str | None) -> Draft:
    root = tree(document, line)
    assert isinstance(root, MappingNode)
    fields = fields_of(root)
    ignored = [key for key in fields if key not in _KEYS]
    for key in ignored:
        hint = near_miss(key, {"creatures", "players"} - fields.keys())
        if hint.endswith("?"):
            keys = (written for written, value in root.value if value is fields[key])
            at = line + next(keys, root).start_mark.line
            raise Refused(f"line {at}: unknown field {quoted(key)}{hint}")
    entries: list[Fields] = []
    places, notes = [], [f"ignored fields: {listed(ignored)}"] if ignored else []
    for node, who in _players(fields, notes):
        entries.append({"name": who, "side": "pc"})
        places.append(f"line {line + node.start_mark.line} ({quoted(who)})")
    creatures = _items(fields.get("creatures"))
    shared.check_crowd(len(entries) + len(creatures))
    for node in creatures:
        place = f"line {line + node.start_mark.line}"
        try:
            entry = creature(node, notes)
        except Refused as error:
            raise Refused(f"{place}: {error}") from None
        if entry and not _join(entries, entry):
            entries.append(entry)
            places.append(f"{place} ({quoted(entry['name'])})")
    return foreign(name, entries, places, system, list(dict.fromkeys(notes)))


def _players(fields: dict[str, Node], notes: list[str]) -> list[tuple[Node, str]]:
    players = fields.get("players")
    if isinstance(players, SequenceNode):
        named = [(node, text_of(node, "each of the players")) for node in players.value]
        return [(node, who) for node, who in named if who]
    text = text_of(players, "players")
    if text.casefold() in ("false", "none", "no"):
        return []
    if players is None or text.casefold() in ("", "true", "yes", "all"):
        notes.append("the party is kept in Obsidian's settings, not in the note; add the PCs here")
        return []
    names = text.split(",", limits.COMBATANTS)
    return [(players, who.strip()) for who in names if who.strip()]


def _items(creatures: Node | None) -> list[Node]:
    """The list's items; forgive a lone creature, and lines without their dashes."""
    if isinstance(creatures, SequenceNode):
        return list(creatures.value)
    if isinstance(creatures, MappingNode):
        return [MappingNode("", [pair], pair[0].start_mark) for pair in creatures.value]
    return [creatures] if creatures else []


def _join(entries: list[Fields], entry: Fields) -> bool:
    """The same creature on two lines is one group, numbered together."""
    for other in entries:
        if other | {"count": 0} == entry | {"count": 0}:
            other["count"] = other.get("count", 1) + entry.get("count", 1)
            return True
    return False
