"""The demo encounter that each system brings."""

import tomllib
from pkgutil import get_data
from typing import Any

from turnlight_rules.systems import SYSTEMS


def demo(system: str) -> dict[str, Any]:
    return tomllib.loads((get_data(SYSTEMS[system][0], "demo.toml") or b"").decode())
