"""How `turnlight simulate` plays."""

from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.qard import piles, targets, weapons, wounds
from turnlight_rules.systems.qard.actions import is_skilled
from turnlight_rules.systems.qard.cardplay import BEST
from turnlight_rules.systems.qard.state import Combatant, Table, holds_cards
from turnlight_rules.systems.qard.turn import FOLLOW
from turnlight_rules.systems.qard.weapons import ANY_OBJECT, Arm

TACTICS = (
    "Everyone declares an attack on their last target, else a foe at random, with the weapon or "
    "power that wounds it most. PCs make the best play, never push, and discard as few cards as "
    "they can. The Narrator spends doom whenever it would turn an action."
)
_NARRATORS = (2, 4, 5, 6, 8)  # A fair spread of the Narrator's cards,
_PLAYS = (5, 7, 9, 11, 15)  # and of what a best play adds.


def choice(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the common tactic."""
    keys = {option.key for option in prompt.choices if not (option.blocked or option.unlisted)}
    who = table.fight.get(prompt.who)
    if who and prompt.id == "discard" and not table.state.real:
        hand = piles.faces(table.fight, piles.hand_of(table, who))
        return str(piles.held(wounds.cheapest(hand, who.sheet.wounds)))
    if who and prompt.kind == "turn":
        if not any(one.side != who.side for one in table.standing()):
            return DONE
        wanted = (FOLLOW, "change" if targets.is_moot(table, who) else _way_to_attack(table, who))
        return next((key for key in wanted if key in keys), DONE)
    if who and prompt.id.startswith("weapon."):
        maneuver = prompt.id.removeprefix("weapon.")
        touches: list[Arm] = [power for power in who.sheet.powers if power.touch]
        offered = touches if maneuver == "touch" else weapons.arms(who, maneuver)
        return prompt.options[offered.index(_best(table, who, offered))].key
    return BEST if BEST in keys else None


def _way_to_attack(table: Table, who: Combatant) -> str:
    held = weapons.wielded(who)
    best = _best(table, who, [held, *weapons.arms(who)])
    return "attack" if best is held else weapons.as_written(best).maneuver


def _best(table: Table, who: Combatant, arms: list[Arm]) -> Arm:
    """The first of those that wound most. Nobody counts on an object to throw."""
    last = table.fight.get(who.target)
    foes = [one for one in table.standing() if one.side != who.side]
    target = last if last in foes else next(iter(foes), None)
    usable = [arm for arm in arms if arm.name != ANY_OBJECT]
    if target is None or not usable:
        return arms[0]
    return max(usable, key=lambda arm: _wounds(table, who, arm, target))


def _wounds(table: Table, who: Combatant, arm: Arm, target: Combatant) -> int:
    """In all, over the spread of cards."""
    house, means, sheet = table.house, weapons.as_written(arm), target.sheet
    rating = getattr(who.sheet, means.suit) or 0 if means.intensity is None else means.intensity
    needed = house.easy + (getattr(sheet, means.against) or 0)
    needed -= house.skill_levels * house.level if is_skilled(who, means.skills) else 0
    mental = means.against in ("intellect", "willpower")
    stops = (getattr(sheet, means.against) or 0) if mental else (sheet.strength or 0) + sheet.armor
    fixed = means.intensity is not None and house.power_damage == "intensity"
    total = 0
    for narrator in _NARRATORS:
        for card in _PLAYS if holds_cards(who) else [narrator] * len(_PLAYS):
            if rating + card >= needed + (0 if holds_cards(target) else narrator):
                total += max(0, (rating if fixed else rating + card + means.bonus) - stops)
    return total
