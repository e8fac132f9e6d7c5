"""MENU's entry for the page: its address, and the only way that a browser is let in."""

from collections.abc import Callable
from functools import partial

import segno

from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Keys, Listing, Page, Reading, V
from turnlight_device.files import web_settings
from turnlight_device.files.web_settings import Browser, Seated, Settings
from turnlight_device.folders import WEB_ON, write_whole
from turnlight_device.inputs import Call, Key
from turnlight_device.operations.pairing import Pairing
from turnlight_device.outputs import Gear
from turnlight_display.screen import Body, Item, Labels, Message
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import counted

TITLE = "GM's page"


class ServedPage(Gear):
    """The GM's page, as far as the console knows it."""

    pairing: Pairing[Settings]
    phones: Pairing[Seated]

    def urls(self) -> list[str]:
        raise NotImplementedError


Serve = Callable[[Desk], ServedPage]  # Raises BadFile for a bad web.json, and Refused.


class _Address(Page[str]):
    """A request lights A here, and shows nowhere else."""

    def __init__(self, pairing: Pairing[Settings], url: str, others: bool) -> None:
        super().__init__("", {"b": ("Browsers", "browsers"), "done": ("Back", None)}, title=TITLE)
        self.keys["c"] = ("More", "more") if others else ("Page off", "off")
        self._door, self._url = pairing, url
        self._qr = tuple(map(bytes, segno.make_qr(url).matrix))

    def labels(self) -> Labels:
        return "Let in…" if self._door.requests() else "", *super().labels()[1:]

    def body(self) -> Body:
        address = self._url.removeprefix("http://")
        if waiting := len(self._door.requests()):
            advice = f"{counted(waiting, 'browser')} waiting"
        elif address.startswith("127."):
            advice = "For this machine only"
        else:
            advice = "Scan it on the same network"
        return Message((address, advice), self._qr)

    def press(self, key: Key) -> bool:
        if key == "a" and self._door.requests():
            self.finish("request")
            return True
        return super().press(key)


async def served(desk: Desk, serve: Serve) -> ServedPage | None:
    """The running page, once it is switched on."""
    running = (gear for gear in desk.gear if isinstance(gear, ServedPage))
    return next(running, None) or await _offer(desk, serve)


async def gm_page(desk: Desk, serve: Serve) -> None:
    site = await served(desk, serve)
    shown = 0
    while site:
        urls = site.urls()
        site.pairing.watched = True
        try:
            chosen = await _Address(site.pairing, urls[shown % len(urls)], len(urls) > 1)
        finally:
            site.pairing.watched = False
        if chosen == "more":
            chosen = await Listing("", [("Another address", "next"), ("Page off", "off")]) or ""
        if chosen == "next":
            shown += 1
        elif chosen == "browsers":
            await desk.menu("Browsers", partial(_browsers, desk, site.pairing), stay=True)
        elif chosen == "request" and await _answer_request(desk, site.pairing):
            desk.post(Call(desk.close_dialogs))  # Back to the fight, with no further press.
            return
        elif chosen == "off" and await is_sure(
            "Stop", "The page goes off; browsers are remembered"
        ):
            _switch_off(desk, site)
            desk.tell("the GM's page is off")
            return
        elif chosen is None:
            return


async def _offer(desk: Desk, serve: Serve) -> ServedPage | None:
    lines = ["A private page for the GM, a view for a TV, and seats on players' phones."]
    if not await Reading(TITLE, lines, {"a": ("Switch on", True), "done": ("Back", None)}):
        return None
    try:
        return _switch_on(desk, serve)
    except BadFile as error:
        lines = [str(error), "Starting afresh forgets every browser."]
    if not await Reading(TITLE, lines, {"c": ("Start afresh", True), "done": ("Back", None)}):
        return None
    web_settings.set_aside(desk.data)
    return _switch_on(desk, serve)


def _switch_on(desk: Desk, serve: Serve) -> ServedPage:
    site = serve(desk)
    try:
        write_whole(desk.data / WEB_ON, b"")
    except OSError as error:
        desk.tell(f"on, but only until a restart: {error.strerror}")
    return site


def _switch_off(desk: Desk, site: ServedPage) -> None:
    desk.unplug(site)
    try:
        (desk.data / WEB_ON).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"off, but only until a restart: {error.strerror}") from None


def _local(page: Page[V]) -> Page[V]:
    """Anyone on the network may watch the table view, so it gets no code."""
    page.local = True
    return page


async def _answer_request(desk: Desk, pairing: Pairing[Settings]) -> bool:
    entries = [(Item(request.code, request.name), request) for request in pairing.requests()]
    request = entries[0][1] if len(entries) == 1 else await _local(Listing("Which code?", entries))
    if request is None:
        return False
    lines = [
        f"{request.name}, at {request.address}",
        "Let it in only if the GM's screen shows this code.",
    ]
    # Yes is on C: neither A nor the knob, which lead here, can say it by a double tap.
    keys: Keys[bool | None]
    keys = {"b": ("Turn away", False), "c": ("Let in", True), "done": ("Back", None)}
    verdict = await _local(Reading(f"Code {request.code}", lines, keys))
    if verdict:
        pairing.let_in(request)
        desk.tell(f"{request.name} is let in")
    elif verdict is False:
        pairing.turn_away(request)
    return bool(verdict)


def _browsers(desk: Desk, pairing: Pairing[Settings]) -> list[MenuEntry]:
    every = pairing.settings.browsers
    entries: list[MenuEntry] = [
        (
            Item(one.name, f"{one.mark} · since {one.since}"),
            partial(_throw_out, desk, pairing, f"{one.name} ({one.mark})", one),
        )
        for one in every
    ]
    if len(every) > 1:
        entries.append(("All of them", partial(_throw_out, desk, pairing, "Every browser", *every)))
    return entries


async def _throw_out(desk: Desk, pairing: Pairing[Settings], name: str, *browsers: Browser) -> None:
    if await is_sure("Throw out", name):
        pairing.throw_out(*browsers)
        desk.tell(f"{name} is thrown out")


async def is_sure(deed: str, question: str) -> bool:
    return bool(await Page(question, {"b": (deed, True), "done": ("Back", None)}, title=f"{deed}?"))
