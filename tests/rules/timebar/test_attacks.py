import pytest

from tests.rules.playing import npc, pc
from tests.rules.timebar.duel import ann, blocked, bow, dice, fight, keys, orc, sword, times
from turnlight_rules.engine import Blocked

ATTACK = "act attack Orc"


def lone(**fields):
    """Ann acts again and again, since the orc's bar is so long."""
    return fight(ann(**fields), orc(time=99, hp=999))


def miss(play, action=ATTACK):
    return play.do(action).answer(2)


@pytest.mark.parametrize(("time", "may"), [(4.25, True), (4.5, False)])
def test_a_timed_defence_must_begin_before_the_attack_ends(time, may):
    play = fight(ann(time=2), orc(time=time)).do(ATTACK).answer(9)
    assert times(play)["Ann"] == 4.5
    assert [not blocked(play, key) for key in ("block", "dodge", "parry")] == [may, may, True]
    if not may:
        with pytest.raises(Blocked):
            play.answer("block")
        assert times(play.do("overrule answer block"))["Orc"] == 7


@pytest.mark.parametrize(
    ("defence", "time", "total"),
    [("parry", 1, 8), ("evade", 1, 7), ("block", 3.5, 11), ("dodge", 3.25, 10)],
)
def test_each_defence_has_its_time_its_bonus_and_a_maneuver_penalty(defence, time, total):
    foe = orc(reflex=3, capacity_bonus={"body": 1}, weapons=sword(parry=1))
    play = fight(ann(), foe).do(ATTACK).answer(12, defence, 7)
    sheet = play["Orc"].sheet
    assert (sheet.time, sheet.hp, sheet.maneuver_penalties) == (time, 20 - (12 - total), 1)


def test_a_block_adds_the_skills_own_attribute_and_gives_up_free_movement():
    foe = orc(reflex=4, skills={"sword": {"attribute": "reflex"}})
    play = fight(ann(weapon_action=9), foe).do(ATTACK).answer(10, "block", 7)
    assert play["Orc"].sheet.hp == 20
    assert "No free step: spent on a block" in play.prompt.hint


def test_maneuver_penalties_pile_up_until_an_attack_or_a_delay():
    play = lone().do(ATTACK).answer(3, "parry", 9).do(ATTACK).answer(3, "parry")
    assert dice(play) == "3d6, keep the worst 2"
    for action in ("act delay", "next"):
        assert lone(maneuver_penalties=2).do(action)["Ann"].sheet.maneuver_penalties == 0
    assert lone(maneuver_penalties=2).do("act non-combat")["Ann"].sheet.maneuver_penalties == 2
    play = lone(maneuver_penalties=2).do(ATTACK)
    assert (dice(play), play["Ann"].sheet.maneuver_penalties) == ("2d6", 0)


def test_an_attack_adds_level_and_strike_and_a_power_attack_body_and_a_fast_action():
    fields = {"skills": {"Sword": "3d6+2"}, "weapons": sword(strike=1)}
    play = lone(**fields).do(ATTACK)
    assert (dice(play), play.answer(7).prompt.text) == ("3d6", "Ann attacks Orc: beat 10")
    play = lone(**fields, capacity_bonus={"body": 1}).do("act power Orc").answer(7)
    assert (play.prompt.text, times(play)["Ann"]) == ("Ann attacks Orc: beat 13", 3.5)
    assert "7 on 3d6, +2 level, +1 strike, +2 Body, +1 capacity" in play.log()


def test_the_winded_and_the_feeble_cannot_power_attack_nor_add_body():
    assert blocked(lone(endurance=0), "power") == "winded"
    assert blocked(lone(capacity={"body": 1}), "power")
    play = fight(ann(), orc(endurance=0)).do(ATTACK).answer(9, "block", 7)
    assert play["Orc"].sheet.hp == 18


def test_a_wild_swing_adds_both_kinds_of_dice():
    assert (
        dice(lone().do("act wild Orc"))
        == "4d6, keep the best 2 if the middle two make 7, else the worst"
    )


def test_a_feint_is_a_fast_action():
    play = lone().do("act feint Orc")
    assert (times(play)["Ann"], play["Orc"].sheet.maneuver_penalties) == (1, 1)


