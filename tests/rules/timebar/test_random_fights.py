import pytest

from tests.rules.playing import demo, npc, pc
from tests.rules.random_player import play_at_random
from turnlight_rules.autoplay import play_out
from turnlight_rules.encounter import set_up
from turnlight_rules.fields import patched
from turnlight_rules.frame import freeze
from turnlight_rules.view import View

GUN = {"name": "pistol", "ammo": 4, "magazine": 4, "semi_automatic": True, "burst": True}
PASSIONS = ["DoubleTap", "Half Step", {"name": "Quick", "effect": "initiative"}]
SHEETS = {
    "demo": demo("timebar")["combatant"],
    "bare": [pc("Ann"), pc("Bix"), npc("Imp", count=2, mob=True), npc("Ogre")],
    "armed": [
        pc("Ann", hp=30, weapons=[GUN], passions=PASSIONS, endurance=2, fast_action=0.25),
        npc("Ogre", hp=30, shield="tower", passions=PASSIONS, endurance=1, adrenaline=1),
    ],
}


def encounter(sheets, level="full", dice="device"):
    everyone = [one | {"dice": dice} for one in SHEETS[sheets]]
    return {"system": "timebar", "level": level, "combatant": everyone}


def books_balance(moment):
    fight, frame = moment.fight, moment.frame
    for who in fight.combatants:
        sheet = who.sheet
        assert sheet.time * 4 == int(sheet.time * 4)
        assert sheet.endurance is None or 0 <= sheet.endurance <= sheet.max_endurance
        assert sheet.hp is None or 0 <= sheet.non_lethal <= sheet.max_hp - sheet.hp
        assert all(weapon.ammo is None or weapon.ammo >= 0 for weapon in sheet.weapons)
        for other, range_ in fight.state.tracks[who.id].ranges.items():
            assert fight.state.tracks[other].ranges[who.id] == range_
    for prompt in frame.prompts:
        rows = View(moment).rows(prompt)[0]
        assert all(row.bar is None or 0 < row.bar <= row.bar + row.cost <= 1 for row in rows)
        if prompt.kind == "turn":
            asked = fight.get(prompt.who)
            waiting = [who for who in fight.combatants if not moment.system.is_out(who)]
            assert asked.sheet.time == min(w.sheet.time for w in waiting if not w.has("ready"))
            patched(asked.sheet, "armour", 1)  # Play never makes a sheet that `set` would refuse.


@pytest.mark.parametrize("level", ["turns", "books", "full"])
@pytest.mark.parametrize("dice", ["device", "real"])
@pytest.mark.parametrize("sheets", SHEETS)
def test_random_play_keeps_the_books(sheets, level, dice):
    play_at_random(encounter(sheets, level, dice), 1, 70, books_balance)
    play_at_random(encounter(sheets, level, dice), 2, 40, overrule=True)


@pytest.mark.parametrize("sheets", SHEETS)
def test_the_tactic_finishes_fights_and_either_side_can_win(sheets):
    table = set_up(encounter(sheets))
    opening = freeze(table.fight)
    winners = {play_out(table.system, opening, seed).winner for seed in range(12)}
    assert "draw" not in winners
    assert sheets != "demo" or winners == {"pc", "npc"}
