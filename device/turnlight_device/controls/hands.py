"""Raised hands. Off turn, A asks to react; nothing changes until the GM lets it happen."""

from turnlight_device.controls.desk import Desk
from turnlight_device.inputs import GM
from turnlight_rules.engine import Moment
from turnlight_rules.state import AnyCombatant


def able(desk: Desk) -> dict[int, list[AnyCombatant]]:
    """By seat, those who could raise a hand."""
    seats: dict[int, list[AnyCombatant]] = {}
    moment = desk.game.moment
    if moment and desk.game.running and _has_begun(moment):
        view = desk.public
        for who in view.combatants:
            if who.seat and not view.system.is_out(who):
                seats.setdefault(who.seat, []).append(who)
    return seats


def _has_begun(moment: Moment) -> bool:
    """There is nothing to react to while the order is first being settled."""
    system, fight = moment.system, moment.fight
    return (
        system.active(fight) is not None or system.round(fight) is None or bool(system.order(fight))
    )


def raised(desk: Desk) -> dict[int, list[AnyCombatant]]:
    seats = able(desk) if desk.hands else {}
    return {seat: seats[seat] for seat in desk.hands if seat in seats}


def waiting(desk: Desk) -> dict[int, list[AnyCombatant]]:
    """Raised hands; then, as the console's, the foes who have an action to take off turn."""
    view = desk.view if desk.game.running else None
    poised = (
        [who for who in view.system.poised(view.fight) if who.id not in view.hidden] if view else []
    )
    return raised(desk) | ({GM: poised} if poised else {})


def toggle(desk: Desk, seat: int) -> bool:
    if seat in desk.hands:
        desk.lower_hand(seat)
    elif seat in able(desk):
        desk.raise_hand(seat)
    else:
        return False
    return True
