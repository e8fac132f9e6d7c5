"""Steps 4 and 5: what someone may do when their place in the order comes, or out of turn."""

from msgspec.structs import replace

from turnlight_rules.mobs import AGAIN, same_again, still_a_target
from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.qard import (
    changes,
    charge,
    contingent,
    defences,
    doom,
    feats,
    situation,
    targets,
    weapons,
)
from turnlight_rules.systems.qard.attacks import attack
from turnlight_rules.systems.qard.cardplay import BEST, Lead, push_limit
from turnlight_rules.systems.qard.deck import by_id
from turnlight_rules.systems.qard.declare import ATTACK, OTHER
from turnlight_rules.systems.qard.hands import is_dealt, look
from turnlight_rules.systems.qard.real_cards import taps
from turnlight_rules.systems.qard.state import Combatant, Contingent, Table, holds_cards
from turnlight_rules.table import BACK_OUT

FOLLOW = "follow"
_DEFENCES = [
    Option("dodge", "Dodge", "cards add to Agility"),
    Option("block", "Block", "cards add to Strength"),
    Option("shield", "Shield", "behind an object"),
    Option("interpose", "Interpose", "take a hit for someone"),
]
_PRIMARY_ONLY = "only as a primary action"
_DROPPED = "no foe stands: the attack is dropped"
# What each declaration leaves them free to do.
_COVERED = {
    ATTACK: (ATTACK, AGAIN, "strike", "blast", "charge"),
    OTHER: ("feat", "shield", "interpose"),
}


async def take_turn(table: Table, who: Combatant) -> bool | None:
    """True once their action is used, False if it isn't yet, and None for DONE."""
    if table.scene.level == "turns":
        await table.turn(who, [])
        return None
    follow, last = contingent.due(table, who), _last_target(table, who)
    follow = follow if follow and follow.kind != "action" else None
    options = [Option(FOLLOW, follow.kind.capitalize())] if follow else _actions(table, who, last)
    allowed = {one.key for one in options if not one.blocked}
    ready = next((key for key in (FOLLOW, AGAIN, ATTACK) if key in allowed), "")
    if ready and holds_cards(who) and table.state.real and table.scene.level == "full":
        options += taps(table.fight)  # A tap is the attack and its first card at once.
    key = await table.turn(who, options + _asides(table, who), _hint(table, who, follow))
    first: Lead = by_id(table.house.deck).get(key)
    if first:
        key = ready
    elif key == AGAIN and is_dealt(table.fight, who):
        first = BEST
    if key == DONE:
        return None
    if key == "change":
        return not await changes.change(table, who)
    if await _aside(table, who, key):
        return False
    if follow:
        await _follow_up(table, who, follow, first)
    else:
        await _act(table, who, key, last, first)
    return True


async def react(table: Table, who: Combatant) -> None:
    """A raised hand: defend ahead of one's turn, or play cards for something else."""
    plan = table.state.plan(who)
    if table.scene.level == "turns" or table.system.is_out(who):
        return table.say(f"{who} reacts")
    acted = plan.spent or (who.turn == table.state.active and who.id in table.state.finished)
    used = "the action is already used" if acted or plan.guard is not None else ""
    options = [
        Option("defend", "Defend", "in place of the action", used),
        Option("feat", "Feat", "any card play"),
        Option("extra", "Contingent", "one more action this exchange"),
    ]
    text = "Out of turn"
    key = await table.choose(who, text, options + _asides(table, who), done=BACK_OUT, id="reaction")
    if key == "defend":
        defence = await table.pick(who, "Which defence?", _DEFENCES, done=BACK_OUT, id="defence")
        free = plan.declared in ("", defence) or defence in _COVERED.get(plan.declared, ())
        if free or await changes.change(table, who):
            await defences.take_up(table, who, defence)
    elif key == "feat":
        await feats.feat(table, who)
    elif key == "extra":
        table.state.own_plan(who).contingents.append(Contingent())
        table.say(f"{who} gains a contingent action")
    else:
        await _aside(table, who, key)
    return None


