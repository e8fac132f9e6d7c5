"""Hands the controls their flows. The GM's page is loaded only when it is wanted."""

from typing import TYPE_CHECKING

from turnlight_device.controls.controls import Flows
from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Flow
from turnlight_device.menus.asking import ask, ask_privately
from turnlight_device.menus.card_taps import play_card
from turnlight_device.menus.help import explain
from turnlight_device.menus.hurting import hurt
from turnlight_device.menus.main_menu import Served, menu
from turnlight_device.menus.reacting import answer_hand
from turnlight_device.menus.starting import aftermath, start_menu
from turnlight_device.menus.tagging import tag

if TYPE_CHECKING:
    from turnlight_device.web.site import Site


def _gm_page(desk: Desk) -> Flow:
    from turnlight_device.menus.pairing import gm_page

    return gm_page(desk, serve_page)


def _phones(desk: Desk) -> Flow:
    from turnlight_device.menus.phones import phones

    return phones(desk, serve_page)


FLOWS = Flows(
    buttons={
        "hurt": lambda desk, _: hurt(desk),
        "tag": lambda desk, _: tag(desk),
        "menu": lambda desk, under: menu(desk, under, Served(_gm_page, _phones)),
    },
    help=explain,
    question=ask,
    private=ask_privately,
    start=start_menu,
    aftermath=aftermath,
    hand=answer_hand,
    card=play_card,
)


def serve_page(desk: Desk, port: int | None = None) -> "Site":
    """For this run only. With no port, on the one in web.json."""
    from turnlight_device.web.site import Site

    desk.plug_in(site := Site(desk, _run_server, port))
    return site


def _run_server(site: "Site") -> None:
    from turnlight_device.web.server import run_server

    run_server(site)
