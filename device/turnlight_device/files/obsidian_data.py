"""The data.json of Obsidian's Initiative Tracker plugin: its parties and its saved encounters."""

from collections.abc import Set
from functools import partial

from msgspec import Raw

from turnlight_device.files import found as shared
from turnlight_device.files.found import Draft, Fields, NoEncounter, Offer, foreign, listed
from turnlight_device.files.improved_initiative import number_twins
from turnlight_device.files.lazy_json import whole
from turnlight_device.files.monsters.stat_block import figure, items, table, words
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted

_EVERYONE = "Party"


def fits(keys: Set[str]) -> bool:
    return "players" in keys and not keys.isdisjoint(("parties", "encounters", "statuses"))


def offers(members: dict[str, Raw], system: str | None) -> list[Offer]:
    data = {
        key: whole(members[key])
        for key in ("players", "parties", "encounters", "state")
        if key in members
    }
    saved = [(key, table(one)) for key, one in table(data.get("encounters")).items()]
    saved.append(("Current fight", table(data.get("state")) | {"name": ""}))
    found = [
        Offer(name := words(one.get("name")) or key, partial(_fight, name, one, system))
        for key, one in saved
        if one.get("creatures")
    ]
    players = [table(one) | {"player": True} for one in items(data.get("players"))]
    parties = [table(one) for one in items(data.get("parties"))]
    if len(parties) + len(found) > shared.ENCOUNTERS:
        raise Refused(shared.TOO_MANY_ENCOUNTERS)
    shared.check_crowd(len(players))
    alone, known = players, {words(one.get("name")): one for one in players}
    for party in parties:
        named = filter(None, map(words, items(party.get("players"))))
        if own := [known.get(who, {"name": who, "player": True}) for who in named]:
            name, alone = words(party.get("name")), [one for one in alone if one not in own]
            found.append(Offer(name, partial(_fight, name, {"creatures": own}, system), aside=True))
    if players and _EVERYONE not in (offer.name for offer in found):
        everyone = partial(_fight, _EVERYONE, {"creatures": players}, system)
        found.append(Offer(_EVERYONE, everyone, spare=not alone, aside=True))
    if not found:
        raise NoEncounter("it holds no players and no saved encounter")
    return found


def _fight(name: str, saved: Fields, system: str | None) -> Draft:
    everyone = [table(one) for one in items(saved["creatures"])]
    shared.check_crowd(len(everyone))
    begun = saved.get("state") is True
    notes = ["the fight starts again from round 1"] if begun else []
    if off := [words(one.get("name")) for one in everyone if one.get("enabled") is False]:
        notes.append(f"left out, since they are disabled: {listed(off)}")
    everyone = [one for one in everyone if one.get("enabled") is not False]
    entries = [_entry(one, begun, notes) for one in everyone]
    number_twins(entries, [one.get("number") or None for one in everyone])
    places = [f"combatant {n} ({quoted(one['name'])})" for n, one in enumerate(entries, 1)]
    return foreign(name, entries, places, system, notes)


def _entry(one: Fields, begun: bool, notes: list[str]) -> Fields:
    kind = words(one.get("name"))
    name = words(one.get("display")) or kind

    def number(*keys: str) -> float | None:
        for key in keys:
            value = next(iter(items(one.get(key))), None)
            read = value if isinstance(value, float) else figure(value)
            if read is not None:
                return read
            if words(value):
                notes.append(f"left out the {key} of {quoted(name)}: {quoted(value)} is no number")
        return None

    full = number("currentmaxhp") or number("hp") or None  # The plugin writes 0 for unknown.
    now, initiative = number("currenthp"), number("initiative")
    entry = {
        "name": name,
        "side": "pc" if one.get("player") is True or one.get("friendly") is True else "npc",
        "hidden": one.get("hidden") is True or None,
        "hp": (full if now is None else now) if full else now or None,
        "max_hp": full,
        "temp_hp": number("temphp") or None,
        "ac": number("currentac", "ac") or None,
        "initiative_bonus": number("modifier") or None,
        "initiative": initiative if begun else initiative or None,
        "tags": [words(table(tag).get("name", tag)) for tag in items(one.get("status"))] or None,
        "stat_block": kind if kind != name and one.get("player") is not True else None,
    }
    return {field: value for field, value in entry.items() if value is not None}
