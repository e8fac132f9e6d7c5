"""Damage or healing for several at once, told in one line."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnlight_rules.state import AnyCombatant
from turnlight_rules.table import AnyTable


def wound_several(
    table: AnyTable, shares: Sequence[tuple[AnyCombatant, int]], kind: str, *, healing: bool = False
) -> None:
    start, standing = len(table.lines), table.standing()
    for who, amount in shares:
        table.wound(who, amount, kind, healing=healing)
    table.lines[start:] = [replace(line, detail=True) for line in table.lines[start:]]
    for hidden in (False, True):  # A line that names someone hidden is not shown at all.
        names: dict[int, list[str]] = {}
        fallen = []
        for who, amount in (share for share in shares if share[0].hidden == hidden):
            taken = amount if healing else table.system.resisted(who, amount, kind)
            names.setdefault(taken, []).append(str(who))
            fallen += [str(who)] if who in standing and table.system.is_out(who) else []
        parts = [
            f"{amount} to {', '.join(names[amount])}" for amount in sorted(names, reverse=True)
        ]
        parts += [f"down: {', '.join(fallen)}"] if fallen else []
        if parts:
            table.say(f"{'Healing' if healing else 'Damage'}: {'; '.join(parts)}")
