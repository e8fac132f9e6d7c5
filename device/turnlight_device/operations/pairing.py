"""Who is let in. A browser asks and is given a code; only the console can agree."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Generic, NamedTuple

from msgspec.structs import replace

from turnlight_device.files.web_settings import Browser, K, Phone, Seated, store
from turnlight_device.inputs import Clock
from turnlight_rules.errors import Refused

PATIENCE = 180.0  # Seconds for which a request stands.
REQUESTS = 8
# A browser's own words never reach the console: only these do. The first match counts.
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook"}
_DEVICES |= {"Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux"}
_BRANDS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "Chrom": "Chrome"}
_BRANDS |= {"CriOS": "Chrome", "Safari": "Safari"}


class PairingRequest(NamedTuple):
    sha256: str
    code: str
    name: str
    address: str
    ends: float
    seat: int = 0  # That a player asks for,
    character: str = ""  # and whom they play.


class Pairing(Generic[K]):
    """Any thread may ask. The main loop alone lets in and throws out."""

    def __init__(
        self, data: Path, settings: K, clock: Clock, on_leaving: Callable[[], None]
    ) -> None:
        self.settings: K = settings
        self.watched = False  # The console is showing how many wait.
        self._data, self._clock, self._on_leaving = data, clock, on_leaving
        self._requests: list[PairingRequest] = []
        self._lock = Lock()

    def ask(self, address: str, agent: str, seat: int = 0, character: str = "") -> tuple[str, str]:
        """A new token, as yet worthless, and its code. Each address has one request at a time."""
        token = secrets.token_urlsafe(32)
        with self._lock:
            others: list[PairingRequest] = [
                request
                for request in self.requests()
                if (request.address, request.character) != (address, character)
            ]
            if len(others) >= REQUESTS:
                raise Refused("too many browsers are waiting; try again in three minutes")
            taken = {request.code for request in self._requests}
            while (code := str(1000 + secrets.randbelow(9000))) in taken:
                pass
            ends = self._clock() + PATIENCE
            self._requests = [
                *others,
                PairingRequest(_digest(token), code, _name(agent), address, ends, seat, character),
            ]
        return token, code

    def requests(self) -> list[PairingRequest]:
        return [request for request in self._requests if request.ends > self._clock()]

    def code(self, token: str) -> str | None:
        digest = _digest(token)
        return next((request.code for request in self.requests() if request.sha256 == digest), None)

    def browser(self, token: str) -> Browser | None:
        digest = _digest(token)
        return next((one for one in self.settings.browsers if one.sha256 == digest), None)

    def seat(self, token: str) -> int | None:
        found = self.browser(token)
        return found.seat if isinstance(found, Phone) else None

    def let_in(self, request: PairingRequest, seat: int = 0) -> None:
        if request not in self.requests():
            raise Refused("that browser is no longer waiting")
        fields = request.sha256, request.name, time.strftime("%Y-%m-%d")
        kept: list[Browser] = [*self.settings.browsers, Browser(*fields)]
        if isinstance(self.settings, Seated):  # A seat has one phone: the last.
            kept = [one for one in self.settings.browsers if one.seat != seat]
            kept.append(Phone(*fields, seat, request.character))
        try:
            self._keep(kept, "it is let in")
        finally:
            self.turn_away(request)
            self._on_leaving()

    def turn_away(self, request: PairingRequest) -> None:
        with self._lock:
            self._requests = [other for other in self._requests if other != request]

    def throw_out(self, *browsers: Browser) -> None:
        try:
            self._keep([one for one in self.settings.browsers if one not in browsers], "it is out")
        finally:
            self._on_leaving()

    def reseat(self, phones: list[Phone]) -> None:
        try:
            self._keep([*phones], "the phones have changed seats")
        finally:
            self._on_leaving()

    def _keep(self, browsers: list[Browser], outcome: str) -> None:
        """It holds at once, even if the disk won't take it."""
        self.settings = replace(self.settings, browsers=browsers)
        try:
            store(self._data, self.settings)
        except Refused as error:
            raise Refused(f"{outcome}, but only until a restart: {error}") from None


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _name(agent: str) -> str:
    device = next((name for sign, name in _DEVICES.items() if sign in agent), "")
    brand = next((name for sign, name in _BRANDS.items() if sign in agent), "A browser")
    return f"{brand} on {device}" if device else brand
