"""Obsidian notes: the encounters of its Initiative Tracker plugin."""

import re
from functools import partial

from yaml import MappingNode, Mark, Node, ScalarNode, SequenceNode

from turnlight_device.files import found as shared
from turnlight_device.files import markdown, obsidian_statblocks
from turnlight_device.files.found import Draft, Fields, NoEncounter, Offer, foreign, listed, refusal
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.obsidian_creatures import creature
from turnlight_device.files.small_yaml import fields_of, text_of, tree
from turnlight_rules import limits
from turnlight_rules.errors import Refused, did_you_mean
from turnlight_rules.fields import quoted

_DIVIDER = re.compile(r"^ *+---++[ \t]*+$", re.MULTILINE)
_INLINE = re.compile(r"(?<!`)`encounter: *+([^`\n]{1,1000})`", re.IGNORECASE)
_NEXT_CREATURE = re.compile(r", *+(?=[^,:]++:|(?!hidden|friendly|ally|d\d)[^\W\d])")
_KEYS = ("name", "players", "party", "creatures", "rollhp")
_LINES = 50_000
_NOWHERE = Mark("", 0, 0, 0, None, 0)


def offers(text: str, system: str | None) -> list[Offer]:
    documents, size, lines = [], 0, 0
    for block in markdown.blocks(text, "encounter(?:-table)?"):
        size += block.end - block.start
        lines += text.count("\n", block.start, block.end) + 1
        if size > limits.ENCOUNTER_BYTES or lines > _LINES:
            most = f"{limits.ENCOUNTER_BYTES >> 20} MB or {_LINES} lines"
            raise Refused(f"its encounter blocks are over the limit of {most}")
        line, title = block.line, markdown.callout_title(text, block)
        for document in _DIVIDER.split(markdown.yaml_of(text, block)):
            if document.strip():
                documents.append((document, line, title))
                title = ""
            line += document.count("\n")
        if len(documents) > shared.ENCOUNTERS:
            raise Refused(shared.TOO_MANY_ENCOUNTERS)
    found = [offer for document in documents for offer in _offer(*document, system)]
    found += _inline(text, system)
    if not found:
        raise NoEncounter("it has no ```encounter block with anything in it, nor an inline one")
    return found


def monsters(text: str, system: str | None, stem: str) -> Gathered:
    return obsidian_statblocks.monsters(text, stem)


def _inline(text: str, system: str | None) -> list[Offer]:
    """Each is named by what it says: 3 Goblin, 1d4 Wolf."""
    found: dict[str, Offer] = {}
    at, line = 0, 1
    for count, written in enumerate(_INLINE.finditer(text), 1):
        if count > shared.ENCOUNTERS:
            raise Refused(shared.TOO_MANY_ENCOUNTERS)
        at, line = written.start(), line + text.count("\n", at, written.start())
        said = markdown.unlinked(written[1].replace("\\|", "|"))
        name = " ".join(said.replace(":", " ").split())[: limits.NAME_LENGTH].strip()
        parts = [ScalarNode("", part, _NOWHERE) for part in _NEXT_CREATURE.split(said)]
        read = partial(_combatants, {"creatures": SequenceNode("", parts)}, line, name, system, [])
        found.setdefault(name, Offer(name, read, aside=True))
    return list(found.values())


def _offer(document: str, line: int, title: str, system: str | None) -> list[Offer]:
    try:
        if (root := tree(document, line)) is None:
            return []
        if not isinstance(root, MappingNode):
            raise Refused(f"line {line + root.start_mark.line}: expected name: or creatures:")
        name = text_of(fields_of(root).get("name"), "name") or title
    except Refused as error:
        written = re.search(r"(?im)^ *+name: *+(.*)", document)
        return [Offer(written[1] if written else title, refusal(error))]
    return [Offer(name, partial(_draft, document, line, name, system))]


def _draft(document: str, line: int, name: str, system: str | None) -> Draft:
    root = tree(document, line)
    assert isinstance(root, MappingNode)
    fields = fields_of(root)
    ignored = [key for key in fields if key not in _KEYS]
    for key in ignored:
        if hint := did_you_mean(key, {"creatures", "players"} - fields.keys()):
            keys = (written for written, value in root.value if value is fields[key])
            at = line + next(keys, root).start_mark.line
            raise Refused(f"line {at}: unknown field {quoted(key)}{hint}")
    notes = [f"ignored fields: {listed(ignored)}"] if ignored else []
    return _combatants(fields, line, name, system, notes)


def _combatants(
    fields: dict[str, Node], line: int, name: str, system: str | None, notes: list[str]
) -> Draft:
    entries: list[Fields] = []
    places, notes = [], list(notes)
    rolled = text_of(fields.get("rollhp"), "rollHP").casefold() == "true"
    if rolled and (system or "classic") != "classic":
        notes.append("ignored rollHP, which only classic has")
        rolled = False
    for node, who in _players(fields, notes):
        entries.append({"name": who, "side": "pc"})
        places.append(f"line {line + node.start_mark.line} ({quoted(who)})")
    creatures = _items(fields.get("creatures"))
    shared.check_crowd(len(entries) + len(creatures))
    for node in creatures:
        place = f"line {line + node.start_mark.line}"
        try:
            entry = creature(node, notes, rolled)
        except Refused as error:
            raise Refused(f"{place}: {error}") from None
        if entry and not _join(entries, entry):
            entries.append(entry)
            places.append(f"{place} ({quoted(entry['name'])})")
    draft = foreign(name, entries, places, system, list(dict.fromkeys(notes)))
    return draft._replace(
        encounter=draft.encounter | ({"house": {"roll_hp": True}} if rolled else {})
    )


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
