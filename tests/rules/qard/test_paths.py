"""The same rules for PCs, NPCs, allies and mobs, at `books` and `full`."""

import random
import re

import pytest

from tests.rules.playing import Play
from tests.rules.qard.tables import blocked, declared, hero, real, thug

ATTACK = "act attack Thug"
SWORD = [{"name": "Sword", "bonus": 2}]


def next_exchange(play):
    number = play.gm["round"]
    while play.gm["round"] == number:
        play.do("next")
    return play.answer("willpower-5" if number == 1 else "agility-5b")


def test_a_defence_is_no_contingent_action():
    play = real(hero(contingent_actions=1), thug()).do(ATTACK, "answer agility-3", "next")
    assert play.gm["active"] == "Ann" and not blocked(play, "attack")
    assert all(blocked(play, key) for key in ("dodge", "block", "shield", "interpose"))


@pytest.mark.parametrize(("card", "hand"), [("willpower-8", 2), ("willpower-9", 1)])
def test_a_tap_that_replaces_the_devices_draw_reads_one_aura(card, hand):
    play = Play(hero(hand=1, max_hand=4), thug(health=10, max_health=30), system="qard")
    assert play["Ann"].sheet.hand == 2  # With this seed it draws a 4+.
    play.answer(card)
    assert (play["Ann"].sheet.hand, play["Thug"].sheet.health) == (hand, 10 + 8 * (hand - 1))


def test_with_the_last_foe_down_a_declared_attack_is_dropped():
    play = real(hero(), hero("Bo", intellect=8), thug(health=1))
    declared(play, ["Attack"], ["Attack", "Attack"]).do(ATTACK, "answer agility-9")
    assert play.gm["active"] == "Bo" and "dropped" in blocked(play, "attack")
    assert not blocked(play, "change")


def guard(**fields):
    return thug("Guard", side="pc", strength=9, intellect=10, health=20, **fields)


def test_a_friendly_npc_adds_the_narrators_card_and_loses_health():
    play = real(hero(), guard(), thug(strength=11)).do(ATTACK)
    assert play["Thug"].sheet.health == 30 - (9 + 5 - 11)
    play.do("next", "act attack Guard")
    assert "(Strength + 5 against 13)" in play.table["log"][-2]  # 4 + its Agility + the card.
    assert play["Guard"].sheet.health == 20 - (11 + 5 - 9)
    assert play.answer("agility-8")["Guard"].sheet.health == 20


def test_an_ally_with_a_seat_or_an_edge_still_plays_cards():
    for fields in ({"seat": 1}, {"edge": 2}):
        assert real(guard(**fields), thug()).do(ATTACK).prompt.id in ("stat.edge", "attack_card")


