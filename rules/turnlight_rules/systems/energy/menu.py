"""What a combatant is offered, with each action's cost and the rule that forbids it."""

from msgspec.structs import replace

from turnlight_rules.mobs import NEXT_ONE, mobs_target, same_again
from turnlight_rules.prompts import Option
from turnlight_rules.systems.energy import arms, ranged
from turnlight_rules.systems.energy.attack import attack_cost
from turnlight_rules.systems.energy.blow import out_of_reach
from turnlight_rules.systems.energy.conditions import helpless
from turnlight_rules.systems.energy.defence import no_step
from turnlight_rules.systems.energy.effort import Cost, lacks, left
from turnlight_rules.systems.energy.engagement import contested
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.movement import pace_cost
from turnlight_rules.systems.energy.sheet import Combatant, Fight, Table
from turnlight_rules.systems.energy.situation import said_by, unreachable

_SITUATION = Option("situation", "Situation", "range, cover, posture", rare=True)
_LEAST = Cost(1)
_DISENGAGE = Option("disengage", "Disengage")


def turn_options(table: Table, who: Combatant) -> list[Option]:
    if table.scene.level == "turns":
        return [_DISENGAGE] if who.sheet.tally.engagement else _engage("")[:1]
    state, tally, stop = table.state, who.sheet.tally, helpless(who)
    first, *rest = actions(table, who)
    lead = []
    if tally.shaken:
        tried = "one try a turn" if state.times(who, "steady") else ""
        lead.append(Option("steady", "Steady", "a concentration check", tried))
    if contested(table.fight, who):
        fought = stop or _fought(table, who)
        lead.append(Option("exchange", "Exchange", "sealed stances", fought))
        feint = Option("feint", "Feint", "then the exchange", fought, rare=True)
        rest = [feint if option.key == feint.key else option for option in rest]
        first = replace(first, rare=True)
        rest[rest.index(_SITUATION)] = replace(_SITUATION, rare=False)
        rest.append(Option("disengage", "Disengage", blocked="withdraw in an exchange", rare=True))
    elif last := mobs_target(table, who):
        barred = first.blocked or out_of_reach(table.fight, who, last)
        rest.insert(0, replace(same_again(who, last, barred), who=last.id))
    if not tally.engagement:
        engage, grapple = _engage(stop)
        rest.insert(rest.index(_SITUATION), engage)
        rest += [grapple, Option("joint", "Team action", "each picks a part", stop, rare=True)]
    if who.mob and (who.id not in state.finished or able_to_go_again(table.fight, who)):
        rest.append(Option(NEXT_ONE, "Next one", "of the mob", rare=True))
    if who.mob and not tally.engagement:
        rest.append(Option("alone", "Engage alone", "the rest go on", stop, rare=True))
    return [*lead, first, *rest]


def able_to_go_again(fight: Fight, who: Combatant) -> list[int]:
    """The others of their mob who could attack once more, and haven't passed."""
    return [
        one.id
        for one in fight.sharing(who.turn)
        if not (one is who or fight.state.times(one, NEXT_ONE) or cannot_attack(fight, one))
    ]


def _fought(table: Table, who: Combatant) -> str:
    if table.house.exchange_each == "round":
        return "one exchange a round" if who.sheet.tally.exchanged == table.state.round else ""
    return "one exchange a turn" if table.state.times(who, "exchange", "feint", "alone") else ""


def _engage(stop: str) -> list[Option]:
    return [
        Option("engage", "Engage", "ends the turn", stop),
        Option("grapple", "Grapple", "engage; ends the turn", stop, rare=True),
    ]


def actions(table: Table, who: Combatant) -> list[Option]:
    """What can be done on one's turn or as a reaction. Attack comes first."""
    stop = helpless(who)
    held = _held(table.fight, who)
    weapon = arms.wielded(table.house, who)
    if held and not (table.watched or weapon.ranged):
        return [Option("attack", "Attack", blocked=held), _SITUATION, _change(who, weapon, stop)]
    attack, *others = _attacks(table, who, weapon)
    return [
        attack,
        *(_archery(table, who, weapon, stop) if weapon.ranged else ()),
        _SITUATION,
        *others,
        *(_manoeuvres(who, weapon, stop, held) if table.watched else [_change(who, weapon, stop)]),
    ]


