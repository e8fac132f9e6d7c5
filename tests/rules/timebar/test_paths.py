"""An attack is the same by every way to it, and a mob's members keep their own time."""

import random
import re

import pytest

from tests.rules.timebar.duel import ann, fight, orc, times

SWITCHES = [
    ["Primary side", "Behind"],
    ["Foe at my side", "Foe behind me"],
    ["Light cover", "Heavy cover"],
    ["Advantage", "Advantage ×2"],
    ["Disadvantage"],
]


class Case:
    """A random attacker, target, situation and roll."""

    def __init__(self, seed):
        rng = random.Random(seed)
        missile = rng.random() < 0.5
        weapon = {"name": "bow" if missile else "sword", "strike": rng.randint(0, 2)}
        weapon |= {"sharp": True, "penetration": rng.randint(0, 2), "size": "large"}
        self.attacker = {"weapons": [weapon], "tags": rng.choice([[], ["dazed"]]), "time": 0}
        self.attacker |= {"maneuver_penalties": rng.randint(0, 2), "aim_dice": rng.randint(0, 2)}
        self.target = {"armour": rng.randint(0, 3), "shield": "large", "hp": 40, "time": 1}
        self.target |= {"maneuver_penalties": rng.randint(0, 2), "side": "pc"}
        kinds = [*SWITCHES, ["Range 1", "Range 3"] if missile else ["Close range"]]
        self.switches = [rng.choice(kind) for kind in kinds if rng.random() < 0.5]
        self.action = "attack" if missile else rng.choice(["attack", "power", "wild"])
        self.defence = rng.choice(["evade", "dodge", "block"])
        self.roll = rng.randint(9, 12)

    def begun(self, level="full", **changes):
        play = fight(orc(**self.attacker | changes), ann(**self.target), level=level)
        play.do("act situation").answer(*self.switches, "Done")
        return play.do(f"act {self.action} Ann")

    def finished(self, play):
        """The dice of both rolls, and what became of the target."""
        sheet = play.answer(self.roll, self.defence, 3)["Ann"].sheet
        return self.rolls(play)[-2:], sheet.hp, sheet.non_lethal, sheet.time

    def rolls(self, play):
        return re.findall(r"with \d+: \d+ on (.*)", play.log())


@pytest.mark.parametrize("seed", range(12))
def test_a_pc_an_npc_and_a_mobs_repeat_attack_alike(seed):
    case = Case(seed)
    plain = case.finished(case.begun())
    assert plain[1] < 40 and case.finished(case.begun(side="pc")) == plain
    mob = case.begun(count=2, mob=True).answer(2)  # The first fumbles, which changes nothing.
    assert case.finished(mob.do("act again")) == plain


@pytest.mark.parametrize("seed", range(12))
def test_books_reminds_of_every_term_that_full_applies(seed):
    case = Case(seed)
    full, books = case.begun(side="pc"), case.begun("books", side="pc").answer(case.defence)
    workings, hp, non_lethal, time = case.finished(full)
    for working, name in zip(workings, ("Orc", "Ann"), strict=True):
        hints = [one for one in books.prompt.hint.split(" · ") if one.startswith(name)]
        assert all(term in books.prompt.hint for term in re.findall(r"[+−]\d+ (\w+)", working))
        if extra := int(working.partition("d6")[0]) - 2:
            assert f"+{extra} di" in hints[0]
    offense, defence = map(int, re.search(r"\((\d+) against (\d+)\)", full.log()).groups())
    sheet = books.answer(offense - defence)["Ann"].sheet
    assert (sheet.hp, sheet.non_lethal, sheet.time) == (hp, non_lethal, time)


def mob(**fields):
    return fight(orc(time=0, count=2, mob=True, **fields), ann(time=20))


def test_each_member_of_a_mob_acts_when_their_own_bar_is_shortest():
    play = mob().do("act attack Ann", "answer 2", "act power Ann", "answer 2")
    play.do("act attack Ann", "answer 2")
    assert times(play) == {"Orc 1": 5, "Orc 2": 3.5, "Ann": 20}
    assert play.prompt.who == play["Orc 2"].id


def test_the_rest_of_a_mob_hold_back_on_done_and_the_log_says_so():
    play = mob().do("act attack Ann", "answer 2", "next")
    assert times(play)["Orc 2"] == 2.5 and "Orc 2 holds back until 2.5 s" in play.log()


def test_an_effect_on_a_member_acts_only_at_their_own_offense():
    play = mob().do("set 'Orc 2' time 9", "tag 'Orc 2' poisoned hurts 1", "act run", "act run")
    assert play["Orc 2"].sheet.hp == 20
    assert play.do("set 'Orc 1' time 30")["Orc 2"].sheet.hp == 19


def test_a_range_goes_for_a_whole_mob():
    play = mob(weapons=["bow"]).do("act situation").answer("Range 3", "Done")
    play.do("act attack Ann", "answer 2", "act attack Ann")
    assert play.prompt.hint.startswith("5d6, keep the worst 2 (range)")
