"""Reading monsters. Each expected sheet is worked out from the stat block's words."""

import json
import random

import pytest
import yaml

from tests.device.files import beasts
from tests.device.files.making import block, entries, names, note, read, refusal, workbook
from turnlight_device import files
from turnlight_device.files.monsters.monster import filled, find
from turnlight_device.files.reading import read_contents
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile


def contents(text, filename="a.json", **options):
    return read_contents(text.encode() if isinstance(text, str) else text, filename, **options)


def sheet_of(**fields):
    [monster] = contents(json.dumps([{"name": "Imp", "hit_points": 9} | fields])).monsters
    return monster.sheet


def actions(**texts):
    return [{"name": name.replace("_", " "), "desc": text} for name, text in texts.items()]


def blow(more="5 (1d6 + 2) piercing damage."):
    return f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {more}"


@pytest.mark.parametrize("filename", beasts.FILES)
def test_each_layout_gives_the_same_sheet(filename):
    found = contents(beasts.FILES[filename], filename)
    [monster] = found.monsters
    assert (monster.name, monster.sheet, found.notes) == ("Tar Wyrm", beasts.SHEET, [])
    assert (monster.about, monster.source) == ("CR 11, Huge dragon", filename)
    assert f"Stubborn (2/Day): {beasts.STUBBORN}" in monster.text
    assert not set("{}*[]|") & set(monster.text)


@pytest.mark.parametrize(
    ("hit", "right"),
    [
        ("1 piercing damage.", {"damage": "1"}),
        ("2 (1d6 − 1) piercing damage.", {"damage": "1d6-1"}),
        ("5 (1d6 + 2) piercing damage, or 6 (1d8 + 2) piercing damage in two hands.", {}),
        ("5 (1d6 + 2) piercing damage plus 3 (1d6) fire damage if it has charged.", {}),
        (
            "5 (1d6 + 2) piercing damage, or 6 (1d8 + 2) in two hands, plus 3 (1d6) fire damage.",
            {"extra": "1d6", "extra_type": "fire"},
        ),
        (
            "5 (1d6 + 2) piercing damage, and the target must make a DC 12 Constitution saving "
            "throw, taking 7 (2d6) poison damage on a failed save, or half as much otherwise.",
            {"then": "DC 12 Con or 2d6 poison (half on a save)"},
        ),
        (
            "5 (1d6 + 2) piercing damage. If the target is a creature, it must succeed on a DC 11 "
            "Strength saving throw or be knocked prone.",
            {"then": "DC 11 Str or prone"},
        ),
        (
            "5 (1d6 + 2) piercing damage, and it is grappled (escape DC 13). While held, it takes "
            "3 (1d6) acid damage at the start of each of its turns.",
            {"then": "grappled, escape DC 13"},
        ),
    ],
)
def test_what_a_hit_does(hit, right):
    plain = {"name": "Jab", "bonus": 4, "damage": "1d6+2", "type": "piercing"}
    assert sheet_of(actions=actions(Jab=blow(hit)))["attacks"] == [plain | right]


def test_damage_to_the_monster_or_on_later_turns_is_no_blast():
    gulp = (
        "It makes one jab at one whom it holds. While swallowed, they take 7 (2d6) acid damage. "
        "If the imp takes 30 damage in a turn, it must make a DC 14 Constitution saving throw."
    )
    spores = (
        "All near must succeed on a DC 12 Constitution saving throw or take 3 (1d6) poison damage "
        "at the start of each of their turns."
    )
    assert sheet_of(actions=actions(Gulp=gulp, Spores=spores))["attacks"] == [
        {"name": "Spores", "save": "DC 12 Con", "harms": False}
    ]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("It makes two claw attacks.", {"Claws": 2}),
        ("The tail beast makes three melee attacks or two ranged attacks.", {"Bite": 3}),
        (
            "It makes three attacks: two with its claws and one with its barb.",
            {"Claws": 2, "Tail Barb": 1},
        ),
        ("It makes three attacks, either with its claws or its bite.", {"Claws": 3}),
        ("It makes two attacks, only one of which can be a bite.", {"Claws": 1, "Bite": 1}),
        ("It makes two attacks, each with a different weapon.", {"Bite": 1, "Claws": 1}),
        ("It makes two Claw attacks. It can replace one with a Bite attack.", {"Claws": 2}),
        ("It makes two bite attacks. It can also make a claw attack.", {"Bite": 2, "Claws": 1}),
        (
            "It makes two attacks: two with its pike, or one bite and one claw.",
            {"Bite": 1, "Claws": 1},
        ),
        ("It makes 1d6 bite attacks.", {"Bite": 3}),
        ("It has four mouths. It makes as many bite attacks as it has mouths.", {"Bite": 4}),
        ("It attacks twice with its claws.", {"Claws": 2}),
    ],
)
def test_a_multiattack(text, right):
    every = actions(Multiattack=text, Bite=blow(), Claws=blow(), Tail_Barb=blow())
    usual = [one for one in sheet_of(actions=every)["attacks"] if "times" in one]
    assert [(one["name"], one["times"]) for one in usual] == list(right.items())


