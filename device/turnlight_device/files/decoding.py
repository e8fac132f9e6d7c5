"""From bytes to text, however an editor or a spreadsheet saved them."""

import codecs

from turnlight_rules.errors import Refused

_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_SAMPLE = 1 << 16


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, its lines ending in LF, and a note if its encoding had to be guessed."""
    encoding, notes = _declared(content), []
    try:
        text = content.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding or _mostly_utf8(content):
            encoding = encoding or "UTF-8"
            line = content[: error.start].decode(encoding, "replace").count("\n") + 1
            raise Refused(f"line {line} is not valid {encoding}; save it again as UTF-8") from None
        text = content.decode("cp1252", "replace")
        notes = ["read as Windows-1252; if a name looks wrong, save the file as UTF-8"]
    if "\0" in text:
        raise Refused("it is not a text file, nor an xlsx workbook")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, notes


def _declared(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # UTF-16 without its mark: every other byte of plain letters is zero.
    head = content[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 8 > len(head):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None


def _mostly_utf8(content: bytes) -> bool:
    """Windows-1252 hardly ever forms UTF-8 by chance, so such a file is damaged or mixed."""
    text = content[:_SAMPLE].decode("UTF-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= max(broken, 1)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
