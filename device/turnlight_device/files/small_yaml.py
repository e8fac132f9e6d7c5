"""YAML as a tree of plain text with line numbers, within limits. No tag builds an object."""

from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from turnlight_device.files.found import DEPTH, TOO_DEEP
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_key, quoted

_VALUES = 10_000  # In one document, with each alias counted as all that it stands for.
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def tree(text: str, first_line: int) -> Node | None:
    """None if it holds only comments. Raises Refused."""
    try:
        _measure(text)
        root: Node | None = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(
            error.problem
        ):  # A newer libyaml looks ahead, and finds it first.
            raise Refused(TOO_DEEP) from None
        lines = text.rstrip().split("\n")
        unclosed = "flow" in str(error.context) or "quoted" in str(error.context)
        mark = error.context_mark if unclosed else error.problem_mark
        at = min(mark.line if mark else 0, len(lines) - 1)
        reason = f"not valid YAML ({error.problem}): {quoted(lines[at].strip())}"
        raise Refused(f"line {first_line + at}: {reason}") from None
    except (yaml.YAMLError, ValueError):
        raise Refused(f"line {first_line}: the block has a control character in it") from None
    return root


def _measure(text: str) -> None:
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            sizes[event.anchor] = _VALUES  # An alias inside its own anchor never ends.
            opened.append((event.anchor, total))
            if len(opened) > DEPTH:
                raise Refused(TOO_DEEP)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start + 1
        alias = isinstance(event, yaml.AliasEvent)
        if isinstance(event, yaml.NodeEvent):
            total += sizes.get(event.anchor, 1) if alias else 1
        if total > _VALUES:
            what = "its YAML aliases expand to" if alias else "it has"
            raise Refused(f"{what} more values than the limit of {_VALUES}")


def text_of(node: Node | None, what: str) -> str:
    """Empty if it is missing or null."""
    if node is None:
        return ""
    if not isinstance(node, ScalarNode):
        raise Refused(f"{what} must be one plain value")
    return "" if not node.style and node.value in ("~", "null") else str(node.value).strip()


def values_of(node: Node) -> Any:
    """As tables, lists and text."""
    if isinstance(node, MappingNode):
        return {key: values_of(value) for key, value in fields_of(node).items()}
    return list(map(values_of, node.value)) if isinstance(node, SequenceNode) else text_of(node, "")


def fields_of(node: MappingNode, depth: int = 0) -> dict[str, Node]:
    """Its values by key, in any letter case, with those that << merges in."""
    if depth > DEPTH:
        raise Refused(TOO_DEEP)
    merged: dict[str, Node] = {}
    fields: dict[str, Node] = {}
    for written, value in node.value:
        key = field_key(text_of(written, "a key"))
        if key == "<<" and isinstance(value, MappingNode):
            merged |= fields_of(value, depth + 1)
        elif key in fields:
            raise Refused(f"{quoted(key)} is given twice")
        else:
            fields[key] = value
    return merged | fields
