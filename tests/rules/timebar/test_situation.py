"""What lasts from one attack to the next: range, facing, cover, and a weapon that is thrown."""

import pytest

from tests.rules.timebar.duel import ann, bow, dice, fight, keys, orc, sword, times

SHOT, FUMBLE = "act attack Orc", 2  # A critical failure needs no defence.


def set_to(play, *switches):
    return play.do("act situation").answer(*switches, "Done")


def archers(*others):
    return fight(ann(weapons=bow(), mind=0), orc(weapons=bow(), mind=0, side="pc"), *others)


def test_a_range_holds_both_ways_and_is_shown():
    play = set_to(archers(), "Range 3").do(SHOT).answer(FUMBLE)
    assert dice(play.do("act attack Ann")) == "5d6, keep the worst 2"
    assert play.answer(FUMBLE).prompt.hint == "Orc: Range 3"
    assert play.do(SHOT).prompt.hint == "5d6, keep the worst 2 (range); no bonus"


def test_a_range_is_to_one_target_and_setting_it_again_keeps_it():
    play = set_to(archers(orc("Imp", time=50)), "Range 3").do("set Orc time 50", SHOT)
    play = set_to(play.answer(FUMBLE), "Range 3").do(SHOT)
    assert dice(play) == "5d6, keep the worst 2"
    assert dice(play.answer(FUMBLE).do("act attack Imp")) == "2d6"


def test_a_range_that_is_set_before_aiming_holds_for_the_shot():
    play = set_to(archers().do("set Orc time 50"), "Range 1").do("act aim Orc", SHOT)
    assert play.prompt.hint.endswith("(aim, range); no bonus")


def test_the_range_is_asked_once_after_a_run_and_gone_after_a_blow():
    play = set_to(archers(), "Range 3").do(SHOT).answer(FUMBLE).do("act run", "act run", SHOT)
    assert (play.prompt.id, play.prompt.start) == ("moved.range", "range 3")
    assert dice(play.answer("Range 1")) == "3d6, keep the worst 2"
    play.answer(FUMBLE).do("act swap").answer("unarmed").do("set Orc time 5", "next")
    play.do("act attack Ann").answer(FUMBLE)
    assert dice(play.do(SHOT)) == "2d6"


def test_one_who_is_flanked_attacks_at_a_loss_until_a_step_changes_it():
    play = set_to(fight(ann(), orc(side="pc")), "Rear flank").do(SHOT).answer(FUMBLE)
    assert dice(play.do("act attack Ann")) == "4d6, keep the worst 2"
    play.answer(FUMBLE).do("set Ann time 50", "act free_step", "act attack Ann")
    assert dice(play.answer("Foe in front")) == "2d6"


def test_cover_is_the_targets_against_everyone_until_they_run():
    play = fight(ann(), ann("Bix", time=0.5), orc(side="pc"))
    set_to(play, "Light cover").do(SHOT).answer(FUMBLE)
    assert dice(play.do(SHOT).answer(3, "parry")) == "3d6, keep the best 2"
    play.answer(9).do("act run", "set Orc time 50")
    assert dice(play.do(SHOT).answer(3, "parry")) == "2d6"


def test_the_tag_in_cover_is_good_cover():
    play = fight(ann(), orc(side="pc", tags=["in cover"])).do(SHOT).answer(3, "parry")
    assert dice(play) == "4d6, keep the best 2"


@pytest.mark.parametrize(("facing", "hp"), [([], 20 - (11 - 3 - 5)), (["Behind"], 20 - (11 - 3))])
def test_cover_and_a_shield_count_for_the_unaware(facing, hp):
    """Heavy cover is 3, and cowering behind a tower shield 3 + 2 more from the front."""
    play = fight(ann(weapons=bow()), orc(shield="tower", tags=["cowering"]))
    set_to(play, "Heavy cover", "Unaware", *facing).do(SHOT).answer(11)
    assert play["Orc"].sheet.hp == hp


def test_the_unaware_know_of_their_attacker_after_one_blow():
    play = fight(ann(), orc(time=50, tags=["unaware"])).do(SHOT).answer(4)
    assert (play["Orc"].sheet.hp, play.do(SHOT).answer(4).prompt.id) == (16, "defence")


def test_a_block_takes_the_parrys_range_penalty():
    for defence in ("parry", "block"):
        play = fight(ann(), orc(side="pc", weapons=sword(size="huge")))
        set_to(play, "Grappling range").do(SHOT).answer(4, defence)
        assert dice(play) == "6d6, keep the worst 2"


def test_a_bind_begins_a_wave_and_allows_the_next():
    play = fight(ann(passions=["Lunge"]), orc(time=50)).do(SHOT).answer(6, "parry", 6, 7, 9)
    assert not play.do("act passion").prompt.options[0].blocked
    play.answer("Lunge").do(SHOT).answer(6, "parry", 6, 7, 9)
    assert not play.prompt.option("wave").blocked


def test_at_books_a_bind_names_each_ones_dice():
    play = fight(ann(), orc(time=0.5), level="books").do(SHOT).answer("block", 0, "1 s")
    assert play.prompt.hint == "Reaction time: +2 dice, keep worst (block, maneuver)"


def test_a_step_that_was_won_is_offered_before_the_loser_acts():
    play = fight(ann(weapons=sword(size="small")), orc(side="pc", weapons=sword(size="large")))
    assert "Ann steps in" in play.do(SHOT).answer(7, "parry", 6).prompt.hint
    assert dice(play.answer("Ann steps in").do("act attack Ann")) == "4d6, keep the worst 2"


DAGGER = {"name": "dagger", "skill": "sword", "size": "small"}
JAVELIN = {"name": "javelin", "skill": "sword"}


def test_a_dagger_is_aimed_and_thrown_and_the_next_weapon_comes_to_hand():
    play = fight(ann(weapons=[DAGGER, *sword()]), orc(time=50)).do("act aim Orc", "act throw Orc")
    assert dice(play) == "3d6, keep the best 2"
    assert play.answer(5).prompt.option("parry").blocked
    sheet = play.answer("evade", 9)["Ann"].sheet
    assert (sheet.weapon.name, sheet.aim_dice, "throw" in keys(play)) == ("sword", 0, False)
    assert play.do("act retrieve")["Ann"].sheet.weapon.name == "dagger"
    assert times(play)["Ann"] == 1 + 2.5 + 3


def test_a_javelin_takes_a_power_attack_and_is_then_gone():
    play = fight(ann(weapons=[JAVELIN, JAVELIN]), orc(time=50)).do("act power Orc").answer(5)
    assert play.prompt.text.endswith("beat 7")
    assert dice(play.answer("evade", 9).do(SHOT)) == "2d6"
    assert play.answer(FUMBLE)["Ann"].sheet.weapon.name == "unarmed"


def test_aim_is_no_help_to_a_stab_and_a_bow_takes_no_power():
    play = fight(ann(weapons=[DAGGER]), orc(time=50)).do("act aim Orc", SHOT)
    assert (dice(play), play["Ann"].sheet.aim_dice) == ("2d6", 0)
    assert "power" not in keys(fight(ann(weapons=bow()), orc()))
    assert "power" in keys(fight(ann(weapons=bow()), orc(), power_shots=True))
