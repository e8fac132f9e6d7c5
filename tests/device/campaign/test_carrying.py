"""From one fight to the next, in every system."""

import random

import pytest

from tests.device.rig import demo
from tests.rules.random_player import random_answer
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.resting import minutes_in, rest
from turnlight_device.campaign.reviewing import accept, keep_party, review, waiting
from turnlight_device.campaign.store import Campaigns
from turnlight_device.game import Game
from turnlight_device.operations import playing
from turnlight_device.saves import Saves
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import Refused
from turnlight_rules.fields import plain
from turnlight_rules.systems import SYSTEMS


class Table:
    def __init__(self, data, system="classic", *party, seed=1):
        self.campaigns, self.system = Campaigns(data), system
        self.saves = Saves(data)
        self.game = Game(self.saves, seed)
        if party:
            self.campaigns.create(Campaign("Test", system, party=list(party)))

    def start(self, *foes):
        encounter = {"system": self.system, "combatant": list(foes) or [{"name": "Foe"}]}
        self.game.start(muster(self.campaigns, encounter))
        return self

    def do(self, *lines):
        for line in lines:
            self.game.undo() if line == "undo" else playing.command(self.game, line.split())
        return self

    def review(self):
        return review(self.campaigns, self.saves)

    def accept(self):
        accept(self.campaigns, self.saves, self.review())
        return self

    def rest(self, time):
        with self.campaigns.editing() as campaign:
            rest(campaign, minutes_in(time))
        return self

    def next(self):
        """The party as the next fight would find them."""
        return set_up(muster(self.campaigns, {"system": self.system})).fight.combatants

    def play(self, inputs, seed):
        rng = random.Random(seed)
        for _ in range(inputs):
            if self.game.running:
                prompt = self.game.now.frame.prompts[0]
                attack = prompt.option("attack")
                keen = attack and not attack.blocked and rng.random() < 0.7
                self.game.answer(prompt, "attack" if keen else random_answer(rng, prompt, False))
        for who in self.game.now.fight.combatants:
            playing.command(self.game, ["hurt", who.name, str(rng.randint(1, 6))])
        return self.do("end")


def lasting(system, who):
    sheet = plain(who.sheet)
    kept = {field: sheet.get(field) for field in system.keeps}
    if "weapons" in kept:
        kept["weapons"] = sorted(kept["weapons"], key=str)
    tags = {tag.name for tag in who.tags if tag.lasting or tag.name in system.keeps_tags}
    return kept, tags, system.health(who), who.seat, who.dice


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_party_enters_each_fight_as_it_left_the_last(tmp_path, system, seed):
    table = Table(tmp_path, system, seed=seed)
    table.game.start(demo(system))
    table.play(50, seed)
    keep_party(table.campaigns, table.saves)
    for again in (True, False):
        rules, ended = table.game.now.system, table.game.now.fight.combatants
        living = {who.name: lasting(rules, who) for who in ended if who.pc and not who.has("dead")}
        assert {who.name: lasting(rules, who) for who in table.next()} == living
        assert table.review() is None
        assert table.campaigns.load().table().house == table.game.now.fight.house
        if again:
            monsters = [{"name": one["name"]} for one in table.campaigns.load().monsters]
            table.start(*monsters).play(50, seed).accept()


# Each figure follows from the system's page in docs/systems.
RESTS = [
    ("classic", {"hp": 12}, ["hurt A 20"], {"7h": {"hp": 0}, "8h": {"hp": 12}}),
    (
        "openrpg",
        {"hp": 12, "stamina": 9},
        ["hurt A 7", "set A stamina 2"],
        {"9m": {"stamina": 2}, "10m": {"stamina": 9, "hp": 5}, "3d": {"hp": 11}, "1w": {"hp": 12}},
    ),
    (
        "dicepool",
        {"hp": 12, "stamina": 3, "field": 4},
        ["hurt A 7", "set A field 0"],
        {"1m": {"field": 4, "hp": 5}, "16h": {"hp": 11}},
    ),
    (
        "energy",
        {"constitution": 8},
        ["hurt A 3", "set A physical_fatigue 5"],
        {
            "2m": {"physical_fatigue": 3},
            "23h": {"physical_fatigue": 0, "physical_damage": 3},
            "1h": {"physical_damage": 2},  # Short rests add up to a day.
        },
    ),
    (
        "timebar",
        {"hp": 12, "endurance": 4},
        ["hurt A 2", "hurt A 3 non-lethal", "set A endurance 0"],
        {"10m": {"endurance": 4, "hp": 7}, "3h": {"hp": 10}, "1d": {"hp": 11}},
    ),
    (
        "qard",
        {"edge": 3},
        ["set A hand 1"],
        {"9m": {"hand": 1}, "20m": {"hand": 3}, "1d": {"hand": 5}},
    ),
]


