"""Finds what is wrong with a painted screen: overlaps, clipping, silent cuts and small type.

`check(painter, screen)` suits any screen, from a real fight too.
"""

from itertools import combinations

from pygame import Rect

from turnlight_display.fitting import tidy

CAPITALS = {"title": 55, "row": 28, "small": 22}  # On an 800×480 panel.
ON_A_TV = CAPITALS | {"fine": 22}  # At 1920×1080.


def check(painter, screen):
    boxes = painter.boxes(screen)
    found = faults(boxes, painter.size, painter.tv)
    if tidy(screen.title) and not any(b.role == "title" and b.whole == screen.title for b in boxes):
        found.append("the title is not in title type")
    assert not found, f"{painter.size}: {'; '.join(found)}\n{screen}"
    return boxes


def missing_from_order(boxes, names):
    """Those with no row. The order lies to the left of the title's band, or above it."""
    band = next(box.clip for box in boxes if box.role == "title")
    rows = (box for box in boxes if box.clip.right <= band.x or box.clip.bottom <= band.y)
    shown = {box.whole for box in rows if box.role == "row" and box.text.strip("…")}
    return [name for name in names if name not in shown]


def faults(boxes, size, tv=False):
    panel = Rect((0, 0), size)
    scale = min(size[1] / 1080 if tv else min(max(size) / 800, min(size) / 480), 1)
    found = []
    for box in boxes:
        if box.rect and not box.clip.clip(panel).contains(box.rect):
            found.append(f"clipped: {_name(box)}")
        if box.kind == "text":
            if box.cap < (ON_A_TV if tv else CAPITALS)[box.role] * scale:
                found.append(f"small type, {box.cap} px: {_name(box)}")
            if box.text != tidy(box.whole) and "…" not in box.text:
                found.append(f"cut without an ellipsis: {box.whole!r} to {_name(box)}")
    for under, over in combinations([box for box in boxes if box.rect], 2):
        held = under.kind == "frame" and under.rect.contains(over.rect)
        if under.rect.colliderect(over.rect) and not held:
            found.append(f"overlap: {_name(under)} and {_name(over)}")
    return found


def _name(box):
    return f"{box.text or box.kind!r} at {tuple(box.rect)}"
