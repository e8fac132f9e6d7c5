import threading
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from tests.display.samples import SCREENS
from turnlight_display.painter import Painter
from turnlight_display.window import NoScreen, TableWindow, keys
from turnlight_display.window.glass import CLEAN_AFTER, Glass
from turnlight_display.window.plan import Plan

TURN, DIAL, PICKER = SCREENS["turn"], SCREENS["dial"], SCREENS["picker"]


class Table:
    def __init__(self):
        self.heard, self.lamps, self.now = [], set(), 0.0
        self.window = TableWindow(
            lambda *press: self.heard.append(press),
            self.heard.append,
            self.heard.append,
            lambda: self.heard.append("quit"),
            lambda *lamp: lamp in self.lamps,
            headless=True,
            clock=lambda: self.now,
        )
        self.window.set_seats({seat: f"Hero {seat}" for seat in range(1, 9)})

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        self.window.wait(0)

    def key(self, key):
        self.send(pygame.KEYDOWN, key=key)
        self.send(pygame.KEYUP, key=key)

    def click(self, point):
        self.send(pygame.MOUSEBUTTONDOWN, pos=point, button=1)
        self.send(pygame.MOUSEBUTTONUP, pos=point, button=1)

    def colour(self, area):
        self.window.wait(0)
        return pygame.transform.average_color(pygame.display.get_surface(), area)[:3]


@pytest.fixture
def table():
    table = Table()
    yield table
    table.window.close(TURN)


def test_with_no_real_screen_the_window_refuses_to_open():
    with pytest.raises(NoScreen, match="dummy"):
        TableWindow(print, print, print, print, print)


def test_every_button_works_by_mouse_and_by_the_key_printed_on_it(table):
    spelt = {"Bksp": "backspace", "Esc": "escape", "Enter": "return"}
    buttons = table.window.plan.buttons
    assert len(buttons) == 9 + 8 * 4
    for button, rect in buttons.items():
        table.heard.clear()
        table.click(rect.center)
        printed = keys.PRINTED[button]
        table.key(pygame.key.key_code(spelt.get(printed, printed.lower())))
        assert table.heard == [(*button, True), (*button, False)] * 2


def test_an_absent_seat_and_a_desktop_shortcut_press_nothing(table):
    table.window.set_seats({2: "Ælin"})
    table.key(pygame.K_q)
    table.send(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_LALT)
    assert table.heard == []
    with pytest.raises(ValueError, match="1 to 8"):
        table.window.set_seats({9: "Extra"})


def test_losing_focus_releases_each_held_button_once(table):
    table.send(pygame.KEYDOWN, key=pygame.K_SPACE)
    table.send(pygame.MOUSEBUTTONDOWN, pos=table.window.plan.buttons[0, "done"].center, button=1)
    table.send(pygame.WINDOWFOCUSLOST)
    assert table.heard == [(0, "done", True), (0, "done", False)]
    table.send(pygame.KEYUP, key=pygame.K_SPACE)
    assert len(table.heard) == 2


@pytest.mark.parametrize(("screen", "up"), [(DIAL, 1), (PICKER, -1)])
def test_up_raises_a_number_and_climbs_a_list(table, screen, up):
    table.window.show(screen)
    table.key(pygame.K_UP)
    table.send(pygame.MOUSEWHEEL, x=0, y=2)
    table.key(pygame.K_RIGHT)
    assert table.heard == [up, 2 * up, 1]


def test_dragging_the_knob_clockwise_turns_it_on(table):
    ring = table.window.plan.knob.inflate(-10, -10)
    table.send(pygame.MOUSEBUTTONDOWN, pos=ring.midtop, button=1)
    for point in (ring.midright, ring.midbottom, ring.topleft):
        table.send(pygame.MOUSEMOTION, pos=point)
    table.send(pygame.MOUSEBUTTONUP, pos=ring.topleft, button=1)
    assert sum(table.heard) == 17  # Seven eighths of a turn of twenty clicks.


def test_every_card_in_a_large_tray_can_be_clicked(table):
    table.window.set_tray([(f"Group {n // 20}", f"uid{n}", str(n)) for n in range(120)])
    plan = table.window.plan
    for _ in range(12):
        for rect in plan.cards:
            pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=rect.center, button=1))
        table.click(plan.arrows[1].center)
    table.click(plan.tabs[2].center)
    table.click(plan.cards[0].center)
    assert table.heard == [f"uid{n}" for n in (*range(120), 40)]


