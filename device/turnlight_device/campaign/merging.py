"""Bringing two copies of a campaign together, value by value, against the last that both had."""

from collections.abc import Callable, Hashable
from copy import deepcopy
from functools import partial
from typing import Any

from msgspec import convert

from turnlight_device.campaign import condition as state
from turnlight_device.campaign.campaign_file import rechecked
from turnlight_device.campaign.changes import ABSENT_HERE, Change, Difference
from turnlight_device.campaign.identities import keeping_identities
from turnlight_device.campaign.model import (
    ABSENT,
    ID,
    MEMBER,
    Campaign,
    Heading,
    identity,
    sheet_of,
)
from turnlight_device.files.canonical import canonical_entry, written
from turnlight_device.files.found import Fields
from turnlight_device.folders import Age
from turnlight_device.names import numbered, who_key
from turnlight_device.wording import worded
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_names
from turnlight_rules.roster import CommonFields
from turnlight_rules.state import Condition
from turnlight_rules.systems import load_system

Wants = Callable[[Difference], bool]
_Key = Callable[[Fields], Hashable]
_SETTINGS = [name for name in field_names(Heading) if name not in ("name", "system", "rested")]


class Merge:
    """`result` is ours, with each of their differences that is wanted. Raises Refused."""

    def __init__(
        self, base: Campaign | None, ours: Campaign, theirs: Campaign, wants: Wants
    ) -> None:
        self._base, self._ours, self._theirs, self._wants = base, ours, theirs, wants
        self._system = load_system(ours.system)
        self.result = deepcopy(ours)
        self.added: list[str] = []
        self._weigh_play()
        self._settings()
        with keeping_identities(self.result):
            for kind in ours.rosters():
                self._roster(kind)
        self._records()

    def _weigh_play(self) -> None:
        base, ours, theirs = self._base, self._ours, self._theirs
        old, here, there = (
            {one.id for one in c.reviewed} if c else set() for c in (base, ours, theirs)
        )
        # Wounds that both sides have carried over since the base are no side's change.
        self._base_has_wounds = base is not None and not (here & there) - old
        rested = base is None or not base.rested == ours.rested == theirs.rested
        self._both_fought = bool(here - there and there - here) and not rested
        self._by_play: Age = "conflict"  # With no base, the side that has played on is the newer.
        if (here, ours.rested) != (there, theirs.rested):
            if here <= there and ours.rested <= theirs.rested:
                self._by_play = "newer"
            elif there <= here and theirs.rested <= ours.rested:
                self._by_play = "older"

    def _settings(self) -> None:
        def settings(campaign: Campaign) -> Fields:
            house = written(self._system.house, campaign.house)
            tables = {"house": house, "condition": {c["name"]: c for c in campaign.conditions()}}
            return {name: getattr(campaign, name) for name in _SETTINGS} | tables

        here = settings(self._ours)
        taken = self._values(
            "", settings(self._base) if self._base else None, here, settings(self._theirs)
        )
        wanted = state.patched(here, taken)
        for name in (name for name in here if wanted.get(name) != here[name]):
            value = wanted.get(name)
            if name == "condition":
                value = convert(list(wanted[name].values()), list[Condition])
            setattr(self.result, name, value)

    def _roster(self, kind: str) -> None:
        ours, theirs = self.result.rosters()[kind], self._theirs.rosters()[kind]
        base = self._base.rosters()[kind] if self._base else []
        gone_here, gone_there = (one.removed.get(kind, []) for one in (self._ours, self._theirs))
        # Whoever was removed by Turnlight is not somebody else under another id.
        gone = {*gone_here, *gone_there}
        by_name, by_sheet = (partial(_unless_in, gone, way) for way in (_name, _sheet))
        was_ours, was_theirs = (
            _pairs(one, base, identity, by_name, by_sheet) for one in (ours, theirs)
        )
        forebears = {entry: id(old) for entry, old in (was_ours | was_theirs).items()}
        ways = (lambda one: forebears.get(id(one)), identity, by_name)
        twins = _pairs(theirs, ours, *ways, *([] if self._base else [by_sheet]))
        paired = set(map(id, twins.values()))
        for mine in [one for one in ours if id(one) not in paired]:
            old = was_ours.get(id(mine))
            if old or (not self._base and identity(mine) in gone_there):
                age: Age = "conflict" if old and old != mine else "newer"
                if self._wants(Difference(self._about(mine["name"]), f"a {kind}", "removed", age)):
                    ours.remove(mine)
        for other in theirs:
            old = was_theirs.get(id(other))
            if twin := twins.get(id(other)):
                self._entry(kind, old or was_ours.get(id(twin)), twin, other)
                continue
            removed = bool(old) or (not self._base and identity(other) in gone_here)
            age = "conflict" if old and old != other else "older" if removed else "newer"
            here = "removed" if removed else ABSENT_HERE
            if self._wants(Difference(self._about(other["name"]), here, f"a {kind}", age)):
                ours.append(deepcopy(other))
                self.added.append(other["name"])
        names: set[str] = set()  # Each side may have given one name to another.
        for one in ours:
            one["name"] = next(name for name in numbered(one["name"]) if who_key(name) not in names)
            names.add(who_key(one["name"]))

    def _entry(self, kind: str, old: Fields | None, mine: Fields, other: Fields) -> None:
        if mine == other and (old in (None, mine) or kind != MEMBER):
            return
        here, there = self._flat(kind, self._ours, mine), self._flat(kind, self._theirs, other)
        base = self._flat(kind, self._base, old) if self._base and old else None
        # A rename leaves the first name behind as the id, which tells who made it.
        renamed: Age = (
            "conflict" if (ID in mine) == (ID in other) else "older" if ID in mine else "newer"
        )
        taken = self._values(mine["name"], base, here, there, kind == MEMBER, renamed)
        if not taken:
            return
        wanted = state.patched(here, taken)
        tops = {state.steps(path)[0] for path in taken}
        as_written = tops if kind != MEMBER else tops & set(self._scene_fields())
        for key in as_written:
            mine[key] = wanted.get(key)
            if mine[key] is None:
                del mine[key]
        if tops - as_written:
            state.store(
                self.result,
                mine,
                {k: v for k, v in wanted.items() if k not in self._scene_fields()},
            )

    def _flat(self, kind: str, campaign: Campaign, entry: Fields) -> Fields:
        """A member's figures in full, so that a maximum which was only implied is no change."""
        if kind != MEMBER:
            return canonical_entry(self._system, sheet_of(entry))
        scene = {key: entry[key] for key in self._scene_fields() if entry.get(key)}
        return state.own_condition(campaign, state.standing(campaign, entry)) | scene

    def _scene_fields(self) -> tuple[str, ...]:
        """Those that are no part of a member's condition."""
        common = (name for name in field_names(CommonFields) if name not in state.COMMON)
        return ABSENT, *common, *self._system.fleeting

    def _values(
        self,
        name: str,
        base: Fields | None,
        here: Fields,
        there: Fields,
        member: bool = False,
        renamed: Age = "conflict",
    ) -> dict[str, Any]:
        """Those to take, by path."""
        paths = [path for path, _, _ in state.differences(here, there)]
        if base and member and self._both_fought and self._base_has_wounds:
            paths += [path for path, _, _ in state.differences(base, there)]  # Equal wounds add up.
        taken = {}
        for path in dict.fromkeys(paths):
            mine, other = state.at(here, path), state.at(there, path)
            played = member and (
                state.is_spent(self._system, path) or state.steps(path)[0] in state.TAGS
            )
            age: Age
            if base is None or (played and not self._base_has_wounds):
                age = self._by_play if played else renamed if path == "name" else "conflict"
            elif (old := state.at(base, path)) in (mine, other):
                age = "newer" if old == mine else "older"
            elif played and self._adds_up(path, base, here, there):
                age, other = "newer", state.combined(self._system, path, base, here, there)
            else:
                age = "conflict"
            what = self._about(" ".join(filter(None, [name, Change(path, None, None).label])))
            if mine != other and self._wants(Difference(what, _told(mine), _told(other), age)):
                taken[path] = other
        return taken

    def _adds_up(self, path: str, base: Fields, here: Fields, there: Fields) -> bool:
        """Whether each side had a fight of its own, or one only raised it with its maximum."""
        figures = [state.at(one, path) for one in (base, here, there)]
        maxima = [state.at(one, f"max_{path}") for one in (base, here, there)]
        if not all(type(one) is int for one in figures):
            return False
        if self._both_fought or None in maxima:
            return self._both_fought
        lost = [most - figure for most, figure in zip(maxima, figures, strict=True)]
        return lost[0] in lost[1:]

    def _records(self) -> None:
        result, base = self.result, self._base
        result.rested = max(result.rested, self._theirs.rested)
        records = {one.id: one for one in result.reviewed}
        old = {one.id: one for one in base.reviewed} if base else {}
        for one in self._theirs.reviewed:
            if records.get(one.id) in (None, old.get(one.id)):
                records[one.id] = one
        result.reviewed = list(records.values())
        for kind, ids in self._theirs.removed.items():
            known = {*map(identity, result.rosters()[kind]), *result.removed.get(kind, [])}
            if new := [one for one in ids if one not in known]:
                result.removed[kind] = result.removed.get(kind, []) + new

    def _about(self, what: str) -> str:
        return f"{self._ours.name}, {what}"


