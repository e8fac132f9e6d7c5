"""A question at the brisk pace: A is the usual thing, and the rest is one press away."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from turnlight_device.controls.counting import Counting, CountingSeconds
from turnlight_device.controls.desk import Desk
from turnlight_device.controls.marking import Marking
from turnlight_device.controls.pages import Listing, Page
from turnlight_device.inputs import SEAT_KEYS, Key
from turnlight_device.menus.answers import (
    MORE,
    Options,
    answer,
    done_key,
    option_entries,
    question_of,
    with_costs,
)
from turnlight_display.screen import Item
from turnlight_rules.corrections import End, Set
from turnlight_rules.engine import can_back_out
from turnlight_rules.pace import usual
from turnlight_rules.pace.chain import Choice
from turnlight_rules.pace.offer import Offer, endings, offer
from turnlight_rules.prompts import CANCEL, DONE, Option, Prompt, Value
from turnlight_rules.routine import Role

_END, _DIAL = "\0end", "\0dial"  # No option has such a key.
_INLINE = 4  # Other targets that More names.
_Meaning = Choice | Set | str
_Entry = tuple[Item, _Meaning]


async def ask_briskly(desk: Desk, prompt: Prompt) -> None:
    moment, shown = desk.game.now, desk.view.prompt(prompt)
    question = moment.system.routine.question(prompt)
    if question.role is Role.SEVERAL:
        await _mark_several(desk, prompt, shown)
    elif prompt.kind == "number":
        await _count(desk, prompt, shown)
    elif prompt.kind == "pick" and prompt.private:  # The usual answer needed no peek.
        await _pick(desk, prompt, shown)
    elif (found := offer(moment, prompt)) or prompt.kind != "pick":
        await _choose(desk, prompt, shown, found)
    else:
        await _pick(desk, prompt, shown)


async def offer_the_end(desk: Desk) -> bool:
    """True if a side is down and the fight was ended."""
    if not (outcome := _outcome(desk)):
        return False
    if ended := await Page(outcome, {"a": ("End fight", True), "done": ("Play on", None)}):
        desk.game.correct(End())
    return bool(ended)


def _outcome(desk: Desk) -> str:
    return {"pc": "The foes are down", "npc": "The party is down"}.get(desk.view.winner(), "")


async def _pick(desk: Desk, prompt: Prompt, shown: Prompt) -> None:
    moment = desk.game.now
    aiming = usual.role_of(moment, prompt) is Role.TARGET
    starts = (usual.likely_target(moment, prompt) if aiming else None, prompt.start)
    start = next((one for one in starts if usual.allowed(shown, one)), usual.first_allowed(shown))
    entries = option_entries(desk, _listed(shown))
    kind = CountingSeconds if moment.system.routine.question(prompt).seconds else Listing
    page = kind(question_of(shown), entries, done_key(shown), start=start)
    while (value := await page) is not None and not await answer(desk, prompt, Choice(value)):
        pass


async def _choose(desk: Desk, prompt: Prompt, shown: Prompt, found: Offer | None) -> None:
    page, rest = _buttons(desk, prompt, shown, found)
    page.shortcuts = lambda: _shortcuts(desk, found, rest)
    while True:
        meaning = await page
        if meaning == MORE:
            meaning = await Listing(question_of(shown), rest)
        if meaning == _END:
            return desk.game.correct(End())
        if isinstance(meaning, Set):
            return desk.game.correct(meaning)
        if isinstance(meaning, Choice) and await answer(desk, prompt, meaning):
            return None


def _buttons(
    desk: Desk, prompt: Prompt, shown: Prompt, found: Offer | None
) -> tuple[Page[Any], list[_Entry]]:
    """The page, and what its More lists."""
    turn, options = prompt.kind == "turn", _listed(shown)
    keys: dict[Key, tuple[str, _Meaning]] = {}
    question = question_of(shown)
    if turn and (outcome := _outcome(desk)):
        keys["a"], question, found = ("End fight", _END), outcome, None
    elif found:
        keys["a"] = (desk.view.text(found.label), found.choice)
    elif first := shown.option(
        (usual.way_out(shown) if turn else usual.first_allowed(shown)) or ""
    ):
        keys["a"] = ("End turn" if turn and first is shown.done else first.label, Choice(first.key))
    if found and found.miss:
        keys["b"] = ("Miss", found.miss)
    elif found and found.targets:
        keys["b"] = ("Target…", found.at(None))
    elif found and found.afresh:
        keys["b"] = ("Change…", found.afresh)
    on_a = keys["a"][1] if "a" in keys else None
    if isinstance(on_a, Choice) and not (turn and on_a.usual):  # By name, an action keeps the turn.
        options = [one for one in options if one.key != on_a.value]
    handy = [one for one in options if not (one.rare or one.blocked)]
    handy = [one for one in handy if not (found and one.key == found.choice.value)]
    placed = handy[:1] if "b" not in keys else []
    extras = _other_targets(desk, found), _orders(desk, prompt, shown)
    if len(options) == len(placed) + 1 == len(handy) and not any(extras):
        placed = handy
    for key, option in zip(
        [key for key in SEAT_KEYS[1:3] if key not in keys], placed, strict=False
    ):
        keys[key] = (option.label, Choice(option.key))
    if len(options) > len(placed) or any(extras):
        keys["c"] = ("More", MORE)
    if shown.done:
        keys["done"] = (shown.done.label, Choice(shown.done.key))
    if not turn:
        first = shown.option(on_a.value) if isinstance(on_a, Choice) else None
        question = with_costs(shown, (first, *placed, shown.done))
    page = Options(question, keys)
    page.usual = on_a if turn and isinstance(on_a, Choice) else None
    if found and found.lead:
        lead = desk.view.prompt(found.lead)
        then = tuple(one for one in found.choice.then if one[0] != lead.id)  # Less its outcome.
        page.lead = replace(found.choice, then=then) if lead.kind == "number" else None
        dialled = question_of(lead) if turn else lead.hint or lead.text
        ahead = f"Dial: {dialled}" if page.lead == found.choice else lead.hint
        needless = (turn and page.lead) or question in ahead
        page.question = " · ".join(filter(None, ("" if needless else question, ahead)))
    page.help = _help(turn and not desk.game.now.system.routine.single, page.lead is not None)
    return page, _more(desk, prompt, _listed(shown), found, *extras)


def _shortcuts(desk: Desk, found: Offer | None, rest: list[_Entry]) -> list[_Entry]:
    """The usual thing at each foe, then the rest."""
    if not (found and found.targets):
        return rest
    aimed: list[_Entry] = [
        (replace(desk.item(who), label=f"→ {who.name}"), found.at(str(who.id)))
        for who in usual.foes_on(desk.game.now, found.targets)
        if who.id not in desk.view.hidden
    ]
    return [*aimed, *(one for one in rest if one not in aimed)]


def _help(turn: bool, leads: bool) -> str:
    usual = "Button A does the usual thing, which its label names."
    if turn:
        usual += " An action chosen under More keeps the turn; DONE ends it."
    return f"{usual} Turn the knob to go straight to the number." if leads else usual


def _more(
    desk: Desk,
    prompt: Prompt,
    options: list[Option],
    found: Offer | None,
    targets: list[_Entry],
    orders: list[_Entry],
) -> list[_Entry]:
    """What they picked lately comes first, and what is against the rules last."""
    moment = desk.game.now
    lately = usual.habit_of(moment, moment.asked).lately if prompt.kind == "turn" else []
    own = found.choice.value if found and prompt.kind == "turn" else None
    near = [
        key for key in (*lately, own, *moment.system.routine.near) if usual.allowed(prompt, key)
    ]

    keeps = None if moment.system.routine.single else own

    def place(option: Option) -> tuple[bool, int]:
        return bool(option.blocked), near.index(option.key) if option.key in near else len(near)

    listed = [
        replace(one, hint="and keep the turn") if one.key == keeps else one
        for one in sorted(options, key=place)
    ]
    entries: list[_Entry] = [(item, Choice(key)) for item, key in option_entries(desk, listed)]
    split = len(set(near))
    outcomes = [(Item(label), choice) for label, choice in found.outcomes] if found else []
    return [*outcomes, *entries[:split], *targets, *entries[split:], *orders]


def _other_targets(desk: Desk, found: Offer | None) -> list[_Entry]:
    """Where Miss has taken their button, they are listed under More."""
    if not (found and found.miss and found.targets):
        return []
    moment = desk.game.now
    foes = [
        who
        for who in usual.foes_on(moment, found.targets)
        if (found.targets.id, str(who.id)) not in found.choice.then
    ]
    entries: list[_Entry] = [
        (replace(desk.item(who), label=f"→ {who.name}"), found.at(str(who.id)))
        for who in foes[:_INLINE]
    ]
    return [*entries, (Item("Another target…"), found.at(None))]


def _orders(desk: Desk, prompt: Prompt, shown: Prompt) -> list[_Entry]:
    """Making an answer a standing one, and taking that back."""
    moment = desk.game.now
    if (who := moment.asked) is None:
        return []
    if usual.role_of(moment, prompt) is Role.HABIT:
        once = moment.system.routine.question(prompt).once
        options = [one for one in shown.choices if not (one.blocked or one.unlisted)]
        options = [one for one in options if one.key not in (*once, CANCEL)]
        return [
            (Item(f"Always: {one.label}", "don't ask again"), Choice(one.key, always=True))
            for one in options
        ]
    habits = (one.role is Role.HABIT for one in moment.system.routine.questions.values())
    if not (prompt.kind == "turn" and prompt.options and any(habits)):
        return []
    mob = [one.id for one in moment.fight.sharing(who.turn)]
    if usual.habit_of(moment, who).standing or usual.has_standing_orders(who):
        return [(Item("Ask again", "for defences and stances"), Set(mob, "orders", "ask"))]
    return [(Item("Always as before", "defences and stances"), Set(mob, "orders", "standing"))]


async def _count(desk: Desk, prompt: Prompt, shown: Prompt) -> None:
    moment = desk.game.now
    question = moment.system.routine.question(prompt)
    if question.role is Role.ASKED and not prompt.asks_a_figure:
        start = usual.usual_answer(moment, prompt)
        shown = replace(shown, start=start) if isinstance(start, int) else shown
    options = [one for one in _listed(shown) if one.key != CANCEL]
    cancel = shown.option(CANCEL)
    back = (cancel.label, CANCEL) if cancel else ("Back", CANCEL) if can_back_out(moment) else None
    first: tuple[str, Value] | None = None
    if len(options) > 1 and not usual.allowed(prompt, question.miss):
        first = ("More", MORE)
    elif question.miss is not None:
        first = (
            ("Miss", question.miss)
            if not options[1:] and all(one.key == question.miss for one in options)
            else ("More", MORE)
        )
    elif options:
        first = (options[0].label, options[0].key)
    rest: list[tuple[Item | str, Value]] = [*option_entries(desk, options)]
    if isinstance(question.miss, int):
        rest.insert(0, ("Miss", question.miss))
    outcomes = [one for key in question.outcomes if (one := shown.option(key))]
    while True:
        value = await _outcome_page(desk, shown, outcomes, options) if outcomes else _DIAL
        counting = Counting(shown, first, back, partial(endings, moment, prompt))
        if value == _DIAL:
            value = await counting
        if value == MORE:
            value = await Listing(question_of(shown), rest)
        if value is not None and await answer(desk, prompt, counting.ending or Choice(value)):
            return


async def _outcome_page(
    desk: Desk, shown: Prompt, outcomes: list[Option], options: list[Option]
) -> Value | None:
    """Where only the outcome of a roll matters, one press says it."""
    keys = {key: (one.label, one.key) for key, one in zip(SEAT_KEYS[:2], outcomes, strict=False)}
    page = Options(question_of(shown), keys | {"c": ("More", MORE)})
    page.lead = _DIAL
    value: Value | None = await page
    if value == MORE:
        rest = [*outcomes[2:], *(one for one in options if one not in outcomes)]
        entries = [*option_entries(desk, rest), (Item("Dial it"), _DIAL)]
        return await Listing(question_of(shown), entries)
    return value


async def _mark_several(desk: Desk, prompt: Prompt, shown: Prompt) -> None:
    moment = desk.game.now
    people = [one for one in shown.options if one.who]
    items = {
        one.who or 0: item
        for one, (item, _) in zip(people, option_entries(desk, people), strict=True)
    }
    foes = {who.id for who in usual.foes_on(moment, prompt)} or items.keys()
    likely = {who: item for who, item in items.items() if who in foes}
    others = {who: item for who, item in items.items() if who not in foes}
    buttons: dict[Key, tuple[str, str]] = {
        "a": ("In", "in"),
        "b": ("All foes" if others else "All", ""),
        "c": ("Out", ""),
    }
    page = Marking(question_of(shown), likely, others, buttons, "Go")
    page.all_at_once, page.if_none = "b", shown.done.label if shown.done else "Back"
    page.marks = {one.who or 0: "in" for one in people if one.checked}
    ticked = set(page.marks)
    marks = await page or {}
    keys = [one.key for one in people if (one.who in marks) != (one.who in ticked)]
    first, *then = [*keys, DONE] if marks else [shown.done.key if shown.done else DONE]
    await answer(desk, prompt, Choice(first, tuple((prompt.id, key) for key in then)))


def _listed(shown: Prompt) -> list[Option]:
    return [option for option in shown.options if not option.unlisted]
