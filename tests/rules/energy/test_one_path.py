"""With the same sheets, situation and dice, every path to a blow agrees with the chapter."""

import random
import re
from collections import Counter

import pytest

from tests.rules.energy.fighters import fighter, situate, stats
from tests.rules.playing import Play

ROLLED = 14
SKILL = 30  # Enough to hit through every penalty.


class Case:
    """Random sheets and a situation, with the terms and damage that the chapter gives them."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.shoots = rng.random() < 0.6
        power, sharpness, hardness, padding = (rng.randint(low, 5) for low in (1, 0, 0, 0))
        doublings, metres, self.pain = (
            rng.randint(-1, 1),
            rng.choice([0, 15, 40]),
            rng.randint(0, 2),
        )
        cover, posture = (
            rng.choice(["", "Half cover", "¾ cover"]),
            rng.choice(["", "Kneeling", "Lying"]),
        )
        self.weapon = {"name": "arm", "power": power, "sharpness": sharpness}
        self.weapon |= {"range": 60} if self.shoots else {}
        self.armour, self.size = {"hardness": hardness, "padding": padding}, 2.0**doublings
        self.said = ["Distance", metres, *filter(None, [cover, posture])]
        terms = {"size": 5 * doublings, "pain": -self.pain}
        terms["cover"] = {"": 0, "Half cover": -5, "¾ cover": -10}[cover]
        if self.shoots:
            terms["range"] = -2 * (metres // 10)
            terms["kneeling"] = -5 * (posture == "Kneeling")
            terms["lying"] = -10 * (posture == "Lying" and metres > 10)
        self.terms = {why: amount for why, amount in terms.items() if amount}
        through = max(0, power - max(0, padding - max(0, sharpness - hardness)))
        self.damage = int(through / self.size)

    def begin(self, level, side="pc", **fields):
        sheet = {"weapons": [self.weapon], "pain": self.pain, "skills": {"arm": SKILL}}
        target = {"armour": self.armour, "size": self.size, "constitution": 30}
        play = Play(
            fighter("Ana", side, 9, **sheet, **fields),
            fighter("Orc", "npc" if side == "pc" else "pc", 5, **target),
            system="energy",
            level=level,
            house={"damage_per_pain": 0, "check_dice": "3d6", "engaged_defence": 0},
        )
        return situate(play, *self.said)


PATHS = {
    "plain": ({}, ["act attack Orc"], 1),
    "a foe's": ({"side": "npc"}, ["act attack Orc"], 1),
    "reaction": ({}, ["next", "react Ana", "answer Attack", "answer Orc"], 1),
    "repeat": ({"count": 2, "mob": True}, ["act attack Orc", "answer 'Same again'"], 2),
    "together": ({"count": 2}, ["act together Orc", "answer 'Ana 2'", "answer Strike"], 2),
    "team": (
        {"count": 2},
        ["act joint", "answer 'Ana 2'", "answer Go", *["answer Attack"] * 2, *["answer Orc"] * 2],
        2,
    ),
    "exchange": ({}, ["act engage Orc", "act exchange"], 1),
}


def follow(play, commands):
    """Every question on the way gets its plainest answer. Returns the reminders at `books`."""
    reminders = []
    for command in commands:
        play.do(command)
        while True:
            prompt = play.prompt
            answers = {
                "defence": "Take it",
                "stance": "Neutral",
                "primary_action": "Attack" if play.gm["prompt"]["who"] == "Ana" else "Other",
                "modifiers": "Roll",
                "winner": "Ana",
                "read_signal_outcome": "No",
                "read_signal_roll": 3,
                "damage": "Hit",
                "attack_roll": ROLLED,
                "exchange_roll": ROLLED if play.gm["prompt"]["who"] == "Ana" else 3,
            }
            if prompt.id not in answers:
                break
            reminders += [prompt.hint] if prompt.id == "damage" else []
            play.answer(answers[prompt.id])
    return reminders


def terms_in(text):
    found = re.findall(r"([+−]\d+) (size|pain|cover|range|kneeling|lying)\b", text)
    return Counter((why, int(amount.replace("−", "-"))) for amount, why in found)


@pytest.mark.parametrize("path", PATHS)
def test_every_path_applies_the_same_terms_and_books_reminds_of_each(path):
    fields, commands, blows = PATHS[path]
    for seed in range(20):
        case = Case(seed)
        expected = Counter(dict.fromkeys(case.terms.items(), blows))
        full, books = case.begin("full", **fields), case.begin("books", **fields)
        follow(full, commands)
        reminders = follow(books, commands)
        sums = [
            line for line in full.log().splitlines() if re.search(r"\(\d+ (on 3d6|ahead)", line)
        ]
        assert terms_in(" ".join(sums)) == terms_in(" ".join(reminders)) == expected, seed
        for play in (full, books):
            assert stats(play, "Orc", "physical_damage") == blows * case.damage, seed
