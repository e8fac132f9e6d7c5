"""Prep on a laptop and play on the Pi, week after week."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.device.backups import backup, preview, restore
from tests.device.campaign.conftest import SAMPLES
from tests.device.rig import Rig, fight
from tests.released.pins import HERE, turnlight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.book import Book
from turnlight_device.cards.codes import Card
from turnlight_device.cli import main
from turnlight_device.files.library import Library
from turnlight_device.operations.importing import save_edited

FORD = fight({"name": "Raider"}, name="The ford", campaign="Salt Road")


class Machine:
    def __init__(self, data):
        self.data, self.campaigns, self.library = data, Campaigns(data), Library(data)

    def run(self, *lines):
        return "".join(turnlight(*line.split(), "--data", self.data) for line in lines)

    def play(self, *lines, new=True):
        (script := self.data.with_name("script")).write_text("\n".join(lines))
        file = [self.library.path(self.library.find("The ford"))] if new else []
        turnlight("play", *file, "--script", script, "--data", self.data)

    def fight(self, *lines):
        self.play(*lines, "end")
        self.run("campaign review --accept")

    def take(self, other, **how):
        return restore(backup(other.data), self.data, **how)

    def restore(self, other, *flags):
        (file := self.data.with_name("all.zip")).write_bytes(backup(other.data))
        return turnlight("restore", file, *flags, "--data", self.data)

    @property
    def party(self):
        campaign = self.campaigns.load("Salt Road")
        everyone = campaign.table(*campaign.party).fight.combatants
        return {who.name: who.sheet.health() for who in everyone}

    def set_aside(self, fate):
        (path,) = (self.data / "replaced").glob(f"*{fate}.zip")
        return path


@pytest.fixture
def laptop(tmp_path):
    laptop = Machine(tmp_path / "laptop")
    party = [{"name": "Ada", "seat": 1, "hp": 12}, {"name": "Bo", "seat": 2, "hp": 9}]
    laptop.campaigns.create(
        Campaign("Salt Road", party=party, monsters=[{"name": "Raider", "hp": 8}])
    )
    laptop.library.save(FORD)
    return laptop


@pytest.fixture
def pi(laptop, tmp_path):
    (pi := Machine(tmp_path / "pi")).take(laptop)
    return pi


@pytest.mark.parametrize("carried_home", [True, False])
def test_weeks_of_prep_and_play_never_ask(laptop, pi, carried_home):
    for week in range(1, 4):
        pi.fight("hurt Ada 2")
        laptop.run(f"campaign monster Raider hp {10 + week}", f"campaign member Ada ac {week}")
        laptop.library.save(FORD | {"timer": week}, replace=True)
        assert {one.age for one in preview(backup(laptop.data), pi.data)} <= {"newer", "older"}
        pi.take(laptop)
        if carried_home:
            laptop.take(pi)
    campaign = pi.campaigns.load()
    assert (campaign.monster("Raider")["hp"], campaign.member("Ada")["ac"]) == (13, 3)
    assert pi.party["Ada"] == (6, 12) and laptop.party["Ada"] == (6 if carried_home else 12, 12)
    assert (pi.campaigns.names(), pi.library.names()) == (["Salt Road"], ["The ford"])
    assert pi.library.load("The ford")["timer"] == 3


@pytest.mark.parametrize("own", [True, False])
def test_an_older_backup_doubles_nobody_and_brings_nobody_back(laptop, pi, own):
    old = backup((pi if own else laptop).data)
    pi.run("campaign rename Ada Bea", "campaign remove Bo")
    save_edited(pi.library, FORD | {"name": "Weir"}, "The ford")
    assert "Kept what is newer here" in restore(old, pi.data)[-1]
    assert (list(pi.party), pi.campaigns.names(), pi.library.names()) == (
        ["Bea"],
        ["Salt Road"],
        ["Weir"],
    )


def test_nor_does_one_from_the_first_release(tmp_path):
    pi = Machine(shutil.copytree(HERE / "data", tmp_path / "pi"))
    pi.run("campaign review --accept", "campaign rename Tamsin Tam", "campaign remove Bram")
    restore((HERE / "backup.zip").read_bytes(), pi.data)
    assert (pi.party, pi.campaigns.names()) == ({"Tam": (3, 12)}, ["Salt Road"])


def test_a_folder_that_was_copied_by_hand_takes_what_was_played(laptop, tmp_path):
    pi = Machine(shutil.copytree(laptop.data, tmp_path / "pi"))
    pi.fight("hurt Ada 5")
    laptop.take(pi)
    assert (laptop.party["Ada"], laptop.campaigns.names()) == ((7, 12), ["Salt Road"])


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_rename_and_a_removal_travel_and_meet_the_wounds(laptop, pi, by_hand):
    pi.fight("hurt Ada 5")
    pi.library.save(FORD | {"name": "Weir"})
    laptop.run("campaign remove Bo", "campaign rename Raider Bandit")
    if by_hand:
        path = laptop.campaigns.path()
        path.write_text(path.read_text().replace("Ada", "Bea"))
    else:
        laptop.run("campaign rename Ada Bea")
    pi.take(laptop)
    assert pi.party == {"Bea": (7, 12)}
    assert [pi.library.load(name)["combatant"] for name in ("The ford", "Weir")] == [
        [{"name": "Bandit"}]
    ] * 2
    laptop.take(pi)
    assert laptop.party == pi.party


def test_one_who_takes_a_removed_members_name_does_not_take_their_wounds(laptop, pi):
    pi.play("hurt Ada 5", "end")
    laptop.run("campaign remove Ada", "campaign member Cy hp 30", "campaign rename Cy Ada")
    pi.run("campaign member Bo ac 11")
    pi.take(laptop)
    pi.run("campaign review --accept")
    assert pi.party == {"Bo": (9, 9), "Ada": (30, 30)}


def test_a_members_habits_travel(laptop, pi):
    pi.fight("hurt Ada 5")
    with laptop.campaigns.editing() as campaign:
        campaign.member("Ada").update(minor_dice="real", absent=True, initiative=4)
    pi.take(laptop)
    assert pi.campaigns.load().member("Ada") == campaign.member("Ada") | {"hp": 7, "max_hp": 12}


def test_a_level_gained_at_home_keeps_the_wounds_taken_at_the_table(laptop, pi):
    pi.fight("hurt Ada 5")
    laptop.run("campaign member Ada hp 20")
    for _ in range(2):
        pi.take(laptop)
        assert pi.party["Ada"] == (15, 20)


def test_a_fight_on_each_table_counts_once_each(laptop, pi):
    pi.fight("hurt Ada 5")
    laptop.fight("hurt Ada 5", "hurt Bo 1")
    pi.take(laptop), laptop.take(pi), pi.take(laptop)
    assert pi.party == laptop.party == {"Ada": (2, 12), "Bo": (8, 9)}


def test_backups_may_cross_week_after_week(laptop, pi):
    for week in range(1, 4):
        pi.fight("hurt Ada 1")
        laptop.fight("hurt Ada 2")
        laptop.run(f"campaign member Bo ac {week}")
        for content, other in ((backup(pi.data), laptop), (backup(laptop.data), pi)):
            restore(content, other.data)
    assert pi.party == laptop.party == {"Ada": (3, 12), "Bo": (9, 9)}
    assert (armour(pi), pi.campaigns.names()) == ([None, 3], ["Salt Road"])


def test_a_fight_that_was_reviewed_on_both_counts_once(laptop, pi):
    pi.play("hurt Ada 5", "end")
    laptop.take(pi)
    pi.run("campaign review --accept")
    laptop.run("campaign review --accept", "campaign rest 8h")
    pi.take(laptop)
    assert pi.party["Ada"] == (12, 12)


@pytest.fixture
def clash(laptop, pi):
    pi.run("campaign member Ada ac 14")
    laptop.run("campaign member Ada ac 16", "campaign member Bo ac 11")
    return pi


def armour(machine):
    return [one.get("ac") for one in machine.campaigns.load("Salt Road").party]


def test_a_preview_changes_nothing(clash, laptop):
    before = {path: path.read_bytes() for path in clash.data.rglob("*.*") if path.is_file()}
    assert clash.restore(laptop, "--preview").splitlines() == [
        "Taken from the backup:",
        "  Salt Road, Bo AC: none here, 11 in the backup",
        "Changed on both sides:",
        "  Salt Road, Ada AC: 14 here, 16 in the backup",
    ]
    assert {path: path.read_bytes() for path in clash.data.rglob("*.*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("side", "won", "lost", "fate"), [("here", 14, 16, "declined"), ("backup", 16, 14, "replaced")]
)
def test_the_loser_of_a_conflict_can_be_restored(clash, laptop, side, won, lost, fate):
    printed = clash.restore(laptop, "--prefer", side)
    assert str(clash.set_aside(fate)) in printed
    assert (armour(clash), clash.campaigns.names()) == ([won, 11], ["Salt Road"])
    assert "conflict" not in [one.age for one in preview(backup(laptop.data), clash.data)]
    turnlight("restore", clash.set_aside(fate), "--take", "ada ac", "--data", clash.data)
    assert armour(clash) == [lost, 11]


def test_with_nobody_to_ask_both_are_kept(clash, laptop):
    clash.restore(laptop)
    assert armour(clash) == [14, 11]
    assert clash.campaigns.load("Salt Road (restored)").member("Ada")["ac"] == 16


def test_a_copy_that_the_first_release_set_aside_is_not_made_again(tmp_path):
    """That release kept no versions, so nothing else tells that the backup has been seen."""
    folder = shutil.copytree(HERE / "data" / "campaigns", tmp_path / "campaigns")
    text = (folder / "salt-road.toml").read_text("utf-8")
    (folder / "salt-road.toml").write_text(text.replace("hp = 8", "hp = 9"), "utf-8")
    (folder / "copy.toml").write_text(text.replace("Salt Road", "Salt Road (restored)"), "utf-8")
    turnlight("restore", HERE / "backup.zip", "--no-fights", "--data", tmp_path)
    assert Campaigns(tmp_path).names() == ["Salt Road", "Salt Road (restored)"]


@pytest.mark.parametrize(("typed", "left"), [(["?", "b", ""], [16, 11]), (["b", "n"], [14, None])])
def test_at_a_terminal_it_asks(clash, laptop, tmp_path, monkeypatch, capsys, typed, left):
    (tmp_path / "all.zip").write_bytes(backup(laptop.data))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: typed.pop(0))
    assert main(["restore", str(tmp_path / "all.zip"), "--data", str(clash.data)]) == 0
    assert armour(clash) == left and not typed


def test_one_who_was_removed_there_but_hurt_here_is_asked_about(laptop, pi):
    pi.fight("hurt Bo 1")
    laptop.run("campaign remove Bo")
    (asked,) = [one for one in preview(backup(laptop.data), pi.data) if one.age == "conflict"]
    assert str(asked) == "Salt Road, Bo: a member here, removed in the backup"


def test_what_was_deleted_stays_deleted_unless_the_backup_is_this_folders_own(laptop, pi):
    pi.play("end"), pi.play("next")
    laptop.take(pi)
    own = backup(pi.data)
    pi.run("fights --delete 1")
    pi.library.delete("The ford")
    pi.take(laptop)
    assert (pi.library.names(), pi.run("fights").count("\n")) == ([], 1)
    laptop.take(pi)
    assert laptop.library.names() == [] and laptop.set_aside("replaced")
    restore(own, pi.data)
    assert (pi.library.names(), pi.run("fights").count("\n")) == (["The ford"], 2)


def test_a_file_with_a_typo_in_it_is_not_taken_for_deleted(laptop, pi):
    for folder in ("campaigns", "encounters"):
        next((laptop.data / folder).glob("*.toml")).write_text("{oops")
    pi.take(laptop, take=True)
    assert (pi.campaigns.names(), pi.library.names()) == (["Salt Road"], ["The ford"])


def test_a_tag_that_was_enrolled_again_comes_forward(laptop, pi):
    for name in ("prone", "stunned"):
        Book(laptop.data).change({"04A1B2C3": Card("condition", name)})
        pi.take(laptop)
        assert Book(pi.data).cards() == {"04A1B2C3": Card("condition", name)}


def test_a_fight_that_was_finished_elsewhere_is_not_paused_here_too(laptop, pi):
    laptop.play("hurt Ada 1")
    pi.take(laptop)
    pi.play("hurt Ada 2", "end", new=False)
    assert laptop.take(pi) == ["Brought 1 fight forward"]
    (line,) = laptop.run("fights").splitlines()
    assert "over" in line and "Salt Road" in line
    assert Rig(laptop.data).do("undo", "undo")["Ada"].sheet.hp == 11


@pytest.mark.parametrize(("take", "hp"), [(True, 9), (False, 7), (None, 7)])
def test_of_a_fight_that_went_two_ways_both_are_kept(laptop, pi, take, hp):
    laptop.play("hurt Ada 1")
    pi.take(laptop)
    laptop.play("hurt Ada 2", new=False), pi.play("hurt Ada 4", new=False)
    pi.take(laptop, take=take)
    assert pi.run("fights").count("The ford") == 2 and pi.run("fights other").count("\n") == 1
    assert Rig(pi.data)["Ada"].sheet.hp == hp


def test_version_2_restores_whole(tmp_path):
    pi = Machine(tmp_path / "pi")
    pi.data.mkdir()
    shutil.copy(SAMPLES / "versions-v1.json", pi.data / "versions.json")
    restore((SAMPLES / "backup-v2.zip").read_bytes(), pi.data)
    assert pi.party == {"Bea": (7, 12)} and "(classic, over)" in pi.run("fights")
    assert pi.library.names() == []  # These versions know The ford, so it was deleted here.


@pytest.mark.skipif(sys.platform != "linux", reason="needs a disk that takes any bytes as a name")
def test_a_latin_1_file_name_is_read_and_travels(laptop, pi):
    for folder, text in (("encounters", "[[combatant]]"), ("campaigns", "[[member]]")):
        Path(laptop.data, folder, os.fsdecode(b"Caf\xe9.toml")).write_text(f'{text}\nname = "Imp"')
    pi.take(laptop)
    for one in (laptop, pi):
        assert (one.library.names()[0], one.campaigns.names()[0]) == ("Café", "Café")