@pytest.mark.parametrize(("system", "sheet", "harm", "rests"), RESTS, ids=[one[0] for one in RESTS])
def test_rest_follows_each_system(tmp_path, system, sheet, harm, rests):
    table = Table(tmp_path, system, {"name": "A"} | sheet).start().do(*harm, "end").accept()
    for time, expected in rests.items():
        now = plain(table.rest(time).next()[0].sheet)
        assert {field: now[field] for field in expected} == expected, time


def tags(table):
    return [tag.name for tag in table.next()[0].tags]


def test_a_long_term_consequence_outlasts_fights_and_short_rests(tmp_path):
    table = Table(tmp_path, "openrpg", {"name": "A", "hp": 9, "lasting": ["sword -10"]})
    table.start().do("hurt A 1", "tag A prone", "end").accept()
    assert tags(table.rest("13d")) == ["sword -10"]
    assert tags(table.rest("2w")) == []


def test_exhaustion_lasts_until_a_night_of_rest(tmp_path):
    table = Table(tmp_path, "dicepool", {"name": "A", "hp": 9})
    table.start().do("tag A exhausted", "end").accept()
    assert (tags(table.rest("1h")), tags(table.rest("8h"))) == (["exhausted"], [])


def test_ammunition_carries_and_the_magazine_keeps_its_size(tmp_path):
    gun = {"name": "Mk. 2 100%", "ammo": 12}
    table = Table(tmp_path, "dicepool", {"name": "A", "weapons": ["Knife", gun]})
    table.start().do("set A weapons.2.ammo 5", "end")
    assert str(table.review().characters[0]) == "A: Mk. 2 100% ammo 12 → 5"
    knife, gun = table.accept().next()[0].sheet.weapons
    assert (knife.name, gun.ammo, gun.magazine) == ("Knife", 5, 12)


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path, "classic", {"name": "A", "hp": 20, "seat": 1}, {"name": "B"}).start()


def hp(table):
    return table.next()[0].sheet.health()


def test_what_was_learnt_is_remembered_and_what_may_pass_is_not(table):
    table.do("set A ac 15", "set A initiative 19", "set A temp_hp 4", "hurt B 3", "end").accept()
    a, b = (who.sheet for who in table.next())
    assert (a.ac, a.initiative, a.temp_hp, b.damage_taken) == (15, None, 0, 3)


def test_a_review_is_never_applied_twice(table):
    found = table.do("hurt A 5", "end").review()
    accept(table.campaigns, table.saves, found)
    with pytest.raises(Refused, match="reviewed already"):
        accept(table.campaigns, table.saves, found)
    assert table.rest("8h").do("undo", "end").review() is None
    assert hp(table) == (20, 20)


def test_after_undoing_the_end_only_the_rest_of_the_fight_is_offered(table):
    table.do("hurt A 5", "end").accept().rest("8h").do("undo")
    assert table.review() is None
    assert hp(table.do("hurt A 2", "end").accept()) == (18, 20)


def test_a_wound_that_is_undone_after_its_review_is_given_back(table):
    table.do("hurt A 5", "tag A dead", "end").accept()
    assert [who.name for who in table.next()] == ["B"]
    assert hp(table.do("undo", "undo", "undo", "end").accept()) == (20, 20)


def test_an_old_review_is_final(table):
    table.do("hurt A 5", "end").accept()
    for _ in range(10):
        table.start().do("hurt A 1", "end").accept()
    table.game.resume(1)
    assert table.review() is None and table.do("hurt A 1").review() is None
    table.game.resume(2)
    assert hp(table.do("hurt A 1").accept()) == (4, 20)


def test_a_stale_review_is_refused(table):
    found = table.do("hurt A 5", "end").review()
    table.do("hurt A 1")
    with pytest.raises(Refused, match="review it again"):
        accept(table.campaigns, table.saves, found)


def test_two_fights_that_overlap_both_count_though_they_began_alike(table):
    table.do("hurt A 5", "end").start().do("hurt A 30", "end")
    assert [one.fight for one in waiting(table.campaigns, table.saves)] == [1, 2]
    accept(table.campaigns, table.saves, review(table.campaigns, table.saves, 1))
    assert (hp(table), hp(table.accept()), tags(table)) == ((15, 20), (0, 20), ["down"])