def test_a_fumble_needs_no_defence_and_a_failed_defence_counts_as_nothing():
    assert "Ann fumbles" in miss(lone()).log()
    play = fight(ann(), orc(skills={"sword": 5})).do(ATTACK).answer(8, "parry", 2)
    assert play["Orc"].sheet.hp == 12


@pytest.mark.parametrize("switch", ["Primary side", "Rear flank", "Behind"])
def test_position_takes_dice_from_the_defence_until_it_changes(switch):
    thrown = {"Primary side": 3, "Rear flank": 4, "Behind": 5}[switch]
    play = lone().do("act situation").answer("Behind", "Behind", switch, "Done")
    assert dice(play.do(ATTACK).answer(3, "parry")) == f"{thrown}d6, keep the worst 2"
    play.answer(9).do(ATTACK).answer(3, "parry")  # With a maneuver penalty now.
    assert dice(play) == f"{thrown + 1}d6, keep the worst 2"
    play.answer(9).do("act situation").answer("In front", "Done")
    assert dice(play.do(ATTACK).answer(3, "parry")) == "4d6, keep the worst 2"


def test_range_and_the_gms_dice_come_from_the_situation():
    play = lone(weapons=bow()).do("act situation").answer("Range 1", "Range 3", "Advantage", "Done")
    assert dice(play.do(ATTACK)) == "6d6, keep the best 2 if the middle two make 7, else the worst"


def test_an_unaware_target_has_no_defence():
    play = lone().do("act situation").answer("Unaware", "Done").do(ATTACK).answer(9)
    assert (play["Orc"].sheet.hp, play.prompt.kind) == (990, "turn")


@pytest.mark.parametrize(("perception", "then"), [(7, "turn"), (8, "choice")])
def test_a_hidden_attacker_must_be_noticed(perception, then):
    play = fight(ann(time=9, adrenaline=1), orc(hidden=True)).do("act attack Ann")
    assert dice(play) == "3d6, keep the best 2"
    assert (play.answer(perception, 5).prompt.kind, play["Orc"].hidden) == (then, False)


def test_a_tie_is_a_bind_with_advantage_to_the_smaller_weapon():
    play = fight(ann(weapons=sword(size="small"), reflex=1), orc(time=9, reflex=3))
    play.do(ATTACK).answer(9, "parry", 9)
    assert dice(play) == "3d6, keep the best 2"
    assert dice(play.answer(8)) == "3d6, keep the worst 2"  # The parry's maneuver penalty.
    play.answer(2)  # All 1s, but no critical failure: 5.
    assert (times(play), play["Orc"].sheet.hp) == ({"Ann": 3, "Orc": 10.5}, 20)
    assert "step_in" not in keys(play)


def test_a_blocker_is_vulnerable_in_a_bind_and_half_step_changes_range():
    play = fight(ann(passions=["Half Step"]), orc(), first_wave="offense")
    play.do(ATTACK).answer(9, "block", 7, 7, "Step in")
    assert (dice(play), "Ann is at close range" in play.log()) == ("4d6, keep the worst 2", True)


def test_a_tied_shot_just_misses():
    assert "Orc evades" in lone(weapons=bow()).do(ATTACK).answer(9, "evade", 9).log()


def test_the_winner_changes_range_for_free_and_weapons_suffer_by_size():
    play = fight(ann(weapons=sword(size="small")), orc(time=99, weapons=sword(size="large")))
    play.do(ATTACK).answer(9, "parry", 8)
    assert "step_out" not in keys(play)
    play.do("act step_in", "set Orc maneuver_penalties 0")
    assert times(play)["Ann"] == 2.5
    assert "No free step: close range" in play.prompt.hint
    assert dice(play.do(ATTACK)) == "2d6"
    assert dice(play.answer(5, "parry")) == "4d6, keep the worst 2"
    play.answer(9).do("react Orc").answer("Step out")
    assert play.prompt.hint == ""


def test_a_step_where_none_is_free_is_a_fast_action():
    play = miss(lone().do("act situation").answer("Grappling range", "Done"))
    play.do("act step").answer("Step out")
    assert (times(play)["Ann"], dice(play.do(ATTACK))) == (3.5, "3d6, keep the worst 2")
    assert "step" in keys(lone(tags=["entangled"]))


