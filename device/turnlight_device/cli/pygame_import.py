"""Imports pygame without the two large libraries that it would load and we never use."""

import sys
from importlib import import_module

_UNUSED = ("numpy", "pkg_resources")  # Both come with Raspberry Pi OS's pygame.


def import_pygame() -> None:
    """They are over half of its start-up time, and it does without them if they seem missing."""
    import_module("turnlight_display")
    absent = [name for name in _UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        import_module("pygame")
    finally:
        for name in absent:
            del sys.modules[name]
