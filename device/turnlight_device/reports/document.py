"""A report, as plain text in a few shapes."""

from typing import NamedTuple

FORMATS = {  # With their media types.
    "txt": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "pdf": "application/pdf",
}


class Heading(NamedTuple):
    text: str


class TextLine(NamedTuple):
    text: str
    mark: str = ""  # Such as "Ruling".
    quiet: bool = False


class Grid(NamedTuple):
    columns: dict[str, int]  # Each heading, and its width in percent.
    rows: list[list[str]]  # A cell may hold several lines.


Block = Heading | TextLine | Grid


class Document(NamedTuple):
    title: str
    subtitle: str
    blocks: list[Block]
