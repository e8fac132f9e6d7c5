"""Steps 1 and 2: the Narrator opens the exchange and seals the NPCs' plans; then PCs declare."""

from msgspec.structs import replace

from turnlight_rules.prompts import CANCEL, DONE, Option
from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.qard import defences, narrator, piles, targets
from turnlight_rules.systems.qard.deck import by_id
from turnlight_rules.systems.qard.real_cards import taps
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.text import secret

OPEN = "open"  # An errand, so that `next` and `act` can pass it by.
ATTACK, OTHER = "attack", "other"
_CHOICES = [Option(ATTACK, "Attack"), Option("dodge", "Dodge"), Option("block", "Block")]
_OTHER = Option(OTHER, "Other")
STANCES = (*_CHOICES, _OTHER)


async def open_exchange(table: Table) -> None:
    state = table.state
    if state.phase != "draw" or table.scene.level == "turns":
        return None
    if table.scene.errands:
        return table.send(OPEN)  # Surprise, or a wound, comes first.
    if all(who.has(SURPRISED) for who in table.fight.sharing(state.active)):
        state.opened = False  # The first turn has passed to another, who will open it again.
        return None
    drawing = state.real and not state.narrator
    text = "Tap the Narrator's card" if drawing else "Declare actions, NPCs first"
    id = "narrator_tap" if drawing else "open_exchange"
    key = await table.choose(None, text, _openings(table), done=Option(CANCEL, "Skip"), id=id)
    if card := by_id(table.house.deck).get(key):
        use_real_cards(table, True)
        narrator.turn_up(table, card)
    elif key == "draw":
        await narrator.draw(table)
    elif key == "real":
        use_real_cards(table, True)
    elif key == "end":
        return table.end()
    elif key == "same":
        _intend(table, {who.id: state.intended.get(who.turn, ATTACK) for who in _npcs(table)})
        return await targets.ask_each(table, _npcs(table))
    else:
        state.phase = "intend"
        return None
    return table.send(OPEN)


def _openings(table: Table) -> list[Option]:
    state = table.state
    decided = len({who.side for who in table.standing()}) < len(
        {who.side for who in table.fight.combatants}
    )
    end = [Option("end", "End fight")] if decided else []
    if state.real and not state.narrator:
        return [Option("draw", "Dial it"), *end, *taps(table.fight)]
    same = "Foes repeat" if state.intended else "Foes attack"
    options = [Option("declare", "Declare"), Option("same", same), *end]
    if not end and state.round == 1 and not state.real:
        # A tap says that the table has its own deck, in which any card may be on top.
        options.append(Option("real", "Real cards"))
        deck = by_id(table.house.deck).values()
        options += [Option(card.id, card.name, card=card.id, unlisted=True) for card in deck]
    return options


async def choose_cards(table: Table) -> None:
    options = [Option("real", "Real cards"), Option("device", "Device deals")]
    key = await table.choose(None, "Who holds the cards?", options, done=BACK_OUT, id="card_holder")
    use_real_cards(table, key == "real")


def use_real_cards(table: Table, real: bool) -> None:
    if real != table.state.real:
        for who in table.fight.combatants:
            who.dice = "real" if real else "device"
        piles.deal(table)


async def seal_intentions(table: Table) -> None:
    text = "Plan an action"
    _intend(table, await table.sealed(_npcs(table), text, _CHOICES, done=_OTHER, id="npc_plan"))
    await targets.ask_each(table, _npcs(table))


async def declare(table: Table) -> None:
    pcs = [who for who in table.standing() if who.pc]
    declared = await table.sealed(pcs, "Declare an action", _CHOICES, done=_OTHER, id="declaration")
    table.state.phase = "primary"
    for who in pcs:
        if declared[who.id] == ATTACK and who.has(SURPRISED):
            text, options = f"{who} is surprised, and may only defend", _CHOICES[1:]
            declared[who.id] = await table.choose(who, text, options, done=_OTHER, id="surprised")
    for who in pcs:
        _commit(table, who, declared[who.id])
        table.state.own_plan(who).shown = True
        table.say(f"{who} declares: {declared[who.id]}", detail=True)
    table.say("Everyone has declared")
    for who in (*pcs, *_npcs(table)):
        if declared.get(who.id, table.state.plan(who).declared) == OTHER:
            await _other(table, who)
    attackers = [who for who in table.standing() if table.state.plan(who).declared == ATTACK]
    await targets.ask_each(table, [who for who in attackers if who.pc])
    await targets.take_standing(table, attackers)


async def _other(table: Table, who: Combatant) -> None:
    """A shield must be up before the first attack, so it is named now, once for a mob."""
    options = [Option("shield", "Shield")]
    if len(table.standing()) > 1:
        options.append(Option("interpose", "Interpose"))
    text = f"{who.turn_name}: which other action?"
    key = await table.choose(who, text, options, done=Option(DONE, "Neither"), id="other_action")
    if key == DONE:
        return
    await defences.take_up(table, who, key)
    for member in () if who.pc else table.fight.sharing(who.turn):
        if table.state.plan(member).declared == OTHER:
            table.state.plans[member.id] = replace(table.state.plan(who), contingents=[])


def _npcs(table: Table) -> list[Combatant]:
    """One for each turn. The hidden choose when they act: a press for each would count them."""
    seen = (who for who in reversed(table.standing()) if not (who.pc or who.hidden))
    return list({who.turn: who for who in seen}.values())[::-1]


def _intend(table: Table, intentions: dict[int, str]) -> None:
    state = table.state
    for leader in _npcs(table):
        if intention := intentions.get(leader.id):
            state.intended[leader.turn] = intention
            table.say(secret(f"{leader.turn_name} intends: {intention}"), detail=True)
            for who in table.fight.sharing(leader.turn):
                _commit(table, who, intention)
    state.phase = "declare"


def _commit(table: Table, who: Combatant, action: str) -> None:
    plan = table.state.own_plan(who)
    if action == ATTACK and who.has(SURPRISED):
        table.say(who.private(f"{who} is surprised, and dodges in place of attacking"))
        action = "dodge"
    if not plan.spent:
        plan.declared = action
