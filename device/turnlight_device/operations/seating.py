"""Giving a player's phone a seat."""

from msgspec.structs import replace

from turnlight_device.files.web_settings import Phone, Seated
from turnlight_device.game import Game
from turnlight_device.operations.pairing import Pairing, PairingRequest
from turnlight_device.operations.sheets import free_seat
from turnlight_rules import limits
from turnlight_rules.corrections import Set
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.view import View


def characters(moment: Moment | None) -> dict[str, int]:
    """Whom a phone may ask to play, with their seats or 0. Between fights, the seats themselves."""
    playing = View(moment).people if moment and not moment.fight.scene.over else []
    named = {who.name: who.seat or 0 for who in playing if who.pc}
    return named or {f"Seat {seat}": seat for seat in range(1, limits.SEATS + 1)}


def seat_phone(game: Game, phones: Pairing[Seated], request: PairingRequest) -> int:
    """A character who has no seat is given a free one."""
    seat = characters(game.moment).get(request.character, request.seat)
    if not seat:
        everyone = game.now.fight.combatants
        ids = [who.id for who in everyone if who.pc and who.name == request.character]
        if not (ids and (seat := free_seat(everyone) or 0)):
            phones.turn_away(request)
            raise Refused(f"there is no seat for {request.character}")
        game.correct(Set(ids, "seat", seat))
    phones.let_in(request, seat)
    return seat


def following(phones: list[Phone], moment: Moment) -> list[Phone]:
    """Each at its character's seat, so that no player is shown another's hand.

    One whose character is not in the fight keeps its seat. One with nowhere to go is left out.
    """
    seats = {who.name: who.seat for who in moment.fight.combatants if who.pc}
    placed = {one.seat: one for one in phones if seats.get(one.character) == one.seat}
    rest = []
    for one in [one for one in phones if placed.get(one.seat) is not one]:
        if (seat := seats.get(one.character)) and seat not in placed:
            placed[seat] = replace(one, seat=seat)
        else:
            rest.append(one)
    for one in rest:
        if one.character not in seats or one.seat not in seats.values():
            placed.setdefault(one.seat, one)
    return list(placed.values())
