"""Lists that stay open while their entries are switched on and off."""

from collections.abc import AsyncIterator, Callable, Container, Sequence

from msgspec.structs import replace

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.state import AnyCombatant
from turnlight_rules.table import AnyTable

_DONE = Option(DONE, "Done")


def flipped(on: Sequence[str], key: str, rivals: Container[str] = ()) -> list[str]:
    """The switches that are on once `key` is flipped. Turning it on turns its `rivals` off."""
    others = [one for one in on if one != key and one not in rivals]
    return others if key in on else [*others, key]


async def situation_flips(
    table: AnyTable,
    who: AnyCombatant,
    text: str,
    options: Callable[[], list[Option]],
    key: str = "",
) -> AsyncIterator[str]:
    """Each key that is chosen, until DONE. The cursor begins on `key`."""
    while True:
        key = await table.pick(who, text, options(), start=key, done=_DONE, id="situation")
        if key == DONE:
            return
        yield key


async def choose_several(
    table: AnyTable,
    who: AnyCombatant | None,
    text: str,
    options: Sequence[Option],
    *,
    id: str,
    done: Option = _DONE,
    if_none: Option | None = None,
    rewind: bool = False,
) -> tuple[list[str], str]:
    """Tick combatants until another option or `done` is chosen: their keys, and that last key.

    `if_none` replaces `done` while nobody is ticked. `rewind` puts the cursor back after each tick.
    """
    tickable = {option.key for option in options if option.who}
    ticked: list[str] = []
    key = ""
    while True:
        shown = [replace(one, checked=one.key in ticked) if one.who else one for one in options]
        start, end = "" if rewind else key, done if ticked else if_none or done
        key = await table.pick(who, text, shown, start=start, done=end, id=id)
        if key not in tickable:
            return ticked, key
        ticked = flipped(ticked, key)
