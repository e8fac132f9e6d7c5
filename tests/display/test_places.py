"""Where things go: the order is always there, the news can be read, and little moves."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.display.checker import check, missing_from_order
from tests.display.samples import CODES, PANELS, SCREENS, mob_news
from turnlight_display.painter import Painter
from turnlight_display.screen import Dial, Legend, Message, Roster, Screen, Told
from turnlight_rules.summary import Headline, Row

painter_for = cache(Painter)
PAPER, TV = ((800, 480), False), ((1920, 1080), True)
TWELVE = Roster(tuple(Row(f"Elf {n}", number=n, pc=True, health="9/9") for n in range(1, 13)))
TURN = Screen(
    "Elf 1",
    Headline("Round 2", "9/9"),
    order=TWELVE,
    news="Elf 12 misses Orc",
    buttons=("Rifle ×2 → Gnoll 2, dodge, end", "Target…", "More", "Done"),
)
ASKED = [
    replace(
        TURN, question="Attack Orc: roll 1d20", body=body, buttons=("Roll", "+5", "+1", "Enter")
    )
    for body in (Dial("17"), SCREENS["picker"].body, Legend(CODES), Message(("A few words",)))
]


def texts(screen, panel=PAPER):
    return {box.text: box.rect for box in painter_for(*panel).boxes(screen) if box.kind == "text"}


def reading(screen, panel=PAPER):
    return " ".join(box.text for box in painter_for(*panel).boxes(screen) if box.text)


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_twelve_turns_show_during_any_question_and_alert(panel):
    names = [row.name for row in TWELVE.rows]
    for screen in (TURN, *ASKED, replace(ASKED[2], alert="NOT SAVING", tip="A tip " * 12)):
        boxes = check(painter_for(*panel), screen)
        assert missing_from_order(boxes, names) == []


def test_a_name_in_a_list_does_not_pass_for_a_place_in_the_order():
    screen = replace(SCREENS["picker"], order=TWELVE)
    boxes = painter_for(*PAPER).boxes(screen)
    assert missing_from_order(boxes, ["Grükuk", "Elf 3"]) == ["Grükuk"]


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_twelve_time_bars_are_drawn_to_one_scale(panel):
    rows = tuple(replace(row, bar=row.number / 12) for row in TWELVE.rows)
    screen = replace(ASKED[1], order=Roster(rows))
    boxes = painter_for(*panel).boxes(screen)
    clips = [box.clip for box in boxes if box.role == "row" and box.whole.startswith("Elf")][:12]
    bars = [box.rect.w for box in boxes if box.kind == "shape" and box.clip in clips]
    assert bars == pytest.approx([bars[-1] * n / 12 for n in range(1, 13)], abs=bars[-1] / 20)


def test_a_tvs_scale_puts_now_where_the_bar_of_whoever_acts_ends():
    rows = (Row("Ann", bar=0.25 / 4, second=1 / 4), Row("Bo", bar=2.25 / 4, second=1 / 4))
    screen = replace(TURN, order=Roster(rows))
    marks = [texts(screen, TV)[label].centerx for label in ("now", "2 s")]
    bars = [box.rect.right for box in painter_for(*TV).boxes(screen) if box.kind == "shape"]
    assert bars[-2:] == pytest.approx(marks, abs=3)


def test_a_question_leaves_the_order_the_header_the_news_and_the_buttons_in_place():
    turn, dial = texts(TURN), texts(ASKED[0])
    same = [*(row.name for row in TWELVE.rows), "Round 2", "Elf 12 misses Orc", "A", "B", "C"]
    assert [turn[text] for text in same] == [dial[text] for text in same]


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_a_long_usual_action_is_whole(panel):
    assert set(TURN.buttons) <= texts(TURN, panel).keys()


@pytest.mark.parametrize("count", range(1, 13))
@pytest.mark.parametrize("screen", [TURN, ASKED[0]], ids=["turn", "number"])
def test_a_mobs_results_are_shown_whole_or_counted(screen, count):
    story = mob_news(count)
    shown = reading(replace(screen, story=story))
    whole = [told.text in shown for told in story]
    unread = whole.count(False)
    assert whole == [False] * unread + [True] * (count - unread)
    assert count - unread >= min(count, 7 if screen is TURN else 3)
    assert (f"+{unread} earlier in MENU › Log" in shown) == bool(unread)


@pytest.mark.parametrize("screen", [TURN, *ASKED])
@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_a_tv_shows_twelve_results_beside_any_question(screen, size):
    story = (*[Told("Long ago", "earlier")] * 24, *mob_news(12, "Captain of the toll"))
    shown = reading(replace(screen, story=story, headline=Headline(facts=("x",))), (size, True))
    assert all(told.text in shown for told in story[24:])


def test_only_a_tv_shows_arithmetic_and_history():
    story = (Told("Long ago", "earlier"), Told("11, +6 bonus", "sum"), Told("A hit"))
    screen = replace(ASKED[0], story=story)
    assert {"Long ago", "11, +6 bonus", "A hit", "17"} <= texts(screen, TV).keys()
    for panel in (PAPER, ((1280, 720), True)):
        assert {told.text for told in story} & texts(screen, panel).keys() == {"A hit"}


@pytest.mark.parametrize("others", [3, 11])
def test_a_members_tag_is_shown_with_its_name_however_full_the_order(others):
    gnolls = tuple(Row(f"Gnoll {n}", kin="Gnoll", tags=("stunned",) * (n == 3)) for n in (1, 2, 3))
    rows = (Row("Gnoll ×3", kin="Gnoll", members=gnolls), *TWELVE.rows[:others])
    shown = reading(replace(TURN, order=Roster(rows))).replace(":", "")
    assert shown.count("stunned") == 1 and "Gnoll 3 stunned" in shown


def test_a_text_too_long_to_stand_beside_the_order_takes_its_place():
    page = replace(TURN, body=Message(("Words that go on and on, and on, and then on again.",) * 6))
    assert page.shown_order().rows == () and "Elf 2" not in texts(page)
    assert reading(page).count("on again.") == 6 and "Elf 2" in texts(page, TV)


def test_a_list_leaves_room_for_the_reason():
    story = (Told("Corsair 1 dodges"), Told("Corsair 1 hits Iskra-7 for 1 (9 against 8)"))
    headline = Headline("Round 2", "hurt", facts=("dodging",))
    screen = replace(ASKED[1], headline=headline, question="Attack whom?", story=story)
    assert "(9 against 8)" in reading(screen)
