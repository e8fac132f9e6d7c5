"""MENU: all that the GM does less often than hurting and tagging."""

from functools import partial

from turnlight_device import pi
from turnlight_device.controls.desk import Desk, MenuAction, MenuEntry
from turnlight_device.controls.hands import raised
from turnlight_device.controls.pages import Page, Reading
from turnlight_device.inputs import Quit
from turnlight_device.menus.arrivals import add_someone
from turnlight_device.menus.campaign import campaign_menu, has_campaigns
from turnlight_device.menus.editing import change_someone
from turnlight_device.menus.enrolling import cards_menu
from turnlight_device.menus.log import read_log
from turnlight_device.menus.reacting import answer_hand, let_anyone_react
from turnlight_device.menus.settings import settings
from turnlight_device.menus.starting import fights
from turnlight_display.screen import Item
from turnlight_rules import corrections as gm


async def menu(desk: Desk, page: MenuAction) -> None:
    """`page` opens the GM's page, which lives above the menus."""
    offered = [desk.offer] if desk.offer else []
    await desk.menu("Menu", lambda: [*offered, *_in_a_fight(desk), *_always(desk, page)])


def _in_a_fight(desk: Desk) -> list[MenuEntry]:
    game = desk.game
    if game.moment is None:
        return []
    redo: list[MenuEntry] = [("Redo", desk.redo)] if game.head.redo else []
    log: MenuEntry = (Item("Log", "with the arithmetic"), lambda: read_log(desk))
    if not game.running:
        return [*redo, log, ("Change someone", lambda: change_someone(desk))]
    end: MenuEntry = (Item("End fight", "UNDO reopens it"), lambda: game.correct(gm.End()))
    decided = bool(desk.view.winner())
    hands: list[MenuEntry] = [
        (f"Let {everyone[0].name} react", partial(answer_hand, desk, seat))
        for seat, everyone in raised(desk).items()
    ]
    errands: list[MenuEntry] = [
        (label, partial(game.correct, gm.Send(name)))
        for name, label in game.now.system.errands.items()
    ]
    return [
        *([end] if decided else []),
        *hands,
        *redo,
        (Item("Add", "a late arrival"), lambda: add_someone(desk)),
        (Item("Peek", "the GM's view"), lambda: _peek(desk)),
        (Item("Reveal", "someone hidden"), lambda: _reveal(desk)),
        (Item("Change", "move, remove, edit"), lambda: change_someone(desk)),
        (Item("React", "out of turn"), lambda: let_anyone_react(desk)),
        *errands,
        log,
        *([] if decided else [end]),
        (Item("Other fights", "this one is kept"), lambda: _other_fights(desk)),
    ]


def _always(desk: Desk, page: MenuAction) -> list[MenuEntry]:
    leave = "Switch off" if pi.can_power_off() else "Quit"
    within = "level, dice, timer" if desk.game.running else "pods"
    setup: MenuEntry = (Item("Settings", within), lambda: settings(desk))
    campaign: MenuEntry = (Item("Campaign", "absentees, rest"), lambda: campaign_menu(desk))
    return [
        *([setup] if desk.game.running or any(gear.has_pods for gear in desk.gear) else []),
        *([campaign] if has_campaigns(desk) else []),
        (Item("Cards", "set up NFC cards"), lambda: cards_menu(desk)),
        (Item("GM's page", "on a phone"), page),
        (leave, lambda: _leave(desk, leave)),
    ]


async def _peek(desk: Desk) -> None:
    await desk.gm_peek()


async def _reveal(desk: Desk) -> None:
    """Always on offer, or the menu would tell the table that somebody is hiding."""
    if not await desk.gm_peek():
        return
    hidden = [who for who in desk.view.combatants if who.hidden]
    nobody = Reading[None]("Reveal", ["Nobody is hidden."])
    who = await (desk.someone("Reveal whom?", hidden) if hidden else nobody)
    desk.close_peek()
    if who:
        desk.game.correct(gm.Reveal([one.id for one in hidden if one.turn == who.turn]))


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
