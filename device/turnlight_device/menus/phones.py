"""MENU's entry for players' phones: the code that they scan, and one press to let each in."""

from functools import partial

import segno

from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Page
from turnlight_device.files.web_settings import Phone, Seated
from turnlight_device.inputs import Key
from turnlight_device.menus.pairing import Serve, is_sure, served
from turnlight_device.operations.pairing import Pairing, PairingRequest
from turnlight_device.operations.seating import seat_phone
from turnlight_display.screen import Body, Item, Labels, Message


class _Door(Page[str]):
    """The first who waits is named on A. A request shows nowhere else."""

    def __init__(self, phones: Pairing[Seated], url: str) -> None:
        super().__init__("", {"c": ("Seated…", "seated"), "done": ("Back", None)}, title="Phones")
        self._phones, self._url = phones, url
        self._qr = tuple(map(bytes, segno.make_qr(url).matrix))
        self.named: PairingRequest | None = None

    def labels(self) -> Labels:
        first = next(iter(self._phones.requests()), None)
        a, b = (f"Let {first.character} in", "Turn away") if first else ("", "")
        return a, b, *super().labels()[2:]

    def body(self) -> Body:
        self.named = first = next(iter(self._phones.requests()), None)
        advice = f"{first.name}, code {first.code}" if first else "Scan it, and pick a character"
        return Message((self._url.removeprefix("http://"), advice), self._qr)

    def press(self, key: Key) -> bool:
        if key in ("a", "b") and self.named in self._phones.requests():
            self.finish(key)
            return True
        return super().press(key)


async def phones(desk: Desk, serve: Serve) -> None:
    if not (site := await served(desk, serve)):
        return
    door = _Door(site.phones, f"{site.urls()[0].rstrip('/')}/seat")
    site.phones.watched = True
    try:
        while chosen := await door:
            if chosen == "seated":
                await desk.menu("Phones", partial(_seated, desk, site.phones), stay=True)
            elif chosen == "a" and door.named:
                seat = seat_phone(desk.game, site.phones, door.named)
                desk.tell(f"{door.named.character} has a phone, on seat {seat}")
            elif door.named:
                site.phones.turn_away(door.named)
    finally:
        site.phones.watched = False


def _seated(desk: Desk, phones: Pairing[Seated]) -> list[MenuEntry]:
    return [
        (Item(f"Seat {one.seat}", one.name), partial(_throw_out, phones, one))
        for one in sorted(phones.settings.browsers, key=lambda one: one.seat)
    ]


async def _throw_out(phones: Pairing[Seated], phone: Phone) -> None:
    if await is_sure("Throw out", f"The phone on seat {phone.seat}"):
        phones.throw_out(phone)
