"""MENU: all that the GM does less often than hurting and tagging."""

from functools import partial

from turnlight_device import pi
from turnlight_device.controls.arrivals import add_someone
from turnlight_device.controls.desk import Desk, Entry
from turnlight_device.controls.editing import change_someone
from turnlight_device.controls.hands import let_react, raised
from turnlight_device.controls.pages import Page, Reading
from turnlight_device.controls.settings import settings
from turnlight_device.controls.starting import fights, has_campaigns, read_log
from turnlight_device.inputs import Quit
from turnlight_display.screen import Item
from turnlight_rules import corrections as gm
from turnlight_rules.system import REACT


async def menu(desk: Desk) -> None:
    offered = [desk.offer] if desk.offer else []
    await desk.menu("Menu", lambda: [*offered, *_in_a_fight(desk), *_always(desk)])


def _in_a_fight(desk: Desk) -> list[Entry]:
    game = desk.game
    if game.moment is None:
        return []
    redo: list[Entry] = [("Redo", desk.redo)] if game.head.redo else []
    log: Entry = (Item("Log", "with the arithmetic"), lambda: read_log(desk))
    if not game.running:
        return [*redo, log, ("Change someone", lambda: change_someone(desk))]
    end: Entry = (Item("End fight", "UNDO reopens it"), lambda: game.correct(gm.End()))
    decided = bool(desk.view.winner())
    hands: list[Entry] = [
        (f"Let {everyone[0].name} react", partial(let_react, desk, seat))
        for seat, everyone in raised(desk).items()
    ]
    errands: list[Entry] = [
        (label, partial(game.correct, gm.Send(name)))
        for name, label in game.now.system.errands.items()
    ]
    return [
        *[end] * decided,
        *hands,
        *redo,
        (Item("Add", "a late arrival"), lambda: add_someone(desk)),
        (Item("Peek", "the GM's view"), lambda: _peek(desk)),
        (Item("Reveal", "someone hidden"), lambda: _reveal(desk)),
        (Item("Change", "move, remove, edit"), lambda: change_someone(desk)),
        (Item("React", "out of turn"), lambda: _react(desk)),
        *errands,
        log,
        *[end] * (not decided),
        (Item("Other fights", "this one is kept"), lambda: _other_fights(desk)),
    ]


def _always(desk: Desk) -> list[Entry]:
    leave = "Switch off" if pi.can_power_off() else "Quit"
    within = "level, dice, timer" if desk.game.running else "pods"
    setup: Entry = (Item("Settings", within), lambda: settings(desk))
    campaign: Entry = (Item("Campaign", "absentees, rest"), lambda: _campaign(desk))
    return [
        *[setup] * (desk.game.running or any(gear.has_pods for gear in desk.gear)),
        *[campaign] * has_campaigns(desk),
        (Item("Cards", "set up NFC cards"), lambda: _cards(desk)),
        (Item("GM's page", "on a phone"), lambda: _gm_page(desk)),
        (leave, lambda: _leave(desk, leave)),
    ]


async def _gm_page(desk: Desk) -> None:
    from turnlight_device.web.console import gm_page

    await gm_page(desk)


async def _campaign(desk: Desk) -> None:
    from turnlight_device.campaign.console import campaign_menu

    await campaign_menu(desk)


async def _cards(desk: Desk) -> None:
    from turnlight_device.cards.enrolling import cards_menu

    await cards_menu(desk)


async def _peek(desk: Desk) -> None:
    await desk.gm_peek()


async def _reveal(desk: Desk) -> None:
    """Always on offer, or the menu would tell the table that somebody is hiding."""
    if not await desk.gm_peek():
        return
    hidden = [who for who in desk.view.combatants if who.hidden]
    nobody = Reading[None]("Reveal", ["Nobody is hidden."])
    who = await (desk.someone("Reveal whom?", hidden) if hidden else nobody)
    desk.peek = None
    if who:
        desk.game.correct(gm.Reveal([one.id for one in hidden if one.turn == who.turn]))


async def _react(desk: Desk) -> None:
    if who := await desk.someone("Who reacts?"):
        desk.game.correct(gm.Send(REACT, who.id))


async def _other_fights(desk: Desk) -> None:
    await desk.menu("Other fights", lambda: fights(desk))


async def _leave(desk: Desk, verb: str) -> None:
    fault = desk.game.saves.fault
    question = f"The latest moves will be lost: {fault}" if fault else "Everything is saved"
    if await Page(question, {"a": (verb, True), "done": ("Back", None)}, title=f"{verb}?"):
        if pi.can_power_off():
            pi.power_off()
            desk.tell("Switching off")
        else:
            desk.post(Quit())
