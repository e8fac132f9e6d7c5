"""Only a browser that is let in may send a large request."""

from copy import copy

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from werkzeug.http import parse_cookie

from turnlight_device.web.site import Site

STRANGERS_BODY = 4096


def wary_channel(site: Site) -> type[HTTPChannel]:
    """Waitress stores a whole body before Flask can refuse it, and a Pi has little room."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if not site.pairing.browser(
                parse_cookie(self.headers.get("COOKIE")).get(site.cookie, "")
            ):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = STRANGERS_BODY

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
