"""A new fight's house defaults make a playable game, and a stored fight keeps its own."""

import icepool
import pytest
from msgspec.structs import asdict

from tests.rules.energy.fighters import fighter
from tests.rules.playing import Play
from tests.rules.simulated import party_wins
from turnlight_device.campaign.reviewing import keep_party
from turnlight_device.campaign.store import Campaigns
from turnlight_device.game import Game
from turnlight_device.saves import Saves
from turnlight_device.web.forms import forms
from turnlight_rules.dice import read_dice
from turnlight_rules.encounter import set_up
from turnlight_rules.systems.energy import SYSTEM
from turnlight_rules.systems.energy.house import House

PLAIN = {"constitution": 6, "skills": {"melee": 4, "ranged": 4}}


def encounter(first=None, second=None, both=None, **house):
    sheet = PLAIN | (both or {})
    everyone = [
        fighter("Ana", "pc", 9, **sheet | (first or {})),
        fighter("Orc", "npc", 5, **sheet | (second or {})),
    ]
    return {"system": "energy", "house": house, "combatant": everyone}


def house(**named):
    return set_up(encounter(**named)).house


def dice(rules):
    pool = read_dice(rules.check_dice)
    return pool.number @ icepool.d(pool.sides)


def test_between_equals_an_exchange_lands_a_blow_and_an_attack_can_pass_a_block():
    lead = dice(house()) - dice(house())
    assert 0.2 <= abs(lead).probability(">", house().engaged_defence) <= 0.45
    assert lead.probability(">=", 10) > 0.15


@pytest.mark.parametrize(
    ("rule", "bonus"), [("spot", 5), ("observe", 5), ("foresee", 10), ("concentration", 3)]
)
def test_each_threshold_keeps_about_its_odds(rule, bonus):
    old, new = (
        dice(one).probability(">=", getattr(one, rule) - bonus) for one in (House(), house())
    )
    assert abs(old - new) < 0.05


def test_naming_the_old_dice_brings_back_every_old_value():
    assert house(check_dice="3d6") == House()
    assert house(**{"Check dice": "2D20", "Spot": 12}).spot == 12 and house(spot=12).observe == 26
    play = Play(*encounter()["combatant"], system="energy")
    assert play.do("house spot 14", "house check_dice 3d6").fight.house == House(spot=14)
    assert play.do("house check_dice 2d20").fight.house == house(spot=14)


def test_the_pages_form_shows_a_new_fights_defaults():
    assert {one["name"]: one["default"] for one in forms(SYSTEM)["house"]} == asdict(house())


@pytest.mark.parametrize(
    "named", [{}, {"spot": 12}, {"check_dice": "3d6"}, {"check_dice": "3d10", "observe": 26}]
)
def test_a_campaign_kept_from_a_fight_plays_by_its_rules(tmp_path, named):
    game = Game(saves := Saves(tmp_path))
    game.start(encounter(**named))
    campaign = keep_party(Campaigns(tmp_path), saves)
    assert campaign.table().house == game.now.fight.house
    assert campaign.house == named


# Seeded fights


def wins(fight, fights=60):
    """The share that goes to Ana's side, which acts first."""
    return party_wins("energy", *fight["combatant"], fights) / 100


@pytest.mark.parametrize(
    "both",
    [
        {},
        {"weapons": [{"name": "maul", "power": 5}], "shield": 3},
        {"weapons": [{"name": "rifle", "power": 4, "range": 60, "shots": 6}]},
    ],
    ids=["swords", "mauls", "rifles"],
)
def test_equals_win_about_equally(both):
    assert 0.35 <= wins(encounter(both=both), 80) <= 0.65


def test_a_mob_does_as_well_as_the_same_individuals():
    frail = {"count": 2, "constitution": 3}
    apart, together = (wins(encounter(None, {"mob": mob}, frail), 200) for mob in (False, True))
    assert abs(apart - together) <= 0.05


@pytest.mark.parametrize(
    "sheets",
    [
        [{"skills": {"melee": skill}} for skill in (1, 4, 7)],
        [{"armour": {"hardness": 0, "padding": padding}} for padding in (0, 1, 2)],
    ],
    ids=["skill", "armour"],
)
def test_more_skill_or_armour_does_better(sheets):
    least, middling, most = (wins(encounter(sheet), 30) for sheet in sheets)
    assert least < middling < most


def test_a_poor_weapon_listed_first_or_a_poor_shield_does_no_harm():
    weapons = [{"name": "twig", "power": 1, "reach": 0}, {"name": "sword", "power": 3}]
    assert wins(encounter({"weapons": weapons, "shield": 1}), 20) == wins(encounter(), 20)
