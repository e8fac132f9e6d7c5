from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pygame
import pytest
from msgspec.structs import replace

from tests.display.checker import check, faults
from tests.display.samples import (
    CODES,
    LONG,
    ONE_BIT,
    PANELS,
    QR,
    SCREENS,
    random_screen,
)
from turnlight_display.drawing import fonts
from turnlight_display.painter import Painter
from turnlight_display.screen import Item, Message, Picker, Roster, Screen
from turnlight_rules.summary import Headline, Pips, Row

SIZE = (800, 480)
painter_for = cache(Painter)


def texts(screen, size=SIZE):
    return [box.text for box in painter_for(size, False).boxes(screen) if box.kind == "text"]


def pixels(surface):
    return surface.get_buffer().raw


def listing(*rows):
    return Screen("Tamsin", body=Roster(rows))


@pytest.mark.parametrize(("size", "colour"), PANELS)
def test_nothing_overlaps_or_is_clipped_or_too_small(size, colour):
    painter = Painter(size, colour)
    for screen in (*SCREENS.values(), *(random_screen(size[0] + n) for n in range(25))):
        check(painter, screen)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda box: box._replace(rect=box.rect.move(-20, 0)), "overlap"),
        (lambda box: box._replace(rect=box.rect.move(0, -20)), "clipped"),
        (lambda box: box._replace(cap=27), "small type"),
        (lambda box: box._replace(text="Warl"), "without an ellipsis"),
    ],
)
def test_the_checker_can_fail(spoil, complaint):
    boxes = painter_for(SIZE, False).boxes(SCREENS["turn"])
    spoilt = [spoil(box) if box.text == "Warlord" else box for box in boxes]
    assert any(complaint in fault for fault in faults(spoilt, SIZE))


def test_the_checker_catches_a_painter_that_does_not_cut(monkeypatch):
    monkeypatch.setattr("turnlight_display.fitting.cut", lambda text, *_: text)
    with pytest.raises(AssertionError, match=r"clipped.*overlap"):
        check(Painter(SIZE, False), SCREENS["crowded"])


def test_recorded_capitals_and_boxes_are_those_in_the_picture():
    painter = Painter(SIZE, False)
    screen = Screen("H", Headline("H"), body=Roster((Row("H", number=1),)))
    boxes = [box for box in painter.boxes(screen) if box.text == "H"]
    picture = painter.paint(screen)
    for box, least in zip(boxes, (28, 55, 22), strict=True):
        around = box.rect.inflate(4, 4)
        paper = picture.get_at(around.topleft)
        ink = pygame.mask.from_threshold(picture.subsurface(around), paper, (1, 1, 1, 255))
        ink.invert()
        assert ink.get_bounding_rects() == [pygame.Rect((2, 2), box.rect.size)]
        assert box.rect.h == box.cap >= least


@pytest.mark.parametrize("size", ONE_BIT)
def test_packed_is_the_picture_with_white_as_one(size):
    painter, (width, height) = Painter(size, False), size
    for screen in [*SCREENS.values(), *map(random_screen, range(30))]:
        green = pixels(painter.paint(screen))[1::4]
        bits = green.translate(bytes.maketrans(b"\x00\xff", b"01"))  # Any grey would fail in int().
        rows = (bits[y * width : (y + 1) * width] + b"1" * (-width % 8) for y in range(height))
        expected = int(b"".join(rows), 2).to_bytes((width + 7) // 8 * height)
        assert painter.packed(screen) == expected


@pytest.mark.parametrize("colour", [False, True])
def test_a_picture_does_not_depend_on_what_was_painted_before(colour):
    used = Painter((400, 300), colour)
    for screen in (*SCREENS.values(), SCREENS["turn"], replace(SCREENS["turn"], news="Miss")):
        assert pixels(used.paint(screen)) == pixels(Painter((400, 300), colour).paint(screen))


def test_painters_on_their_own_threads_agree():
    def pack_all(_):
        return list(map(Painter(SIZE, False).packed, SCREENS.values()))

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(pack_all, range(3))) == [pack_all(0)] * 3


