"""Writing a campaign's file so that the GM's own comments and layout survive."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from turnlight_device.campaign.campaign_file import check_bytes, fields_of
from turnlight_device.campaign.folding import folded
from turnlight_device.campaign.model import Campaign, Heading
from turnlight_device.decoding import decode
from turnlight_device.files import toml_file
from turnlight_device.files.found import Fields
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_key

_USUAL: Fields = msgspec.structs.asdict(Heading()) | {"house": {}}
_CROWDED = re.compile(
    r"^([^#\s].*\n)(?=\[\[(?:member|monster|reviewed)\]\]|\[removed\])", re.MULTILINE
)


def rewritten(old: bytes, before: Campaign | None, after: Campaign) -> bytes:
    """The old file with only what differs changed; failing that, a fresh one. Raises Refused."""
    fields, text = fields_of(after), None
    if before:
        source = decode(old)[0]
        short, wanted, unfolded = folded(source, fields_of(before), fields)
        text = unfolded(_changed(short, wanted)) or _changed(source, fields)
    if text is None:
        _update(document := tomlkit.document(), fields, 0)
        text = tomlkit.dumps(document)
    toml_file.check_length(text)
    check_bytes(content := text.encode())
    return content


def _changed(text: str, fields: Fields) -> str | None:
    with suppress(TOMLKitError, tomllib.TOMLDecodeError, Refused):
        text, written, _ = toml_file.load(text)
        keys = set(map(field_key, written))
        # A default that the GM wrote out stays, and so does the comment beside it.
        kept = {key: _USUAL[key] for key in keys & _USUAL.keys()} | fields
        new = {k: v for k, v in fields.items() if k not in keys and isinstance(v, str | int)}
        document = tomlkit.parse(_with_heading(text, new))
        _update(document, kept, 0)
        text = _CROWDED.sub(r"\1\n", tomlkit.dumps(document))
        if _spelled(tomllib.loads(text)) == _spelled(kept):
            return text
    return None


def with_names(old: bytes, names: dict[int, str]) -> bytes:
    """An encounter's file, with new names for the combatants at those positions."""
    document: Any = tomlkit.parse(toml_file.load(decode(old)[0])[0])
    entries = next(document[key] for key in document if field_key(key) == "combatant")
    for at, name in names.items():
        entry = entries[at] if isinstance(entries, list) else entries
        entry[next(key for key in entry if field_key(key) == "name")] = name
    return tomlkit.dumps(document).encode()


def _with_heading(text: str, fields: Fields) -> str:
    """These go above the first table, and above the comment that leads it."""
    lines = [f"{line}\n" for line in text.rstrip().split("\n")]
    at = next((at for at, line in enumerate(lines) if line.lstrip()[:1] == "["), len(lines))
    while at and lines[at - 1].lstrip()[:1] in ("", "#"):
        at -= 1
    return "".join([*lines[:at], tomlkit.dumps(fields), *lines[at:]])


def _update(table: Any, wanted: Fields, depth: int) -> None:
    below = _lift_comments(table)
    keys = {key if key in wanted else field_key(key): key for key in table}
    for key in keys.keys() - wanted.keys():
        del table[keys[key]]
    for key, value in wanted.items():
        held = table[keys[key]] if key in keys else None
        if isinstance(held, dict) and isinstance(value, dict):
            _update(held, value, depth + 1)
        elif isinstance(held, list) and _tables(held) and _tables(value):
            _update_each(held, value, depth + 1)
        elif held != value or isinstance(held, bool) != isinstance(value, bool):
            table[keys.get(key, key)] = _item(value, depth)
    _put_comments(table, below)


def _update_each(tables: Any, wanted: list[Fields], depth: int) -> None:
    names = [one.get("name") for one in wanted]
    for at in reversed(range(len(tables))):
        if len(tables) > len(wanted) and _spelled(tables[at].unwrap()).get("name") not in names:
            del tables[at]
    del tables[len(wanted) :]
    for table, fields in zip(tables, wanted, strict=False):
        _update(table, fields, depth)
    below = _lift_comments(tables[-1])
    for fields in wanted[len(tables) :]:
        inline = isinstance(tables, tomlkit.items.Array)
        tables.append(_item(fields, depth) if inline else _table(fields))
    _put_comments(tables[-1], below)


def _lift_comments(table: Any) -> list[Any]:
    """Those that end a table are about the next one, so whatever is added goes above them."""
    body = table.value.body if isinstance(table, tomlkit.items.Table) else []
    below: list[Any] = []
    while body and body[-1][0] is None:
        below.insert(0, body.pop())
    return below


def _put_comments(table: Any, below: list[Any]) -> None:
    if below:
        table.value.body.extend(below)


def _item(value: Any, depth: int) -> Any:
    """Below the top, tables go inline, so that a character stays one block of lines."""
    if isinstance(value, dict):
        if not depth:
            return _table(value)
        inline = tomlkit.inline_table()
        inline.update({key: _item(one, depth + 1) for key, one in value.items()})
        return inline
    if _tables(value):
        items = tomlkit.array().multiline(depth == 1) if depth else tomlkit.aot()
        for one in value:
            items.append(_item(one, depth + 1) if depth else _table(one))
        return items
    return value


def _table(fields: Fields) -> Any:
    table = tomlkit.table()
    _update(table, fields, 1)
    return table


def _tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, dict) for one in value)


def _spelled(value: Any) -> Any:
    if isinstance(value, dict):
        return {field_key(key): _spelled(one) for key, one in value.items()}
    return [_spelled(one) for one in value] if isinstance(value, list) else value
