"""Weeks of prep and play in any order, by any front end, against a ledger kept on the side."""

from random import Random

import pytest

from tests.device.backups import backup
from tests.device.rig import fight
from tests.device.web.served import Served
from tests.released.pins import turnlight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library

ROAD = {"campaign": "Road"}
NAMES = ["Ada", "Bo", "Cy", "Di", "Eve"]  # So few that they are used again.
FOES = ["Rat", "Wolf", "Bat"]


class Year:
    def __init__(self, folder, seed):
        self.rng, self.folder = Random(seed), folder
        self.data, self.laptop = folder / "pi", folder / "laptop"
        self.party = {"Ada": [40, 40], "Bo": [40, 40]}  # Hit points, and their maximum.
        self.unreviewed, self.foe, self.fights, self.backups = None, "Rat", 0, []
        party = [{"name": name, "hp": 40, "max_hp": 40, "initiative": 9} for name in self.party]
        foes = [{"name": "Rat", "hp": 8, "initiative": 3}]
        Campaigns(self.data).create(Campaign("Road", party=party, monsters=foes))
        Library(self.data).save(fight({"name": "Rat"}, name="Ford", **ROAD))
        self.table = Served(self.data)
        self.page = self.table.paired()

    def by(self, *ways):
        return self.rng.choice(ways)

    def command(self, *args, data=None):
        return turnlight(*args, "--data", data or self.data)

    def stopped(self, *args):
        self.table.close()
        self.command(*args)
        self.table = Served(self.data, port=self.table.port)

    def menu(self, *labels, then=lambda rig: None):
        def presses(rig):
            then(rig.press("menu").choose("Campaign", *labels))
            return rig.desk.dialogs and rig.press("menu")

        self.table.on(presses)

    def change(self, name, changes, kind="party"):
        assert self.page.post("campaign/change", kind=kind, name=name, changes=changes, **ROAD).ok

    def play(self):
        self.review()
        if self.by("page", "command") == "page":
            now = self.page.fight
            assert self.page.post("start", fight=now["id"] if now else 0, name="Ford").ok
        else:
            (script := self.folder / "nothing.txt").write_text("")
            self.stopped("play", self.data / "encounters/ford.toml", "--script", script)
        everyone = {who["name"]: who["stats"]["hp"] for who in self.table.gm["combatants"]}
        assert everyone == {name: hp for name, (hp, _) in self.party.items()} | {self.foe: 8}
        name, damage = self.by(*self.party), self.rng.randint(1, 3)
        self.table.do(f"hurt {name} {damage}", "end")
        self.unreviewed, self.fights = (self.party[name], damage), self.fights + 1

    def review(self):
        if not self.unreviewed:
            return
        (figures, damage), self.unreviewed = self.unreviewed, None
        figures[0] -= damage
        way, waiting = self.by("console", "page", "command"), self.page.get("campaign/reviews").ok
        if way == "command" or not waiting:
            self.command("campaign", "review", "--accept")
        elif way == "page":
            assert self.page.post("campaign/review", **waiting[0]).ok
        else:
            self.menu("Review", "Accept")

    def rest(self):
        self.review()
        way = self.by("console", "page", "command")
        if way == "console":
            self.menu("Rest", "Hours", then=lambda rig: rig.dial(8).choose("Rest"))
        elif way == "page":
            rested = Campaigns(self.data).load().rested
            assert self.page.post("campaign/rest", time="8h", rested=rested, **ROAD).ok
        else:
            self.command("campaign", "rest", "8h")
        for figures in self.party.values():
            figures[0] = figures[1]

    def prepare(self, data=None):
        """A new level, name or member, one member fewer, or a monster renamed."""
        name, on_page = self.by(*self.party), not data and self.by(True, False)
        free = [one for one in NAMES if one not in self.party]
        what = self.by("level", "foe", *(["rename", "join"] if free else []), "leave")
        if what == "level":
            hp, most = self.party[name][:] = [figure + 5 for figure in self.party[name]]
            words, changes = ["member", name, "hp", hp, "max_hp", most], {"hp": hp, "max_hp": most}
        elif what == "foe":
            name, self.foe = self.foe, self.by(*(one for one in FOES if one != self.foe))
            words, changes = ["rename", name, self.foe, "--monster"], {"name": self.foe}
        elif what == "rename":
            self.party[new := self.by(*free)] = self.party.pop(name)
            words, changes = ["rename", name, new], {"name": new}
        elif what == "leave" and len(self.party) > 1:
            del self.party[name]
            words, changes = ["remove", name], None
        elif free:
            self.party[new := self.by(*free)], on_page = [30, 30], False
            words = ["member", new, "hp", 30, "max_hp", 30, "initiative", 9]
        if on_page:
            self.change(name, changes, "monsters" if what == "foe" else "party")
        else:
            self.command("campaign", *words, data=data)

    def restore(self, content):
        if self.by("page", "command") == "page":
            assert self.page.send("POST", "restore", content).ok
        else:
            (path := self.folder / "backup.zip").write_bytes(content)
            self.stopped("restore", path)

    def prepare_at_home(self):
        (path := self.folder / "backup.zip").write_bytes(content := backup(self.data))
        self.command("restore", path, data=self.laptop)
        self.prepare(self.laptop)
        self.backups += [content, backup(self.laptop)]
        self.restore(self.backups[-1])

    def restore_an_old_one(self):
        if self.backups:
            self.restore(self.by(*self.backups))

    def check(self):
        campaign = Campaigns(self.data).load("Road")
        party = [(one["name"], [one["hp"], one["max_hp"]]) for one in campaign.party]
        assert sorted(party) == sorted(self.party.items())
        assert [one["name"] for one in campaign.monsters] == [self.foe]
        assert [
            len(list(self.data.glob(f"{one}/*.toml"))) for one in ("campaigns", "encounters")
        ] == [1, 1]
        assert len(self.command("fights").splitlines()) == self.fights


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_lost_or_doubled(tmp_path, seed):
    year = Year(tmp_path, seed)
    steps = [year.play, year.play, year.review, year.rest, year.prepare, year.prepare]
    steps += [year.prepare_at_home, year.restore_an_old_one]
    try:
        for _ in range(20):
            step = year.rng.choice(steps)
            print(step.__name__, year.party)
            step()
            year.check()
        year.review()
        year.check()
    finally:
        year.table.close()