@pytest.mark.parametrize("count", [1, 2])
def test_an_npcs_shield_is_up_before_its_turn(count):
    play = real(hero(weapons=SWORD), thug(strength=9, armor=1, shield=12, count=count, mob=True))
    declared(play, ["Other"], ["Attack"]).answer("Shield")
    name = "Thug" if count == 1 else "Thug 2"
    play.do(f"act attack '{name}'", "answer intellect-6")
    assert play[name].sheet.health == 30 - (15 - 9 - 1 - 12 // 4)


def test_an_npc_interposes_before_its_turn():
    play = real(hero(weapons=SWORD), thug("Ogre", strength=9), thug())
    declared(play, ["Other", "Attack"], ["Attack"]).answer("Interpose", "Thug")
    play.do(ATTACK, "answer intellect-6")
    assert (play["Ogre"].sheet.health, play["Thug"].sheet.health) == (30 - (15 - 9), 30)


def test_a_surprised_pc_who_declares_an_attack_is_asked_again():
    play = declared(real(hero(surprised=True), thug()), ["Attack"], ["Attack"])
    assert [option.label for option in play.prompt.choices] == ["Dodge", "Block", "Other"]
    assert play.answer("Dodge").do("act attack Ann").prompt.id == "dodge_card"


def test_a_surprised_foe_dodges_in_place_of_its_attack():
    play = real(hero(), thug(surprised=True)).answer("Foes attack", "Attack")
    assert "Thug dodges Ann (16 against 18)" in play.do(ATTACK, "answer agility-9").log()


SHOCK = {"name": "Shock", "intensity": 14, "touch": True}
DRAIN = {"name": "Drain", "intensity": 12, "touch": True, "against": "willpower"}


@pytest.mark.parametrize(("answer", "touch"), [(0, True), ("miss", False)])
def test_at_books_a_strike_that_does_no_harm_may_still_touch(answer, touch):
    play = real(hero(powers=[SHOCK]), thug(), level="books").do(ATTACK).answer(answer).do("next")
    assert (play.prompt.option("follow") is not None) == touch


@pytest.mark.parametrize(("power", "wounds"), [("Shock", 14 - 6), ("Drain", 12 - 2)])
def test_one_of_two_touches_is_chosen(power, wounds):
    play = real(hero(strength=0, skills=["brawling"], powers=[SHOCK, DRAIN]), thug(armor=0))
    before = play.do(ATTACK, "answer agility-9", "next")["Thug"].sheet.health
    play.do("act follow").answer(power, "intellect-9")
    assert before - play["Thug"].sheet.health == wounds


def needed(play):
    return int(re.search(r"against (\d+)", play.prompt.hint)[1])


def test_a_level_holds_for_one_target_and_cover_against_everyone():
    play = real(hero(), hero("Bo", intellect=8), thug(), thug("Imp"), level="books")
    play.do("act situation").answer("harder").do("act situation").answer("cover", 12)
    assert needed(play.do(ATTACK)) == 4 + 4 + 3 + 5
    assert needed(play.answer(0).do(ATTACK)) == 4 + 3 + 5
    assert next_exchange(play.answer(0)).answer("Skip").prompt.hint == "1 level harder, cover 12"
    assert needed(play.do(ATTACK)) == 4 + 4 + 3 + 5
    assert needed(play.answer(0).do("act attack Imp")) == 4 + 5
    next_exchange(play.answer(0)).do("act situation").answer("None")
    assert needed(play.do(ATTACK)) == 4 + 5


def test_the_tag_in_cover_is_a_brick_wall_until_they_charge():
    play = real(hero(), thug(tags=["in cover"]), level="books").do(ATTACK)
    assert needed(play) == 4 + 2 + 5 and play.prompt.hint.endswith("− cover 2")
    assert play.answer(0).do("act charge Ann").answer(1).tags("Thug") == []


def test_distance_holds_both_ways_for_blasts_and_darkness_for_all():
    bow = [{"name": "Bow", "bonus": 1, "ranged": True}]
    play = real(hero(weapons=bow), thug(weapons=bow), level="books")
    play.do("act situation").answer("far").do("act situation").answer("dark")
    assert needed(play.do(ATTACK)) == 4 + 4 + 4 + 5
    assert needed(play.answer(0).do("act attack Ann")) == 4 + 4 + 4 + 5
    next_exchange(play.answer(0)).do("act strike Thug")
    assert (needed(play), play.prompt.text) == (4 + 4 + 5, "Ann strikes Thug (dark): wounds?")


class Case:
    """A random NPC's attack on an NPC, which needs no card but the Narrator's 5."""

    def __init__(self, seed):
        rng = random.Random(seed)
        weapon = {"name": "Axe", "bonus": rng.randint(1, 4), "ranged": rng.random() < 0.5}
        self.attacker = {"strength": 30, "agility": 30, "weapons": [weapon | {"kind": "force"}]}
        self.attacker |= {"skills": rng.choice([[], ["axe"]]), "intellect": 9}
        self.attacker["tags"] = rng.choice([[], ["off balance"]])
        self.target = {"armor": rng.randint(1, 3), "health": 99, "strength": 7}
        self.target["tags"] = rng.choice([[], ["in cover"]])
        self.guard = rng.choice(["dodge", "block", ""])
        self.situation = rng.sample(["harder", "far", "dark"], rng.randint(0, 3))

    def begun(self, level="full", **changes):
        attacker = thug("Ogre", **self.attacker | changes)
        play = real(attacker, thug(**self.target), level=level).answer("Skip")
        if self.guard:
            play.do("react Thug").answer("defend", self.guard)
        for key in self.situation:
            play.do("act situation").answer(key)
        return play.do(ATTACK)

    def workings(self, play):
        return re.findall(r"(?:scores|damage|stops) (\d+.*)", play.log())[-3:]


@pytest.mark.parametrize("seed", range(12))
def test_a_foe_an_ally_and_a_mobs_repeat_attack_alike(seed):
    case = Case(seed)
    plain = case.workings(case.begun())
    assert len(plain) == 3 and case.workings(case.begun(side="pc")) == plain
    assert case.workings(case.begun(count=2, mob=True).do("act again")) == plain


@pytest.mark.parametrize("seed", range(12))
def test_books_reminds_of_every_term_that_full_applies(seed):
    case = Case(seed)
    score, damage, stopped = case.workings(case.begun(side="pc"))
    books = case.begun("books", side="pc")
    against, wounds = books.prompt.hint.casefold().split(" · ")
    terms = {
        why: int(n) for n, why in re.findall(r"(\d+) ([a-z]+)\b", score.partition("against")[2])
    }
    left_to_the_table = {
        why: terms[why] for why in ("agility", "strength", "dodge") if why in terms
    }
    assert all(why in against.partition("against")[2] for why in left_to_the_table)
    total = int(re.search(r"against (\d+)", score)[1])
    assert needed(books) == total - sum(left_to_the_table.values())
    named = re.findall(r"\d+ (\w+)", stopped.replace("shield", "cover"))
    assert all(why in wounds for why in named)
    assert f"score + {re.search(r'(.) weapon', damage)[1]}" in wounds
