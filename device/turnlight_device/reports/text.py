"""A report as text, Markdown or HTML. Users' text never becomes markup."""

import re
from html import escape
from itertools import groupby

from turnlight_device.reports.document import Block, Document, Grid, Heading, TextLine

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@!]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=\S)|(?<=www)\.")
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em;
  color: #111; background: #fff; overflow-wrap: anywhere }
h1 { margin: 0 } h2 { font-size: 1.1em; margin: 1.3em 0 .3em; break-after: avoid }
ul { list-style: none; padding: 0; margin: 0 } .quiet, header p { color: #555; margin: 0 }
li.quiet { font-size: .9em; padding-left: 1.5em }
b { border: 1px solid; border-radius: 3px; font-size: .75em; padding: 0 .3em }
table { border-collapse: collapse; width: 100% } tr { break-inside: avoid }
th, td { text-align: left; vertical-align: top; padding: .35em .5em .35em 0;
  border-bottom: 1px solid #999; white-space: pre-line }
td:first-child { font-weight: 600 } @media print { body { font-size: 10pt; margin: 0 } }
"""


def as_text(document: Document) -> str:
    lines = [document.title, document.subtitle]
    for block in document.blocks:
        match block:
            case Heading(text):
                lines += ["", text]
            case TextLine(text, mark, quiet):
                lines.append("  " * (1 + quiet) + (f"[{mark}] " if mark else "") + text)
            case Grid(_, rows):
                for row in rows:
                    short = [cell for cell in row if cell and "\n" not in cell]
                    lines.append("  " + " · ".join(short))
                    long = (cell.split("\n") for cell in row if "\n" in cell)
                    lines += [f"      {line}" for cell in long for line in cell]
    return "\n".join(lines) + "\n"


def as_markdown(document: Document) -> str:
    def plain(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text).replace("\n", "; ")

    lines = [f"# {plain(document.title)}", "", plain(document.subtitle)]
    for block in document.blocks:
        match block:
            case Heading(text):
                lines += ["", f"## {plain(text)}", ""]
            case TextLine(text, mark, quiet):
                shown = f"*{plain(text)}*" if quiet else plain(text)
                lines.append("- " + (f"**{mark}:** " if mark else "") + shown)
            case Grid(columns, rows):
                cells = [columns, ["---"] * len(columns), *(map(plain, row) for row in rows)]
                lines += [f"| {' | '.join(row)} |" for row in cells]
    return "\n".join(lines) + "\n"


def as_html(document: Document) -> str:
    title = escape(document.title)
    parts = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        f"<header><h1>{title}</h1><p>{escape(document.subtitle)}</p></header>",
    ]
    for listed, blocks in groupby(document.blocks, lambda block: isinstance(block, TextLine)):
        parts += (
            (["<ul>"] if listed else [])
            + list(map(_element, blocks))
            + (["</ul>"] if listed else [])
        )
    return "\n".join(parts) + "\n</html>\n"


def _element(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case TextLine(text, mark, quiet):
            opening = '<li class="quiet">' if quiet else "<li>"
            return opening + (f"<b>{mark}</b> " if mark else "") + f"{escape(text)}</li>"
        case Grid(columns, rows):
            head = "".join(f'<th style="width:{n}%">{name}</th>' for name, n in columns.items())
            body = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
            every = "\n".join(f"<tr>{row}</tr>" for row in body)
            return f"<table><thead><tr>{head}</tr></thead>\n{every}</table>"
