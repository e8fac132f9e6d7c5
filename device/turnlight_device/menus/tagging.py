"""TAG: three inputs on the default target, five on another."""

from msgspec.structs import replace

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.marking import Marking
from turnlight_device.controls.pages import Dialling, Listing, People
from turnlight_device.inputs import Key
from turnlight_device.menus.hurting import default_target, sides
from turnlight_display.screen import Item
from turnlight_rules.corrections import AddTag, RemoveTag
from turnlight_rules.effects import CONCENTRATING, conditions, known_tags
from turnlight_rules.state import AnyCombatant, Bond, Until
from turnlight_rules.tags import find_tag
from turnlight_rules.view import View

_MARKERS = ("marked", "hindered", "helped")  # For what no rule names: a knob can't type.
_OTHER, _DURATION = "\0other", "\0duration"
_EFFECTS = {
    "Until they save": "save",
    "While someone concentrates": "bond",
    "Hurts each turn…": "hurts",
    "Heals each turn…": "heals",
    "With a value…": "value",
    "With a value that fades…": "fades",
    "Hidden from the table": "hidden",
}
_THEIRS, _TIMED, _MANY = 0, -1, -2  # In place of a combatant's id.


async def tag(desk: Desk) -> None:
    who = default_target(desk)
    keys: dict[Key, tuple[str, str | None]]
    keys = {"b": ("Who…", _OTHER), "c": ("Until…", _DURATION), "done": ("Back", None)}
    name: str | None = None
    while True:
        offered = tags_on_offer(desk.view, who)
        entries = [(Item(one, checked=bool(find_tag(who, one))), one) for one in offered]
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
        if change := await _switched(desk, who, name):
            return desk.game.correct(change)


async def _switched(desk: Desk, who: AnyCombatant, name: str) -> AddTag | RemoveTag | None:
    """A condition that has a value is dialled, and 0 takes it off."""
    worn, view = find_tag(who, name), desk.view
    condition = conditions(view.system, view.fight).get(name.casefold())
    usual = worn.value if worn else condition.value if condition else None
    if usual is None:
        return RemoveTag([who.id], name) if worn else AddTag([who.id], name)
    page = Dialling(f"{name.capitalize()}: how much?", usual, 0, 999, title=who.name)
    page.keys |= {"b": ("Take it off", 0)} if worn else {}
    if isinstance(value := await page, int) and value:
        return AddTag([who.id], name, value=value)
    return RemoveTag([who.id], name) if worn and value == 0 else None


async def _wearer(desk: Desk, name: str, who: AnyCombatant) -> tuple[int | None, AnyCombatant]:
    """What was chosen, and who was under the cursor."""
    everyone = {one.id: one for one in desk.view.people}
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


def tags_on_offer(view: View, first: AnyCombatant | None = None) -> list[str]:
    """The system's own stay in their places; what else is in use follows, from `first` on."""
    system = view.system
    known = known_tags(system, view.fight, secrets=view.gm)
    settled = (name for name in known if name not in system.added_tags)
    worn = (worn.name for one in (first, *view.combatants) if one for worn in one.tags)
    return list(dict.fromkeys((*settled, *worn, *_MARKERS, *system.out_tags, *known)))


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
    entries += _EFFECTS.items() if desk.game.brisk else ()
    how = await Listing(f"{name.capitalize()} for how long?", entries, title=who.name)
    if how in _EFFECTS.values():
        return await _with_effect(desk, AddTag(ids, name), str(how), who)
    if how == "for":
        question = f"{name.capitalize()} for how many {unit}s?"
        count = await Dialling(question, 1, 1, 999, title=who.name)
        return AddTag(ids, name, count) if isinstance(count, int) else None
    if how and (owner := await desk.someone(f"Until the {how} of whose turn?", start=who.id)):
        return AddTag(ids, name, until=Until(owner.turn, "start" if how == "start" else "end"))
    return None


async def _with_effect(desk: Desk, tag: AddTag, how: str, who: AnyCombatant) -> AddTag | None:
    """Each adds to what the tag already does."""
    if how == "hidden":
        return replace(tag, effect={"hidden": True})
    if how == "bond":
        view = desk.view
        actor = next(
            (one.id for one in view.people if one.turn == view.system.active(view.fight)), None
        )
        holder = await desk.someone("Who concentrates?", start=actor)
        return replace(tag, needs=Bond(holder.id, CONCENTRATING)) if holder else None
    question, usual = ("The save's DC", 13) if how == "save" else ("How much?", 1)
    if not isinstance(amount := await Dialling(question, usual, 1, 999, title=who.name), int):
        return None
    if how in ("value", "fades"):
        return replace(tag, value=amount, effect={"fades": True} if how == "fades" else {})
    return replace(tag, effect={how: f"DC {amount}" if how == "save" else amount})