def _held(fight: Fight, who: Combatant) -> str:
    engaged = "engaged: fight it out in an exchange" if contested(fight, who) else ""
    return helpless(who) or engaged


def cannot_attack(fight: Fight, who: Combatant, cost: Cost | None = None) -> str:
    """With the weapon in hand: at its full cost, unless another is given."""
    weapon = arms.wielded(fight.house, who)
    return (
        _held(fight, who)
        or unreachable(weapon, said_by(fight, who))
        or ranged.empty(weapon)
        or lacks(who, cost or attack_cost(fight.house, weapon))
    )


def _change(who: Combatant, weapon: Weapon, stop: str) -> Option:
    return Option("weapon", "Change weapon", who.private(weapon.name), stop, rare=True)


def _manoeuvres(who: Combatant, weapon: Weapon, stop: str, held: str) -> list[Option]:
    spare = left(who)
    step = stop or no_step(who)

    def costed(key: str, label: str, cost: Cost, known: bool) -> Option:
        hint = who.private(cost) if known else ""
        return Option(key, label, hint, held or lacks(who, cost), rare=True)

    def dialled(key: str, label: str, remaining: int | None) -> Option:
        blocked = stop or ("none left" if remaining == 0 else "")
        return Option(key, label, "", blocked, rare=True)

    laden = who.sheet.encumbrance is not None
    return [
        Option("walk", "Walk", blocked=step, rare=True),
        costed("run", "Run", pace_cost(who, sprint=False), laden),
        costed("sprint", "Sprint", pace_cost(who, sprint=True), laden),
        Option("duck", "Duck", "1 m, behind half cover", step or held, rare=True),
        _change(who, weapon, stop),
        Option("combine", "Combine", "several actions at once", stop, rare=True),
        Option("contest", "Overpower", "a contest of strength", stop, rare=True),
        dialled("physical", "Spend physical", spare.physical),
        dialled("mental", "Spend mental", spare.mental),
        dialled("time", "Spend time", spare.time),
    ]


def _attacks(table: Table, who: Combatant, weapon: Weapon) -> list[Option]:
    cost = attack_cost(table.house, weapon)
    blocked = cannot_attack(table.fight, who)
    hint = who.private(cost) if table.watched and weapon.power is not None else ""
    options, use = [Option("attack", "Attack", hint, blocked)], weapon.use
    if use != "ranged":
        weary = cannot_attack(table.fight, who, _LEAST)
        options.append(Option("light", "Light blow", "less power", weary, rare=True))
    if not table.watched:
        return options
    options.append(Option("feint", "Feint", "then attack", blocked, rare=True))
    options.append(Option("together", "Together", "all attack one foe", blocked, rare=True))
    if use == "melee" and weapon.name != arms.HANDS:
        options.append(Option("throw", "Throw", hint, blocked, rare=True))
    elif use == "thrown":
        options.append(Option("stab", "Stab", "keep hold of it", blocked, rare=True))
    return options


def _archery(table: Table, who: Combatant, weapon: Weapon, stop: str) -> list[Option]:
    house = table.house
    stop = stop or ranged.empty(weapon)
    loading = ranged.ready_now(house, who, weapon)
    full = (
        "already loaded" if weapon.ready >= min(weapon.shots, weapon.ammo or weapon.shots) else ""
    )
    unable = lacks(who, ranged.aim_cost(house, weapon, 1))
    aim = Option("aim", "Aim", "mental energy", stop or unable)
    ready = Option("ready", "Ready", who.private(loading), stop or full or lacks(who, loading))
    # B is the phase that comes next.
    return [aim, ready] if weapon.ready else [ready, aim]
