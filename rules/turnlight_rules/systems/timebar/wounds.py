"""Damage, how bad a wound it makes, the critical condition, and healing."""

from turnlight_rules.hitpoints import lose
from turnlight_rules.state import Wound
from turnlight_rules.systems.timebar.bars import catch_up
from turnlight_rules.systems.timebar.house import SEVERITIES, Severity
from turnlight_rules.systems.timebar.sheet import Sheet
from turnlight_rules.systems.timebar.state import (
    CRITICAL,
    DEAD,
    DOWN,
    FURIOUS,
    Combatant,
    Table,
    track,
)
from turnlight_rules.tags import tag, untag

WOUND_TAGS = tuple(f"{severity} wound" for severity in SEVERITIES)
LETHAL, NON_LETHAL = "lethal", "non-lethal"
LINGERING = "lingering"  # Bleeding and the like. It makes no new wound, so it calls for no save.


def severity(sheet: Sheet, points: int) -> Severity | None:
    if points <= 0:
        return None
    if sheet.max_hp and points >= sheet.max_hp:
        return "critical"
    if points <= 2:
        return "minor"
    return "serious" if points >= sheet.damage_capacity else "major"


def through(armour: int) -> str:
    """The kind of a lethal blow on armour. An amendment needs the figure to split it afresh."""
    return f"{LETHAL} {armour}"


def _split(sheet: Sheet, damage: int, kind: str) -> tuple[int, Severity | None]:
    """The non-lethal part of some damage, and the wound that it makes."""
    word, _, armour = kind.partition(" ")
    soft = damage if word == NON_LETHAL else min(damage, int(armour or 0))
    level = severity(sheet, damage if word == NON_LETHAL else damage - soft)
    return soft, None if word == LINGERING else level


def wound(table: Table, who: Combatant, damage: int, kind: str, news: str) -> None:
    with table.wounding(who, damage, kind):
        soft, level = _split(who.sheet, max(0, damage - who.sheet.temp_hp), kind)
        table.say(f"{news}: a {level} wound" if level else news)
        lose(table, who, damage)
        who.sheet.non_lethal += soft
        if level:
            own, entry = track(table, who), table.house.wound(level)
            own.wounded = max(level, own.wounded or level, key=SEVERITIES.index)
            _wear_worst(who, level)
            for name in entry.non_lethal if kind == NON_LETHAL else entry.lethal:
                tag(who, name)
            _finish_off(table, who)
        take_stock(table, who)


def amend_save(table: Table, who: Combatant, wound: Wound, was: int) -> None:
    """A save that is still owed for this wound follows its new amount."""
    own = track(table, who)
    if not wound.healing and own.wounded and own.wounded == _split(who.sheet, was, wound.kind)[1]:
        own.wounded = _split(who.sheet, wound.amount, wound.kind)[1]


def _finish_off(table: Table, who: Combatant) -> None:
    """Saves come only on acting, so without this one who never acts could take blows for ever."""
    hp, most = who.sheet.health() or (1, 0)
    if table.house.overkill and who.has(CRITICAL) and hp <= -most:
        fate = DEAD if hp + who.sheet.non_lethal <= -most else DOWN
        if not (who.has(fate) or who.has(DEAD)):
            untag(who, DOWN)
            tag(who, fate)
            table.say(f"{who} is {fate}")


def _wear_worst(who: Combatant, level: Severity) -> None:
    worn = [name for name in WOUND_TAGS if untag(who, name)]
    tag(who, max([f"{level} wound", *worn], key=WOUND_TAGS.index), lasting=True)


def take_stock(table: Table, who: Combatant) -> None:
    """Make the critical condition agree with the hit points."""
    sheet = who.sheet
    if sheet.hp is None:
        return
    sheet.non_lethal = min(sheet.non_lethal, (sheet.max_hp or 0) - sheet.hp)
    if sheet.hp <= 0 and not who.has(CRITICAL):
        tag(who, CRITICAL)
        sheet.adrenaline = max(sheet.adrenaline, table.house.adrenaline)
        table.say(f"{who} is in critical condition")
    elif sheet.hp > 0 and untag(who, CRITICAL):
        sheet.adrenaline = 0
        untag(who, FURIOUS)
        if untag(who, DOWN):
            catch_up(table, who)
        table.say(f"{who} is no longer critical")


def heal(table: Table, who: Combatant, amount: int, *, lethal: bool) -> None:
    """Plain healing mends lethal damage first, and then the rest."""
    sheet = who.sheet
    if not lethal:
        amount = min(amount, sheet.non_lethal)
    table.say(f"{who} heals {amount if lethal else who.private(amount, 'some bruises')}")
    with table.wounding(who, amount, LETHAL if lethal else NON_LETHAL, healing=True):
        sheet.non_lethal -= 0 if lethal else amount
        sheet.regain(amount)
        take_stock(table, who)
        if sheet.hp == sheet.max_hp and not sheet.damage_taken:
            sheet.non_lethal, track(table, who).wounded = 0, None
            for name in (*WOUND_TAGS, "bleeding"):
                untag(who, name)


def rest(table: Table, who: Combatant, minutes: int) -> None:
    sheet, house = who.sheet, table.house
    if who.has(DEAD):
        return
    if minutes >= house.breather and sheet.endurance != sheet.max_endurance:
        sheet.endurance = sheet.max_endurance
        table.say(f"{who} regains all Endurance")
    if bruises := min(sheet.non_lethal, minutes // house.non_lethal_rest):
        heal(table, who, bruises, lethal=False)
    lost = sheet.damage_taken if sheet.hp is None else (sheet.max_hp or 0) - sheet.hp
    if mended := min(lost, minutes // house.lethal_rest):
        heal(table, who, mended, lethal=True)
