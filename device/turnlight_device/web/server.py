"""Runs waitress until the page is switched off."""

import logging
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from turnlight_device.web.app import create_app
from turnlight_device.web.board import PLACES, SEAT_PLACES
from turnlight_device.web.request_limits import wary_channel
from turnlight_device.web.routes.common import UPLOAD_BYTES
from turnlight_device.web.site import Site
from turnlight_rules import limits

_SPARE_WORKERS = 6  # No watcher can take these.


def run_server(site: Site) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A busy moment is no fault.
    channels: dict[int, Any] = {}
    # Waitress reads a whole request before a worker sees it, and sends the reply after the
    # worker has left, so a slow client holds none.
    server: Any = create_server(
        create_app(site),
        map=channels,
        sockets=[site.listener],
        threads=2 * PLACES + SEAT_PLACES * limits.SEATS + _SPARE_WORKERS,
        outbuf_high_watermark=2**31,
        max_request_body_size=UPLOAD_BYTES + 1,
        max_request_header_size=2**15,
        connection_limit=200,
        channel_timeout=30,
        cleanup_interval=5,
        log_socket_errors=False,
        ident="Turnlight",
    )
    server.channel_class = wary_channel(site)
    site.shutdown.wake_with(server.pull_trigger)
    try:
        while not site.shutdown.wanted:
            wasyncore.loop(timeout=5, use_poll=True, map=channels, count=1)
    finally:
        site.shutdown.wake_with(None)
        wasyncore.dispatcher.close(server)
        for channel in list(server.active_channels.values()):
            channel.handle_close()
        site.shutdown.deaf.set()
        # Workers write to the trigger's pipe, so it must outlive every one of them.
        server.task_dispatcher.shutdown(timeout=3600)
        server.trigger.close()
