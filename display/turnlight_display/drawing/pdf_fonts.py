"""The screen's own font, for a PDF."""

from contextlib import suppress
from functools import cache
from typing import Any

import pygame.font
from fontpkg_fira_sans_condensed import ROOT
from reportlab.pdfbase.pdfmetrics import getFont, registerFont
from reportlab.pdfbase.ttfonts import TTFont


def pdf_font(weight: str, text: str = "") -> str:
    """Fira, unless the text has letters that only one of the system's fonts has."""
    fira = _registered(str(ROOT / "files" / f"FiraSansCondensed-{weight}.ttf"))
    if not covers(fira, text):
        for family in sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name)):
            with suppress(Exception):  # Many fonts are of kinds that a PDF can't take.
                if covers(other := _registered(pygame.font.match_font(family)), text):
                    return other
    return fira


@cache
def _registered(path: str) -> str:
    registerFont(TTFont(path, path))
    return path


def covers(name: str, text: str) -> bool:
    found: Any = getFont(name)
    return all(ord(letter) in found.face.charToGlyph for letter in text)
