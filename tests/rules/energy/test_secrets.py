"""Results say why, questions say who and what, and neither gives a foe's figure away."""

import random
import re

import pytest

from tests.device.rig import Rig, fight
from tests.rules.energy.fighters import BOW, SKILLS, SWORD, duel, fighter, situate
from turnlight_device.reports.text import as_text
from turnlight_device.reports.write_ups import recap
from turnlight_rules.pace.chain import Chain, Choice
from turnlight_rules.report import report
from turnlight_rules.view import View

SKILLED = {"skills": {"melee": 4, "deception": 0, "insight": 1}}


@pytest.mark.parametrize(
    ("answers", "for_the_table", "for_the_gm"),
    [
        (["Take it", 5], "Ana misses Orc (9 against 10)", "(9 against 10)"),
        (["Take it", 6], "Ana hits Orc for 3 (10 against 10)", "(10 against 10)"),
        (["Block", 12, 3], "Orc blocks Ana (3+? against 16)", "(17 against 16)"),
        (["Block", 13, 3], "Ana hits Orc for 3 (17 against 3+?)", "(17 against 17)"),
    ],
)
def test_an_attacks_news_gives_the_roll(answers, for_the_table, for_the_gm):
    play = duel(SKILLED, SKILLED).do("act attack Orc").answer(*answers)
    assert for_the_table in play.table["log"] and for_the_gm in "".join(play.gm["log"])


def test_a_miss_that_only_a_foes_figure_explains_says_that_there_is_more():
    play = duel(None, {"size": 0.5}).do("act attack Orc").answer("Take it", 12)
    assert "Ana misses Orc (12+? against 10)" in play.table["log"]
    assert "Ana misses Orc (7 against 10)" in play.gm["log"]


def test_an_exchange_a_feint_a_contest_and_pain_give_theirs():
    play = duel(SKILLED, SKILLED, damage_per_pain=3).do("act contest Orc").answer(9, 8)
    play.do("act feint Orc").answer(9, 4, "Take it", 10, 3).do("untag Orc immobilised")
    play.do("act engage Orc", "act exchange").answer("Neutral", "Neutral", "Press", "Press")
    told = play.answer("Roll", 12, 9).log(gm=False).splitlines()
    assert "Ana wins the contest of strength (15 against 8+?)" in told
    assert "Ana feints: +5 (9 against 4+?)" in told
    assert "Orc is immobilised by pain (3+?)" in told
    assert "Ana presses the foe back (16 against 9+?, defence 10)" in told


def test_a_question_says_who_does_what_to_whom_and_with_which_dice():
    play, asked = duel().do("act attack Orc"), []
    for answer in ("Block", 12, 9):
        asked.append(play.table["prompt"]["text"])
        play.answer(answer)
    asked.append(play.do("act engage Orc", "act exchange").table["prompt"]["text"])
    assert asked == [
        "Ana attacks Orc",
        "Ana attacks Orc: 3d6",
        "Orc blocks Ana: 3d6",
        "Ana against Orc: your stance",
    ]


def test_at_books_the_table_reads_only_the_terms_that_are_plain_to_see():
    orc = {"size": 2, "pain": 1, "armour": {"hardness": 0, "padding": 1}}
    play = situate(duel({"pain": 2}, orc, level="books"), "Half cover")
    play.do("act attack Orc").answer("Block")
    assert play.table["prompt"]["hint"] == (
        "3d6 + melee (−5 cover, −2 pain) to reach 10; a block must beat it"
    )
    assert play.prompt.hint == (
        "3d6 + melee (+5 size, −5 cover, −2 pain) to reach 10; a block (+10 reach, −1 pain) must "
        "beat it; a hit does 1 (power 3, −1 armour: sharpness 0 against hardness 0, padding 1, "
        "÷2 size)"
    )


# By pairs: two fights that differ only in the foe's sheet are played alike, for as long as the
# same things come of it.

STEPS = 30
GUN = BOW | {"name": "arbalest", "control": 10, "scope": 20, "ammo": 40}
ORC = {"strength": 40, "focus": 30, "constitution": 90, "dexterity": 90, "shield": 2}
ORC |= {"walk": 20, "armour": {"hardness": 1, "padding": 1}, "weapons": [SWORD, GUN]}
OTHER_SHEETS = {
    "abilities": {"strength": 41, "focus": 31, "constitution": 91, "awareness": 6, "willpower": 6},
    "tiring": {"strength": 9},
    "skills": {"skills": dict.fromkeys(SKILLS, 1)},
    "movement": {"walk": 21, "encumbrance": 6, "sight": 11},
    "armour": {"armour": {"hardness": 2, "padding": 1}, "shield": 3},
    "size": {"size": 2},
    "pain": {"pain": 1},
    "weapons": {
        "weapons": [SWORD | {"name": "axe", "sharpness": 1}, GUN | {"name": "bow", "control": 8}]
    },
    "power": {"weapons": [SWORD | {"power": 4}, GUN | {"power": 5, "load_time": 2, "ammo": 41}]},
}
RESULTS = re.compile(
    r"hits \w+ for \d+|no harm|misses|\w+ blocks \w+ \(|feints: \S+|\w+ wins| tie|can't|reads"
    r"|Neither|\w+ (?:has|presses|shifts|closes|pins|succeeds|beats|falls short)"
)


def outcome(moment, value):
    """What would come of this answer, all of which the table is meant to learn."""
    moment = Chain(moment).choose(moment.frame.prompts[0], Choice(value)).finish()
    table = report(View(moment))
    asked = [
        (one.id, one.who, [(option.key, bool(option.blocked)) for option in one.choices])
        for one in moment.frame.prompts
    ]
    orc = table["combatants"][1]
    results = RESULTS.findall("\n".join(table["log"]))
    return asked, table["combatants"][0], orc["health"], orc["tags"], results


def any_answer(prompt, rng):
    if prompt.kind == "number":
        most = 25 if prompt.id.endswith(("distance", "_roll")) else 3
        return rng.randint(max(prompt.low, 0), min(prompt.high, most))
    keys = [one.key for one in prompt.choices if not one.blocked and one.key != "cancel"]
    return rng.choice([keys[0], keys[-1], rng.choice(keys), rng.choice(keys)]) if keys else "cancel"


@pytest.mark.parametrize("pace", ["brisk", "steady"])
@pytest.mark.parametrize("level", ["books", "full"])
def test_a_foes_sheet_changes_nothing_that_the_table_sees(tmp_path, level, pace):
    ana = fighter("Ana", "pc", 9, seat=1, strength=40, constitution=90, dexterity=90, shield=1)
    compared = 0
    for name, other in OTHER_SHEETS.items():
        fights = (
            fight(ana, fighter("Orc", "npc", 20, **orc), system="energy", level=level)
            for orc in (ORC, ORC | other)
        )
        rigs = [Rig(tmp_path / f"{name}{at}", one, pace=pace) for at, one in enumerate(fights)]
        rng = random.Random(f"{name} {level} {pace}")
        for _ in range(STEPS):
            value = any_answer(rigs[0].game.now.frame.prompts[0], rng)
            if outcome(rigs[0].game.now, value) == outcome(rigs[1].game.now, value):
                for rig in rigs:
                    rig.game.answer(rig.game.now.frame.prompts[0], value)
                one, two = ((rig.do("wait 0").screen, rig.loop.lamps, rig.table) for rig in rigs)
                assert one == two, name
                compared += 1
        one, two = (as_text(recap(rig.saves)) for rig in rigs)
        assert one == two, name
        for rig in rigs:
            rig.close()
    assert compared > len(OTHER_SHEETS) * STEPS // 2
