"""Encounters from files: Turnlight's own TOML, rosters, and other trackers' exports."""

from turnlight_device.files.found import Found
from turnlight_device.files.options import add_options
from turnlight_device.files.quick import quick_entry
from turnlight_device.files.reading import read_all, read_encounter, read_upload

__all__ = ["Found", "add_options", "quick_entry", "read_all", "read_encounter", "read_upload"]