def test_a_multiattack_that_is_unclear_is_noted():
    imp = {"name": "Imp", "hit_points": 9, "actions": actions(Multiattack="Lots.", Bite=blow())}
    assert contents(json.dumps([imp])).notes == [
        "'Imp': its multiattack is unclear, so its usual turn is one attack"
    ]


def test_two_breaths_share_one_recharge():
    text = (
        "It breathes one of these.\nSparks. All must make a DC 12 Dexterity saving throw, taking "
        "7 (2d6) fire damage, or half as much on a success.\nHaze. All must succeed on a DC 12 "
        "Constitution saving throw or be blinded."
    )
    sheet = sheet_of(actions=[{"name": "Breaths (Recharge 6)", "desc": text}])
    assert [(one["name"], one["uses"]) for one in sheet["attacks"]] == [
        ("Sparks", "Breaths"),
        ("Haze", "Breaths"),
    ]
    assert sheet["counters"] == [{"name": "Breaths", "refill": "recharge", "on": 6}]


def test_spells_reactions_and_regeneration():
    traits = actions(
        Spellcasting="1st level (4 slots): spark\n2nd level (1 slot): gust",
        Innate="At will: glow 2/day each: mist (self, only), leap 1/day: curse",
        Regeneration="It regains 5 hit points at the start of its turn.",
    )
    sheet = sheet_of(special_abilities=traits, reactions=actions(Duck="It ducks."))
    assert [(one["name"], one.get("max", 1)) for one in sheet["counters"]] == [
        *(("1st level", 4), ("2nd level", 1), ("Mist", 2), ("Leap", 2), ("Curse", 1)),
        ("Reaction", 1),
    ]
    assert sheet["tags"] == ["regenerating 5"]


def test_numbers_and_names_as_other_programs_write_them():
    imp = {
        "name": "<b>Imp</b> &amp; Co",
        "hit_points": 9.0,
        "armor_class": "12.0",
        "dexterity": 8.0,
    }
    found = contents(json.dumps([imp, {"name": "Elf", "hit_points": 2, "armor_class": "see text"}]))
    assert (found.monsters[0].name, found.notes) == (
        "Imp & Co",
        ["'Elf': no armour class could be read"],
    )
    assert found.monsters[0].sheet == {"hp": 9, "ac": 12, "initiative_bonus": -1}


def test_figures_serve_where_the_words_have_none():
    damage = [{"damage_type": {"name": "Cold"}, "damage_dice": "2d4+1"}]
    jab = {"name": "Jab", "desc": "A chill.", "attack_bonus": -1, "damage": damage}
    armour = [{"value": 12}, {"type": "spell", "value": 16}, {"type": "armor", "value": 14}]
    sheet = sheet_of(actions=[jab], armor_class=armour)
    assert sheet["attacks"] == [{"name": "Jab", "bonus": -1, "damage": "2d4+1", "type": "cold"}]
    assert sheet["ac"] == 14


@pytest.mark.parametrize(
    ("written", "cr", "right"),
    [
        ({"proficiency": 1}, "4", 5),
        ({"proficiency": 2}, "9", 11),
        ({"proficiency": 1}, "1/2", 5),
        (-1, "4", -1),
    ],
)
def test_5etools_initiative(written, cr, right):
    imp = {"name": "Imp", "hp": {"average": 9}, "dex": 16, "cr": cr, "initiative": written}
    assert contents(json.dumps({"monster": [imp]})).monsters[0].sheet["initiative_bonus"] == right


