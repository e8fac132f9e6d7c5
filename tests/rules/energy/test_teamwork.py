import pytest

from tests.rules.energy.fighters import BOW, duel, fighter, stats


def aimed_shot(*bystanders, level="full"):
    return duel({"weapons": [BOW]}, None, *bystanders, level=level).do("act aim", "answer 1")


@pytest.mark.parametrize(("block", "damage"), [(9, 0), (8, 4)])
def test_the_keenest_bystander_reads_an_aim_that_the_target_missed(block, damage):
    keen = fighter("Hob", "npc", 1, shield=5, skills={"perception": 6, "melee": 0})
    play = aimed_shot(fighter("Gob", "npc", 2), keen).do("act attack Orc").answer(15, 10)
    assert (play.gm["prompt"]["who"], play.prompt.text) == ("Hob", "Ana aims at Orc")
    play.answer("Block", 12, block)  # 12 + 1 aim, against the block + 5 shield.
    assert stats(play, "Orc", "physical_damage") == damage


def test_a_bystander_who_misses_the_aim_is_not_asked():
    play = aimed_shot(fighter("Gob", "npc", 2)).do("act attack Orc").answer(15, 15)
    assert play.prompt.text == "Ana attacks Orc: 3d6"


def test_a_bystander_may_shield_the_helpless_but_a_hidden_one_is_never_asked():
    play = aimed_shot(fighter("Gob", "npc", 2), level="books").do("tag Orc unconscious")
    assert play.do("act attack Orc").gm["prompt"]["who"] == "Gob"
    assert play.do("hide Gob").prompt.text == "Ana's damage to Orc"


def test_each_ally_picks_and_pays_for_a_part_of_a_team_action():
    play = duel(None, None, fighter("Bo", "pc", 1)).do("act joint")
    play.answer("Bo", "Go", "Attack", "Run", 15, "Orc", "Go", "Take it", 12)
    assert "They act as one" in play.log() and "Bo runs 4 m" in play.log()
    assert [stats(play, name, "physical_energy") for name in ("Ana", "Bo")] == [3, 4]
    assert (stats(play, "Orc", "physical_damage"), play.gm["active"]) == (3, "Ana")


@pytest.mark.parametrize(("insight", "dice"), [(15, "2d6"), (16, "3d6")])
def test_blows_in_a_team_action_need_a_combined_reaction_unless_foreseen(insight, dice):
    play = duel(None, None, fighter("Bo", "pc", 1)).do("act joint")
    play.answer("Bo", "Go", "Attack", "Attack", insight, "Orc", "Orc", "Block", "Block", 12)
    assert play.prompt.text == f"Orc blocks Ana: {dice}"
