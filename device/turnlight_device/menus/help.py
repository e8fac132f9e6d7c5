"""Explaining the present screen."""

from typing import Any

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Page, Reading
from turnlight_device.controls.tips import CONSOLE, sentences


async def explain(desk: Desk, page: Page[Any]) -> None:
    labels = zip(("A", "B", "C", "DONE"), page.labels(), strict=True)
    buttons = " · ".join(f"{key}: {label}" for key, label in labels if label)
    lines = [*sentences(page), buttons, *(CONSOLE if desk.game.running else ())]
    await Reading[None]("Help", [line for line in lines if line])
