"""From the page on top to a screenful, and to the lamps."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from turnlight_device.controls import hands
from turnlight_device.controls.desk import LOOK_AWAY, Desk
from turnlight_device.controls.pages import Page
from turnlight_device.controls.recent import earlier
from turnlight_device.inputs import GM, SEAT_KEYS, Key
from turnlight_device.outputs import DARK, Lamp, SeatLamps
from turnlight_display.screen import Labels, Roster, Screen, Told
from turnlight_rules.pace.chain import Choice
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
    order = _order(desk, view, prompt, focus := _focus(page))
    notice = desk.notice or ("" if bare else _hands(desk, not (body or desk.dialogs)))
    asked = view.fight.get(prompt.who) if prompt and prompt.kind != "sealed" else None
    return Screen(
        page.title or (view.asked(prompt) if prompt else "GM"),
        view.headline(prompt, "" if body else focus) if desk.game.running else Headline(),
        page.question,
        body or order,
        "" if bare else view.next_up(),
        notice or ("" if bare else view.news()),
        page.labels(),
        LOOK_AWAY if private else page.alert or alert,
        calm=body is None and not (view.moment.frame.mid_action or desk.dialogs),
        private=private,
        local=page.local,
        order=order,
        story=_story(desk, view, is_news=not (notice or bare)),
        seat=asked.seat if asked and asked.id not in view.hidden else None,
    )


def _focus(page: Page[Any]) -> str:
    """The key of the option that A would choose, where the page names one."""
    focus = page.focus()
    key = focus.value if isinstance(focus, Choice) else focus
    return key if isinstance(key, str) else ""


def _order(desk: Desk, view: View, prompt: Prompt | None, focus: str) -> Roster:
    # Under a dialog the rows stay as the fight's own question left them.
    prompt = prompt or next(iter(view.moment.frame.prompts), None)
    rows, more = view.rows(prompt, focus, from_top=True)
    if desk.hands:
        asking = {who.id for everyone in hands.raised(desk).values() for who in everyone}
        rows = [
            replace(row, mark="hand") if row.who in asking and row.mark != "active" else row
            for row in rows
        ]
    return Roster(tuple(rows), more)


def _story(desk: Desk, view: View, is_news: bool) -> tuple[Told, ...]:
    before, news = desk.recent.before_the_news(desk.public), view.moment.frame.news
    if not is_news:
        return (*before, *earlier(view, news))
    told = (
        Told(one.text, "sum" if one.detail else "result", one.chapter) for one in view.lines(news)
    )
    return (*before, *told)


def _hands(desk: Desk, knob_is_free: bool) -> str:
    names = [everyone[0].name for everyone in hands.raised(desk).values()]
    if not names:
        return ""
    how = "push the knob" if knob_is_free and len(names) == 1 else "MENU"
    wants = "wants" if len(names) == 1 else "want"
    return f"{', '.join(names)} {wants} to react · GM: {how}"


def lamps(desk: Desk, page: Page[Any], asked: set[int], hurry: bool) -> dict[int, SeatLamps]:
    """Blinking for those in `asked`, lit for what else would do something, and who is next."""
    waiting = Lamp.HURRY if hurry else Lamp.BLINK
    labels = page.labels()
    lamps = dict.fromkeys(hands.able(desk), _MAY_REACT)
    for seat in desk.public.next_seats() if desk.game.running else ():
        lamps[seat] = (*lamps.get(seat, DARK)[:3], Lamp.NEXT)
    lamps |= dict.fromkeys(asked, lit(waiting, labels, page.barred))
    lamps[GM] = lit(waiting if GM in asked else Lamp.ON, labels, ())
    return lamps


def lit(lamp: Lamp, labels: Labels, barred: Container[Key]) -> SeatLamps:
    off = Lamp.OFF
    a, b, c, done = [
        lamp if label and key not in barred else off
        for key, label in zip(SEAT_KEYS, labels, strict=True)
    ]
    return a, b, c, done
