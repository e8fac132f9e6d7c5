"""A report as bytes, in any of its formats."""

from turnlight_device.reports.document import FORMATS, Document
from turnlight_device.reports.pdf import as_pdf
from turnlight_device.reports.text import as_html, as_markdown, as_text
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import quoted


def render(document: Document, format: str, paper: str = "a4") -> bytes:
    """`format` is one of FORMATS. `paper` is a4 or letter."""
    if format == "pdf":
        return as_pdf(document, paper)
    if format not in FORMATS:
        raise Refused(f"unknown format {quoted(format)}{near_miss(format, FORMATS)}")
    return {"txt": as_text, "md": as_markdown, "html": as_html}[format](document).encode()
