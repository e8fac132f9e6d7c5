"""Draws the things on the table. Each method repaints one thing and says where."""

from collections.abc import Set
from functools import cached_property, lru_cache

import pygame
from pygame import Rect

from turnlight_display.drawing import icons
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between
from turnlight_display.drawing.theme import BLACK, COLOUR, WHITE, Colour, mix
from turnlight_display.painter import Painter
from turnlight_display.screen import Screen
from turnlight_display.window import keys, materials
from turnlight_display.window.glass import Flash
from turnlight_display.window.plan import SCREEN, Plan
from turnlight_display.window.tray import Tray
from turnlight_display.window.tv import placed

_CASE, _EDGE = (33, 36, 44), (70, 75, 88)
_ETCHED, _BRIGHT, _DARK = (150, 157, 172), (226, 229, 236), (22, 22, 28)
_BRASS, _FELT = (208, 174, 108), (24, 68, 52)
_EINK_PAPER, _EINK_BLACK = (204, 204, 194), (26, 26, 28)
_PLASTIC = dict(zip(keys.SEAT_BUTTONS, COLOUR.keys, strict=True))
_CLEAR = (214, 222, 240)
_LEFT: icons.Icon = (((0.85, 0.05), (0.05, 0.5), (0.85, 0.95)),)


