"""The log of faults: turnlight.log in the data folder, made only when there is something to say."""

import logging
import sys
from contextlib import suppress
from pathlib import Path

FILE = "turnlight.log"
_LARGEST = 1_000_000


def warn(text: str) -> None:
    """A line on standard error. That may be a file on a full disk, which must stop nothing."""
    with suppress(OSError):
        print(text, file=sys.stderr)


class Logbook(logging.Handler):
    """A full disk must not make logging fail too, so the file is opened for each entry."""

    def __init__(self, data: Path) -> None:
        super().__init__(logging.WARNING)
        self._path = data / FILE
        self.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        warn(f"turnlight: {record.getMessage()}")
        with suppress(OSError):
            if self._path.exists() and self._path.stat().st_size > _LARGEST:
                self._path.replace(self._path.with_suffix(".old.log"))
            with self._path.open("a", encoding="utf-8", errors="replace") as file:
                print(self.format(record), file=file)

    def __enter__(self) -> None:
        logging.getLogger().addHandler(self)

    def __exit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self)
