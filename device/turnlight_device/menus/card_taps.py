"""What a tapped card does. Each does only what the buttons can do too."""

from typing import Any

from turnlight_device.cards import sets
from turnlight_device.cards.book import Book
from turnlight_device.cards.codes import Card, read_code, tag_id
from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Page, People
from turnlight_device.controls.sealed import Sealed
from turnlight_device.files.demos import demo
from turnlight_device.inputs import GM
from turnlight_device.menus import enrolling, hurting
from turnlight_device.menus.answers import answer
from turnlight_device.menus.start_fight import start
from turnlight_device.menus.tagging import tag
from turnlight_device.names import who_key
from turnlight_device.operations import sheets
from turnlight_device.operations.playing import add_combatant
from turnlight_display.screen import Item
from turnlight_rules import corrections as gm
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.pace.chain import Choice
from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.state import AnyCombatant
from turnlight_rules.systems import SYSTEMS
from turnlight_rules.tags import find_tag

_BY_A_CARD = "card"  # What opened the dialog in which the GM may overrule.


def play_card(desk: Desk, uid: str, question: Page[Any] | None) -> None:
    """`question` is the fight's own page, under any dialog. Raises Refused or BadFile."""
    id, book = tag_id(uid), Book(desk.data)
    if desk.dialogs and desk.dialogs[-1].opened_by == _BY_A_CARD:
        desk.close_top_dialog()  # They have thought better of it.
    card = read_code(id) or book.cards().get(id)
    if card is None:
        label = Item("Enrol that card", "the one just tapped")
        desk.set_offer((label, lambda: enrolling.enrol_unknown(desk, book, id)))
        raise Refused("unknown card · MENU to enrol it")
    if card.kind == "encounter":
        _load(desk, card.name)
    elif not desk.game.running:
        raise Refused("start a fight first")
    elif card.kind == "deck":
        _play_from_deck(desk, card)
    elif card.kind == "stance":
        _seal(desk, card, question)
    elif card.kind == "character":
        _join_or_target(desk, sheets.present_name(desk.game, card.name))
    elif card.kind == "monster":
        add_combatant(desk.game, sheets.monster(desk.game, card.name))
    else:
        _toggle(desk, card.name)


def _answer(desk: Desk, prompt: Prompt, value: Value) -> None:
    async def flow() -> None:
        await answer(desk, prompt, Choice(value))

    desk.open(flow(), _BY_A_CARD)


def _play_from_deck(desk: Desk, card: Card) -> None:
    prompt = desk.game.now.frame.prompts[0]
    for option in prompt.choices:
        if option.card == card.name and prompt.kind != "sealed":
            return _answer(desk, prompt, option.key)
    # It isn't named: it may have brushed the reader on its way back into a hand.
    view = desk.public
    if card not in (face.card for face in sets.deck_of(view.system, view.fight)):
        raise Refused("that card is not in this fight's deck")
    if any(option.card for option in prompt.choices):
        raise Refused("that card can't be played here")
    raise Refused("no card is asked for just now")


def _seal(desk: Desk, card: Card, question: Page[Any] | None) -> None:
    """Whatever the card, the table sees and hears the same."""
    if not isinstance(question, Sealed):
        raise Refused("no sealed choice is open")
    moment = desk.game.now
    prompt = question.prompt_for(GM)
    if card.seat:
        theirs = {who.id for who in moment.fight.combatants if who.seat == card.seat}
        prompt = next((one for one in moment.frame.prompts if one.who in theirs), None)
    if prompt is None:
        raise Refused(f"seat {card.seat} has nothing to choose just now")
    for option in prompt.choices:
        if who_key(sets.stance_name(option)) == who_key(card.name):
            return desk.game.answer(prompt, option.key)
    raise Refused("that card is for another question")


def _join_or_target(desk: Desk, name: str) -> None:
    fight = desk.game.now.fight
    found = [who for who in fight.combatants if who_key(who.name) == who_key(name)]
    if not found:
        add_combatant(desk.game, sheets.character(desk.game, name))
    elif found[0].id in desk.view.hidden:
        desk.game.correct(gm.Reveal([who.id for who in fight.sharing(found[0].turn)]))
    else:
        _target(desk, found[0])


def _target(desk: Desk, who: AnyCombatant) -> None:
    if desk.dialogs:
        top = desk.dialogs[-1]
        if top.opened_by == "hurt" and top.at_start and top.page:
            top.page.finish(hurting.OTHER)  # What has been dialled is kept.
            top.advance()
        if isinstance(top.page, People) and who.id in top.page.values:
            top.page.finish(who.id)
            top.advance()
            return
    else:
        prompt = desk.game.now.frame.prompts[0]
        listed = [option for option in prompt.options if option.who and prompt.kind == "pick"]
        if theirs := [option for option in listed if option.who == who.id]:
            if len(theirs) > 1:
                raise Refused(f"{who} is on this list more than once: use the buttons")
            _answer(desk, prompt, theirs[0].key)
            return
        if listed and not desk.view.is_closed(prompt):
            raise Refused(f"{who} is not on this list")
    desk.aim_at(who.id)
    desk.tell(f"{who}: now HURT, TAG or a condition card")
    if desk.dialogs and desk.dialogs[0].opened_by == "tag":
        desk.close_dialogs()
        desk.open(tag(desk), "tag")


def _toggle(desk: Desk, name: str) -> None:
    who = hurting.default_target(desk)
    if desk.dialogs and desk.dialogs[0].opened_by == "tag":
        page = desk.dialogs[0].page
        who = desk.view.fight.get(page.about if page else None) or who
        desk.close_dialogs()
    change = gm.RemoveTag if find_tag(who, name) else gm.AddTag
    desk.game.correct(change([who.id], name))


def _load(desk: Desk, name: str) -> None:
    """A paused fight of that name comes before a prepared one, and that before a demo."""
    game, wanted = desk.game, who_key(name)
    if game.running and who_key(game.now.fight.scene.name) == wanted:
        raise Refused(f"{name} is already on the table")
    for paused in game.shelved():
        if not paused.over and who_key(paused.name) == wanted:
            game.resume(paused.id)
            desk.tell(f"{paused.name} goes on where it was paused")
            return
    for prepared in desk.library.names():
        if who_key(prepared) == wanted:
            desk.open(start(desk, desk.library.load(prepared)))
            return
    for system in SYSTEMS:
        if wanted in (who_key(demo(system)["name"]), f"demo: {system}"):
            game.start(demo(system))
            return
    raise Refused(f"no prepared encounter is called {quoted(name)}")
