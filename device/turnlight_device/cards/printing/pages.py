"""Nine cards to a page, edge to edge, so that one cut serves two cards."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from turnlight_device.cards.printing.faces import HEIGHT, WIDTH, draw_face
from turnlight_device.cards.sets import Face
from turnlight_display.drawing.pdf_fonts import pdf_font

PAPERS = {"a4": A4, "letter": LETTER}
COLUMNS = ROWS = 3
_CROSS, _MARK = 1.5, 6  # Millimetres: at each corner, and out into the margin.


def as_pdf(faces: Sequence[Face], paper: str) -> bytes:
    width, height = PAPERS[paper]
    pdf = BytesIO()
    canvas = Canvas(pdf, (width, height), invariant=True)
    canvas.setTitle("Turnlight cards")
    canvas.setViewerPreference("PrintScaling", "None")
    size = COLUMNS * ROWS
    pages = [faces[start : start + size] for start in range(0, len(faces), size)]
    for number, page in enumerate(pages, 1):
        canvas.translate((width - COLUMNS * WIDTH * mm) / 2, (height - ROWS * HEIGHT * mm) / 2)
        canvas.scale(mm, mm)  # From here on, all is in millimetres.
        _cut_marks(canvas)
        _margin_note(canvas, f"page {number} of {len(pages)}")
        for at, face in enumerate(page):
            canvas.saveState()
            canvas.translate(at % COLUMNS * WIDTH, (ROWS - 1 - at // COLUMNS) * HEIGHT)
            draw_face(canvas, face)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def _cut_marks(canvas: Canvas) -> None:
    """Crosses too, for Letter has little margin and the first cuts take the marks away."""
    canvas.setLineWidth(0.12)
    for column in range(COLUMNS + 1):
        for row in range(ROWS + 1):
            x, y = column * WIDTH, row * HEIGHT
            left, right = (_MARK if column == edge else _CROSS for edge in (0, COLUMNS))
            down, up = (_MARK if row == edge else _CROSS for edge in (0, ROWS))
            canvas.line(x - left, y, x + right, y)
            canvas.line(x, y - down, x, y + up)


def _margin_note(canvas: Canvas, page: str) -> None:
    canvas.saveState()
    canvas.rotate(90)
    canvas.setFont(pdf_font("Regular"), 2.4)
    canvas.setFillGray(0.35)
    note = f"Turnlight · print at 100% · a card is {WIDTH} × {HEIGHT} mm · {page}"
    canvas.drawCentredString(ROWS * HEIGHT / 2, 2, note)
    canvas.restoreState()