@pytest.mark.parametrize("lamp", [(3, "b"), (0, "undo"), (0, "heartbeat")])
def test_a_lamp_lights_and_only_its_box_is_redrawn(table, lamp, monkeypatch):
    plan = table.window.plan
    area = plan.buttons.get(lamp, plan.heartbeat)
    dark = table.colour(area)
    updates = []
    monkeypatch.setattr(pygame.display, "update", updates.append)
    table.lamps.add(lamp)
    assert sum(table.colour(area)) > 2 * sum(dark)
    table.window.wait(0)
    assert updates == [[plan.boxes[lamp[0]]]]
    table.lamps.clear()
    assert table.colour(area) == dark


def test_waking_and_quitting_end_an_endless_wait(table):
    table.window.wait(0)
    waker = threading.Thread(target=table.window.wake)
    waker.start()
    table.window.wait(None)
    waker.join()
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    table.window.wait(None)
    assert table.heard == ["quit"]


def test_a_resized_window_is_redrawn_and_still_takes_clicks(table, tmp_path):
    pygame.display.set_mode((900, 700))
    table.window.show(TURN)
    table.click(table.window.plan.buttons[8, "done"].center)
    table.window.screenshot(tmp_path / "table.png")
    assert pygame.image.load(tmp_path / "table.png").get_size() == (900, 700)
    assert table.heard[0] == (8, "done", True)


@pytest.mark.parametrize("size", [(1340, 690), (800, 600), (2560, 1400)])
@pytest.mark.parametrize("seats", range(9))
def test_everything_lies_apart_on_the_table(size, seats):
    plan = Plan(size, range(1, seats + 1), has_tray=True)
    things = [plan.bezel, plan.tray, *plan.boxes.values()]
    assert all(pygame.Rect((0, 0), size).contains(thing) for thing in things)
    assert not any(a.colliderect(b) for a, b in combinations(things, 2))


def test_imitated_eink_is_grey_and_late(table):
    table.window.show(TURN)
    table.key(pygame.K_F2)
    before = table.colour(table.window.plan.screen)
    assert max(before) - min(before) < 12
    table.window.show(DIAL)
    table.now = 0.39
    assert (table.window.showing(), table.colour(table.window.plan.screen)) == (TURN, before)
    table.now = 0.4
    assert table.window.showing() == DIAL
    assert table.colour(table.window.plan.screen) != before


def test_eink_skips_to_the_newest_screen():
    now = 0
    glass = Glass(True, lambda: now)
    for screen in (TURN, DIAL, PICKER):
        glass.show(screen)
    now = 0.5
    assert glass.look() == (TURN, "")
    now = 0.8
    assert (glass.look(), glass.changes_in()) == ((PICKER, ""), None)


def test_eink_flashes_when_calm_and_after_a_peek():
    now = 0
    glass = Glass(True, lambda: now)

    def flashes(screen):
        nonlocal now
        glass.show(screen)
        flash = glass.look()[1]
        now += 5
        return flash == "black"

    assert not any(flashes(replace(TURN, news=str(n), calm=False)) for n in range(CLEAN_AFTER + 5))
    assert flashes(TURN)
    assert not flashes(replace(DIAL, private=True))
    assert flashes(replace(TURN, calm=False))


@pytest.mark.parametrize("key", [None, pygame.K_F2, pygame.K_F11], ids=["colour", "e-ink", "tv"])
def test_the_drawn_minus_and_plus_turn_the_knob_one_click(table, key):
    table.window.show(DIAL)
    if key:
        table.key(key)
    signs = table.window.dial_signs()
    for way, sign in signs.items():
        bar = pygame.Rect(0, 0, 4, 2).move(sign.center).move(-2, -1)
        upright = bar.move(0, -sign.h // 6)
        assert table.colour(bar) != table.colour(bar.move(0, sign.h // 3))
        assert (table.colour(upright) == table.colour(bar.move(0, sign.h // 3))) == (way < 0)
        table.click(sign.center)
    table.window.show(TURN)
    table.now += 1
    table.click(signs[1].center)
    assert table.heard == [-1, 1]


def test_f11_shows_only_the_screen_and_the_keys_still_work(table):
    table.window.show(TURN)
    button, size = table.window.plan.buttons[0, "a"], pygame.display.get_window_size()
    table.key(pygame.K_F11)
    picture = Painter((1920, 1080), True).paint(TURN)
    drawn = pygame.display.get_surface()
    assert pygame.image.tostring(drawn, "RGB") == pygame.image.tostring(picture, "RGB")
    table.click(button.center)
    table.key(pygame.K_w)
    assert table.heard == [(1, "b", True), (1, "b", False)]
    table.key(pygame.K_F11)
    table.click(button.center)
    assert (pygame.display.get_window_size(), table.heard[-1]) == (size, (0, "a", False))
