"""A report on paper."""

from functools import cache
from html import escape
from io import BytesIO
from itertools import groupby
from typing import Any

from reportlab.lib import colors, pagesizes
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Table

from turnlight_device.reports.document import Block, Document, Grid, Heading, TextLine
from turnlight_display.drawing.fonts import right_to_left
from turnlight_display.drawing.pdf_fonts import covers, pdf_font
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_MARGIN, _PADDING = 36, 6
_TALLEST_ROW = 600  # In points. A row is split between pages only if it could fill one.
_PLAIN, _BOLD = pdf_font("Regular"), pdf_font("SemiBold")
# Fonts that PDF readers supply themselves, each with a codec that knows its characters.
_ASIAN = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
_GREY = colors.Color(0.3, 0.3, 0.3)
_BODY = ParagraphStyle("body", fontName=_PLAIN, fontSize=10.5, leading=13.5)
_STRONG = ParagraphStyle("strong", _BODY, fontName=_BOLD)
_TITLE = ParagraphStyle("title", _STRONG, fontSize=22, leading=26)
_HEADING = ParagraphStyle("heading", _STRONG, fontSize=13, leading=16, spaceBefore=12, spaceAfter=3)
_QUIET = ParagraphStyle("quiet", _BODY, fontSize=9.5, leading=12, leftIndent=14, textColor=_GREY)


def as_pdf(document: Document, paper: str) -> bytes:
    if paper not in PAPERS:
        raise Refused(f"the paper is a4 or letter, not {quoted(paper)}")
    sides = ("leftMargin", "rightMargin", "topMargin", "bottomMargin")
    margins: dict[str, Any] = dict.fromkeys(sides, _MARGIN)
    size, file = PAPERS[paper], BytesIO()
    sheet = SimpleDocTemplate(file, pagesize=size, title=document.title, author="", **margins)
    story: list[Flowable] = [_paragraph(document.title, _TITLE), _paragraph(document.subtitle)]
    story += [_flowable(block, size[0] - 2 * (_MARGIN + _PADDING)) for block in document.blocks]
    sheet.build(story, onFirstPage=_number, onLaterPages=_number)
    return file.getvalue()


def _number(canvas: Any, sheet: Any) -> None:
    canvas.setFont(_PLAIN, 9)
    canvas.drawCentredString(sheet.pagesize[0] / 2, _MARGIN * 2 / 3, str(sheet.page))


def _flowable(block: Block, width: float) -> Flowable:
    match block:
        case Heading(text):
            return _paragraph(text, _HEADING)
        case TextLine(text, mark, quiet):
            lead = f'<font name="{escape(_BOLD)}">{mark.upper()}</font>&nbsp; ' if mark else ""
            return Paragraph(lead + _markup(text), _QUIET if quiet else _BODY)
        case Grid(columns, rows):
            cells = [[_paragraph(name, _STRONG) for name in columns]]
            cells += [[_paragraph(row[0], _STRONG), *map(_paragraph, row[1:])] for row in rows]
            style: list[Any] = [
                ("VALIGN", (0, 0), (-1, -1), "TOP"),
                ("LINEBELOW", (0, 0), (-1, 0), 1.2, colors.black),
                ("LINEBELOW", (0, 1), (-1, -1), 0.4, _GREY),
                ("LEFTPADDING", (0, 0), (-1, -1), 0),
                ("BOTTOMPADDING", (0, 1), (-1, -1), 8),
            ]
            widths = [width * share / 100 for share in columns.values()]
            sized = (zip(row, widths, strict=True) for row in cells)
            tallest = max(cell.wrap(room - _PADDING, 0)[1] for row in sized for cell, room in row)
            split = tallest > _TALLEST_ROW
            return Table(cells, widths, style=style, repeatRows=not split, splitInRow=split)


def _paragraph(text: str, style: ParagraphStyle = _BODY) -> Paragraph:
    return Paragraph("<br/>".join(map(_markup, text.split("\n"))), style)


def _markup(text: str) -> str:
    parts = []
    for font, letters in groupby(text, _font_for):
        run = "".join(letters)
        run = "?" * len(run) if font is None else run[::-1] if right_to_left(run) else run
        parts.append(f'<font name="{escape(font)}">{escape(run)}</font>' if font else escape(run))
    return "".join(parts)


@cache
def _font_for(letter: str) -> str | None:
    """Empty for the paragraph's own font; None if no font has it."""
    if covers(_PLAIN, letter):
        return ""
    if (installed := pdf_font("Regular", letter)) != _PLAIN:
        return installed
    for font, codec in _ASIAN.items():
        if letter.encode(codec, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(font))
            return font
    return None
