"""The live views, by long polling: a request is held until there is news, and then ends."""

from collections.abc import Callable, Iterator
from itertools import islice

from flask import Blueprint, Response, current_app, request
from msgspec.structs import asdict
from werkzeug.exceptions import Unauthorized

from turnlight_device.saves.history import log_from
from turnlight_device.web import views
from turnlight_device.web.board import PLACES, Feed
from turnlight_device.web.routes.common import guest, reply, site, token
from turnlight_device.web.site import Site
from turnlight_rules.state import Line
from turnlight_rules.view import View

routes = Blueprint("watching", __name__, url_prefix="/api")
HOLD = 20.0  # Seconds. A browser that hears nothing for longer knows that the line is dead.
_LOG_LINES, _MOST_LINES = 40, 5000


def feeds(site: Site) -> dict[str, Feed]:
    return {
        "table": Feed(site.board, views.for_the_table, PLACES),
        "gm": Feed(site.board, views.for_the_gm, PLACES),
    }


@routes.get("/table")
def table() -> Response:
    return news("table", lambda: True)


@routes.get("/gm")
def gm() -> Response:
    pairing, held = site().pairing, token()
    return news("gm", lambda: pairing.browser(held) is not None)


def news(name: str, welcome: Callable[[], bool], hold: float = 0) -> Response:
    feed: Feed = current_app.extensions["feeds"][name]
    seen = request.args.get("seen", "")
    edition = feed.after(seen, hold or HOLD, welcome)
    if not welcome():
        raise Unauthorized("This browser has been thrown out.")
    if edition.version == seen:
        return Response(status=204)
    return Response(
        edition.json, mimetype="application/json", headers={"X-Version": edition.version}
    )


@routes.get("/log")
def log() -> Response:
    """The newest lines first."""
    snapshot = site().board.snapshot
    if snapshot.moment is None:
        return reply({"lines": [], "more": False})
    wanted = max(1, min(_MOST_LINES, request.args.get("lines", _LOG_LINES, int)))
    if snapshot.fault:
        game = site().desk.game  # The newest frames are in its memory alone.
        lines = site().on_loop(lambda: _worded(game.log(), _LOG_LINES))
    else:
        with guest() as saves:
            lines = _worded(log_from(saves, snapshot.frame), wanted + 1)
    shown = View(snapshot.moment, gm=True).lines(lines[:wanted])
    return reply({"lines": [asdict(line) for line in shown], "more": len(lines) > wanted})


def _worded(log: Iterator[Line], most: int) -> list[Line]:
    return list(islice((line for line in log if line.text), most))
