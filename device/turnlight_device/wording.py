"""A sheet's values in words."""

from typing import Any


def worded(value: Any) -> str:
    if isinstance(value, dict):
        if "name" in value:
            return str(value["name"])
        every = (
            key if isinstance(one, dict) else f"{key} {worded(one)}" for key, one in value.items()
        )
        return ", ".join(every) or "none"
    if isinstance(value, list):
        return ", ".join(map(worded, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:.10g}".replace("-", "−")
    return str(value or "none")
