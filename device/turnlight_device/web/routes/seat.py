"""A player's phone. Its seat comes from its token alone, never from what it sends."""

from functools import partial
from typing import Annotated, Literal

from flask import Blueprint, Response, request
from msgspec import Meta, Struct
from werkzeug.exceptions import NotFound, TooManyRequests, Unauthorized

from turnlight_device.inputs import Call, Touch
from turnlight_device.operations.seating import characters
from turnlight_device.web.board import SEAT_PLACES, Feed
from turnlight_device.web.routes.common import body, done, reply, site, token, with_token
from turnlight_device.web.routes.watching import news
from turnlight_device.web.seat_view import for_a_seat
from turnlight_device.web.site import AWAY, Site
from turnlight_rules import limits
from turnlight_rules.errors import Refused

routes = Blueprint("seat", __name__, url_prefix="/api/seat")
HOLD = AWAY - 3  # So that a phone which is awake always asks again in time.


class _Knock(Struct):
    character: str


class _Touch(Struct, forbid_unknown_fields=True):
    stamp: str
    key: Literal["a", "b", "c", "done"] | None = None
    entry: int | None = None
    number: Annotated[int, Meta(gt=-(10**7), lt=10**7)] | None = None

    def __post_init__(self) -> None:
        if [self.key, self.entry, self.number].count(None) != 2:
            raise ValueError("send one of key, entry and number")


def feeds(site: Site) -> dict[str, Feed]:
    return {
        f"seat{seat}": Feed(site.board, partial(for_a_seat, seat), SEAT_PLACES)
        for seat in range(1, limits.SEATS + 1)
    }


@routes.get("/door")
def standing() -> Response:
    phones, taken = site().phones, site().screens()
    code = phones.code(token())  # First: a knock is dropped only once its phone is in.
    inside = phones.browser(token()) is not None
    listed = [
        {"name": name, "seat": seat, "taken": seat in taken}
        for name, seat in characters(site().board.snapshot.moment).items()
    ]
    response = reply({"inside": inside, "code": code, "characters": listed})
    return with_token(response, token()) if inside else response


@routes.post("/knock")
def knock() -> Response:
    phones, name = site().phones, body(_Knock).character
    seat = characters(site().board.snapshot.moment).get(name)
    if seat is None:
        raise NotFound("That character is not in the fight.")
    try:
        fresh, code = phones.ask(request.remote_addr or "", request.user_agent.string, seat, name)
    except Refused as why:
        raise TooManyRequests(str(why)) from None
    if phones.watched:
        site().desk.post(Call(lambda: None))  # Any call has the console's screen drawn anew.
    return with_token(reply({"code": code}), fresh)


@routes.get("")
def watch() -> Response:
    phones, held, seat = site().phones, token(), _seat()
    site().heard_from(seat)
    return news(f"seat{seat}", lambda: phones.seat(held) == seat, HOLD)


@routes.post("/touch")
def touch() -> Response:
    """What came of it arrives with the next news."""
    sent, seat = body(_Touch), _seat()
    site().heard_from(seat)
    site().desk.post(Touch(seat, sent.stamp, sent.key, sent.entry, sent.number or 0))
    return done()


@routes.post("/away")
def away() -> Response:
    site().gone(_seat())
    return done()


@routes.post("/leave")
def leave() -> Response:
    phones = site().phones
    if own := phones.browser(token()):
        site().on_loop(lambda: phones.throw_out(own))
    return done()


def _seat() -> int:
    if seat := site().phones.seat(token()):
        return seat
    raise Unauthorized("This phone has been thrown out.")