def test_5etools_copies_lairs_and_spells():
    spells = {"name": "Magic", "daily": {"1e": ["{@spell mist}", "{@spell leap|x}"]}}
    spells["spells"] = {"3": {"slots": 2, "spells": ["{@spell gust}"]}}
    old = {"name": "Old Wyrm", "_copy": {"name": "Tar Wyrm"}, "hp": {"average": 200}}
    old |= {"spellcasting": [spells], "legendaryGroup": {"name": "Pit"}, "legendaryActions": 2}
    odd = {"name": "Odd Wyrm", "_copy": {"name": "Tar Wyrm", "_mod": {"action": {"mode": "x"}}}}
    lair = {"name": "Pit", "lairActions": [{"type": "list", "items": ["Tar bubbles up."]}]}
    found = contents(json.dumps({"monster": [old, odd, beasts.tools()], "legendaryGroup": [lair]}))
    monster = find("Old Wyrm", {one.name: one for one in found.monsters}.get)
    assert (monster.sheet["hp"], monster.sheet["attacks"]) == (200, beasts.SHEET["attacks"])
    assert "hit_dice" not in monster.sheet
    assert [one["name"] for one in monster.sheet["counters"]][3:] == ["3rd level", "Mist", "Leap"]
    assert "Lair actions\nTar bubbles up." in monster.text
    assert found.notes[0].startswith("'Odd Wyrm': its _mod")


PATHFINDER = r"""```statblock
layout: Basic Pathfinder 2e Layout
level: "Creature 3"
modifier: 9
abilityMods: [3, 4, 1, -2, 0, 0]
armorclass:
  - {name: AC, desc: "19; __Fort__ +8"}
health:
  - name: ""
  - name: HP
    desc: "44; __Immunities__ poison; __Weaknesses__ cold 5; __Resistances__ [[a/b|fire]] 3, physical 2 (except silver, gold)"
attacks:
  - name: "**Melee** `pf2:1` Jaws"
    desc: "+12 (reach 10 feet)\n__Damage__  1d8 + 5 piercing 1d4 fire"
  - name: Ranged
    desc: "⬻ quill +10 (agile) __Damage__ 1d6+3 piercing plus Grab"
  - name: Cinders
    desc: "`pf2:2` It deals 4d6 fire damage in a cone (DC 19 basic Reflex save). It can't use Cinders again for 1d4 rounds."
```"""  # noqa: E501


def test_a_pathfinder_note():
    [monster] = contents(PATHFINDER, "Ember Hog.md").monsters
    sheet = monster.sheet
    assert (monster.name, monster.about) == ("Ember Hog", "Level 3")
    assert (sheet["hp"], sheet["ac"], sheet["initiative_bonus"]) == (44, 19, 9)
    assert sheet["attacks"] == [
        {"name": "Jaws", "bonus": 12, "damage": "1d8+5", "type": "piercing"}
        | {"extra": "1d4", "extra_type": "fire"},
        {"name": "quill", "bonus": 10, "damage": "1d6+3", "type": "piercing"},
        {
            "name": "Cinders",
            "save": "DC 19 Ref",
            "damage": "4d6",
            "type": "fire",
            "uses": "Cinders",
        },
    ]
    assert (sheet["immune"], sheet["vulnerable"]) == (["poison"], ["cold 5"])
    assert sheet["resists"][:2] == ["fire 3", "bludgeoning 2 except silver, gold"]


def test_a_broken_monster_spoils_no_other():
    rat = {"name": "Rat", "hit_points": 2}
    every = [rat, 7, {"hit_points": 3}, rat | {"name": "Big", "hit_points": 10**7}, rat]
    found = contents(json.dumps([*every, rat | {"hit_points": 4}]))
    assert [(one.name, one.sheet["hp"]) for one in found.monsters] == [("Rat", 2), ("Rat (2)", 4)]
    assert [said.partition(":")[0] for said in found.notes] == [
        *("left out monster 2", "left out monster 3", "left out monster 4 ('Big')", "'Rat (2)'"),
    ]


