"""A filled-in form as corrections to a fight: all of them, or none."""

from contextlib import suppress

import msgspec

from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.game import Game
from turnlight_device.operations.errors import check_unchanged
from turnlight_rules import corrections as gm
from turnlight_rules.corrections import COMMON
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.fields import read
from turnlight_rules.state import AnyCombatant, Data


def present(moment: Moment, id: int) -> AnyCombatant:
    if who := moment.fight.get(id):
        return who
    raise Refused("they are no longer in the fight")


def values(moment: Moment, id: int | None) -> Fields:
    """A combatant's fields, or with no id the house rules, exactly as a browser gets them."""
    fields = msgspec.structs.asdict(_held(moment, id))
    if id is not None:
        fields |= {name: getattr(present(moment, id), name) for name in COMMON}
    found: Fields = msgspec.json.decode(msgspec.json.encode(fields))
    return found


def edit(game: Game, id: int | None, changes: Fields, was: Fields) -> None:
    """`was` holds the `values` that the GM was looking at."""
    now = values(game.now, id)
    check_unchanged(now, was, changes.keys() & now.keys())
    for correction in _corrections(game.now, id, changes):
        game.correct(correction)


def check_campaign(game: Game, name: object) -> None:
    """Before a fight is moved into it. An empty name is none."""
    if wanted := str(name).strip():
        campaign = Campaigns(game.data).load(wanted)
        if campaign.system != game.now.system.id:
            raise Refused(f"{campaign.name} is for {campaign.system}, not {game.now.system.id}")


def _corrections(moment: Moment, id: int | None, changes: Fields) -> list[gm.Correction]:
    """In an order that is known to work. A null puts a field back to its default."""
    held = _held(moment, id)
    defaults = msgspec.to_builtins(msgspec.structs.asdict(type(held)()))
    changes = {name: defaults.get(name) if new is None else new for name, new in changes.items()}
    own = {name: new for name, new in changes.items() if id is None or name not in COMMON}
    read(type(held), msgspec.to_builtins(held) | own)

    def put(name: str, value: object) -> gm.Correction:
        return gm.SetHouse(name, value) if id is None else gm.Set([id], name, value)

    plain = [put(name, new) for name, new in changes.items()]
    try:
        return _tried(moment, plain)
    except Refused:
        # Fields can hold each other fast, as when the weapon in hand is renamed: let one go first.
        for name in reversed(own):
            others = [put(other, new) for other, new in changes.items() if other != name]
            with suppress(Refused):
                return _tried(moment, [put(name, defaults[name]), *others, put(name, own[name])])
        raise


def _held(moment: Moment, id: int | None) -> Data:
    held: Data = moment.fight.house if id is None else present(moment, id).sheet
    return held


def _tried(moment: Moment, corrections: list[gm.Correction]) -> list[gm.Correction]:
    for correction in corrections:
        moment = moment.correct(correction)
    return corrections