def unasked(base: Campaign | None, ours: Campaign, theirs: Campaign) -> Campaign:
    """With only what is newer in theirs. Raises Refused."""
    if {ours.system, (base or ours).system} != {theirs.system}:
        raise Refused("their systems differ")
    return rechecked(Merge(base, ours, theirs, lambda one: one.age == "newer").result, ours)


def can_merge(base: Campaign | None, ours: Campaign, theirs: Campaign) -> bool:
    """One side's sheets may not fit the other's rules."""
    try:
        unasked(base, ours, theirs)
    except Refused:
        return False
    return True


def _pairs(these: list[Fields], those: list[Fields], *ways: _Key) -> dict[int, Fields]:
    """Which of `those` each of `these` is, by the first way that fits one alone on each side."""
    found: dict[int, Fields] = {}
    for way in ways:
        used = set(map(id, found.values()))
        groups: dict[Hashable, tuple[list[Fields], list[Fields]]] = {}
        for side, entries in enumerate((these, those)):
            for one in entries:
                if id(one) not in (used if side else found) and (key := way(one)):
                    groups.setdefault(key, ([], []))[side].append(one)
        found |= {id(a[0]): b[0] for a, b in groups.values() if len(a) == len(b) == 1}
    return found


def _unless_in(ids: set[str], way: _Key, entry: Fields) -> Hashable:
    return None if identity(entry) in ids else way(entry)


def _name(entry: Fields) -> str:
    return who_key(entry["name"])


def _sheet(entry: Fields) -> Hashable:
    """A name that was changed in a text editor leaves no id behind."""
    return tuple(
        sorted(f"{key} {value}" for key, value in sheet_of(entry).items() if key != "name")
    )


def _told(value: Any) -> str:
    return "none" if value is None else worded(value)
