"""What someone may do on their turn, and off it."""

from turnlight_rules.hitpoints import DOWN
from turnlight_rules.mobs import AGAIN, mobs_target, same_again
from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.classic import counters, dying, initiative
from turnlight_rules.systems.classic.attack import (
    ATTACK,
    POWER,
    announce,
    attack,
    attack_options,
    attacks_of,
    blast,
    usual_attacks,
)
from turnlight_rules.systems.classic.initiative import DELAYING, READY
from turnlight_rules.systems.classic.sheet import Attack, Combatant, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import untag

_HEAL, _USE, _OTHER = "heal", "use", "other"


async def take_turn(table: Table, who: Combatant) -> bool:
    """Play one choice; true if it ends the turn."""
    if await dying.struggle(table, who):
        return True
    state, last = table.state, mobs_target(table, who)
    key = await table.turn(who, _options(table, who, last))
    if key == "delay":
        initiative.delay(table, who)
    elif key == "ready":
        initiative.ready(table, who)
    elif key == _HEAL:
        await _heal(table, who)
    elif key == _USE:
        await counters.use(table, who, who.sheet.counters)
    elif key.startswith(POWER):
        announce(table, who, attacks_of(who)[key])
    elif key != DONE:
        routine = usual_attacks(who)
        how = attacks_of(who)[routine[state.swings % len(routine)] if key == AGAIN else key]
        if target := await _strike(table, who, how, last if key == AGAIN else None):
            who.target = state.struck = target.id
        state.swings += 1
        if how.save and not how.times:
            state.blasted.append(who.id)
        if how.save or state.swings >= len(routine):
            state.swings = 0
            state.finish(who.id)
    return key in (DONE, "ready")


def _options(table: Table, who: Combatant, last: Combatant | None) -> list[Option]:
    state, down = table.state, "down" if who.has(DOWN) else ""
    others = [Option("delay", "Delay"), Option("ready", "Ready", blocked=down)]
    # Whoever has acted can't also put the turn off; nor is a further turn theirs to put off.
    if state.finished or state.swings or state.active != who.turn:
        others = [same_again(who, last)] if last else []
    if table.scene.level == "turns":
        return others
    options = [*attack_options(who, attacks_of(who), down), *others]
    if table.house.played:
        options.append(Option(_HEAL, "Heal", "a spell or a potion", down, rare=True))
    if who.sheet.counters:
        options.append(Option(_USE, "Use…", "a limited use", down, rare=True))
    return options


async def _strike(
    table: Table, who: Combatant, how: Attack, target: Combatant | None = None
) -> Combatant | None:
    if not how.harms:
        announce(table, who, how)
        return None
    if how.save:
        await blast(table, who, how)
        return None
    target = target or await table.target(who, "Attack whom?", _targets(table, who))
    await attack(table, who, target, how)
    return target


def _targets(table: Table, who: Combatant) -> list[Combatant]:
    """Anyone standing, and last the dying."""
    standing = [one for one in table.standing() if one is not who]
    fallen = (one for one in table.fight.combatants if one.has(DOWN) and one is not who)
    standing.sort(key=lambda one: one.side == who.side)
    return standing + [one for one in fallen if dying.rules_for(table, one)]


async def _heal(table: Table, who: Combatant) -> None:
    friends = [one for one in table.fight.combatants if one.side == who.side and not one.event]
    friends = [one for one in friends if not one.has(dying.DEAD)]
    friends.sort(key=lambda one: not one.has(DOWN))
    if patient := await table.someone(who, "Heal whom?", friends, id="patient"):
        amount = await table.number(
            who, f"Healing for {patient}", 1, 9999, 5, id="healing", about=patient
        )
        table.wound(patient, amount, "", healing=True)


async def react(table: Table, who: Combatant) -> None:
    if who.has(DELAYING) and table.state.place(who.turn) and who.turn != table.state.active:
        return initiative.step_in(table, who)
    key, special = _OTHER, attacks_of(who, off_turn=True)
    plain = {ATTACK: attacks_of(who)[usual_attacks(who)[0]]}
    if table.scene.level != "turns":
        used = counters.lacks(who, counters.REACTION)
        options = [
            *attack_options(who, special),
            Option(ATTACK, "Attack", blocked=used),
            Option(_OTHER, "Other", blocked=used),
        ]
        if who.sheet.counters:  # A boss resists a spell in its caster's turn.
            at = len(special) if counters.off_turn(who) else len(options)
            options.insert(at, Option(_USE, "Use…", "a limited use"))
        key = await table.choose(who, "Your reaction", options, done=BACK_OUT, id="reaction")
    if key == _USE:
        among = sorted(who.sheet.counters, key=lambda one: not one.off_turn)
        if (await counters.use(table, who, among)).off_turn:
            table.state.cut_in.append(who.id)
    elif key in special:
        table.state.cut_in.append(who.id)
    else:
        counters.spend(table, who, counters.REACTION)
        table.say(f"{who} takes the readied action" if untag(who, READY) else f"{who} reacts")
    if how := (special | plain).get(key):
        await _strike(table, who, how)
    return None


async def happen(table: Table, event: Combatant) -> None:
    """An event's turn: the GM plays it out, with HURT and TAG, and presses DONE."""
    await table.turn(event, [], event.sheet.notes, id="event")
    table.say(f"{event} has happened", detail=True)
