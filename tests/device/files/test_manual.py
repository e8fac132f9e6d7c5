"""The tables in docs/files.md."""

import re
import tomllib
from pathlib import Path

from turnlight_device.files import quick_entry
from turnlight_rules.encounter import Heading
from turnlight_rules.fields import field_names
from turnlight_rules.roster import CommonFields

MANUAL = (Path(__file__).parents[3] / "docs" / "files.md").read_text("utf-8")


def test_quick_entries():
    rows = re.findall(r"(?m)^\| `(.*)` \| `(name = .*)` \|$", MANUAL)
    assert rows
    for line, fields in rows:
        assert quick_entry(line) == tomllib.loads(f"entry = {{{fields}}}")["entry"]


def test_every_common_field_is_listed():
    fields = (*field_names(Heading), *field_names(CommonFields))
    assert [field for field in fields if not re.search(rf"`\[*{field}\]*`", MANUAL)] == []
