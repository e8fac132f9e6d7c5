"""Each operation has the same outcome from the console, the page and the command line."""

import pytest

from tests.device.backups import backup
from tests.device.rig import fight
from tests.device.web.served import Served
from tests.released.pins import turnlight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cli import main
from turnlight_device.files import toml_file
from turnlight_device.files.library import Library

ROAD = {"campaign": "Salt Road"}
FORD = fight({"name": "Raider", "count": 2}, name="The ford", **ROAD)


class FrontEnd:
    """A table with its page on. `rest` and the like are each front end's own way to do it."""

    def __init__(self, data):
        party = [{"name": "Ada", "seat": 1, "hp": 10, "initiative": 9}]
        monsters = [{"name": "Raider", "hp": 8, "initiative": 3}]
        self.data, self.campaigns = data, Campaigns(data)
        self.campaigns.create(Campaign("Salt Road", party=party, monsters=monsters))
        Library(data).save(FORD)
        self.table = Served(data)
        self.phone = self.table.paired()

    def fought(self):
        self.start()
        self.table.do("hurt Ada 7", "end")

    @property
    def ada(self):
        return self.campaigns.load("Salt Road").member("Ada")


class Console(FrontEnd):
    def menu(self, *labels, dial=None):
        def presses(rig):
            rig.press("menu").choose(*labels)
            return rig.dial(dial) if dial is not None else rig

        self.table.on(presses)

    def close_menu(self):
        self.table.on(lambda rig: rig.desk.dialogs and rig.press("menu"))

    def start(self):
        self.table.on(lambda rig: rig.choose("New fight") if rig.game.moment else None)
        self.table.on(lambda rig: rig.choose("The ford"))

    def add(self):
        self.menu("Add", "Raider", dial=1)

    def review(self):
        self.menu("Campaign", "Review", "Accept")
        self.close_menu()

    def rest(self):
        self.menu("Campaign", "Rest")
        if self.table.on(lambda rig: rig.screen.title) == "Review":
            return self.table.on(lambda rig: rig.choose("Later").screen.news)
        self.table.on(lambda rig: rig.choose("Hours").dial(8).choose("Rest").press("menu"))
        return ""

    def edit(self, hp):
        self.menu("Campaign", "Party", "Ada", "HP", dial=hp)
        self.close_menu()

    def absent(self):
        self.menu("Campaign", "Who is here", "Ada")

    def remove(self):
        self.menu("Campaign", "Party", "Ada", "Leave the party", "Remove")


class Page(FrontEnd):
    def start(self):
        on_table = self.phone.fight
        assert self.phone.post("start", fight=on_table["id"] if on_table else 0, name="The ford").ok

    def add(self):
        assert self.phone.post("arrive", fight=1, line="Raider").ok

    def review(self):
        assert self.phone.post("campaign/review", **self.phone.get("campaign/reviews").ok[0]).ok

    def rest(self):
        return self.phone.post("campaign/rest", time="8h", rested=0, **ROAD).json.get("error", "")

    def change(self, changes):
        self.phone.post("campaign/change", kind="party", name="Ada", changes=changes, **ROAD)

    def edit(self, hp):
        self.change({"hp": hp})

    def absent(self):
        self.change({"absent": True})

    def remove(self):
        self.change(None)

    def store(self, encounter):
        return self.phone.post("encounter/store", encounter=encounter).ok["told"]

    def restore(self, content):
        return self.phone.send("POST", "restore", content).ok["lines"]


class CommandLine(FrontEnd):
    def run(self, *args):
        return turnlight(*args, "--data", self.data)

    def with_the_table_stopped(self, *args, script=""):
        self.table.close()
        (lines := self.data.with_name("lines.txt")).write_text(script)
        printed = self.run(*args, *(["--script", lines] if args[0] == "play" else []))
        self.table = Served(self.data)
        return printed

    def start(self):
        self.with_the_table_stopped("play", self.data / "encounters" / "the-ford.toml")

    def add(self):
        self.with_the_table_stopped("play", script="add Raider")

    def review(self):
        self.run("campaign", "review", "--accept")

    def rest(self):
        status = main(["campaign", "rest", "8h", "--data", str(self.data)])
        return self.capsys.readouterr().err if status else ""

    def edit(self, hp):
        self.run("campaign", "member", "Ada", "hp", hp)

    def absent(self):
        self.run("campaign", "absent", "Ada")

    def remove(self):
        self.run("campaign", "remove", "Ada")

    def store(self, encounter):
        (path := self.data.with_name("import.toml")).write_bytes(toml_file.write(encounter))
        return self.run("import", path)

    def restore(self, content):
        (path := self.data.with_name("backup.zip")).write_bytes(content)
        return self.with_the_table_stopped("restore", path).splitlines()


@pytest.fixture(params=[Console, Page, CommandLine])
def gm(request, tmp_path, capsys):
    front = request.param(tmp_path / "data")
    front.capsys = capsys
    yield front
    front.table.close()


# A console has no way to take in a file.
with_files = pytest.mark.parametrize("gm", [Page, CommandLine], indirect=True)


def test_starting_brings_the_party_and_adding_brings_the_monsters_sheet(gm):
    gm.start()
    gm.add()
    everyone = {who["name"]: who["stats"]["hp"] for who in gm.table.gm["combatants"]}
    assert everyone == {"Ada": 10, "Raider 1": 8, "Raider 2": 8, "Raider 3": 8}


def test_a_review_carries_the_wounds_into_the_next_fight(gm):
    gm.fought()
    gm.review()
    gm.start()
    assert (gm.table.stats("Ada")["hp"], gm.table.stats("Ada")["max_hp"]) == (3, 10)


def test_a_rest_waits_for_the_review_and_so_is_never_lost(gm):
    gm.fought()
    assert "review 'the ford' first" in gm.rest().casefold()
    assert gm.campaigns.load().rested == 0
    gm.review()
    assert gm.ada["hp"] == 3
    assert gm.rest() == ""
    assert (gm.ada["hp"], gm.campaigns.load().rested) == (10, 480)


def test_lowering_a_figure_leaves_its_maximum(gm):
    gm.edit(4)
    assert (gm.ada["hp"], gm.ada["max_hp"]) == (4, 10)


def test_an_absentee_stays_on_the_roster(gm):
    gm.absent()
    assert gm.ada["absent"] and not gm.campaigns.load().present()


def test_a_member_is_removed(gm):
    gm.remove()
    assert gm.campaigns.load().party == []


@with_files
def test_an_import_costs_nobody_an_encounter_and_is_known_in_any_spelling(gm):
    den = fight({"name": "Wolf", "hp": 7}, name="Den")
    assert gm.store(den).startswith("Stored Den")
    assert gm.store(fight({"name": "Wolf", "HP": "7"}, name="Den")).startswith("Already stored")
    assert gm.store(fight({"name": "Bear"}, name="Den")).startswith("Stored Den (2)")
    assert Library(gm.data).load("Den")["combatant"] == den["combatant"]


@with_files
def test_a_restore_adds_once(gm, tmp_path):
    laptop = Page(tmp_path / "laptop")
    laptop.store(fight({"name": "Wolf"}, name="Den"))
    laptop.fought()
    laptop.table.close()
    content = backup(laptop.data)
    assert gm.restore(content) == ["Added the encounter Den", "Added 1 fight"]
    assert gm.restore(content) == ["Everything in the backup is here already"]
