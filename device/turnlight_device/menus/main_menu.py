"""MENU: all that the GM does less often than hurting and tagging."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from turnlight_device import pi
from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.hands import waiting
from turnlight_device.controls.pages import Flow, Page, Reading
from turnlight_device.inputs import Quit
from turnlight_device.menus.arrivals import add_someone
from turnlight_device.menus.bestiary import has_monsters, read_stat_block
from turnlight_device.menus.campaign import campaign_menu, has_campaigns
from turnlight_device.menus.editing import change_someone
from turnlight_device.menus.enrolling import cards_menu
from turnlight_device.menus.help import explain
from turnlight_device.menus.log import read_log
from turnlight_device.menus.reacting import answer_hand, let_anyone_react
from turnlight_device.menus.settings import settings
from turnlight_device.menus.starting import fights
from turnlight_display.screen import Item
from turnlight_rules import corrections as gm

Entries = dict[str, list[MenuEntry]]  # By name. One that isn't on offer just now is empty.

# Scripts count their way through the steady menu, so its order is fixed.
_STEADY = (
    "offers end_now hands redo add peek reveal change react system log end others "
    "settings campaign cards page phones leave"
)
_BRISK = "offers end_now hands redo log add react change"
_GROUPS = {
    "Secrets": ("peek, reveal", "peek reveal stat_block"),
    "This game": ("its own procedures", "system"),
    "Table": ("settings, cards, phones", "settings cards page phones"),
    "Fights": ("end, others, campaign", "end others campaign"),
}


class Served(NamedTuple):
    """The entries that need the web server, which lives above the menus."""

    gm_page: Callable[[Desk], Flow]
    phones: Callable[[Desk], Flow]


async def menu(desk: Desk, under: Page[Any], served: Served) -> None:
    """`under` is the page that it covers."""
    offered = [desk.offer] if desk.offer else []

    def named(names: str) -> list[MenuEntry]:
        every = _in_a_fight(desk, offered) | _always(desk, under, served)
        return [entry for name in names.split() for entry in every.get(name, ())]

    def group(title: str, detail: str, names: str) -> list[MenuEntry]:
        if len(inside := named(names)) < 2:
            return inside
        return [(Item(f"{title}…", detail), lambda: desk.menu(title, lambda: named(names)))]

    def entries() -> list[MenuEntry]:
        if not desk.game.brisk:
            return named(_STEADY)
        if not desk.game.running:
            return named(f"{_STEADY} help")
        groups = [entry for title, about in _GROUPS.items() for entry in group(title, *about)]
        return [*named(_BRISK), *groups, *named("help leave")]

    await desk.menu("Menu", entries)


def _in_a_fight(desk: Desk, offered: list[MenuEntry]) -> Entries:
    game = desk.game
    if game.moment is None:
        return {"offers": offered}
    passed = [(label, partial(game.go_back_to, moment)) for label, moment in game.now.passed]
    entries: Entries = {
        "offers": [*offered, *passed],
        "redo": [("Redo", desk.redo)] if game.head.redo else [],
    }
    log: MenuEntry = (Item("Log", "read it, or amend it"), lambda: read_log(desk))
    if not game.running:
        return entries | {"log": [log, ("Change someone", lambda: change_someone(desk))]}
    end: MenuEntry = (Item("End fight", "UNDO reopens it"), lambda: game.correct(gm.End()))
    return entries | {
        "end_now" if desk.view.winner() else "end": [end],
        "hands": [
            (f"Let {everyone[0].name} react", partial(answer_hand, desk, seat))
            for seat, everyone in waiting(desk).items()
        ],
        "add": [(Item("Add", "a late arrival"), lambda: add_someone(desk))],
        "peek": [(Item("Peek", "the GM's view"), lambda: _peek(desk))],
        "reveal": [(Item("Reveal", "someone hidden"), lambda: _reveal(desk))],
        "stat_block": [(Item("Stat block", "of a monster"), lambda: read_stat_block(desk))]
        if game.brisk and has_monsters(desk)
        else [],
        "change": [(Item("Change", "move, remove, edit"), lambda: change_someone(desk))],
        "react": [(Item("React", "out of turn"), lambda: let_anyone_react(desk))],
        "system": [
            (label, partial(game.correct, gm.Send(name)))
            for name, label in game.now.system.errands.items()
        ],
        "log": [log],
        "others": [(Item("Other fights", "this one is kept"), lambda: _other_fights(desk))],
    }


def _always(desk: Desk, under: Page[Any], served: Served) -> Entries:
    leave = "Switch off" if pi.can_power_off() else "Quit"
    within = "level, dice, timer" if desk.game.running else "pods"
    setup: MenuEntry = (Item("Settings", within), lambda: settings(desk))
    campaign: MenuEntry = (Item("Campaign", "absentees, rest"), lambda: campaign_menu(desk))
    phones: MenuEntry = (Item("Phones", "as players' seats"), lambda: served.phones(desk))
    return {
        "settings": [setup]
        if desk.game.running or any(gear.has_pods for gear in desk.gear)
        else [],
        "campaign": [campaign] if has_campaigns(desk) else [],
        "cards": [(Item("Cards", "set up NFC cards"), lambda: cards_menu(desk))],
        "page": [(Item("GM's page", "on a phone"), lambda: served.gm_page(desk))],
        "phones": [phones] if desk.game.brisk or desk.folds else [],
        "help": [(Item("Help", "with the screen below"), lambda: explain(desk, under))],
        "leave": [(leave, lambda: _leave(desk, leave))],
    }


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
