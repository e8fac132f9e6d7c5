"""The result of one of `doctor`'s checks."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType


class Finding(Struct, frozen=True):
    name: str
    status: Literal["ok", "warning", "fault", "skipped"]
    detail: str
    fix: str = ""
    seconds: dict[str, tuple[float, ...]] | UnsetType = UNSET  # What it timed, by kind.

    def __str__(self) -> str:
        status = "FAULT" if self.status == "fault" else self.status
        fix = f"\n{'':22}Fix: {self.fix}" if self.fix else ""
        return f"{status:9}{self.name:12} {self.detail}{fix}"
