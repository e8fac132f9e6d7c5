"""How a combatant, or a mob, is summed up: in figures if the viewer may see them, else in words."""

from collections.abc import Callable

from msgspec.structs import replace

from turnlight_rules.state import AnyCombatant, AnyFight
from turnlight_rules.summary import Row, split_number
from turnlight_rules.system import AnySystem
from turnlight_rules.tags import pill


def row_of(
    system: AnySystem,
    members: list[AnyCombatant],
    sees_figures: Callable[[AnyCombatant], bool],
    now: float,
) -> Row:
    each = [_single(system, who, sees_figures(who), now) for who in members]
    if len(each) == 1:
        return each[0]
    standing = [row for row in each if not row.out]
    first, *others = standing or each
    shared = tuple(tag for tag in first.tags if all(tag in row.tags for row in others))
    fallen = len(each) - len(standing)
    fresh = all(health_word(system, who) == "fresh" for who in members)
    return replace(
        first,
        name=f"{first.kin} ×{len(each)}",
        number=None,
        tags=shared,
        health=f"{fallen} down" if fallen else "fresh" if fresh else "hurt",
        fill=None,
        hidden=all(row.hidden for row in (first, *others)),
        members=tuple(
            replace(row, tags=tuple(tag for tag in row.tags if tag not in shared)) for row in each
        ),
    )


def _single(system: AnySystem, who: AnyCombatant, with_figures: bool, now: float) -> Row:
    told, fill = health(system, who, with_figures), None
    if with_figures and (figures := system.health(who)) and figures[1]:
        fill = max(0.0, min(1.0, figures[0] / figures[1]))
    tags = [pill(worn, now) for worn in who.tags] + (["hidden"] if who.hidden else [])
    pills = tuple(tag for tag in dict.fromkeys(tags) if tag != told)
    out, kin = system.is_out(who) and not who.event, who.kin or split_number(who.name)[0]
    row = Row(who.name, who.id, who.number, who.pc, pills, told, fill)
    return replace(row, out=out, seat=who.seat, kin=kin, event=who.event, hidden=who.hidden)


def with_targets(fight: AnyFight, rows: list[Row], gm: bool) -> list[Row]:
    """For a system in which everyone sees whom everyone last went for."""
    seen = {who.id: who for who in fight.combatants if gm or not who.hidden}
    target_of = {who.id: who.target for who in fight.combatants}  # A peeker may be hidden.
    aimed = []
    for row in rows:
        targets = (target_of[one.who] for one in row.members or (row,) if not one.out)
        names = dict.fromkeys(seen[target].name for target in targets if target in seen)
        aimed.append(replace(row, against=", ".join(names)))
    return aimed


def health(system: AnySystem, who: AnyCombatant, with_figures: bool) -> str:
    if with_figures and not who.event:
        if figures := system.health(who):
            return f"{figures[0]}/{figures[1]}".replace("-", "−")
        if taken := system.damage_taken(who):
            return f"took {taken}"
    return health_word(system, who)


def health_word(system: AnySystem, who: AnyCombatant) -> str:
    if who.event:
        return ""
    if system.is_out(who):
        return next((tag.name for tag in who.tags if tag.name in system.out_tags), "down")
    left, most = system.health(who) or (0, 0)
    if left < most:
        return "failing" if left * 4 <= most else "hurt"
    return "hurt" if system.damage_taken(who) else "fresh"
