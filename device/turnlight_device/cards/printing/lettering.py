"""Text that fits its box, in the screen's own font."""

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from turnlight_display.drawing.fonts import right_to_left
from turnlight_display.drawing.pdf_fonts import pdf_font

_LEADING, _CAPITALS = 1.12, 0.69  # Of the size.


def write(
    canvas: Canvas, text: str, weight: str, size: float, box: tuple[float, float, float, float]
) -> None:
    """Centred in a box given by its centre, width and height; wrapped and shrunk to fit."""
    x, y, width, height = box
    name = pdf_font(weight, text)
    smallest_whole = size * 0.4  # Below this, a long word is broken instead.
    while True:
        lines = _wrapped(text, name, size, width, break_words=size < smallest_whole)
        widest = max((stringWidth(line, name, size) for line in lines), default=0)
        if widest <= width and len(lines) * size * _LEADING <= height:
            break
        size *= 0.95
    canvas.setFont(name, size)
    top = y + ((len(lines) - 1) * _LEADING - _CAPITALS) * size / 2
    for at, line in enumerate(lines):
        canvas.drawCentredString(x, top - at * size * _LEADING, _as_read(line))


def _wrapped(text: str, name: str, size: float, width: float, break_words: bool) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and stringWidth(f"{lines[-1]} {word}", name, size) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if break_words and stringWidth(lines[-1] + letter, name, size) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def _as_read(line: str) -> str:
    if not right_to_left(line):
        return line
    return " ".join(word[::-1] if right_to_left(word) else word for word in line.split()[::-1])
