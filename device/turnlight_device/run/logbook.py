"""The log of faults: turnlight.log in the data folder, made only when there is something to say."""

import logging
import sys
from contextlib import suppress
from pathlib import Path

FILE = "turnlight.log"
_LARGEST = 1_000_000


class Logbook(logging.Handler):
    """A full disk must not make logging fail too, so the file is opened for each entry."""

    def __init__(self, data: Path) -> None:
        super().__init__(logging.WARNING)
        self._path = data / FILE
        self.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            print(f"turnlight: {record.getMessage()}", file=sys.stderr)
            if self._path.exists() and self._path.stat().st_size > _LARGEST:
                self._path.replace(self._path.with_suffix(".old.log"))
            with self._path.open("a", encoding="utf-8", errors="replace") as file:
                print(self.format(record), file=file)

    def __enter__(self) -> None:
        logging.getLogger().addHandler(self)

    def __exit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self)
