import pytest

from tests.rules.playing import Play, npc, pc
from tests.rules.qard.tables import dealt, hand, hero, real, thug
from turnlight_rules.encounter import set_up

HAND = ("agility-6", "strength-7", "intellect-2", "doom-8")


@pytest.mark.parametrize(
    ("fields", "sizes"),
    [({"edge": 3}, (5, 5)), ({"hand": 4}, (4, 4)), ({"hand": 2, "max_hand": 5}, (2, 5))],
)
def test_a_hand_is_edge_plus_two_unless_it_is_given(fields, sizes):
    sheet = Play(pc("Ann", **fields), system="qard", level="turns")["Ann"].sheet
    assert (sheet.hand, sheet.max_hand) == sizes


def test_a_pc_discards_at_least_the_wounds_and_does_not_redraw():
    play = dealt(hero(), thug(), hand=HAND).do("hurt Ann 9").answer("intellect-2")
    assert "discard 7" in play.prompt.text
    play.answer("doom-8")
    assert hand(play) == ["agility-6", "strength-7"]
    assert (play["Ann"].sheet.hand, play["Ann"].sheet.wounds) == (2, 0)
    assert not play.fight.state.bank


def test_next_lets_the_device_discard_as_few_as_it_can():
    play = dealt(hero(), thug(), hand=HAND).do("hurt Ann 10", "next")
    assert hand(play) == ["agility-6", "strength-7"]
    assert play.gm["active"] == "Thug"


@pytest.mark.parametrize(("wounds", "tags"), [(21, []), (22, ["unconscious"])])
def test_no_cards_left_is_unconscious(wounds, tags):
    play = dealt(hero(), thug(), hand=HAND).do(f"hurt Ann {wounds}", "next")
    assert play.tags("Ann") == tags
    assert ("Ann" in play.gm["order"]) == (not tags)


def test_real_discards_are_tapped_or_dialled():
    play = real(hero(), thug()).do("hurt Ann 9").answer("agility-4", 5)
    assert (play["Ann"].sheet.hand, play["Ann"].sheet.wounds) == (2, 0)


def test_real_discards_that_are_put_off_come_up_again():
    play = real(hero(), thug()).do("hurt Ann 9", "next", "next")
    assert (play.gm["round"], play.prompt.text) == (2, "Ann must discard 9 or more")


def test_wounds_that_no_real_hand_could_pay_need_no_question():
    assert real(hero(), thug()).do("hurt Ann 29").tags("Ann") == ["unconscious"]


def test_healing_returns_cards_and_health_up_to_the_maximum():
    play = dealt(hero(), thug()).do("hurt Ann 99", "hurt Thug 99")
    assert (play["Ann"].sheet.hand, play["Thug"].sheet.health) == (0, 0)
    play.do("heal Ann 9", "heal Thug 99")
    assert (len(hand(play)), play["Thug"].sheet.health) == (4, 30)
    assert play.tags("Ann") == play.tags("Thug") == []


@pytest.mark.parametrize(
    ("card", "after"),
    [("agility-6c", (3, 26, 30)), ("agility-6b", (2, 20, 28)), ("agility-6", (2, 20, 28))],
)
def test_only_a_positive_aura_heals(card, after):
    everyone = hero(hand=2, max_hand=4), hero("Bo"), thug(), thug("Imp"), thug("Out")
    play = real(*everyone, narrator="").do("hurt Thug 10", "hurt Imp 2", "hurt Out 30").answer(card)
    assert (play["Ann"].sheet.hand, play["Thug"].sheet.health, play["Imp"].sheet.health) == after
    assert (play["Bo"].sheet.hand, play["Out"].sheet.health) == (4, 0)


def test_the_narrators_card_can_be_dialled():
    play = real(hero(), thug(), narrator="").do("hurt Thug 10").answer("Dial it", 4, "Positive")
    assert play["Thug"].sheet.health == 24


def test_a_house_rule_lets_the_aura_wake():
    play = real(hero(), hero("Bo"), narrator="", house={"aura_wakes": True}).do("hurt Bo 99")
    assert play.answer("agility-2").tags("Bo") == []


def test_a_bare_sheet_keeps_a_tally_until_it_is_known():
    play = Play(pc("Ann"), npc("Imp"), system="qard").do("hurt Imp 4", "hurt Ann 3", "next")
    assert (play["Imp"].sheet.wounds, play["Ann"].sheet.wounds) == (4, 3)
    play.do("set Imp max_health 10", "set Ann edge 2", "answer Fewest")
    assert play["Imp"].sheet.health == 6
    assert play["Ann"].sheet.hand < 4


def test_one_who_leaves_gives_their_cards_back():
    play = dealt(hero(), thug(), hand=HAND).do("remove Ann")
    assert sorted(play.fight.state.discards) == sorted(HAND)


def test_rest_goes_by_game_time():
    everyone = [hero(hand=0, max_hand=4), thug(health=1, max_health=30)]
    table = set_up({"system": "qard", "combatant": everyone})
    ann, foe = table.fight.combatants
    for who in (ann, foe):
        table.system.rest(table, who, 25)
    assert (ann.sheet.hand, ann.tags, foe.sheet.health) == (2, [], 13)