@pytest.mark.parametrize(("roll", "tags"), [(7, ["grappled"]), (8, [])])
def test_the_grappled_must_win_wrestling_to_move(roll, tags):
    play = lone(tags=["grappled"])
    assert blocked(play, "run")
    assert play.do("act escape Orc").answer(roll, 7).tags("Ann") == tags


@pytest.mark.parametrize(("shield", "cover"), [("small", 1), ("large", 2), ("tower", 3)])
def test_a_shield_block_gives_cover_which_hinders_a_guarded_attack(shield, cover):
    def blocking():
        play = fight(ann(weapon_action=9), orc(shield=shield)).do(ATTACK).answer(3, "block")
        assert dice(play) == f"{2 + cover}d6, keep the best 2"
        return play.answer(9)

    guarded, plain = blocking().do("act guarded Ann"), blocking().do("act attack Ann")
    assert (dice(guarded), guarded.tags("Orc")) == (
        f"{2 + cover}d6, keep the worst 2",
        ["shield up"],
    )
    assert (dice(plain), plain.tags("Orc")) == ("2d6", [])


def test_a_shield_covers_only_the_front_and_a_buckler_nothing():
    play = fight(ann(), orc(shield="tower")).do("act situation").answer("Behind", "Done")
    assert dice(play.do(ATTACK).answer(3, "block")) == "5d6, keep the worst 2"
    play = fight(ann(), orc(shield="buckler")).do(ATTACK).answer(3)
    assert blocked(play, "cower")
    assert dice(play.answer("block")) == "2d6"


def test_cowering_adds_two_to_cover_and_forbids_attacking():
    play = fight(ann(shield="small"), orc(weapon_action=9)).do("act cower", "act attack Ann")
    assert (times(play)["Ann"], dice(play.answer(3, "parry"))) == (3, "5d6, keep the best 2")
    play.answer(9)
    assert blocked(play, "attack") == blocked(play, "run") == "cowering"
    assert not blocked(play.do("act stand"), "attack")


@pytest.mark.parametrize(
    ("ready", "recipe"), [(False, "3d6, keep the best 2"), (True, "5d6, keep the best 2")]
)
def test_only_a_readied_cower_counts_against_the_attack_at_hand(ready, recipe):
    play = fight(ann(shield="small"), orc()).do("act ready" if ready else "next", "act attack Ann")
    assert dice(play.answer(*["Hold"] * ready, 3, "cower")) == recipe


def test_cowering_takes_the_shields_cover_off_an_area_attack():
    play = fight(ann(), orc(shield="large", tags=["cowering"])).do("act situation")
    assert play.answer("Area attack", "Done").do(ATTACK).answer(9, "Take it")["Orc"].sheet.hp == 13


def test_sustained_fire_grows_to_the_mind_modifier():
    play, seen = lone(weapons=bow()), []
    for _ in range(4):
        seen.append(dice(play.do(ATTACK)))
        play.answer(2)
    assert seen == ["2d6", "3d6, keep the best 2", "4d6, keep the best 2", "4d6, keep the best 2"]


@pytest.mark.parametrize(
    ("between", "recipe"),
    [
        (["act delay"], "3d6, keep the best 2"),
        (["act aim Orc", "act aim Orc"], "5d6, keep the best 2"),
        (["act run"], "2d6"),
        (["act aim Imp"], "2d6"),
        (["tag Orc 'in cover'", "untag Orc 'in cover'"], "2d6"),
        (["act situation", "answer 'Lost sight'", "answer Done"], "2d6"),
        (["react Ann", "answer dodge"], "3d6, keep the worst 2"),
    ],
)
def test_what_keeps_and_what_loses_aim_dice(between, recipe):
    play = miss(fight(ann(weapons=bow()), orc(time=99), orc("Imp", time=99)))
    assert dice(play.do(*between, ATTACK)) == recipe


def test_aiming_is_a_fast_action_at_a_target_in_sight():
    play = lone(weapons=bow())
    assert times(play.do("act aim Orc"))["Ann"] == 1
    with pytest.raises(Blocked):
        play.do("tag Orc 'in cover'", "act aim Orc")
    assert "aim" not in keys(lone())


