"""Step 6: the wrap-up, with the event on the Narrator's card and those set for this exchange."""

from turnlight_rules.prompts import DONE, Option, Prompt
from turnlight_rules.systems.qard import narrator
from turnlight_rules.systems.qard.deck import Card
from turnlight_rules.systems.qard.sheet import Timed
from turnlight_rules.systems.qard.state import Combatant, Fight, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag
from turnlight_rules.text import secret

IGNORED = "ignored calling"
_USUAL = ("A bomb goes off", "The floor collapses", "A fire ignites", "Help arrives", "Time is up")


def event_card(fight: Fight) -> Card | None:
    """The Narrator's card, if its event is known and unused."""
    card = narrator.card_of(fight)
    return card if isinstance(card, Card) and card.event and not fight.state.invoked else None


def called(table: Table, card: Card) -> list[Combatant]:
    calling = card.calling.casefold()
    pcs = (who for who in table.standing() if who.pc and not who.hidden)
    return [who for who in pcs if calling and who.sheet.calling.casefold() == calling]


async def wrap_up(table: Table) -> None:
    """It stops for the Narrator only when something happens, or might."""
    state, house = table.state, table.house
    due = [one.name for one in house.timed + state.timed if one.exchange == state.round]
    card = event_card(table.fight) if house.events != "never" else None
    if card and house.events == "calling" and not called(table, card):
        card = None
    key = DONE
    if (due or card) and table.scene.level != "turns":
        offer = [Option("event", "Invoke", card.event)] if card else []
        hint = _announce(table, card) if card else ""
        text = " · ".join(due) or "Invoke the card's event"
        prompt = Prompt("turn", None, text, hint, offer, Option(DONE, "Go on"), id="wrap_up")
        key = str(await table.ask(prompt))
    for name in due:
        table.say(name)
    if key != DONE and card:
        await _happen(table, card)
    state.timed = [one for one in state.timed if one.exchange > state.round]


async def invoke(table: Table) -> None:
    """The event, ahead of the wrap-up."""
    card = event_card(table.fight)
    if card is None:
        table.say("No card's event is waiting")
    elif await table.confirm(
        None, "The card's event", "Invoke", "Not now", _announce(table, card), id="invoke_event"
    ):
        await _happen(table, card)


async def set_timer(table: Table) -> None:
    options = [Option(name, name) for name in _USUAL]
    name = await table.pick(None, "Timed event", options, done=BACK_OUT, id="timed_event")
    text, hint = "Exchanges from now", "0 is this one's wrap-up"
    wait = await table.number(None, text, 0, 99, 1, hint=hint, id="timed_event_wait")
    exchange = max(table.state.round, 1) + wait
    table.state.timed.append(Timed(name, exchange))
    table.say(secret(f"{name} in exchange {exchange}", "The Narrator sets an event"))


def _announce(table: Table, card: Card) -> str:
    names = ", ".join(map(str, called(table, card)))
    return f"{card.event}: it calls {names}" if names else card.event


async def _happen(table: Table, card: Card) -> None:
    table.state.invoked = True
    table.say(f"Event: {card.event}")
    for who in called(table, card):
        text = "It touches your calling"
        if await table.confirm(who, text, "Answer", "Ignore", card.event, id="calling"):
            table.say(f"{who} answers the call")
        else:
            tag(who, IGNORED, lasting=True)
            table.say(f"{who} ignores it, and may pay later")