def _actions(table: Table, who: Combatant, last: Combatant | None) -> list[Option]:
    """Those that were declared come first. The rest need a change, or the GM's leave."""
    primary = table.state.phase != "contingent"
    options = [Option(ATTACK, "Attack", who.private(weapons.wielded(who).name))]
    if is_dealt(table.fight, who):
        options.append(Option(AGAIN, "Best play", f"at {last}" if last else "attack with no peek"))
    elif last:
        options.append(same_again(who, last))
    declared = table.state.plan(who).declared if primary else ""
    options += [
        Option("strike", "Strike", "choose a weapon", rare=True),
        Option("blast", "Blast", "shoot, throw or use a power", rare=True),
        Option("charge", "Charge", "hits later", "" if primary else _PRIMARY_ONLY, rare=True),
        Option("feat", "Feat", "any other action", rare=declared != OTHER),
        *[replace(one, rare=True, blocked="" if primary else _PRIMARY_ONLY) for one in _DEFENCES],
    ]
    if targets.all_fallen(table, who) and not targets.is_moot(table, who):
        attacks = _COVERED[ATTACK]
        options = [replace(one, blocked=_DROPPED) if one.key in attacks else one for one in options]
    if not declared:
        return options
    moot = targets.is_moot(table, who)
    covered = () if moot else _COVERED.get(declared, ())
    blocked = f"{'the attack is moot' if moot else f'{declared} was declared'}: change it first"
    return [
        *(one for one in options if one.key in covered),
        replace(changes.change_option(table, who), rare=declared == ATTACK and not moot),
        *(replace(one, blocked=blocked, rare=True) for one in options if one.key not in covered),
    ]


def _asides(table: Table, who: Combatant) -> list[Option]:
    """What costs no action."""
    options = [Option("situation", "Situation", "difficulty and cover", rare=True)]
    if holds_cards(who) and not table.state.real:
        options.append(Option("hand", "My hand", rare=True))
    elif holds_cards(who) and table.scene.level == "books":
        options.append(Option("push", "Push", "lose a card", push_limit(who), rare=True))
    if not who.pc and table.state.bank:
        options.append(Option("doom", "Doom", "spend from the bank", rare=True))
    return options


async def _aside(table: Table, who: Combatant, key: str) -> bool:
    if key == "situation":
        await situation.choose(table, who)
    elif key == "hand":
        await look(table, who)
    elif key == "push":
        await feats.note_push(table, who)
    elif key == "doom":
        await doom.visit(table)
    else:
        return False
    return True


async def _act(table: Table, who: Combatant, key: str, last: Combatant | None, first: Lead) -> None:
    if key in defences.DOING:
        return await defences.take_up(table, who, key)
    plan = table.state.own_plan(who)
    if plan.declared in defences.DOING and table.state.phase != "contingent":
        plan.declared = ""  # The GM has let them drop their defence.
    if key == "feat":
        return await feats.feat(table, who)
    if key == "charge":
        return await charge.set_off(table, who)
    if last and key == AGAIN and first != BEST:
        target = last
    else:
        target = await targets.choose(table, who, last if key == AGAIN else None)
    chosen = key in ("strike", "blast")
    arm = await weapons.choose_arm(table, who, key) if chosen else weapons.wielded(who)
    return await attack(table, who, target, await weapons.means_of(table, who, arm), first=first)


async def _follow_up(table: Table, who: Combatant, follow: Contingent, first: Lead) -> None:
    if follow.kind == "charge":
        return await charge.hit(table, who, follow, first)
    powers = [power for power in who.sheet.powers if power.touch]
    if powers and (target := table.fight.get(follow.target)):
        power = await weapons.choose_among(table, who, "touch", powers)
        await attack(table, who, target, await weapons.means_of(table, who, power), first=first)
    return None


def _last_target(table: Table, who: Combatant) -> Combatant | None:
    usual = (who.mob and table.state.struck) or who.target
    last = still_a_target(table, who, targets.named(table, who) or usual)
    return last if last and not last.hidden else None


def _hint(table: Table, who: Combatant, follow: Contingent | None) -> str:
    plan = table.state.plan(who)
    if follow:
        unsure = follow.kind == "touch" and table.scene.level != "full"
        target = table.fight.get(follow.target) or "the object"
        return f"The {follow.kind} lands on {target}" + (", if the strike did" if unsure else "")
    if plan.declared in defences.DOING and table.state.phase != "contingent":
        return f"{who} {defences.DOING[plan.declared]} this exchange"
    if targets.is_moot(table, who):
        return "The target is gone: the attack is moot"
    if targets.all_fallen(table, who):
        return _DROPPED.capitalize()
    notes = (
        "A level harder, for the change" if plan.changed else "",
        situation.summary(table, who),
    )
    return " · ".join(filter(None, notes))
