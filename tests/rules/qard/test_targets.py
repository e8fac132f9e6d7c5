"""Declarations that name a target, and so can be made moot."""

from tests.rules.qard.tables import blocked, declared, hero, real, thug


def brawl():
    play = real(hero(), thug(), thug("Boss", intellect=2), house={"name_targets": True})
    return play.answer("Foes attack", "Ann", "Leave open", "Attack", "Boss")


def test_no_target_is_asked_for_unless_the_house_wants_it():
    assert declared(real(hero(), thug()), ["Attack"], ["Attack"]).prompt.kind == "turn"


def test_an_attack_is_held_to_its_target():
    play = brawl()
    assert play.prompt.option("again").hint == "Ann attacks Boss"
    assert play.do("act attack").gm["prompt"]["blocked"] == {"Thug": "Boss was named"}


def test_an_attack_on_one_who_falls_first_is_moot_but_may_be_changed():
    play = brawl().do("hurt Boss 30")
    assert blocked(play, "attack") == "the attack is moot: change it first"
    play.do("act change").answer("strength-8")  # Agility 5 + 8 reaches challenging, 12.
    assert not blocked(play, "attack")


def test_an_npc_is_asked_in_a_peek_whatever_its_plan():
    play = real(hero(), thug(), house={"name_targets": True}).answer("Declare", "Dodge")
    assert play.prompt.text == "Against whom?"
    assert "Ann" not in play.table["prompt"]["options"]
