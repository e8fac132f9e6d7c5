"""What is on offer at an offense, and what its owner should be reminded of."""

from turnlight_rules.mobs import same_again, still_a_target
from turnlight_rules.prompts import Option
from turnlight_rules.systems.timebar import (
    attack,
    movement,
    ranges,
    saves,
    shields,
    shooting,
    situation,
    waves,
)
from turnlight_rules.systems.timebar.costs import priced
from turnlight_rules.systems.timebar.state import (
    COWERING,
    FURIOUS,
    GRAPPLED,
    Combatant,
    Fight,
    Table,
    track,
)

PLAIN = {"weapon": "Attack", "fast": "Fast", "combat": "Combat", "non_combat": "Non-combat"}
_READY = Option("ready", "Ready", "wait for a trigger")
_OTHER = Option("other", "Other time", "say how long")


def options(table: Table, who: Combatant) -> list[Option]:
    """The first two sit on A and B."""
    fight = table.fight
    if fight.scene.level == "turns":
        plain = [priced(fight, who, key, label) for key, label in PLAIN.items()]
        return [
            *plain,
            priced(fight, who, "power", "Power"),
            priced(fight, who, "delay", "Delay"),
            _READY,
            _OTHER,
        ]
    first, *attacks = attack.options(fight, who)
    throws = attack.throws(fight, who)
    if who.sheet.weapon.missile:
        attacks.insert(0, priced(fight, who, "aim", "Aim", "+1 die"))
    else:
        attacks.append(
            priced(
                fight, who, "feint", "Feint", "throws them off", movement.after_a_step(fight, who)
            )
        )
    found = [
        first,
        *_again(table, who, [first, *attacks, *throws]),
        attacks[0],
        Option("situation", "Situation", "facing, range, cover"),
        *free_actions(fight, who),
        *attacks[1:],
        priced(fight, who, "delay", "Delay", "clears penalties"),
        _READY,
        *_moves(fight, who),
        *_handling(fight, who),
        priced(fight, who, "non_combat", "Non-combat", "a potion, a door"),
        _OTHER,
        *throws,
    ]
    if who.sheet.weapon.throwable and not who.sheet.weapon.missile:
        found.append(priced(fight, who, "aim", "Aim", "+1 die to a throw"))
    if who.sheet.thrown:
        found.append(priced(fight, who, "retrieve", "Pick up", "what was thrown"))
    found += ranges.others_steps(fight, who)
    if first.blocked:  # What would let them attack again comes up to B.
        found.sort(key=lambda one: (one is not first, one.key not in ("stand", "reload")))
    return found


def _again(table: Table, who: Combatant, attacks: list[Option]) -> list[Option]:
    last = table.state.again
    if last and (target := still_a_target(table, who, last.target)):
        return [same_again(who, target, one.blocked) for one in attacks if one.key == last.action]
    return []


def free_actions(fight: Fight, who: Combatant) -> list[Option]:
    """What costs no time, and so can also be done off turn."""
    own, found = track(fight, who), []
    if loser := ranges.beaten(fight, who):
        found += ranges.steps(fight, who, loser, "free, ")
    if who.sheet.passions:
        found.append(Option("passion", "Passion", "free"))
    if own.may_restart or own.ticks:
        found.append(Option("wave", "New wave", "1 Endurance", waves.cannot_restart(fight, who)))
    return found


def _moves(fight: Fight, who: Combatant) -> list[Option]:
    held, slowed = movement.cannot_move(who), bool(who.sheet.maneuver_penalties)
    unfree = held or movement.after_a_step(fight, who)
    dice = "use a die" if track(fight, who).sprint else "1 Endurance"
    found = [
        priced(fight, who, "run", "Run", "1 space" if slowed else "2 spaces", unfree),
        priced(fight, who, "sprint", "Sprint", dice, unfree or movement.cannot_sprint(fight, who)),
        Option("zone", "Zone run", "without a map", held),
    ]
    if movement.no_free_step(fight, who):
        found.append(priced(fight, who, "step", "Step", "or change range", held))
    else:
        found.append(Option("free_step", "Free step", "1 space and a turn"))
    if who.has(GRAPPLED):
        found.append(priced(fight, who, "escape", "Break free", "Wrestling"))
    return found


def _handling(fight: Fight, who: Combatant) -> list[Option]:
    sheet, weapon, found = who.sheet, who.sheet.weapon, []
    if who.has(COWERING):
        found.append(priced(fight, who, "stand", "Stand up"))
    elif sheet.shield:
        found.append(priced(fight, who, "cower", "Cower", "cover +2", shields.cannot_cower(who)))
    if weapon.ammo is not None and weapon.ammo < weapon.magazine:
        found.append(priced(fight, who, "reload", "Reload"))
    if shooting.spares(who):
        found.append(priced(fight, who, "swap", "Swap weapon"))
    if sheet.adrenaline and not who.has(FURIOUS):
        found.append(priced(fight, who, "fury", "Fury", "turn adrenaline to attack"))
    if who.tags:
        found.append(Option("wave_tag", "Wave tag", "a tag ends with the wave"))
    return found


def reminders(fight: Fight, who: Combatant) -> str:
    if fight.scene.level == "turns":
        return ""
    own = track(fight, who)
    notes = situation.summary(fight, who)
    if save := saves.owed(fight, who):
        notes.append(f"Needs a {save} to act")
    if own.ticks and not waves.cannot_restart(fight, who):
        notes.append("May start a new wave")
    if ranges.beaten(fight, who):
        notes.append("May change range")
    notes += [f"Under More: {one.label}" for one in ranges.others_steps(fight, who)]
    if reason := movement.no_free_step(fight, who):
        notes.append(f"No free step: {reason}")
    return " · ".join(notes)
