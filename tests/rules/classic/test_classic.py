from collections import Counter

import icepool
import pytest

from tests.rules.playing import Play, demo, load_dice, npc, pc
from turnlight_rules import questions
from turnlight_rules.autoplay import play_out
from turnlight_rules.encounter import set_up
from turnlight_rules.frame import freeze
from turnlight_rules.view import View


def three(**heading):
    everyone = (pc(name, initiative=9 - n, hp=9) for n, name in enumerate("ABC"))
    return Play(*everyone, **heading)


def test_ties_go_by_bonus_then_by_who_was_listed_first():
    bonuses = {"A": 0, "B": 2, "C": 2, "D": -1}
    play = Play(*(npc(name, initiative=10, initiative_bonus=n) for name, n in bonuses.items()))
    assert play.turns(8) == list("BCAD" * 2)


def test_a_missing_initiative_is_a_d20_plus_the_bonus_and_a_mob_rolls_once(monkeypatch):
    play = Play(pc("Ada", initiative_bonus=3), npc("Rat", count=2, mob=True))
    load_dice(monkeypatch, play, 9, 20)
    play.answer("Roll for all")
    assert [who.sheet.initiative for who in play.fight.combatants] == [12, 20, 20]
    assert play.gm["order"] == ["Rat", "Ada"]


def test_the_players_initiative_can_be_dialled(monkeypatch):
    play = Play(pc("Ada"), npc("Orc"))
    load_dice(monkeypatch, play, 9)
    assert play.answer("Dial PCs", 8).gm["order"] == ["Orc", "Ada"]


def test_someone_hidden_rolls_initiative_with_no_telltale_question():
    play = Play(pc("Ada", initiative=99), npc("Lurker", hidden=True))
    assert (play.table["active"], play.gm["order"]) == ("Ada", ["Ada", "Lurker"])


def test_at_zero_an_npc_is_skipped_and_a_pc_keeps_the_turn():
    play = three().do("set C side npc", "hurt B 9", "hurt C 9")
    assert play.tags("B") == play.tags("C") == ["down"]
    assert play.turns(4) == list("ABAB")


def test_one_who_delays_steps_in_after_the_present_turn_and_keeps_that_place():
    play = three().do("act delay")
    assert (play.gm["active"], play.tags("A")) == ("B", ["delaying"])
    assert play.do("react A").turns(6) == list("BACBAC")


def test_a_delay_that_is_never_used_lapses():
    play = three().do("act delay")
    assert (play.turns(2), play.gm["active"], play.tags("A")) == (["B", "C"], "A", [])


def test_stepping_in_next_round_is_that_rounds_turn():
    play = three().do("next", "next", "act delay", "react C")
    assert play.turns(6) == list("ACBACB")


def test_a_tag_that_ends_with_a_delayed_turn_waits_for_it():
    play = three().do("tag C hexed until end B", "next", "act delay", "react B", "next")
    assert (play.gm["active"], play.tags("C")) == ("B", ["hexed"])
    assert play.do("next").tags("C") == []


def test_a_readied_attack_interrupts_and_play_returns():
    play = three().do("act ready", "react A").answer("Attack", "B", 4)
    assert (play.gm["active"], play["B"].sheet.hp, play.tags("A")) == ("B", 5, [])


def test_a_readied_action_lapses_at_ones_next_turn():
    play = three().do("act ready", "next")
    assert (play.tags("A"), play.do("next").tags("A")) == (["ready"], [])


def test_temporary_hit_points_from_the_menu_show_in_a_pcs_row_alone():
    play = three().do("set C side npc", "set C temp_hp 2", "call temporary").answer("B", 6)
    assert [row.note for row in View(play.moment).rows()[0]] == ["", "+6", ""]


def test_at_turns_there_is_no_attack():
    assert three(level="turns").gm["prompt"]["options"] == ["Delay", "Ready", "Done"]


def test_a_mob_attacks_member_by_member_with_same_again():
    play = Play(npc("Rat", count=3, mob=True, initiative=9), pc("Ada", initiative=1, hp=9))
    play.do("act attack Ada").answer(2, "Same again", 0).do("act again").answer(3)
    assert play["Ada"].sheet.hp == 4
    assert "Rat 2 misses Ada\nRat 3 hits Ada for 3" in play.log()
    assert "Same again" not in play.gm["prompt"]["options"]


def duel(ac, **heading):
    ada = pc("Ada", initiative=9, attack_bonus=4, damage="1d8+2")
    return Play(ada, npc("Orc", initiative=1, hp=50, ac=ac), level="full", **heading)


@pytest.mark.parametrize(
    ("ac", "faces", "criticals", "damage"),
    [
        (14, [9], True, 0),
        (14, [10, 5], True, 7),
        (30, [20, 5, 3], True, 10),
        (2, [1], True, 0),
        (30, [20], False, 0),
        (2, [1, 5], False, 7),
    ],
)
def test_an_attack_must_reach_armour_class(monkeypatch, ac, faces, criticals, damage):
    play = duel(ac, house={"criticals": criticals})
    load_dice(monkeypatch, play, *faces)
    assert play.do("act attack Orc")["Orc"].sheet.hp == 50 - damage


def test_missing_figures_are_asked_for_once(monkeypatch):
    play = Play(pc("Ada", initiative=9), npc("Orc", initiative=1, hp=50), level="full")
    load_dice(monkeypatch, play, 15, 4, 15, 6)
    play.do("act attack Orc").answer(3, 12, "1d6").do("act attack Orc")
    assert (play["Orc"].sheet.hp, play.prompt.kind) == (40, "turn")


def test_every_roll_gives_the_damage_that_icepool_works_out(monkeypatch):
    d8 = icepool.d8
    expected = icepool.d20.map(lambda n: 2 @ d8 + 2 if n == 20 else d8 + 2 if n >= 10 else 0)
    play, damages = duel(14).do("act attack"), Counter()
    start = play.moment
    for natural in range(1, 21):
        seconds = range(1, 9) if natural == 20 else [1]
        for faces in ((natural, first, second) for first in range(1, 9) for second in seconds):
            monkeypatch.setattr(questions, "face", lambda _, nth, __, faces=faces: faces[nth - 1])
            play.moment = start
            damages[50 - play.answer("Orc")["Orc"].sheet.hp] += 8 // len(seconds)
    assert icepool.Die(damages).simplify().equals(expected.simplify())


def test_a_nights_rest_restores_all_and_less_restores_nothing():
    table = set_up({"combatant": [pc("Ada", hp=0, max_hp=9)]})
    (ada,) = table.fight.combatants
    table.system.rest(table, ada, 8 * 60 - 1)
    assert ada.sheet.hp == 0
    table.system.rest(table, ada, 8 * 60)
    assert (ada.sheet.hp, ada.tags) == (9, [])


def test_the_demo_starts_unasked_and_either_side_can_win():
    assert Play.demo("classic").prompt.kind == "turn"
    table = set_up(demo("classic"))
    winners = {play_out(table.system, freeze(table.fight), seed).winner for seed in range(30)}
    assert winners == {"pc", "npc"}
