"""Argument parsing whose errors are one line long."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NoReturn

from turnlight_device.folders import replacing
from turnlight_rules.errors import Refused


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refused(f"{message} (see {self.prog} --help)")

    def add_data_option(self) -> None:
        self.add_argument("--data", metavar="DIR", help="the folder that holds fights and settings")


@contextmanager
def writing_out(path: Path) -> Iterator[BinaryIO]:
    """Write a file that the user has named, and say so."""
    if not path.parent.is_dir():
        raise Refused(f"there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file")
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise Refused(f"can't write {path}: {error.strerror}") from None
    print(f"Wrote {path}")


def write_out(path: Path, content: bytes) -> None:
    with writing_out(path) as file:
        file.write(content)
