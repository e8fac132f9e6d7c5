"""The Narrator's card is a 5 throughout. Ann is Strength 7, Agility 5; Thug is 6 and 4."""

import pytest

from tests.rules.qard.tables import declared, hero, real, thug

ATTACK = "act attack Thug"


def lost(play, name="Thug"):
    return 30 - play[name].sheet.health


def owed(play, name="Ann"):
    return play[name].sheet.wounds


@pytest.mark.parametrize(
    ("weapon", "wounds"),
    [
        ({"name": "Gun", "bonus": 3, "ranged": True}, 14 + 3 - 6),
        ({"name": "Rock", "material": 11}, 14 + 2 - 6),
    ],
)
def test_a_blast_starts_from_the_agility_score(weapon, wounds):
    assert lost(real(hero(weapons=[weapon]), thug()).do(ATTACK).answer("strength-9")) == wounds


def test_anything_can_be_thrown():
    play = real(hero(), thug()).do("act blast Thug").answer(8, "strength-9")
    assert lost(play) == 14 + 2 - 6


def test_a_bare_weapon_name_is_asked_about_once():
    play = real(hero(weapons="bow"), thug()).do(ATTACK).answer("Shoots", 3, "strength-9")
    assert lost(play) == 11
    assert play["Ann"].sheet.weapons[0].kind == "piercing"


@pytest.mark.parametrize(("rule", "wounds"), [("intensity", 10 - 6), ("score", 16 - 6)])
def test_a_power_acts_and_wounds_at_its_intensity(rule, wounds):
    ann = hero(powers=[{"name": "Bolt", "intensity": 10}])
    play = real(ann, thug(), house={"power_damage": rule}).do(ATTACK).answer("strength-6")
    assert lost(play) == wounds


def test_a_mental_power_passes_by_a_dodge_and_armour():
    ann = hero(powers=[{"name": "Dread", "intensity": 8, "against": "willpower"}])
    play = declared(real(ann, thug(armor=4)), ["Dodge"], ["Attack"]).do(ATTACK)
    assert lost(play.answer("strength-3")) == 8 - 2


def test_a_touch_power_follows_a_strike_as_a_contingent_action():
    ann = hero(powers=[{"name": "Shock", "intensity": 9, "touch": True}])
    play = real(ann, thug()).do(ATTACK, "answer agility-6", "next", "act touch")
    assert lost(play.answer("strength-4")) == 7 + 3


def test_a_charge_moves_first_and_hits_in_the_contingent_pass():
    play = real(hero(armor=2), thug(armor=1)).do("act charge Thug", "answer 3")
    assert (lost(play), play.gm["active"]) == (0, "Thug")
    play.do("next", "act charge", "answer agility-6")
    assert lost(play) == 13 + 3 + 2 - 6 - 1
    assert not owed(play)


def test_a_charge_rebounds_off_armour():
    play = real(hero(armor=1), thug(armor=11)).do("act charge Thug", "answer 1", "next")
    play.do("act charge", "answer agility-6")
    assert (lost(play), owed(play)) == (0, 11 - 7 - 1)


def test_a_charge_rebounds_off_an_object():
    play = real(hero(), thug()).do("act charge").answer("An object", 2).do("next", "act charge")
    play.answer("agility-6", 12)
    assert "hits it for 15, at material 12" in play.log()
    assert owed(play) == 12 - 7


def test_a_charge_at_one_who_falls_is_moot():
    play = real(hero(), thug(), thug("Imp")).do("act charge Imp", "answer 1", "hurt Imp 30", "next")
    assert "Ann's charge has lost its target" in play.log()
    assert play.gm["round"] == 2


def defending(defence, **fields):
    """Thug, of Strength 12, scores 17 against Ann."""
    play = real(hero(), thug(**{"strength": 12, "intellect": 10} | fields))
    return declared(play, ["Attack"], defence).do("act attack Ann")


def test_a_dodge_adds_cards_to_agility():
    assert "Ann dodges Thug" in defending(["Dodge"]).answer("strength-9").log()


def test_a_failed_dodge_stops_no_damage():
    assert owed(defending(["Dodge"]).answer("strength-8")) == 17 - 7


def test_one_dodge_holds_for_the_exchange():
    play = real(hero(), thug(count=2, mob=True, intellect=10))
    declared(play, ["Attack"], ["Dodge"]).do("act attack Ann", "answer strength-3", "act again")
    assert play.log().count("Ann dodges Thug") == 2


def test_an_npc_dodges_with_the_narrators_card():
    play = declared(real(hero(), thug()), ["Dodge"], ["Attack"]).do(ATTACK).answer("agility-9")
    assert "against 18 " in play.log()


def test_a_block_opposes_with_strength_and_takes_it_off_once():
    play = defending(["Block"]).answer("agility-6")
    assert "against 11 (4 easy, +7 strength)" in play.log()
    assert owed(play) == 17 - 7 - 6


@pytest.mark.parametrize("kind", ["piercing", "energy"])
def test_a_block_is_no_use_against(kind):
    play = defending(["Block"], weapons=[{"name": "Spike", "bonus": 0, "kind": kind}])
    assert "against 9 (4 easy, +5 agility)" in play.log()
    assert owed(play) == 17 - 7


@pytest.mark.parametrize(("card", "wounds"), [("agility-6", 17 - 7 - 2), ("agility-5", 17 - 7)])
def test_a_brick_wall_shields_for_two_after_an_easy_strength_action(card, wounds):
    assert owed(defending(["Other", "Shield", 8]).answer(card)) == wounds


@pytest.mark.parametrize(("card", "wounds"), [("agility-4", (0, 17 - 9)), ("agility-3", (10, 0))])
def test_interposing_takes_the_full_force(card, wounds):
    play = real(hero(), hero("Bo", strength=9), thug(strength=12, intellect=10))
    declared(play, ["Attack"], ["Attack", "Other"]).answer("Interpose", "Ann")
    play.do("act attack Ann").answer(card)
    assert (owed(play), owed(play, "Bo")) == wounds


def test_the_situation_weighs_on_one_action():
    play = real(hero(strength=12), thug()).do("act situation").answer("A level harder")
    play.do("act situation").answer("Target in cover", 8).do(ATTACK).answer("agility-7")
    assert "against 19 " in play.log()
    assert lost(play) == 19 - 6 - 2
    assert play.fight.state.plan(play["Ann"]).cover == 0


def test_a_raised_hand_defends_ahead_of_ones_turn():
    play = real(hero(), thug(intellect=10)).do("answer Skip", "react Ann").answer("Defend", "Dodge")
    assert "Ann dodges Thug" in play.do("act attack Ann", "answer strength-3").log()


def test_a_hidden_attacker_is_revealed():
    assert not real(hero(), thug(hidden=True)).do("next", "act attack Ann")["Thug"].hidden
