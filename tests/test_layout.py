"""What import-linter can't hold."""

import ast
from pathlib import Path

import turnlight_device

DEVICE = Path(turnlight_device.__file__).parent
CHANGES = ("append", "remove", "pop", "clear", "extend", "insert")


def is_a_desks_field(node):
    node = node.value if isinstance(node, ast.Subscript) else node
    return isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith(("desk", "desk()"))


def writes(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) and is_a_desks_field(node):
            yield node.lineno
        if (
            isinstance(node, ast.Attribute)
            and node.attr in CHANGES
            and is_a_desks_field(node.value)
        ):
            yield node.lineno


def test_the_desk_changes_only_through_its_methods():
    assert list(writes("desk.peek = None\nself.desk.hands.clear()\ndesk.close_peek()")) == [1, 2]
    found = {path: list(writes(path.read_text("utf-8"))) for path in DEVICE.rglob("*.py")}
    assert {path: lines for path, lines in found.items() if lines} == {}
