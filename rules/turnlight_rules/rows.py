"""How a combatant, or a mob, is summed up: in figures if the viewer may see them, else in words."""

from turnlight_rules.state import AnyCombatant
from turnlight_rules.summary import Row
from turnlight_rules.system import AnySystem
from turnlight_rules.tags import pill


def row_of(system: AnySystem, members: list[AnyCombatant], with_figures: bool, now: float) -> Row:
    standing = [who for who in members if not system.is_out(who)]
    who = (standing or members)[0]
    tags = [pill(worn, now) for one in standing or members for worn in one.tags]
    tags += ["hidden"] if who.hidden else []
    name, told, fill = who.name, health(system, who, with_figures), None
    if len(members) > 1:
        name = f"{who.kin} ×{len(members)}"
        words = {health_word(system, one) for one in standing}
        fallen = len(members) - len(standing)
        told = f"{fallen} down" if fallen else "fresh" if words == {"fresh"} else "hurt"
    elif with_figures and (figures := system.health(who)) and figures[1]:
        fill = max(0.0, min(1.0, figures[0] / figures[1]))
    pills = tuple(tag for tag in dict.fromkeys(tags) if tag != told)
    return Row(name, who.id, who.number, who.pc, pills, told, fill, out=not standing)


def health(system: AnySystem, who: AnyCombatant, with_figures: bool) -> str:
    if with_figures:
        if figures := system.health(who):
            return f"{figures[0]}/{figures[1]}".replace("-", "−")
        if taken := system.damage_taken(who):
            return f"took {taken}"
    return health_word(system, who)


def health_word(system: AnySystem, who: AnyCombatant) -> str:
    if system.is_out(who):
        return next((tag.name for tag in who.tags if tag.name in system.out_tags), "down")
    left, most = system.health(who) or (0, 0)
    if left < most:
        return "failing" if left * 4 <= most else "hurt"
    return "hurt" if system.damage_taken(who) else "fresh"
