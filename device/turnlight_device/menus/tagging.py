"""TAG: three inputs on the default target, five on another."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.marking import Marking
from turnlight_device.controls.pages import Dialling, Listing, People
from turnlight_device.inputs import Key
from turnlight_device.menus.hurting import default_target, sides
from turnlight_display.screen import Item
from turnlight_rules.corrections import AddTag, RemoveTag
from turnlight_rules.state import AnyCombatant, Until
from turnlight_rules.tags import find_tag

MARKERS = ("marked", "hindered", "helped")  # For what no rule names: a knob can't type.
_OTHER, _DURATION = "\0other", "\0duration"
_THEIRS, _TIMED, _MANY = 0, -1, -2  # In place of a combatant's id.


async def tag(desk: Desk) -> None:
    who = default_target(desk)
    keys: dict[Key, tuple[str, str | None]]
    keys = {"b": ("Who…", _OTHER), "c": ("Until…", _DURATION), "done": ("Back", None)}
    name: str | None = None
    while True:
        entries = [(Item(one, checked=bool(find_tag(who, one))), one) for one in _tags(desk, who)]
        page = Listing("", entries, keys, title=who.name, start=name)
        page.about = who.id
        chosen = await page
        name = page.focus()
        if chosen is None or name is None:
            return None
        if chosen == _OTHER:
            how, who = await _wearer(desk, name, who)
            if how == _MANY and await _tag_several(desk, name):
                return None
            if how in (None, _THEIRS, _MANY):
                continue
            chosen = _DURATION if how == _TIMED else name
        if chosen == _DURATION:
            if timed := await _timed(desk, [who], name):
                return desk.game.correct(timed)
            continue
        change = RemoveTag if find_tag(who, name) else AddTag
        return desk.game.correct(change([who.id], name))


async def _wearer(desk: Desk, name: str, who: AnyCombatant) -> tuple[int | None, AnyCombatant]:
    """What was chosen, and who was under the cursor."""
    everyone = {one.id: one for one in desk.view.combatants}
    entries = [
        (Item(one.name, "", one.number, one.pc, bool(find_tag(one, name))), one.id)
        for one in everyone.values()
    ]
    keys: dict[Key, tuple[str, int | None]] = {"b": ("Their tags", _THEIRS), "done": ("Back", None)}
    if desk.game.brisk:
        keys |= {"b": ("Several…", _MANY), "c": ("Until…", _TIMED)}
    page = People(f"Who is {name}?", entries, keys, title="Tag", start=who.id)
    chosen = await page
    return chosen, who if chosen is None else everyone[page.focus() or who.id]


async def _tag_several(desk: Desk, name: str) -> bool:
    buttons: dict[Key, tuple[str, str]] = {"a": ("Yes", name), "c": ("No", "")}
    marks = await Marking("", *sides(desk), buttons, "Go on", title=f"Who is {name}?")
    everyone = [who for who in desk.view.combatants if who.id in (marks or ())]
    if everyone and (timed := await _timed(desk, everyone, name)):
        desk.game.correct(timed)
        return True
    return False


def _tags(desk: Desk, who: AnyCombatant) -> list[str]:
    """The system's own stay in their places; what else is in use follows."""
    view = desk.view
    worn = (worn.name for one in (who, *view.combatants) for worn in one.tags)
    return list(dict.fromkeys((*view.system.tags, *worn, *MARKERS, *view.system.out_tags)))


async def _timed(desk: Desk, everyone: list[AnyCombatant], name: str) -> AddTag | None:
    who, ids, unit = everyone[0], [one.id for one in everyone], desk.view.system.duration_unit
    if desk.game.brisk:  # The commonest ends are on the buttons.
        page = Dialling(f"{name.capitalize()} for how many {unit}s?", 1, 1, 999, title=who.name)
        page.keys = {
            "a": (f"1 {unit}", 1),
            "b": ("Their next turn", "theirs"),
            "c": ("More", "more"),
        }
        if everyone[1:]:
            page.title, page.keys["b"] = f"{len(everyone)} of them", ("No end", "none")
        quick = await page
        if quick != "more":
            until = Until(who.turn, "end") if quick == "theirs" else None
            return AddTag(ids, name, quick if isinstance(quick, int) else None, until)
    entries = [
        (f"For some {unit}s", "for"),
        ("Until someone's turn starts", "start"),
        ("Until someone's turn ends", "end"),
    ]
    how = await Listing(f"{name.capitalize()} for how long?", entries, title=who.name)
    if how == "for":
        question = f"{name.capitalize()} for how many {unit}s?"
        count = await Dialling(question, 1, 1, 999, title=who.name)
        return AddTag(ids, name, count) if isinstance(count, int) else None
    if how and (owner := await desk.someone(f"Until the {how} of whose turn?", start=who.id)):
        return AddTag(ids, name, until=Until(owner.turn, "start" if how == "start" else "end"))
    return None
