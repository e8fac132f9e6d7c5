"""Knocking, and leaving. No request lets a browser in."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import TooManyRequests

from turnlight_device.inputs import Call
from turnlight_device.web.routes.common import done, reply, site, token, with_token
from turnlight_rules.errors import Refused

routes = Blueprint("entrance", __name__, url_prefix="/api")


@routes.get("/door")
def standing() -> Response:
    pairing = site().pairing
    code = pairing.code(token())  # First: a knock is dropped only once its browser is in.
    inside = pairing.browser(token()) is not None
    response = reply({"inside": inside, "code": code})
    return with_token(response, token()) if inside else response


@routes.post("/knock")
def knock() -> Response:
    pairing, desk = site().pairing, site().desk
    if pairing.browser(token()):
        return standing()
    try:
        fresh, code = pairing.ask(request.remote_addr or "", request.user_agent.string)
    except Refused as why:
        raise TooManyRequests(str(why)) from None
    if pairing.watched:
        desk.post(Call(lambda: None))  # Any call has the console's screen drawn anew.
    return with_token(reply({"inside": False, "code": code}), fresh)


@routes.get("/browser")
def browser() -> Response:
    """As the console lists it."""
    own = site().pairing.browser(token())
    return reply({"name": f"{own.name} ({own.mark})" if own else ""})


@routes.post("/leave")
def leave() -> Response:
    pairing = site().pairing
    if own := pairing.browser(token()):
        site().on_loop(lambda: pairing.throw_out(own))
    response = done()
    response.delete_cookie(site().cookie, path="/api")
    return response
