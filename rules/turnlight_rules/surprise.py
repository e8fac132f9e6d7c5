"""Asking the GM who may be caught off guard. What that does to them is each system's own."""

from collections.abc import Sequence

from turnlight_rules.prompts import Option, option_for
from turnlight_rules.state import AnyCombatant, Combatant, H, S, T
from turnlight_rules.switches import choose_several
from turnlight_rules.table import AnyTable, Table

SURPRISE = "surprise"  # The errand, and the id of its first question.


async def unwary(
    table: Table[S, T, H], group: str, if_none: Option | None = None
) -> list[Combatant[S]]:
    """Those standing in a group: a side, "all", or the "one" or "some" that the GM then names."""
    standing, text = table.standing(), "Who is off guard?"
    if group == "one":
        one = await table.someone(None, text, standing, id="surprise_one")
        return [one] if one else []
    if group == "some":
        options = [option_for(who) for who in standing]
        keys, _ = await choose_several(
            table, None, text, options, id="surprise_some", if_none=if_none
        )
        return [who for who in standing if str(who.id) in keys]
    return [who for who in standing if group in (who.side, "all")]


def announce(table: AnyTable, caught: Sequence[AnyCombatant]) -> None:
    """The hidden get lines of their own, so that the table can read the one about the rest."""
    for who in caught:
        if who.hidden:
            table.say(f"{who} is surprised")
    seen = ", ".join(str(who) for who in caught if not who.hidden)
    table.say(f"Surprised: {seen}" if seen else "Nobody is surprised")
