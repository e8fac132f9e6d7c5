"""A file's monsters, one by one, so that a broken one spoils no other."""

from turnlight_device.files.found import listed
from turnlight_device.files.monsters.monster import MONSTERS, TOO_MANY_MONSTERS, Monster
from turnlight_device.names import numbered, who_key
from turnlight_rules.errors import Refused

_FAILURES = 30  # That are told one by one.


class Gathered:
    def __init__(self, likely: bool = True) -> None:
        self.likely = likely  # False for a spreadsheet that may be just a roster.
        self._monsters: dict[str, Monster] = {}
        self._failures: list[str] = []
        self._remarks: dict[str, list[str]] = {}  # With whom each is about.

    @property
    def monsters(self) -> list[Monster]:
        return list(self._monsters.values())

    @property
    def notes(self) -> list[str]:
        more = len(self._failures) - _FAILURES
        notes = [f"left out {failure}" for failure in self._failures[:_FAILURES]]
        notes += [f"left out {more} more monsters"] if more > 0 else []
        return notes + [f"{listed(names)}: {said}" for said, names in self._remarks.items()]

    @property
    def first_failure(self) -> str:
        return next(iter(self._failures), "")

    def find(self, name: str) -> Monster | None:
        return self._monsters.get(who_key(name))

    def expect(self, count: int) -> None:
        if count > MONSTERS:
            raise Refused(TOO_MANY_MONSTERS)

    def add(self, monster: Monster, remarks: list[str]) -> None:
        if self.find(monster.name) == monster:
            return
        name = next(name for name in numbered(monster.name) if not self.find(name))
        if name != monster.name:
            monster.name, remarks = name, [*remarks, "numbered, since the name comes twice"]
        self._monsters[who_key(name)] = monster
        for said in remarks:
            self._remarks.setdefault(said, []).append(name)

    def fail(self, place: str, why: str) -> None:
        self._failures.append(f"{place}: {why}")