@pytest.mark.parametrize(
    ("text", "filename", "said"),
    [
        ("[1]", "a.json", "monster 1: it is no monster in a layout that Turnlight knows"),
        (beasts.FILES["database.json"][:-9], "a.json", "cut short"),
        ("[" + "{}," * 5000 + "{}]", "a.json", "monsters are over the limit of 5000"),
        ("[" + "0," * 2_000_000 + "0]", "a.json", "values are over the limit of 2000000"),
        (json.dumps([beasts.database() | {"type": "x" * 30_001}]), "a.json", "limit of 30000"),
        ("```statblock\nhp: 1\n```\n" * 5001, "a.md", "monsters are over the limit of 5000"),
        ("```statblock\nname: Imp\ndesc: Hit: 3\n```", "a.md", "line 3: not valid YAML"),
        (f"```statblock\na: &a {'x' * 9000}\nspeed: [{'*a,' * 9000}]\n```", "a.md", "line 1: its"),
        ("Just some words", "bestiary.txt", "line 1 .*: it has no figures"),
    ],
    ids=range(9),
)
def test_refusals(text, filename, said):
    with pytest.raises(BadFile, match=said):
        contents(text, filename, as_bestiary=True)


def test_a_library_too_large_for_a_fight_is_a_bestiary():
    export = json.dumps({f"Creatures.{n}": block(f"Rat {n}") for n in range(329)})
    found = contents(export)
    assert (len(found.monsters), found.encounters, found.notes) == (329, [], [])


def test_a_spreadsheet():
    rows = [
        ["Monster", "CR", "Type", "HP", "AC", "Dex", "Damage", "Resistances", "Habits"],
        ["Mud Imp", "1/2", "fiend", "11 (2d8 + 2)", "13", "17 (+3)", "1d4+3", "cold", "Sulks."],
    ]
    text = "\n".join(";".join(row) for row in rows)
    for found in (contents(text, "a.csv"), contents(workbook(S=rows), "a.xlsx")):
        [imp] = found.monsters
        assert imp.sheet == {"hp": 11, "ac": 13, "damage": "1d4+3", "resists": ["cold"]} | {
            "initiative_bonus": 3,
            "hit_dice": "2d8+2",
        }
        assert (found.likely, imp.about) == (True, "CR 1/2, fiend")
        assert imp.text.endswith("Habits: Sulks.")


def test_when_a_spreadsheet_is_a_bestiary():
    few, most = ("Name,HP\n" + "".join(f"Rat {n},2\n" for n in range(size)) for size in (9, 5000))
    assert not contents(few, "a.csv").likely
    assert contents(few, "My bestiary.csv").likely
    assert contents(few, "a.csv", as_bestiary=True).encounters == []
    assert (contents(most, "a.csv").likely, len(contents(most, "a.csv").monsters)) == (True, 5000)
    [kit] = contents("Name,Wits\nKit,4", "a.csv", system="openrpg", as_bestiary=True).monsters
    assert (kit.system, kit.sheet) == ("openrpg", {"wits": 4})


# Notes


def test_a_notes_encounters_use_its_stat_blocks():
    text = beasts.FILES["block.md"] + note("creatures:\n- 2: tar wyrm\n- [[Tar Wyrm, Pitch], 50]")
    twins, pitch = entries(text, "a.md")
    assert twins == beasts.SHEET | {"name": "Tar Wyrm", "count": 2, "stat_block": "Tar Wyrm"}
    assert (pitch["name"], pitch["hp"], pitch["ac"], pitch.get("hit_dice")) == (
        "Pitch",
        50,
        18,
        None,
    )


INLINE = """> [!danger]- **The [[Places/Well|well]]**
> It is dark.
> ```encounter
> creatures: Imp
> ```

| 1 | `encounter: 1d2 + 2: Rat, 1: [[Beasts/Big Bat]], 9, hidden` |
| 2 | `encounter: Ogre, 2: Rat` and again `encounter: Ogre, 2: Rat` |
"""


def test_inline_encounters_and_a_callouts_title():
    well, vermin, ogre = files.read_all(INLINE.encode(), "Day.md")
    assert (well.name, ogre.name) == ("The well", "Ogre, 2 Rat")
    assert names(ogre) == ["Ogre", "Rat 1", "Rat 2"]
    assert vermin.encounter["combatant"] == [
        {"name": "Rat", "count": 4},
        {"name": "Big Bat", "hp": 9, "hidden": True},
    ]
    assert "line 2: hp of 'Imp'" in refusal("\n`encounter: Imp, 4x`", "a.md")


