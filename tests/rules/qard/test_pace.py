"""Qard at the brisk pace, from the buttons and the reader."""

import pytest

from tests.device.cards.tapping import tap
from tests.device.rig import Rig, fight
from tests.rules.qard.tables import hero, thug

SWORD = [{"name": "Sword", "bonus": 2}]


@pytest.fixture
def table(tmp_path):
    def lay(*everyone, level="full", pace="brisk"):
        return Rig(tmp_path, fight(*everyone, system="qard", level=level), pace=pace)

    return lay


@pytest.fixture
def real(table):
    """At Ann's turn, with real cards and a neutral 5 for the Narrator."""

    def lay(*foes, level="full", **sheet):
        rig = table(hero(seat=1, dice="real", **sheet), *foes or [thug()], level=level)
        rig = tap(rig, "deck:willpower-5b").choose("Attack", seat=1)
        while rig.table["prompt"]["kind"] != "turn":
            rig.press("a", seat=1)
        rig.inputs.clear()
        return rig

    return lay


def test_a_card_is_a_spin_and_its_suit(real):
    rig = real(weapons=SWORD)
    assert rig.screen.buttons[0] == "Sword → Thug"
    assert rig.turn(1).screen.buttons == ("Strength", "Doom", "Other", "Enter")
    rig.choose("Doom")
    assert (rig["Thug"].sheet.health, rig.inputs.total()) == (30 - (7 + 6 + 2 - 6), 2)
    assert "The 6 Doom goes to the Narrator · Ann: redraw 1" in rig.screen.news


def test_a_seat_counts_a_card_out_and_is_then_asked_its_suit(real):
    rig = real().press("a", "b", "c", "done", seat=1).choose("Other", seat=1)
    assert rig["Thug"].sheet.health == 30 - (7 + 6 - 6)


def test_the_narrators_card_is_a_spin_and_its_aura(table):
    rig = table(hero(dice="real", hand=2, max_hand=4), thug()).turn(1).choose("Positive")
    assert (rig["Ann"].sheet.hand, rig.table["prompt"]["kind"]) == (3, "sealed")


@pytest.mark.parametrize("pace", ["brisk", "steady"])
def test_a_tap_starts_a_first_attack_and_the_target_is_asked_after(table, pace):
    rig = table(hero(seat=1, dice="real"), thug(), thug("Brute"), pace=pace)
    tap(rig, "deck:willpower-5b")
    rig.choose("Skip") if pace == "steady" else rig.press("menu").choose("The foes' plans", "Skip")
    tap(rig, "deck:agility-9").choose("Brute", seat=1)
    assert rig["Brute"].sheet.health == 30 - (7 + 9 - 6)


def test_the_redraw_counts_edge_cards_but_no_push_or_trump(real):
    rig = tap(real(), "deck:agility-2").choose("Push", seat=1)
    tap(rig, "deck:intellect-3", "deck:strength-6", "deck:agility-1")
    assert "Ann: redraw 2" in rig.screen.news


@pytest.mark.parametrize(
    ("wounds", "labels"), [(5, ("1 card", "2 cards")), (11, ("2 cards", "3 cards"))]
)
def test_a_real_discard_is_one_press(real, wounds, labels):
    rig = real().do(f"hurt Ann {wounds}")
    assert rig.screen.buttons[:2] == labels
    sheet = rig.choose("2 cards", seat=1)["Ann"].sheet
    assert (sheet.hand, sheet.wounds, rig.table["prompt"]["kind"]) == (2, 0, "turn")


def dealt(table, *everyone):
    rig = table(*everyone).choose("Foes attack").choose("Attack", seat=1)
    while rig.table["prompt"]["kind"] != "turn":
        rig.press("a", seat=1)
    return rig


def test_a_dealt_discard_is_one_press_or_one_peek(table):
    rig = dealt(table, hero(seat=1), thug()).do("hurt Ann 1").choose("Fewest", seat=1)
    assert rig["Ann"].sheet.hand == 3 and not any(screen.private for screen in rig.screens)
    rig.do("heal Ann 1", "hurt Ann 11").choose("Show", seat=1)
    assert rig.choose(rig.items[-1], seat=1).screen.private


def test_best_play_is_usual_until_a_player_chooses_their_own_cards(table):
    foes = thug(strength=0, health=999), thug("Brute", strength=0, health=999)
    rig = dealt(table, hero(seat=1, weapons=SWORD, strength=30), *foes)
    assert rig.screen.buttons[:2] == ("Sword, best play → Thug", "Target…")
    rig.choose("Attack", "Brute", "Best play", seat=1).do("next", "next").choose("Attack", seat=1)
    assert rig.screen.buttons[0] == "Sword → Brute"


