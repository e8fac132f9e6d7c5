"""From the page on top to a screenful, and to the lamps."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from turnlight_device.controls import hands
from turnlight_device.controls.desk import LOOK_AWAY, Desk
from turnlight_device.controls.pages import Page
from turnlight_device.inputs import GM, SEAT_KEYS, Key
from turnlight_device.outputs import Lamp, SeatLamps
from turnlight_display.screen import Labels, Roster, Screen
from turnlight_rules.prompts import Prompt
from turnlight_rules.summary import Headline
from turnlight_rules.view import View

NOT_SAVING = "NOT SAVING"
_MAY_REACT: SeatLamps = (Lamp.ON, Lamp.OFF, Lamp.OFF, Lamp.OFF)


def screen(desk: Desk, page: Page[Any], prompt: Prompt | None) -> Screen:
    """`prompt` is the question that the page puts, if it is one of the rules'."""
    alert = NOT_SAVING if desk.game.saves.fault else ""
    body = page.body()
    if desk.game.moment is None:
        return Screen(
            page.title or "Turnlight",
            question=page.question,
            body=body or Roster(),
            news=desk.notice,
            buttons=page.labels(),
            alert=page.alert or alert,
        )
    view = desk.view
    private = view is desk.peek
    bare = private and body is not None  # A hand of cards needs all the rows that it can get.
    focus = page.focus()
    headline = view.headline(prompt) if desk.game.running else Headline()
    title = page.title or (view.asked(prompt) if prompt else "GM")
    return Screen(
        title,
        headline,
        page.question,
        body or _roster(desk, view, prompt, focus if isinstance(focus, str) else ""),
        view.next_up() if body and not bare else "",
        desk.notice or ("" if bare else _hands(desk, not (body or desk.dialogs)) or view.news()),
        page.labels(),
        LOOK_AWAY if private else page.alert or alert,
        calm=body is None and not (view.moment.frame.mid_action or desk.dialogs),
        private=private,
    )


def _roster(desk: Desk, view: View, prompt: Prompt | None, focus: str) -> Roster:
    rows, more = view.rows(prompt, focus)
    if rows and prompt and prompt.kind == "turn":
        # The header already says all about the one who has the turn, unless it takes a drawing.
        first = rows[0]
        named = view.turn_name(view.system.active(view.fight)) == view.asked(prompt)
        if named and first.mark == "active" and first.bar is None and first.bracket is None:
            del rows[0]
    if desk.hands:
        asking = {who.id for everyone in hands.raised(desk).values() for who in everyone}
        rows = [replace(row, mark="hand") if row.who in asking else row for row in rows]
    return Roster(tuple(rows), more)


def _hands(desk: Desk, knob_is_free: bool) -> str:
    names = [everyone[0].name for everyone in hands.raised(desk).values()]
    if not names:
        return ""
    how = "push the knob" if knob_is_free and len(names) == 1 else "MENU"
    wants = "wants" if len(names) == 1 else "want"
    return f"{', '.join(names)} {wants} to react · GM: {how}"


def lamps(desk: Desk, page: Page[Any], asked: set[int], hurry: bool) -> dict[int, SeatLamps]:
    """Blinking for those in `asked`, lit for whatever else would do something."""
    waiting = Lamp.HURRY if hurry else Lamp.BLINK
    labels = page.labels()
    lamps = dict.fromkeys(hands.able(desk), _MAY_REACT)
    lamps |= dict.fromkeys(asked, _lit(waiting, labels, page.barred))
    lamps[GM] = _lit(waiting if GM in asked else Lamp.ON, labels, ())
    return lamps


def _lit(lit: Lamp, labels: Labels, barred: Container[Key]) -> SeatLamps:
    off = Lamp.OFF
    a, b, c, done = [
        lit if label and key not in barred else off
        for key, label in zip(SEAT_KEYS, labels, strict=True)
    ]
    return a, b, c, done
