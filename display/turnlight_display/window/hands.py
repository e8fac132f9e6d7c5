"""Turns the mouse and keyboard into presses, turns of the knob and taps of cards."""

from collections.abc import Callable
from math import atan2, remainder, tau

import pygame

from turnlight_display.window import keys
from turnlight_display.window.keys import Button
from turnlight_display.window.materials import DETENTS
from turnlight_display.window.plan import Plan, within
from turnlight_display.window.tray import Tray

_MOUSE = -1  # Holds a button as a key does, under a code that no key has.
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


class Hands:
    def __init__(
        self,
        on_button: Callable[[int, str, bool], None],
        on_knob: Callable[[int], None],
        on_card: Callable[[str], None],
        on_switch: Callable[[], None],
        on_type: Callable[[str], None],
        on_help: Callable[[], None],
    ) -> None:
        self._on_button = on_button
        self._on_knob = on_knob
        self._on_card = on_card
        self._on_switch = on_switch
        self._on_type = on_type
        self._on_help = on_help
        self.typing = False
        self.tray = Tray()
        self.card: str | None = None  # The card under the mouse button.
        self.detent = 0
        self.up = 1  # Which way "up" turns the knob: up a list is back, up a number is on.
        self._held: dict[int, Button] = {}
        self._grip: float | None = None  # The angle of the last click while the knob is dragged.
        self._dragged = False
        self._pointer = (0, 0)

    def down(self, seat: int) -> frozenset[str]:
        return frozenset(name for at, name in self._held.values() if at == seat)

    def let_go(self) -> None:
        self._grip = self.card = None
        for holder in list(self._held):
            self._release(holder)

    def handle(self, event: pygame.event.Event, plan: Plan) -> None:
        self._pointer = getattr(event, "pos", self._pointer)
        match event.type:
            case pygame.KEYDOWN if not getattr(event, "mod", 0) & _SHORTCUT:
                self._key(event.key, plan)
            case pygame.KEYUP:
                self._release(event.key)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click(plan)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                if self._grip is not None and not self._dragged:
                    self._turn(1 if self._pointer[0] >= plan.knob.centerx else -1)
                self._grip = self.card = None
                self._release(_MOUSE)
            case pygame.MOUSEMOTION if self._grip is not None:
                swept = remainder(self._angle(plan) - self._grip, tau)
                if clicks := int(swept * DETENTS / tau):
                    self._grip += clicks * tau / DETENTS
                    self._dragged = True
                    self._turn(clicks)
            case pygame.MOUSEWHEEL if plan.tray.collidepoint(self._pointer):
                self.tray = self.tray.turned(-event.y)
            case pygame.MOUSEWHEEL:
                self._turn(event.y * self.up)
            case pygame.WINDOWFOCUSLOST:
                self.let_go()

    def _key(self, key: int, plan: Plan) -> None:
        if sign := keys.PAD.get(key) or (self.typing and keys.TOP_ROW.get(key)):
            self._on_type(sign)
        elif key == keys.HELP:
            self._on_help()
        elif keys.BUTTONS.get(key) in plan.buttons:
            self._press(key, keys.BUTTONS[key])
        elif key in keys.PAGES:
            self.tray = self.tray.turned(keys.PAGES[key])
        elif key == keys.EINK:
            self._on_switch()
        else:
            self._turn(keys.SIDEWAYS.get(key, 0) + keys.UPWARDS.get(key, 0) * self.up)

    def _click(self, plan: Plan) -> None:
        point = self._pointer
        for button, circle in plan.buttons.items():
            if within(circle, point):
                self._press(_MOUSE, button)
                return
        if within(plan.knob, point):
            self._grip, self._dragged = self._angle(plan), False
        elif plan.switch.collidepoint(point):
            self._on_switch()
        elif plan.tray.collidepoint(point):
            self._click_tray(plan)

    def _click_tray(self, plan: Plan) -> None:
        for group, tab in zip(self.tray.tabs, plan.tabs, strict=False):
            if tab.collidepoint(self._pointer):
                self.tray = self.tray.opened(group)
        for step, arrow in plan.arrows.items():
            if arrow.collidepoint(self._pointer):
                self.tray = self.tray.turned(step)
        for card, rect in zip(self.tray.cards, plan.cards, strict=False):
            if rect.collidepoint(self._pointer):
                self.card = card.uid
                self._on_card(card.uid)

    def _angle(self, plan: Plan) -> float:
        return atan2(self._pointer[1] - plan.knob.centery, self._pointer[0] - plan.knob.centerx)

    def _turn(self, clicks: int) -> None:
        if clicks:
            self.detent += clicks
            self._on_knob(clicks)

    def _press(self, holder: int, button: Button) -> None:
        if holder not in self._held:
            already = button in self._held.values()
            self._held[holder] = button
            if not already:
                self._on_button(*button, True)

    def _release(self, holder: int) -> None:
        button = self._held.pop(holder, None)
        if button and button not in self._held.values():
            self._on_button(*button, False)
