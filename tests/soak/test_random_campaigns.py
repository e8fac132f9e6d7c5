"""Edits, renames, fights, reviews, rests, backups and restores in any order, on two tables.

Each step goes through the console, the page or the command line, and is checked against a plain
record of what was done. A member is known by a serial number in `attack_bonus`, a monster in `ac`.
"""

import random
from copy import deepcopy

import pytest

from tests.device.rig import fight
from tests.device.web.served import Served
from tests.released.pins import turnlight
from tests.soak.fights import size
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library
from turnlight_device.saves import visiting
from turnlight_rules.encounter import set_up

RUNS, STEPS = size((2, 70), (60, 200))
ROAD, FULL = {"campaign": "Salt Road"}, 500
KINDS = {"party": "member", "monsters": "monster"}


class Record:
    """What one table should have. It only grows, so a restore is a union."""

    def __init__(self):
        self.people = set()  # (part, serial)
        self.removed, self.levels, self.rests = set(), set(), set()
        self.fights, self.deleted, self.carried, self.healed = set(), set(), set(), set()
        self.names = {}  # By serial: every name in turn.

    def merge(self, other, own):
        for field in ("people", "removed", "levels", "rests", "carried", "healed"):
            getattr(self, field).update(getattr(other, field))
        self.fights |= other.fights - (set() if own else self.deleted)
        for serial, names in other.names.items():
            self.names[serial] = max(self.names.get(serial, []), list(names), key=len)

    def living(self, part):
        return sorted(n for kind, n in self.people if kind == part and n not in self.removed)