def test_the_doom_bank_is_offered_and_not_asked(real):
    rig = tap(real(agility=9), "deck:doom-9").press("a")  # The thug's 6 + 5 is short of 4 + 9.
    assert (rig["Ann"].sheet.wounds, rig.table["round"]) == (0, 2)
    rig.press("menu").choose("Spend doom", "9− Doom")
    assert rig["Ann"].sheet.wounds == 6 + 5 + 9 - 7


def test_a_gm_who_wants_to_is_asked_for_the_foes_plans(table):
    rig = tap(table(hero(dice="real"), thug(orders="ask")), "deck:willpower-5b")
    assert rig.screen.buttons[:2] == ("Declare", "Foes attack")


def test_each_contingent_pass_is_a_turn_of_its_own(real):
    mob = thug(count=2, mob=True, contingent_actions=1, strength=0)
    rig = real(mob).press("done", seat=1).press("a")
    assert (rig.table["round"], rig.screen.buttons[0]) == (1, "Attack → Ann, 1 other")
    assert rig.press("a").table["round"] == 2


@pytest.mark.parametrize(("amount", "hand", "owed"), [(0, 4, 0), (3, 4, 3), (40, 0, 0)])
def test_an_amended_wound_gives_back_its_discards(real, amount, hand, owed):
    rig = real().do("hurt Ann 12").choose("2 cards", seat=1).do(f"amend Ann {amount}")
    assert (rig["Ann"].sheet.hand, rig["Ann"].sheet.wounds) == (hand, owed)


def test_an_amendment_wakes_one_who_lost_every_card(real):
    rig = real().do("hurt Ann 50", "amend Ann 5")
    assert (rig["Ann"].sheet.hand, rig["Ann"].sheet.wounds, rig.tags("Ann")) == (4, 5, [])


def test_discards_for_two_wounds_at_once_are_said_to_stand(real):
    rig = real().do("hurt Ann 4", "hurt Ann 3").choose("1 card", seat=1)
    rig.press("menu").choose("Log", "Amend…", "Ann took 4", "Strike out")
    assert "Not given back" in rig.screen.news and rig["Ann"].sheet.hand == 3


def test_an_amended_hit_on_a_foe_counts_the_aura_since(real):
    rig = tap(real(), "deck:agility-9").do("next")  # 10 wounds.
    tap(rig, "deck:agility-8").do("amend Thug 3")  # The 8+ would have healed all 3.
    assert rig["Thug"].sheet.health == 30
    assert rig.do("amend Thug 12")["Thug"].sheet.health == 30 - 12 + 8


def test_area_damage_asks_each_pc_for_a_discard(table):
    rig = table(hero(dice="real"), hero("Bo"), thug())
    tap(rig, "deck:willpower-5b").do("area 8 Ann Thug half Bo")
    assert rig["Thug"].sheet.health == 22 and "discard 8" in rig.screen.question
    assert "discard 4" in rig.choose("1 card").screen.question


def test_the_standing_target_is_the_declared_one_so_its_fall_makes_the_attack_moot(table):
    everyone = hero(seat=1, dice="real"), hero("Bo", seat=2, intellect=8)
    rig = tap(table(*everyone, thug(health=12, strength=0), thug("Troll")), "deck:willpower-1")
    rig.press("a", seat=1).press("a", seat=2).choose("Thug", seat=1).choose("Thug", seat=2)
    rig.do("next", "next", "next", "next")
    tap(rig, "deck:agility-1").press("a", seat=1).press("a", seat=2)  # Neither is asked again.
    tap(rig, "deck:agility-9")
    assert rig.screen.buttons[0] == "Change" and "moot" in rig.table["prompt"]["hint"]
    tap(rig.press("a", seat=2), "deck:intellect-9")
    assert (
        rig.screen.buttons[0] == "Attack → Troll" and "level harder" in rig.table["prompt"]["hint"]
    )


def test_nothing_is_kept_of_those_who_leave(real):
    rig = real(thug(), thug("Troll")).do("hurt Ann 12").choose("2 cards", seat=1)
    state = rig.game.now.fight.state
    assert (len(state.paid), len(state.intended)) == (1, 2)
    state = rig.do("remove Ann", "remove Troll").game.now.fight.state
    assert (len(state.paid), len(state.intended)) == (0, 1)