class Scene:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.surface = materials.wood(plan.size)
        self._pen = Pen(self.surface, smooth=True)
        self._tiny = Lettering("Medium", plan.px(9.5), True)
        self._label = Lettering("SemiBold", plan.px(11), True)
        self._large = Lettering("Bold", plan.px(16), True)
        self._button = lru_cache(64)(materials.arcade_button)
        self._glow = lru_cache(16)(materials.glow)
        self._knob = lru_cache(materials.DETENTS)(materials.knob)
        cases = [box for box in (plan.bezel, plan.tray, *plan.boxes.values()) if box]
        for box in cases:
            materials.shadow(self.surface, box, plan.px(5))
        for box in cases:
            self._pen.fill(box, _EDGE, plan.px(14))
            self._pen.fill(box.inflate(-2, -2).move(0, 1), _CASE, plan.px(13))
        self._pen.fill(plan.screen.inflate(plan.px(6), plan.px(6)), BLACK, plan.px(4))
        brand = plan.part(plan.bezel, 0, 496, 828, 20)
        self._pen.text(self._label, "T U R N L I G H T", brand, _ETCHED, "centre")
        self._pen.text(self._tiny, "TV (F11)", plan.part(plan.bezel, 14, 496, 100, 20), _ETCHED)
        if plan.tray:
            self._pen.fill(plan.tray.inflate(-plan.px(6), -plan.px(6)), _FELT, plan.px(11))
        self._bare = self.surface.copy()

    @cached_property
    def _colour_painter(self) -> Painter:
        return Painter(self.plan.screen.size, colour=True, tv=False)

    @cached_property
    def _eink_painter(self) -> Painter:
        return Painter(SCREEN, colour=False)

    def _clear(self, area: Rect) -> Rect:
        self.surface.set_clip(area)
        return self.surface.blit(self._bare, area, area)

    def screen(self, screen: Screen | None, flash: Flash, eink: bool) -> Rect:
        area = self._clear(self.plan.screen)
        if screen is None or flash:
            self.surface.fill(WHITE if eink and flash != "black" else BLACK)
        elif eink:
            picture = self._eink_painter.paint(screen)
            self.surface.blit(pygame.transform.smoothscale(picture, self.plan.screen.size), area)
        else:
            self.surface.blit(self._colour_painter.paint(screen), area)
        if eink:
            self.surface.fill(_EINK_PAPER, area, pygame.BLEND_RGB_MULT)
            self.surface.fill(_EINK_BLACK, area, pygame.BLEND_RGB_ADD)
        return area

    def dial_signs(self, screen: Screen, eink: bool) -> dict[int, Rect]:
        return placed(
            self._eink_painter if eink else self._colour_painter, screen, self.plan.screen
        )

    def switch(self, eink: bool) -> Rect:
        plan = self.plan
        area = self._clear(plan.switch)
        self._pen.text(self._tiny, "E-ink (F2)", plan.part(area, 0, 1, 102, 20), _ETCHED, "right")
        track = plan.part(area, 110, 4, 30, 14)
        self._pen.fill(track, COLOUR.good if eink else _DARK, track.h)
        self._pen.fill(plan.disc(track, 23 if eink else 7, 7, 6), _BRIGHT, track.h)
        return area

    def seat(self, seat: int, names: str, lit: Set[str], down: Set[str]) -> Rect:
        plan = self.plan
        area = self._clear(plan.boxes[seat])
        number = plan.part(area, 10, 10, 50, 26)
        self._pen.text(self._label, f"SEAT {seat}", number, COLOUR.of(True, seat))
        plate = plan.part(area, 60, 10, 164, 26)
        self._pen.frame(plate, mix(_BRASS, BLACK, 0.35), _BRASS, plan.px(4), 1)
        for x in (7, 157):
            self._pen.fill(plan.disc(plate, x, 13, 2), mix(_BRASS, BLACK, 0.5), 9)
        self._pen.text(self._label, names, plate.inflate(-plan.px(24), -2), _DARK, "centre")
        self._buttons(seat, lit, down)
        return area

    def console(self, lit: Set[str], down: Set[str], detent: int) -> Rect:
        plan = self.plan
        area = self._clear(plan.boxes[0])
        self._pen.text(self._label, "GAME MASTER", plan.part(area, 28, 14, 200, 24), _BRASS)
        self.surface.blit(self._knob(plan.knob.w // 2, detent % materials.DETENTS), plan.knob)
        hint = plan.part(area, 366, 125, 180, 20)
        self._pen.text(self._tiny, "Arrows, wheel or drag", hint, _ETCHED, "centre")
        if "heartbeat" in lit:
            self._shine(plan.heartbeat, COLOUR.good)
        lamp = self._button(plan.heartbeat.w // 2, COLOUR.good, "heartbeat" in lit, False)
        self.surface.blit(lamp, plan.heartbeat)
        self._pen.text(self._tiny, "ALIVE", plan.part(area, 722, 80, 50, 18), _ETCHED, "centre")
        self._buttons(0, lit, down)
        return area

    def _shine(self, lamp: Rect, colour: Colour) -> None:
        light = self._glow(lamp.w // 2, colour)
        self.surface.blit(light, light.get_rect(center=lamp.center))

    def _buttons(self, seat: int, lit: Set[str], down: Set[str]) -> None:
        rects = {name: rect for (at, name), rect in self.plan.buttons.items() if at == seat}
        for name in lit & rects.keys():
            self._shine(rects[name], _PLASTIC.get(name, _CLEAR))
        for name, rect in rects.items():
            colour = _PLASTIC.get(name, _CLEAR)
            self.surface.blit(self._button(rect.w // 2, colour, name in lit, name in down), rect)
            large = len(name) == 1 or (seat, name) == (0, "done")
            face = rect.move(0, (name in down) - self.plan.px(2))
            label, ink = (
                "PUSH" if name == "knob" else name.upper(),
                _DARK if name in lit else _BRIGHT,
            )
            self._pen.text(self._large if large else self._label, label, face, ink, "centre")
            self._keycap(keys.PRINTED[seat, name], rect)

    def _keycap(self, key: str, button: Rect) -> None:
        """The keyboard's key, as a small cap on the button's rim."""
        px = self.plan.px
        cap = Rect(0, 0, max(px(19), self._tiny.width(key) + px(10)), px(18))
        cap.midtop = button.centerx, button.bottom - px(10)
        self._pen.frame(cap, _ETCHED, _DARK, px(4), 1)
        self._pen.text(self._tiny, key, cap, WHITE, "centre")

    def tray(self, tray: Tray, held: str | None) -> Rect:
        plan, pen, corner = self.plan, self._pen, self.plan.px(5)
        area = self._clear(plan.tray)
        sunk = mix(_FELT, BLACK, 0.35)
        for group, tab in zip(tray.tabs, plan.tabs, strict=False):
            fill, ink = (_BRASS, _DARK) if group == tray.cards[0].group else (sunk, _BRIGHT)
            pen.fill(tab, fill, corner)
            pen.text(self._label, group, tab.inflate(-corner, 0), ink, "centre")
        if len(tray.pages) > 1:
            for step, icon in ((-1, _LEFT), (1, icons.POINTER)):
                pen.fill(plan.arrows[step], sunk, corner)
                pen.icon(plan.disc(plan.arrows[step], 13, 12, 6), _BRIGHT, icon)
            box = between(plan.arrows[-1].right, plan.arrows[1].left, plan.arrows[1])
            pen.text(self._tiny, f"{tray.page + 1}/{len(tray.pages)}", box, _BRIGHT, "centre")
        for card, rect in zip(tray.cards, plan.cards, strict=False):
            pen.fill(rect.move(0, plan.px(2)), sunk, corner)
            pen.fill(rect, COLOUR.accent if card.uid == held else COLOUR.card, corner)
            inside = rect.inflate(-plan.px(6), -plan.px(12))
            font = self._label if self._label.fits(card.face, inside.w, 2) else self._tiny
            if len(card.face) <= 3 and not card.face.isalpha():
                font = self._large
            pen.lines(font, font.wrap(card.face, inside.w, 2), inside, _DARK, "centre")
        return area
