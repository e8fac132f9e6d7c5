"""Reading a request and wording a reply."""

from contextlib import closing
from typing import TypeVar

import msgspec
from flask import Response, g, request
from werkzeug.exceptions import BadRequest

from turnlight_device.saves import Saves, visiting
from turnlight_device.web.site import Site
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused

B = TypeVar("B")
_YEAR = 365 * 86400
UPLOAD_BYTES = 100 << 20  # In one request. A backup comes in pieces.


def site() -> Site:
    found: Site = g.site
    return found


def guest() -> closing[Saves]:
    """The save, to read without troubling the main loop."""
    return visiting(site().desk.data)


def cookie() -> str:
    """Its name. A seat's is not the GM's, so that one browser may be both."""
    return site().cookie + ("-seat" if request.blueprint == "seat" else "")


def token() -> str:
    return request.cookies.get(cookie(), "")


def with_token(response: Response, value: str) -> Response:
    response.set_cookie(cookie(), value, _YEAR, path="/api", httponly=True, samesite="Strict")
    return response


def moment() -> Moment:
    if now := site().board.snapshot.moment:
        return now
    raise Refused("no fight has been started")


def body(kind: type[B]) -> B:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadRequest(f"The request makes no sense: {error}") from None


def upload() -> bytes:
    request.max_content_length = UPLOAD_BYTES
    return request.get_data(cache=False)


def reply(fields: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(fields), status, mimetype="application/json")


def done(told: str = "") -> Response:
    return reply({"told": told})
