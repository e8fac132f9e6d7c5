"""The real table: finding its description, and opening the hardware that it names."""

from os.path import exists
from pathlib import Path

from turnlight_device.pi.board import ROOT, is_pi
from turnlight_device.pi.service import can_power_off, power_off

__all__ = ["can_power_off", "find_table_file", "is_pi", "power_off"]


def find_table_file(given: str | None, data: Path, root: Path = ROOT) -> Path | None:
    """The file named by --table, else the data folder's, else the installed one."""
    if given:
        return Path(given)
    places = (data / "table.toml", root / "etc/turnlight/table.toml")
    return next((path for path in places if exists(path)), None)
