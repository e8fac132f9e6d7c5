import io

import pytest

from tests.display.samples import LONG, SCREENS, random_screen
from turnlight_display.fitting import cut, wrap
from turnlight_display.screen import Item, Picker, Screen
from turnlight_display.text import TerminalPanel, as_text, cells


def test_a_turn():
    assert as_text(SCREENS["turn"], 56).splitlines() == [
        "╭──────────────────────────────────────────────────────╮",
        "│ Tamsin                          9/12   ●●○   Round 2 │",
        "├──────────────────────────────────────────────────────┤",
        "│    [5] Warlord     <prone>                      hurt │",
        "│    (2) Grükuk      <dodging>         ████░░░░   7/14 │",
        "│    [6] Raiders ×3                             1 down │",
        "│    (3) Ælin                          ████████  10/10 │",
        "│    (4) Мирослава   <blind 2>         █░░░░░░░   2/11 │",
        "│    +4 more                                           │",
        "├──────────────────────────────────────────────────────┤",
        "│ Tamsin hits Warlord for 3 (5 against 2)              │",
        "│ [A] Attack   [B] Dodge   [C] More   [DONE] Done      │",
        "╰──────────────────────────────────────────────────────╯",
    ]


def test_wide_and_combining_characters_are_counted_as_a_terminal_does():
    assert [cells(text) for text in ("abc", "龍の", "🐺", "e\u0301", "Ｗ")] == [3, 4, 2, 1, 2]


@pytest.mark.parametrize("width", [32, 50, 80, 120])
def test_every_line_is_as_wide_as_the_box(width):
    for screen in (*SCREENS.values(), *map(random_screen, range(60))):
        assert {cells(line) for line in as_text(screen, width).split("\n")} == {width}, screen


def test_a_name_cannot_drive_the_terminal():
    assert "\x1b" not in as_text(Screen("\x1b[2J", news="\x1b[31m"))


def test_the_cursor_is_in_sight():
    text = as_text(Screen("GM", body=Picker(tuple(Item(f"Orc {n}") for n in range(40)), 20)))
    assert all(part in text for part in ("▸ Orc 20", "▲ 14 more", "▼ 14 more"))


def test_cutting_and_wrapping():
    assert cut("Very long raider 3", 12, len) == "Very long… 3"
    assert cut("Very long raiders ×12", 9, len) == "Very… ×12"
    assert cut("Very long raider", 8, len) == "Very lo…"
    assert wrap("one two three four five", 9, 2, len) == ("one two", "three fo…")
    assert wrap("Ada hits Bo for 3", 12, 1, len, prose=True) == ("Ada hits Bo…",)
    assert wrap("http://table/join", 15, 3, len) == ("http://table/", "join")
    assert " ".join(wrap(LONG, 20, 9, len)) == LONG


def test_the_panel_prints_only_what_is_new():
    out = io.StringIO()
    panel = TerminalPanel(out, 60)
    for name in ("turn", "turn", "dial"):
        panel.show(SCREENS[name])
    assert out.getvalue() == f"{as_text(SCREENS['turn'], 60)}\n{as_text(SCREENS['dial'], 60)}\n"
    assert panel.showing() == SCREENS["dial"]


def test_an_ascii_terminal_gets_plain_characters():
    raw = io.BytesIO()
    panel = TerminalPanel(io.TextIOWrapper(raw, "ascii"), 60)
    panel.show(SCREENS["turn"])
    assert b"|    [6] Raiders x3" in raw.getvalue()


def test_a_closed_terminal_is_a_fault():
    out = io.StringIO()
    out.close()
    panel = TerminalPanel(out)
    panel.show(SCREENS["turn"])
    assert panel.showing() is None
    assert "closed" in panel.fault()