def test_every_field_shows_without_colour():
    row, item = Row("Ælin", number=3, bar=0.2), Item("Ælin")
    row_changes = [
        *({}, {"number": 4}, {"pc": True}, {"tags": ("prone",)}, {"health": "hurt"}, {"bar": 0.4}),
        *({"note": "field 2"}, {"pips": (Pips(1, 3),)}, {"pips": (Pips(2, 3),)}, {"cost": 0.2}),
        *({"bracket": 1}, {"out": True}, {"next": True}, {"second": 0.1}),
        *({"mark": mark} for mark in ("active", "waiting", "ready", "hand")),
    ]
    item_changes = [{}, {"detail": "x"}, {"checked": True}, {"checked": False}, {"blocked": True}]
    heads = [{"corner": "x"}, {"status": "x"}, {"card": "x"}, {"facts": ("y",)}]
    screens = [
        *(listing(replace(row, **change)) for change in row_changes),
        *(Screen("GM", body=Picker((replace(item, **change),))) for change in item_changes),
        *(Screen("GM", Headline(**change)) for change in heads),
        *(
            Screen("GM", **{field: "x"})
            for field in ("question", "next_up", "tip", "news", "alert")
        ),
    ]
    assert len(set(map(painter_for(SIZE, False).packed, screens))) == len(screens)


@pytest.mark.parametrize("size", ONE_BIT)
def test_everyone_is_shown_or_counted(size):
    rows = tuple(Row(f"Elf {n}", pc=True) for n in range(30))
    shown = texts(Screen("GM", body=Roster(rows, 170)), size)
    assert sum(text.startswith("Elf") for text in shown) == 11
    assert "+189 more" in shown


def test_tags_that_do_not_fit_are_counted_and_then_told_beside_the_order():
    shown = texts(listing(Row("Ælin", tags=("prone", "blinded", "deafened"))))
    assert shown[1:4] == ["Ælin", "prone,", "+2"]
    assert shown[-4:] == ["Ælin:", "prone,", "blinded,", "deafened"]


def test_a_cut_name_keeps_its_number_everywhere():
    screen = Screen(LONG, body=Roster((Row(LONG),)), buttons=(LONG, LONG, "", ""))
    assert sum(text.endswith("… 12") for text in texts(screen)) == 4


def test_a_long_question_and_a_long_label_are_whole():
    screen = replace(SCREENS["dial"], buttons=("Sir Reginald Smythe 2", "Dodge", "More", "Done"))
    for size in ONE_BIT:
        shown = " ".join(texts(screen, size))
        assert screen.question in shown
        assert "Sir Reginald Smythe 2" in shown


@pytest.mark.parametrize("size", ONE_BIT)
def test_the_cursor_is_always_in_sight(size):
    items = tuple(Item(f"Orc {n}") for n in range(23))
    for cursor in range(23):
        assert f"Orc {cursor}" in texts(
            replace(SCREENS["crowded"], body=Picker(items, cursor)), size
        )


@pytest.mark.parametrize("size", ONE_BIT)
def test_all_nine_codes_are_shown(size):
    assert {label for _, label in CODES} <= set(texts(SCREENS["legend"], size))


def test_a_message_too_long_for_the_panel_ends_in_an_ellipsis():
    assert texts(Screen("Log", body=Message(("A line",) * 40)))[-1] == "A line …"


@pytest.mark.parametrize("colour", [False, True])
def test_the_qr_code_is_dark_on_white_inside_a_quiet_zone(colour):
    painter = Painter((320, 240), colour)
    (code,) = (box.rect for box in painter.boxes(SCREENS["qr"]) if box.kind == "shape")
    picture, side = painter.paint(SCREENS["qr"]), len(QR) + 8
    step = code.w // side
    read = [
        bytes(picture.get_at((code.x + x * step, code.y + y * step)).r < 255 for x in range(side))
        for y in range(side)
    ]
    quiet = [bytes(side)] * 4
    assert step >= 2
    assert read == quiet + [bytes(4) + row + bytes(4) for row in QR] + quiet


def test_system_fonts_are_looked_up_only_for_a_missing_glyph(monkeypatch):
    lookups = []
    monkeypatch.setattr(fonts, "_system_fonts", lambda: lookups.append(1) or ())
    painter = Painter(SIZE, False)
    painter.packed(Screen("Nguyễn Ξένια Мирослава ×3 −1"))
    assert not lookups
    assert painter.packed(Screen("龍")) == painter.packed(Screen("?"))
    assert lookups


def test_another_script_is_drawn_in_a_system_font():
    if not pygame.font.match_font("dejavusans"):
        pytest.skip("needs the DejaVu Sans font")
    assert len({painter_for(SIZE, False).packed(Screen(name)) for name in "שר?"}) == 3


def test_a_tiny_panel_and_packing_colour_are_refused():
    with pytest.raises(ValueError, match="128×64 screen is too small"):
        Painter((128, 64), False)
    with pytest.raises(ValueError, match="one-bit"):
        Painter(SIZE, True).packed(Screen("GM"))
