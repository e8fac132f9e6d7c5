"""What a restore would do to all but the fights. Working it out changes nothing."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from turnlight_device.backup.archive import Backup
from turnlight_device.backup.versions import Stamps, stamped
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.changes import ABSENT_HERE, Difference
from turnlight_device.campaign.merging import Merge, can_merge, unasked
from turnlight_device.campaign.rewriting import rewritten
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files import bestiary
from turnlight_device.files.found import Fields, listed
from turnlight_device.files.monsters.monster import MONSTERS, Monster
from turnlight_device.folders import BESTIARY, CAMPAIGNS, CARDS, ENCOUNTERS, Age
from turnlight_device.operations.bestiary import compare
from turnlight_device.operations.restore_writes import Writes
from turnlight_device.operations.things import (
    NOUNS,
    Thing,
    bestiary_thing,
    by_key,
    take_stock,
    things_in,
)
from turnlight_rules.errors import Refused
from turnlight_rules.text import counted


class Plan:
    """`answers` says which of the `differences` to take, where the GM has said."""

    def __init__(self, backup: Backup, data: Path, answers: Mapping[Difference, bool]) -> None:
        self.differences: list[Difference] = []
        self._backup, self._data, self._answers = backup, data, answers
        self._notes: list[str] = []
        here, self._versions = take_stock(data)
        there = list(things_in(backup))
        self._writes = Writes(data, here)
        # A GM who restores this folder's own backup wants back what was deleted since.
        self.is_recovery = backup.manifest.folder in ("", self._versions.folder)
        (self._ours, broken_here), (self._theirs, broken_there) = by_key(here), by_key(there)
        kinds = set(NOUNS)
        if CARDS in broken_here | broken_there:
            kinds.remove(CARDS)
            where = "here; move it away and restore again" if CARDS in broken_here else "in it"
            if CARDS in backup.parts:
                self._notes.append(f"Left out the cards, for {CARDS} is damaged {where}")
        for key in dict.fromkeys([*self._theirs, *backup.manifest.stamps]):
            kind = key.partition("/")[0]
            # What seems to be missing on either side may be the file that won't open.
            if kind in kinds and (key in self._theirs or kind not in broken_there):
                self._compare(key, kind in broken_here)
        contents = {one.content for one in here}
        for one in there:
            if not one.name and one.kind != CARDS and one.content not in contents:
                self._writes.add(one)
        if BESTIARY in backup.parts:
            try:
                self._compare_monsters(bestiary.from_part(backup.parts[BESTIARY]))
            except Refused as why:
                self._notes.append(f"Left out the bestiary: {why}")

    def wants(self, difference: Difference) -> bool:
        self.differences.append(difference)
        return self._is_taken(difference)

    def carry_out(self) -> list[str]:
        """Returns what was done. The versions go last, so that a failure can be tried again."""
        campaigns = Campaigns(self._data)
        chosen = campaigns.chosen_name() or self._backup.manifest.chosen
        try:
            done = self._writes.make()
            self._versions.store()
            take_stock(self._data)[1].store()  # It also spares the start menu reading them all.
        except OSError as error:
            raise Refused(f"can't write {error.filename or self._data}: {error.strerror}") from None
        # A lone campaign counts as chosen, and must stay so now that it may have company.
        if chosen and campaigns.choice() is None:
            with suppress(Refused):
                campaigns.choose(chosen)
        return done

    def remarks(self) -> list[str]:
        """On what was left as it is."""
        left = [
            one.what for one in self.differences if one.age == "older" and not self._is_taken(one)
        ]
        return ([f"Kept what is newer here: {listed(left)}"] if left else []) + self._notes

    def _is_taken(self, difference: Difference) -> bool:
        return self._answers.get(difference, difference.age == "newer")

    def _compare(self, key: str, unsure: bool) -> None:
        ours, theirs = self._ours.get(key), self._theirs.get(key)
        stamps = stamped(self._backup.manifest.stamps.get(key, {}), theirs and theirs.content)
        age, result = self._versions.age(key, stamps), ours
        if ours and theirs and ours.content != theirs.content:
            if ours.kind == CAMPAIGNS:
                result = self._merged(ours, theirs, age, stamps)
            else:
                result = self._either(ours, theirs, age)
        elif theirs and not ours:
            result = self._only_there(theirs, "newer" if unsure else age)
        elif ours and not theirs and age != "older":
            result = self._deleted_there(ours, age)
        self._versions.join(key, stamps, result and result.content)
        self._versions.remember(
            *(one.content for one in (theirs, result) if one and one.kind == CAMPAIGNS)
        )

    def _compare_monsters(self, theirs: list[Monster]) -> None:
        """They are imported and never edited, so they have no stamps, and go in two lots."""
        new, _, differing = compare(self._data, theirs)
        if (total := sum(bestiary.sizes(self._data).values()) + len(new)) > MONSTERS:
            raise Refused(f"{total} monsters would be over the limit of {MONSTERS}")
        if new and self.wants(
            Difference(counted(len(new), "monster"), ABSENT_HERE, "new", "newer")
        ):
            self._writes.put_monsters(new, [])
        if differing:
            ours, others = (list(side) for side in zip(*differing, strict=True))
            what = f"{counted(len(ours), 'monster')} ({listed((one.name for one in ours), 3)})"
            here, there = (listed((one.source for one in side), 2) for side in (ours, others))
            if self.wants(Difference(what, f"from {here}", f"otherwise, from {there}", "conflict")):
                self._writes.put_monsters(others, ours)
            else:
                self._writes.decline(bestiary_thing(others)[0], asked=True)

    def _only_there(self, theirs: Thing, age: Age) -> Thing | None:
        deleted = theirs.key in self._versions.stamps
        if self.is_recovery and not (deleted and self._was_renamed(theirs)):
            age = "newer"
        difference = Difference(
            theirs.title, "deleted" if deleted else ABSENT_HERE, theirs.gist(), age
        )
        if self.wants(difference) or (age == "conflict" and difference not in self._answers):
            self._writes.add(theirs)
            return theirs
        if age != "older":
            self._writes.decline(theirs, asked=True)
        return None

    def _deleted_there(self, ours: Thing, age: Age) -> Thing | None:
        age = "conflict" if ours.kind == CAMPAIGNS else age  # Too much to go without asking.
        if not self.wants(Difference(ours.title, ours.gist(), "deleted", age)):
            return ours
        self._writes.change(ours, None)
        self._writes.told.append(f"Removed {ours.title}")
        return None

    def _either(self, ours: Thing, theirs: Thing, age: Age) -> Thing:
        """Where the two can't be mixed."""
        if ours.kind == ENCOUNTERS and ours.encounter() == theirs.encounter():
            if age == "newer":  # Only its comments or its layout have changed.
                self._writes.change(ours, theirs, loses=False)
            return theirs if age == "newer" else ours
        here, there = ours.gist(), theirs.gist()
        difference = Difference(ours.title, here, "otherwise" if here == there else there, age)
        if self.wants(difference):
            self._writes.change(ours, theirs)
            self._writes.told.append(f"Replaced {ours.title}")
            return theirs
        if age != "older":
            self._writes.decline(theirs, difference in self._answers)
        return ours

    def _merged(self, ours: Thing, theirs: Thing, age: Age, stamps: Stamps) -> Thing:
        here, there = Campaigns(self._data).load(ours.name), theirs.campaign()
        base = {"newer": here, "older": there}.get(age)
        with suppress(Refused, OSError):
            read = partial(campaign_file.parse, name=ours.name)
            base = base or self._versions.base(ours.key, stamps, read, unasked)
        if not can_merge(base, here, there):
            return self._either(ours, theirs, age)
        first = len(self.differences)
        merge = Merge(base, here, there, self.wants)
        taken = [one for one in self.differences[first:] if self._is_taken(one)]
        lost = [one for one in self.differences[first:] if one.age != "older" and one not in taken]
        if lost:
            self._writes.decline(theirs, all(one in self._answers for one in lost))
        if age == "newer" and not lost:
            result = theirs  # With the other side's comments.
        elif merge.result == here:
            return ours
        else:
            after = campaign_file.rechecked(merge.result)
            result = ours._replace(content=rewritten(ours.content, here, after))
        changed = [
            f"{one.what}: {one.here} → {one.there}" for one in taken if one.here != ABSENT_HERE
        ]
        added = [f"Added to {ours.name}: {', '.join(merge.added)}"] if merge.added else []
        self._writes.change(ours, result, loses=bool(changed))
        self._writes.told += added + changed or [f"Brought {ours.title} forward"]
        return result

    def _was_renamed(self, theirs: Thing) -> bool:
        return theirs.kind == ENCOUNTERS and theirs.encounter() | {"name": ""} in self._only_here

    @cached_property
    def _only_here(self) -> list[Fields]:
        new = (one for key, one in self._ours.items() if key not in self._theirs)
        return [one.encounter() | {"name": ""} for one in new if one.kind == ENCOUNTERS]
