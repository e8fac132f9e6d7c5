"""Files past each limit. Run this module to measure how `turnlight check` refuses them."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from tests.device.files.making import altered, block, export, fighter, note, workbook

MB = 1 << 20
BULK = 49 * MB  # Just under the limit on size. The tests use less, to be quick.
IMP = '[[combatant]]\nname = "Imp"\n'
NESTED = "nesting is over the limit of 16"
CROWD = "limit of 200"


def book(xml, at=rb"</sheetData>", part="sheet1"):
    return altered(workbook(S=[["Name"], ["Imp"]]), part, at, xml + at)


def lying_book():
    """It claims that 60 MB are 2,000 bytes."""
    content = bytearray(book(b" " * 60 * MB))
    struct.pack_into("<I", content, content.rindex(b"xl/worksheets/sheet1.xml") - 22, 2000)
    return bytes(content)


def many_parts():
    with ZipFile(saved := BytesIO(), "w") as archive:
        for n in range(2001):
            archive.writestr(str(n), "")
    return saved.getvalue()


def laughs():
    levels = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12))
    return note("a0: &a0 Imp\n" + "\n".join(levels) + "\ncreatures: *a12")


def saved(combatants):
    return '{"SavedEncounters.a": {"Combatants": [' + combatants + "]}}"


# The file's name: how it is made, and what its refusal must say.
CASES = {
    "size.toml": (lambda: IMP + "#" * 2 * MB, "limit of 2 MB"),
    "crowd.toml": (lambda: IMP * 70_000, CROWD),
    "count.toml": (lambda: IMP + "count = 201", CROWD),
    "huge-count.toml": (lambda: IMP + "count = 999999999999", "limit of 1000000"),
    "name.toml": (lambda: IMP.replace("Imp", "I" * (BULK // 25)), "limit of 80"),
    "pool.toml": (lambda: IMP + 'damage = "101d6"', "limit of 100 dice"),
    "digits.toml": (lambda: IMP + "hp = " + "9" * MB, "limit of 1000000"),
    "hex.toml": (lambda: IMP + "hp = 0x" + "f" * MB, "limit of 1000000"),
    "deep.toml": (lambda: IMP + "hp = " + "[" * 50_000, NESTED),
    "deep-key.toml": (lambda: "a." * 500_000 + "a = 1", NESTED),
    "values.toml": (lambda: IMP + "tags = [" + "1," * 900_000 + "]", "limit of 100000"),
    "list.toml": (lambda: IMP + "tags = [" + "1," * 501 + "]", "limit of 500"),
    "size.csv": (lambda: "a" * (50 * MB + 1), "limit of 50 MB"),
    "crowd.csv": (lambda: "Name\n" + "Imp\n" * 201, CROWD),
    "rows.csv": (lambda: "Name,HP\n" + "Imp,1\n" * (BULK // 6), "limit of 5000"),
    "blank-lines.csv": (lambda: "Name" + "\n" * BULK + "Imp", "limit of 100000"),
    "long-line.csv": (lambda: "Name" + "," * BULK + "Imp", "limit of 100000"),
    "cells.csv": (
        lambda: "Name,HP\n" + ("," * 9999 + "\n") * (BULK // 10_000) + "Imp",
        "limit of 2000000",
    ),
    "columns.csv": (lambda: "Name" + ",a" * 256, "limit of 256"),
    "headers.csv": (
        lambda: ("Name,HP" + ",a" * 99 + "\n") * 2000,
        "header rows are over the limit",
    ),
    "count.csv": (lambda: "Name,Count\nImp,1e15", "limit of 1000000"),
    "encounters.csv": (
        lambda: "Fight,Name\n" + "".join(f"{n},Imp\n" for n in range(1001)),
        "limit of 1000",
    ),
    "bomb.xlsx": (lambda: book(b" " * 60 * MB), "unpacked size is over the limit of 50 MB"),
    "lying-bomb.xlsx": (lying_book, "damaged"),
    "tags.xlsx": (lambda: book(b"<a/>" * (BULK // 4)), "limit of 1000000"),
    "deep.xlsx": (lambda: book(b"<a>" * 400_000 + b"</a>" * 400_000), "nesting is over the limit"),
    "entities.xlsx": (lambda: book(b'<!DOCTYPE a [<!ENTITY a "a">]>', b"<worksheet"), "entities"),
    "far-row.xlsx": (lambda: book(b'<row r="999999999999"/>'), "limit of 2000000"),
    "wide.xlsx": (
        lambda: book(b"".join(b'<row r="%d"><c r="XFD9"/></row>' % n for n in range(3, 999))),
        "limit of 2000000",
    ),
    "rows.xlsx": (lambda: book(b"<row><c><v>1</v></c></row>" * (BULK // 300)), "limit of 5000"),
    "sheets.xlsx": (
        lambda: book(b'<sheet sheetId="1"/>' * 100, b"</sheets>", "xl/workbook"),
        "limit of 100",
    ),
    "parts.xlsx": (many_parts, "limit of 2000"),
    "crowd.json": (lambda: export(*[fighter(block("Imp"))] * 201), CROWD),
    "values.json": (lambda: saved("{}," * (BULK // 3) + "{}"), "limit of 300000"),
    "deep.json": (lambda: '{"a":' + "[" * BULK, NESTED),
    "deep-string.json": (lambda: json.dumps({"SavedEncounters.a": saved("[" * 50_000)}), NESTED),
    "keys.json": (lambda: "{" + '"a":1,' * (BULK // 6) + '"a":1}', "limit of 100000"),
    "digits.json": (lambda: saved('{"CurrentHP":' + "9" * MB + "}"), "limit of 1000000"),
    "encounters.json": (
        lambda: json.dumps({f"SavedEncounters.{n}": {} for n in range(1001)}),
        "limit of 1000",
    ),
    "aliases.md": (laughs, "aliases expand to more values than the limit of 10000"),
    "loop.md": (lambda: note("creatures: &a [*a]"), "aliases expand"),
    "deep.md": (lambda: note("creatures: " + "[" * MB), NESTED),
    "deep-list.md": (lambda: note("creatures:\n" + "- " * 500_000 + "a"), NESTED),
    "crowd.md": (lambda: note("creatures:\n" + "- Imp\n" * 201), CROWD),
    "count.md": (lambda: note("creatures:\n- 100d100: Imp"), CROWD),
    "digits.md": (lambda: note("creatures:\n- Imp, " + "9" * MB), "hp of 'Imp'"),
    "pool.md": (lambda: note("creatures:\n- 999999d6: Imp"), "limit of 100 dice"),
    "values.md": (lambda: note("creatures: [" + "a," * 900_000 + "]"), "limit of 10000"),
    "block.md": (lambda: note("#" * BULK), "limit of 2 MB"),
    "blocks.md": (lambda: note("") * (BULK // 30), "50000 lines"),
    "encounters.md": (lambda: note("name: a\n---\n" * 1001), "limit of 1000"),
}


def made(name):
    content = CASES[name][0]()
    return content.encode() if isinstance(content, str) else content


def measure(folder):
    """This process stays small, since a child's peak memory starts from its parent's."""
    for name in CASES:
        path = Path(folder, name)
        subprocess.run([sys.executable, "-m", __spec__.name, path], check=True)
        start = time.perf_counter()
        command = [sys.executable, "-m", "turnlight_device", "check", path]
        child = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        print(
            f"{name:18} exit {os.waitstatus_to_exitcode(status)}"
            f"  {time.perf_counter() - start:5.2f} s  {usage.ru_utime + usage.ru_stime:5.2f} s CPU"
            f"  {usage.ru_maxrss >> 10:4} MiB"
        )
        path.unlink()


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).write_bytes(made(Path(sys.argv[1]).name))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            measure(scratch)
