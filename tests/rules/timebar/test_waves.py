from tests.rules.timebar.duel import ann, blocked, dice, fight, orc

ATTACK = "act attack Orc"

LUNGE = {"name": "Lunge", "effect": "attack"}


def tie_again(play):
    """Both bars go to 9 s, and Ann wins the roll."""
    return play.do("set Ann time 9", "set Orc time 9").answer(9, 3)


def test_passions_wait_for_the_first_wave_and_are_ticked_off():
    play = fight(ann(passions=[LUNGE]), orc()).do("act passion")
    assert blocked(play, "1") == "no wave has begun"
    tie_again(play.answer("Cancel")).do("act passion").answer("Lunge").do("act passion")
    assert blocked(play, "1") == "used up in this wave"
    assert dice(play.answer("Cancel").do(ATTACK)) == "3d6, keep the best 2"


def test_a_new_wave_follows_initiative_costs_endurance_clears_and_bleeds():
    sheet = ann(
        passions=[LUNGE], endurance=1, tags=["bleeding", "burning", "dazed", "hexed", "wet"]
    )
    play = fight(sheet, orc(), first_wave="offense").do("act passion").answer("Lunge")
    assert blocked(play.do("act wave_tag").answer("hexed"), "wave")
    tie_again(play).do("act wave")
    assert play.tags("Ann") == ["bleeding", "burning", "wet", "winded"]
    assert (play["Ann"].sheet.hp, play["Ann"].sheet.endurance) == (17, 0)
    assert not blocked(play.do("act passion"), "1")


def test_second_wind_starts_a_wave_at_once_and_for_nothing():
    play = fight(ann(passions=[LUNGE, "Second Wind"]), orc(), first_wave="offense")
    play.do("act passion").answer("Lunge").do("act passion").answer("Second Wind").do("act passion")
    assert (blocked(play, "1"), play["Ann"].sheet.endurance) == ("", 3)
    assert blocked(play, "2")


def test_passions_come_up_at_initiative_and_in_a_defence():
    passions = [{"name": "Quick", "effect": "initiative"}, {"name": "Leaf", "effect": "defence"}]
    play = fight(ann(passions=passions), orc(), first_wave="offense").do("act delay")
    assert dice(play.answer("Yes")) == "3d6, keep the best 2"
    play.answer(3, 9).do("act attack Ann").answer(9, "Passion", "Leaf", "parry")
    assert dice(play) == "3d6, keep the best 2"


def test_a_passion_eases_an_attack_from_cover():
    sheet = ann(shield="large", tags=["shield up"], passions=[{"name": "Wall", "effect": "cover"}])
    play = fight(sheet, orc(), first_wave="offense").do("act passion").answer("Wall")
    assert dice(play.do("act guarded Orc")) == "3d6, keep the worst 2"
