"""Every frame of every fight, in one SQLite file."""

from turnlight_device.saves.packing import Damaged
from turnlight_device.saves.schema import FILE, FightRow, FrameRow
from turnlight_device.saves.store import Saves, visiting

__all__ = ["FILE", "Damaged", "FightRow", "FrameRow", "Saves", "visiting"]