def test_one_who_left_or_was_renamed_is_still_followed(table):
    table.do("hurt A 5", "remove A", "set B name Bram", "end").accept()
    table.do("hurt Bram 2").accept()
    a, b = table.next()
    assert (a.sheet.hp, b.name, b.sheet.damage_taken) == (15, "Bram", 2)


def test_newcomers_are_offered_a_place_once(table):
    table.do("add Cat seat=3 hp=8", "add Dog side=pc", "add Spy side=pc hidden=true")
    table.do("hurt Cat 2", "end").accept()
    assert [(who.name, who.sheet.hp) for who in table.next()][2:] == [("Cat", 6)]
    assert "Spy" not in table.campaigns.path().read_text("utf-8") and table.review() is None


def test_a_bad_adjustment_stores_nothing(table):
    found = table.do("hurt A 5", "end").review()
    found.characters[0].changes[0].after = "lots"
    with pytest.raises(Refused, match="hp must be a whole number"):
        accept(table.campaigns, table.saves, found)
    assert hp(table) == (20, 20) and table.review()


@pytest.mark.parametrize(
    ("text", "minutes"), [("90m", 90), ("8 Hours", 480), ("1 day, 2h", 1560), ("2 weeks", 20160)]
)
def test_times(text, minutes):
    assert minutes_in(text) == minutes


@pytest.mark.parametrize("text", ["", "8", "1.5h", "-1d", "2 months"])
def test_what_is_not_a_time(text):
    with pytest.raises(Refused, match="not a time"):
        minutes_in(text)


TAM, BRAM = {"name": "Tam", "seat": 1, "hp": 20}, {"name": "Bram", "seat": 2, "hp": 9}


def test_one_who_leaves_and_comes_back_is_reviewed_once_as_they_ended(tmp_path):
    table = Table(tmp_path, "classic", TAM).start()
    table.do("hurt Tam 5", "remove Tam", "add Tam hp=15 max_hp=20", "hurt Tam 2", "end")
    assert list(map(str, table.review().characters)) == ["Tam: HP 20 → 13"]
    assert table.accept().review() is None


def test_a_latecomer_who_leaves_early_keeps_their_wounds(tmp_path):
    table = Table(tmp_path, "classic", TAM, BRAM | {"absent": True}).start()
    table.do("add Bram", "hurt Bram 2", "remove Bram", "end").accept()
    assert table.campaigns.load().member("Bram")["hp"] == 7


def test_play_after_a_new_name_was_left_out_is_still_carried(tmp_path):
    table = Table(tmp_path, "classic", TAM).start().do("set Tam name Frog", "end")
    (found := table.review()).characters[0].changes[0].carried = False
    accept(table.campaigns, table.saves, found)
    table.do("undo", "hurt Frog 2", "end").accept()
    assert [(who.name, who.sheet.hp) for who in table.next()] == [("Tam", 18)]


def test_armor_and_armour_are_the_same_in_a_campaign_too(tmp_path):
    table = Table(tmp_path, "timebar", TAM | {"armor": 1})
    with table.campaigns.editing() as campaign:
        campaign.put_monster({"name": "Foe", "armor": 2})
    table.start({"name": "Tam", "armor": 9}, {"name": "Foe", "armor": 3})
    table.do("add Foe armor=4", "add Foe")
    assert [who.sheet.armour for who in table.game.now.fight.combatants] == [1, 3, 4, 2]


def test_a_house_rule_may_be_spelled_both_ways(tmp_path):
    campaigns = Campaigns(tmp_path)
    campaigns.create(Campaign("Test", "energy", house={"engaged_defense": 11}))
    encounter = {"system": "energy", "house": {"engaged_defence": 12}}
    assert set_up(muster(campaigns, encounter)).house.engaged_defence == 12


def test_a_member_and_a_monster_may_share_a_name(tmp_path):
    table = Table(tmp_path, "classic", {"name": "Wolf", "seat": 1, "hp": 20, "absent": True})
    with table.campaigns.editing() as campaign:
        campaign.put_monster({"name": "Wolf", "hp": 5})
    table.start().do("add Wolf", "add Wolf count=1")
    wolves = table.game.now.fight.combatants[1:]
    assert [(who.pc, who.sheet.hp) for who in wolves] == [(True, 20), (False, 5)]


def test_two_allies_who_arrived_under_one_name_both_join(tmp_path):
    table = Table(tmp_path, "classic", TAM).start()
    table.do("add Ally seat=2", "set Ally name Kit", "add Ally seat=3", "set Ally name Moss", "end")
    assert [one.name for one in table.review().characters] == ["Kit", "Moss"]
    assert table.accept().review() is None
    assert [who.name for who in table.next()] == ["Tam", "Kit", "Moss"]
