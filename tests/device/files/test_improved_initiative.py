import json

import pytest

from tests.device.files.making import block, entries, export, fighter, names, read, refusal
from turnlight_device import files

IMP = fighter(block("Imp"))


def test_a_saved_encounter():
    kit = fighter(block("Kit", 22, 16, 17, 1, "player"), CurrentHP=5, Initiative=19, TemporaryHP=3)
    lurker = fighter(block("Ghoul", 13, 12, 7), Alias="Lurker", Hidden=True)
    found = read(export(kit, lurker, Noise=[1], **{"Creatures.x": block("Rat")}), "a.json")
    assert found.name == "Quarry"
    assert found.encounter["combatant"] == [
        {"name": "Kit", "side": "pc", "hp": 5, "max_hp": 22, "temp_hp": 3, "ac": 16}
        | {"initiative_bonus": 4, "initiative": 19},
        {"name": "Lurker", "side": "npc", "hidden": True, "hp": 13, "max_hp": 13, "ac": 12}
        | {"initiative_bonus": -2, "stat_block": "Ghoul"},
    ]


def test_older_libraries_and_the_live_fight_are_inside_strings():
    old = {"Creatures": [{"Statblock": block("Rat", hp="4"), "MaxHP": 6, "Tags": ["wet"]}]}
    inside = {
        "SavedEncounters": ["Sewer", "a.b"],
        "SavedEncounters.Sewer": old,
        "SavedEncounters.a.b": {"Name": "Stale copy", "Combatants": [IMP]},
        "SavedEncounters.gone": None,
        "AutoSavedEncounters.default": {"ActiveCombatantId": "x", "Combatants": [IMP]},
        "AutoSavedEncounters.other": {"Combatants": []},
    }
    text = export(IMP, **{f"ImprovedInitiative.{k}": json.dumps(v) for k, v in inside.items()})
    quarry, sewer, live = files.read_all(text.encode(), "a.json")
    assert [quarry.name, sewer.name, live.name] == ["Quarry", "Sewer", "Current fight"]
    assert sewer.encounter["combatant"] == [
        {"name": "Rat", "side": "npc", "max_hp": 6, "ac": 11, "tags": ["wet"]}
    ]
    assert "initiative" not in quarry.encounter["combatant"][0]
    assert live.encounter["combatant"][0]["initiative"] == 0


def test_libraries_are_read_when_asked_for_or_alone():
    library = {
        "PersistentCharacters.k": {"Name": "Kit", "CurrentHP": 2, "StatBlock": block("Kit")},
        "Creatures.home.rat": block("Rat"),
    }
    text = export(IMP, **library)
    [only] = files.read_all(text.encode(), "a.json")
    assert (
        only.notes[0] == "its library of 1 character is left out; --encounter Characters reads it"
    )
    [kit] = entries(text, "a.json", choice="characters")
    assert (kit["name"], kit["side"], kit["hp"]) == ("Kit", "pc", 2)
    alone = files.read_all(json.dumps(library).encode(), "a.json")
    assert list(map(names, alone)) == [["Kit"], ["Rat"]]


def test_one_encounter_alone():
    assert names(read(json.dumps({"Combatants": [IMP]}), "a.json")) == ["Imp"]


@pytest.mark.parametrize(("labels", "right"), [((3, 1), "31"), ((1, 1), "12"), ((None, 2), "12")])
def test_twins_are_numbered(labels, right):
    twins = (IMP | {"IndexLabel": label} for label in labels)
    assert names(read(export(*twins), "a.json")) == [f"Imp {n}" for n in right]


def test_a_hidden_tag_never_reaches_the_table():
    tags = [{"Text": "Traitor", "Hidden": True}, {"Text": "Slowed", "DurationRemaining": 2}]
    found = read(export(IMP | {"Tags": tags}), "a.json")
    assert found.encounter["combatant"][0]["tags"] == ["Slowed"]
    assert found.notes == [
        "left out hidden tags: 'Traitor'",
        "these tags no longer end by themselves: 'Slowed'",
    ]


def test_stats_that_another_system_lacks_are_listed():
    found = read(export(IMP), "a.json", system="openrpg")
    assert found.notes == ["ignored, since openrpg has no such fields: 'ac'"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (export(IMP | {"CurrentHP": "x"}), "combatant 1 ('Imp'): CurrentHP must be a number"),
        (export({}), "combatant 1 (''): name is empty"),
        (export(IMP)[:-9], "cut short"),
        ('{\n"a": 1,\n}', "line 3: not valid JSON"),
        ("1", "not an export that Turnlight knows"),
        ("[{}]", "it holds monsters, and no encounter"),
        ('{"a": 1}', "no encounter or monster in a layout"),
    ],
)
def test_refusals(text, said):
    assert said in refusal(text, "a.json")