def test_a_notes_one_block_is_still_found_as_the_first_release_found_it():
    for choice in (None, "1", "Day"):
        assert names(read(INLINE, "Day.md", choice=choice)) == ["Imp"]
    assert "it also holds" in read(INLINE, "Day.md").notes[-1]


def test_roll_hp():
    found = read(note("rollHP: true\ncreatures:\n- Imp, 2d6+1"), "a.md").encounter
    assert found["house"] == {"roll_hp": True}
    assert found["combatant"] == [{"name": "Imp", "hp": 8, "hit_dice": "2d6+1"}]


def test_the_initiative_trackers_own_data():
    blank = {"initiative": 0, "modifier": 0, "hp": 0, "currentMaxHP": 0, "currentHP": 0}
    thug = blank | {"name": "Thug", "hp": 20, "currentMaxHP": 18, "ac": "12 (hide)"}
    creatures = [
        blank | {"name": "Kit", "player": True},
        thug | {"currentHP": 5, "number": 3, "hidden": True, "status": ["Prone"]},
        thug | {"number": 1},
        thug | {"currentHP": 18, "display": "Boss", "modifier": [2, 1]},
        thug | {"name": "Spare", "enabled": False},
    ]
    data = {
        "players": [{"name": "Kit", "hp": 30, "ac": 15, "modifier": -1}, {"name": "Zoë"}],
        "parties": [{"name": "Monday", "players": ["Kit", "Sam"]}],
        "encounters": {"Alley": {"state": False, "creatures": creatures}},
        "state": {"state": True, "creatures": [blank | {"name": "Rat"}]},
        "homebrew": [{"name": "Rat", "hp": 2, "ac": 10, "modifier": 1}],
    }
    found = contents(json.dumps(data), "data.json")
    alley, live, monday, party = (one.encounter["combatant"] for one in found.encounters)
    foe = {"side": "npc", "max_hp": 18, "ac": 12}
    assert alley == [
        {"name": "Kit", "side": "pc"},
        foe | {"name": "Thug 3", "hp": 5, "hidden": True, "tags": ["Prone"]},
        foe | {"name": "Thug 1", "hp": 0},
        foe | {"name": "Boss", "hp": 18, "initiative_bonus": 2, "stat_block": "Thug"},
    ]
    assert found.encounters[0].notes == ["left out, since they are disabled: 'Spare'"]
    assert live == [{"name": "Rat", "side": "npc", "initiative": 0}]
    kit = {"name": "Kit", "side": "pc", "hp": 30, "max_hp": 30, "ac": 15, "initiative_bonus": -1}
    assert (monday, party) == (
        [kit, {"name": "Sam", "side": "pc"}],
        [kit, {"name": "Zoë", "side": "pc"}],
    )
    assert found.monsters[0].sheet == {"hp": 2, "ac": 10, "initiative_bonus": 1}


# Whatever a file holds, it gives a monster that plays, or a reason.

ODD = [None, True, 0, -3, 2.5, 10**12, "", "x", "1d0", "999d6", "{@hit}", "\x00", [], {}, [[]]]
ODD += [[None, {}], {"name": []}, "Recharge 9", "0/Day", "Hit: 3 (0d0) fire damage", "1st level (9"]


def spoilt(value, dice):
    if dice.random() < 0.04:
        return dice.choice(ODD)
    if isinstance(value, dict):
        return {key: spoilt(item, dice) for key, item in value.items() if dice.random() > 0.02}
    if isinstance(value, list):
        return [spoilt(item, dice) for item in value]
    if isinstance(value, str) and dice.random() < 0.1:
        return value[: dice.randrange(len(value) + 1)] + str(dice.choice(ODD))
    return value


def test_spoilt_monsters_play_or_are_left_out_with_a_note():
    dice = random.Random(7)
    layouts = [beasts.database(), beasts.tools(), beasts.initiative()]
    layouts += [yaml.safe_load(beasts.statblock()), yaml.safe_load(PATHFINDER[13:-3])]
    every = [spoilt(one | {"name": f"M{n}"}, dice) for n, one in enumerate(layouts * 80)]
    found = contents(json.dumps(every))
    assert 300 < len(found.monsters) < 400 and found.notes[0].startswith("left out monster")
    for monster in found.monsters:
        entry = filled({"name": monster.name}, {monster.name: monster}.get)
        assert len(set_up({"combatant": [entry]}).fight.combatants) == 1
