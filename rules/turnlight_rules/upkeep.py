"""What effects need between steps, in any system: saves, and ending what has lost its hold."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnlight_rules.effects import SAVE, end, told
from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.state import AnyCombatant, Tag
from turnlight_rules.system import HOLD
from turnlight_rules.table import AnyTable
from turnlight_rules.tags import find_tag
from turnlight_rules.text import secret

_SAVED, _KEPT = Option("saved", "Saved"), Option("kept", "Kept")
_OTHERWISE = {_SAVED.key: Option("failed", "Failed"), _KEPT.key: Option("lost", "Lost")}


def is_upkeep(errand: str) -> bool:
    return errand.startswith((f"{SAVE} ", f"{HOLD} "))


async def upkeep(table: AnyTable, errand: str, who: AnyCombatant | None) -> None:
    """The table rolls, and one press says how it went."""
    if errand.startswith(SAVE):
        name, dc = errand.removeprefix(f"{SAVE} "), ""
    else:
        dc, _, name = errand.removeprefix(f"{HOLD} ").partition(" ")
    worn = find_tag(who, name) if who else None
    if not (who and worn and worn.effect):
        return
    good = _KEPT if dc else _SAVED
    text = f"Still {worn.label}? DC {dc}" if dc else f"End {worn.label}? {worn.effect.save}"
    prompt = Prompt(
        "choice", who.id, text, "", [good, _OTHERWISE[good.key]], id=f"effect.{good.key}"
    )
    if worn.hidden:
        prompt = replace(prompt, who=None, text=secret(f"{who}: {text}"), private=True)
    key = await table.ask(prompt, about=who)
    if key in (_SAVED.key, _OTHERWISE[_KEPT.key].key):
        end(table, who, worn)
        table.system.edited(table, who, "tags")
    else:
        table.say(told(worn, f"{who} is still {worn.label}"))


def cut_loose(table: AnyTable) -> None:
    """End each tag whose hold has gone, and whatever hung on that in turn."""
    while loose := next(_loose(table), None):
        end(table, *loose)


def _loose(table: AnyTable) -> Iterator[tuple[AnyCombatant, Tag]]:
    fallen = table.system.is_out
    for who in table.fight.combatants:
        for worn in who.tags:
            if worn.effect and worn.effect.holds and fallen(who):
                yield who, worn
            if bond := worn.needs:
                holder = table.fight.get(bond.who)
                if not holder or fallen(holder) or (bond.tag and not find_tag(holder, bond.tag)):
                    yield who, worn