class Table:
    def __init__(self, world, data, parity):
        self.world, self.rng, self.data, self.parity = world, world.rng, data, parity
        self.record, self.served = Record(), Served(data)
        self.phone = self.served.paired()

    def run(self, *args):
        return turnlight(*args, "--data", self.data)

    def stopped(self, *args):
        self.served.close()
        self.run(*args)
        self.served = Served(self.data)
        self.phone.port = self.served.port
        self.phone.cookie = f"{self.served.site.cookie}={self.phone.cookie.partition('=')[2]}"

    def console(self, *labels, then=lambda rig: rig):
        def presses(rig):
            then(rig.press("menu").choose(*labels))
            rig.desk.close_dialogs()

        self.served.on(presses)

    def via(self, *ways):
        return self.rng.choice(ways)

    def name(self, serial):
        return self.record.names[serial][-1]

    def own(self, part):
        """Each has one table at which they are edited, so that no two edits truly clash."""
        mine = [n for n in self.record.living(part) if n % 2 == self.parity]
        return self.rng.choice(mine) if mine else None

    def free_name(self, part):
        """Names are few, so that they are reused, and shared by members and monsters."""
        taken = {self.name(n) for n in self.record.living(part)}
        free = [
            name for n in range(6) if (name := f"{'XY'[self.parity]}{'abcdef'[n]}") not in taken
        ]
        return self.rng.choice(free) if free else None

    def add(self):
        part = self.via(*KINDS)
        serial = self.world.serial() * 2 + self.parity
        # One who takes the name of one who was removed is taken for them, as after a slip.
        past = {name for n in self.record.removed for name in self.record.names[n]}
        if (name := self.free_name(part)) and name not in past:
            field = "attack_bonus" if part == "party" else "ac"
            if self.via("page", "command") == "page":
                entry = {"name": name, "hp": FULL, field: serial}
                assert self.phone.post("campaign/add", kind=part, entries=[entry], **ROAD).ok
            else:
                self.run("campaign", KINDS[part], name, "hp", FULL, field, serial)
            self.record.people.add((part, serial))
            self.record.names[serial] = [name]
            if part == "monsters":
                den = fight({"name": name, "count": 2}, name=f"Den {serial}", **ROAD)
                assert self.phone.post("encounter/save", encounter=den).ok

    def rename(self):
        part = self.via(*KINDS)
        if (serial := self.own(part)) is not None and (new := self.free_name(part)):
            if self.via("page", "command") == "page":
                change = {"name": self.name(serial), "changes": {"name": new}}
                assert self.phone.post("campaign/change", kind=part, **change, **ROAD).ok
            else:
                self.run(
                    "campaign", "rename", self.name(serial), new, *["--monster"] * (part != "party")
                )
            self.record.names[serial].append(new)

    def remove(self):
        if (serial := self.own("party")) is not None and len(self.record.living("party")) > 2:
            name, way = self.name(serial), self.via("console", "page", "command")
            if way == "console":
                self.console("Campaign", "Party", name, "Leave the party", "Remove")
            elif way == "page":
                assert self.phone.post(
                    "campaign/change", kind="party", name=name, changes=None, **ROAD
                ).ok
            else:
                self.run("campaign", "remove", name)
            self.record.removed.add(serial)

    def level_up(self):
        if (serial := self.own("party")) is not None:
            hp, most = (figure + 10 for figure in self.health(serial))
            if self.via("page", "command") == "page":
                change = {"name": self.name(serial), "changes": {"max_hp": most, "hp": hp}}
                assert self.phone.post("campaign/change", kind="party", **change, **ROAD).ok
            else:
                self.run("campaign", "member", self.name(serial), "max_hp", most, "hp", hp)
            self.record.levels.add((serial, self.world.serial()))

    def play(self):
        if not (party := self.record.living("party")) or len(self.unreviewed()) > 3:
            return
        title, serial, wound = (
            f"Fight {self.world.serial()}",
            self.rng.choice(party),
            self.rng.randint(1, 3),
        )
        encounter = muster(Campaigns(self.data), fight({"name": "Foe"}, name=title, **ROAD))
        self.served.on(lambda rig: rig.game.start(encounter))
        self.served.do(f"hurt {self.name(serial)} {wound}", "end")
        self.world.wounds[title] = self, serial, wound
        self.record.fights.add(title)

    def unreviewed(self):
        return self.record.fights - self.record.carried

    def review(self):
        due = self.phone.get("campaign/reviews").ok
        assert {one["name"] for one in due} <= self.unreviewed()
        mine = [one for one in due if self.world.wounds[one["name"]][0] is self]
        if not mine or self.world.rests != self.record.rests:
            return
        way = self.via("console", "page", "command") if mine == due else "page"
        if way == "console":
            self.console("Campaign", "Review", "Accept")
        elif way == "page":
            assert self.phone.post("campaign/review", **mine[0]).ok
        else:
            self.run("campaign", "review", "--accept")
        self.record.carried |= {one["name"] for one in (mine if way == "command" else mine[:1])}

    def rest(self):
        """Only when this table knows of every wound, or it would be a real conflict."""
        known = all(one.record.carried <= self.record.carried for one in self.world.tables)
        if (
            not known
            or self.world.rests != self.record.rests
            or self.phone.get("campaign/reviews").ok
        ):
            return
        way = self.via("console", "page", "command")
        if way == "console":
            self.console("Campaign", "Rest", "Hours", then=lambda rig: rig.dial(8).choose("Rest"))
        elif way == "page":
            rested = 480 * len(self.record.rests)
            assert self.phone.post("campaign/rest", time="8h", rested=rested, **ROAD).ok
        else:
            self.run("campaign", "rest", "8h")
        self.world.rests.add(self.world.serial())
        self.record.rests |= self.world.rests
        self.record.healed |= self.record.carried

    def delete(self):
        done = [
            one
            for one in self.phone.get("library").ok["fights"]
            if one["name"] in self.record.carried
        ]
        if done:
            one = self.rng.choice(done)
            assert self.phone.post("fight/delete", fight=one["id"], uid=one["uid"]).ok
            self.record.fights.remove(one["name"])
            self.record.deleted.add(one["name"])

    def back_up(self):
        path = self.data.with_name(f"{self.world.serial()}.zip")
        self.run("backup", path)
        self.world.backups.append((self, path, deepcopy(self.record)))

    def restore(self):
        """Mostly the other table's latest; else any at all, however old."""
        if self.rng.random() < 0.6:
            self.world.tables[1 - self.parity].back_up()
        maker, path, record = self.via(self.world.backups[-1], self.rng.choice(self.world.backups))
        assert self.phone.send("POST", "restore/piece?upload=1&at=0", path.read_bytes()).ok
        differences = self.phone.post("restore/preview", upload=1).ok["differences"]
        conflicts = [one for one in differences if one["age"] == "conflict"]
        assert all("removed" in (one["here"], one["there"]) for one in conflicts), conflicts
        if conflicts or self.via("page", "page", "command") == "page":
            answers = [[one, one["there"] == "removed"] for one in conflicts]
            assert self.phone.post("restore/apply", upload=1, answers=answers).ok
        else:
            self.stopped("restore", path)
        self.record.merge(record, own=maker is self)

    def health(self, serial):
        most = FULL + 10 * sum(who == serial for who, _ in self.record.levels)
        wounds = (self.world.wounds[one] for one in self.record.carried - self.record.healed)
        return most - sum(wound for _, who, wound in wounds if who == serial), most

    def check(self):
        campaigns, library, record = Campaigns(self.data), Library(self.data), self.record
        assert campaigns.names() == ["Salt Road"]
        campaign = campaigns.load()
        assert campaign == campaign_file.parse(campaigns.path().read_bytes(), "")
        party = set_up(muster(campaigns, ROAD)).fight.combatants
        found = sorted((who.sheet.attack_bonus, who.name, who.sheet.health()) for who in party)
        assert found == [(n, self.name(n), self.health(n)) for n in record.living("party")]
        monsters = [(n, self.name(n)) for n in record.living("monsters")]
        assert sorted((one["ac"], one["name"]) for one in campaign.monsters) == monsters
        assert len(library.names()) == len(monsters)
        for serial, _ in monsters:
            everyone = set_up(muster(campaigns, library.load(f"Den {serial}"))).fight.combatants
            assert [who.sheet.ac for who in everyone if not who.pc] == [serial] * 2
        with visiting(self.data) as saves:
            assert sorted(one.name for one in saves.fights.values()) == sorted(record.fights)


class World:
    def __init__(self, folder, seed):
        self.rng, self.serial = random.Random(seed), iter(range(1, 10**6)).__next__
        self.wounds, self.rests, self.backups = {}, set(), []
        Campaigns(folder / "laptop").create(Campaign("Salt Road"))
        self.tables = [Table(self, folder / name, n) for n, name in enumerate(("laptop", "pi"))]


@pytest.mark.parametrize("seed", range(RUNS))
def test_nobody_and_nothing_is_lost_or_doubled(tmp_path, seed):
    world = World(tmp_path, seed)
    laptop, pi = world.tables
    weights = {"add": 4, "rename": 4, "remove": 1, "level_up": 2, "play": 4, "review": 4}
    weights |= {"rest": 2, "delete": 1, "back_up": 1, "restore": 4}
    try:
        laptop.back_up()
        pi.stopped("restore", world.backups[0][1])
        for _ in range(STEPS):
            table = world.rng.choice(world.tables)
            (step,) = world.rng.choices(list(weights), list(weights.values()))
            print(table.data.name, step)
            getattr(table, step)()
            table.check()
        assert laptop.record.fights and pi.record.carried
    finally:
        for table in world.tables:
            table.served.close()
