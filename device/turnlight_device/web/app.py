"""The Flask application: the checks on every request, and the headers on every reply."""

import logging
import mimetypes
from pathlib import Path

from flask import Flask, Response, g, request, send_from_directory
from fontpkg_fira_sans_condensed import ROOT as FONTS
from werkzeug.exceptions import Forbidden, HTTPException, MisdirectedRequest, Unauthorized

from turnlight_device.operations.errors import Stale
from turnlight_device.web.addresses import is_ours
from turnlight_device.web.routes import (
    afterwards,
    bestiary,
    campaign,
    entrance,
    fight,
    prep,
    seat,
    watching,
)
from turnlight_device.web.routes.common import reply, token
from turnlight_device.web.site import Site
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import for_gm

log = logging.getLogger(__name__)
STATIC = Path(__file__).with_name("static")
# Every endpoint that isn't named here needs a browser that has been let in.
FILES = ("static", "gm_page", "table_page", "seat_page", "font")
OPEN = (
    *FILES,
    "entrance.knock",
    "entrance.standing",
    "watching.table",
    "seat.standing",
    "seat.knock",
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def create_app(site: Site) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text.
    app = Flask(__name__, static_folder=STATIC)
    app.config["MAX_CONTENT_LENGTH"] = limits.ENCOUNTER_BYTES
    for module in (entrance, watching, seat, fight, prep, bestiary, campaign, afterwards):
        app.register_blueprint(module.routes)
    app.extensions["feeds"] = watching.feeds(site) | seat.feeds(site)

    @app.get("/")
    def gm_page() -> Response:
        return send_from_directory(STATIC, "gm.html")

    @app.get("/table")
    def table_page() -> Response:
        return send_from_directory(STATIC, "table.html")

    @app.get("/seat")
    def seat_page() -> Response:
        return send_from_directory(STATIC, "seat.html")

    @app.get("/font/<any(Regular, SemiBold):weight>")
    def font(weight: str) -> Response:
        name = f"FiraSansCondensed-{weight}.ttf"
        return send_from_directory(str(FONTS / "files"), name, max_age=30 * 86400)

    app.before_request(lambda: _check(site))
    app.after_request(_mark)
    app.register_error_handler(Exception, _explain)
    return app


def _check(site: Site) -> None:
    g.site = site
    host = request.headers.get("Host", "")
    if not is_ours(host, site.pairing.settings.names):
        raise MisdirectedRequest("Use the address on the console, or list this name in web.json.")
    if request.endpoint in FILES or request.routing_exception:
        return
    # Another site can't add a header without our leave, which we never give.
    ours = (None, f"http://{host}", f"https://{host}")
    if "X-Turnlight" not in request.headers or request.origin not in ours:
        raise Forbidden("Only Turnlight's own page may ask.")
    door = site.phones if request.blueprint == "seat" else site.pairing
    if request.endpoint not in OPEN and not door.browser(token()):
        raise Unauthorized("This browser has not been let in.")


def _mark(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint not in FILES:
        response.headers["Cache-Control"] = "no-store"
    return response


def _explain(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        words = "That is over the limit of size." if error.code == 413 else error.description
        return reply({"error": words}, error.code or 500)
    if isinstance(error, Refused | BadFile):
        # A refusal may hold secrets, so an open route words its own as an HTTPException.
        public = request.endpoint in OPEN or request.blueprint == "seat"
        text = "That was refused." if public else for_gm(str(error))
        return reply({"error": text}, 409 if isinstance(error, Stale) else 422)
    log.error("a request to the GM's page failed", exc_info=error)
    return reply({"error": "That failed; the fight stands. See turnlight.log."}, 500)