def test_extra_rounds_are_advantage_and_ammunition_runs_out():
    gun = bow(ammo=6, magazine=6, semi_automatic=True, burst=True)
    assert blocked(lone(weapons=gun), "double_tap")
    shooter = ann(weapons=gun, mind=0, passions=["DoubleTap"])
    play = fight(shooter, orc(time=99), first_wave="offense")
    assert dice(play.do("act burst Orc")) == "4d6, keep the best 2"
    assert dice(play.answer(2).do("act double_tap Orc")) == "3d6, keep the best 2"
    assert blocked(play.answer(2), "burst")
    assert blocked(miss(play), "attack") == "out of ammunition"
    assert play.do("act reload")["Ann"].sheet.weapon.ammo == 6


def test_only_a_shield_blocks_a_missile():
    play = fight(ann(weapons=bow()), orc()).do(ATTACK).answer(9)
    assert (keys(play)[:2], bool(blocked(play, "parry"))) == (["evade", "dodge"], True)
    play = fight(ann(weapons=bow()), orc(shield="small")).do(ATTACK).answer(9)
    assert not blocked(play, "block")


def test_changing_weapon_takes_a_combat_action():
    play = lone(weapons="sword, bow").do("act swap").answer("bow")
    assert (times(play)["Ann"], keys(play)[1]) == (2.25, "aim")


def test_at_books_the_table_rolls_and_the_device_keeps_the_rest():
    play = fight(ann(weapons=sword(damage=1)), orc(maneuver_penalties=1), level="books")
    assert dice(play.do(ATTACK).answer("block")) == "Orc +Body, +1 die, keep worst"
    assert play.answer(3)["Orc"].sheet.hp == 16
    play.do(ATTACK).answer("parry", 0, "0.5", "1")
    assert times(play) == {"Ann": 5.5, "Orc": 4.5}


def test_bare_sheets_are_asked_for_once():
    play = fight(pc("Ann", dice="real"), npc("Orc", time=99, dice="real")).do(ATTACK)
    play.answer("2", 3, 9, "parry", 1, 7, 30)  # Time, level, roll; level, roll; hit points.
    assert play["Orc"].sheet.hp == 26
    assert play.do(ATTACK).answer(9, "parry", 7)["Orc"].sheet.hp == 22


def test_an_npcs_arithmetic_is_for_the_gm():
    play = fight(ann(), orc(skills={"sword": 4}, armour=2)).do(ATTACK).answer(12, "parry", 3)
    assert "+4 level" in play.log() and "Armour 2" in play.log()
    assert "level" not in play.log(gm=False) and "Armour" not in play.log(gm=False)


@pytest.mark.parametrize(("each", "thrown"), [(0, "2d6"), (1, "4d6"), (2, "6d6")])
def test_the_house_says_what_cover_is_worth(each, thrown):
    play = fight(ann(), orc(side="pc"), cover_dice=each).do("act situation")
    play.answer("Good cover", "Done").do("act attack Orc").answer(9, "Parry")
    assert dice(play).startswith(thrown)


@pytest.mark.parametrize(("each", "hp"), [(0, 14), (1, 16), (2, 18)])
def test_the_house_says_what_cowering_takes_off_an_area_attack(each, hp):
    cowering = orc(shield="large", tags=["cowering"])
    play = fight(ann(), cowering, area_cover=each).do("act situation")
    play.answer("Area attack", "Done").do("act attack Orc").answer(6, "Take it")
    assert play["Orc"].sheet.hp == hp


@pytest.mark.parametrize("shield", ["large", 2])
def test_a_shield_is_written_by_its_size_or_its_cover(shield):
    play = fight(ann(), orc(side="pc", shield=shield)).do("act attack Orc").answer(9, "Block")
    assert dice(play) == "4d6, keep the best 2"


@pytest.mark.parametrize(("written", "save"), [("primary", ""), ("untrained", "Training save")])
def test_combat_training_may_be_a_word(written, save):
    play = fight(ann(combat_training=written), orc()).do("hurt Ann 1")
    assert play.prompt.hint == (save and f"Needs a {save} to act")
