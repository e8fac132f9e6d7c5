import pytest

from tests.device.files.making import entries, names, note, read, refusal
from turnlight_device import files

IMP = {"name": "Imp"}
DEVIL = IMP | {"stat_block": "Devil"}
STATS = {"hp": 9, "ac": 13, "initiative_bonus": -1}


@pytest.mark.parametrize(
    ("item", "right"),
    [
        ("Imp", IMP),
        ("1: Imp", IMP),
        ("No", {"name": "No"}),
        ('"2": Imp, 9, 13, -1, 50', IMP | STATS | {"count": 2}),
        ("2 Imp", IMP | {"count": 2}),
        ("2:Imp", IMP | {"count": 2}),
        ("Imp: 2", IMP | {"count": 2}),
        ("1d4: Imp", IMP | {"count": 3}),
        ("Imp, 2d6+1", IMP | {"hp": 8}),
        ("Imp,, 13", IMP | {"ac": 13}),
        ("Imp, Hidden, 9", IMP | {"hp": 9, "hidden": True}),
        ("Imp, ally", IMP | {"side": "pc"}),
        ("Giant, Hill, 9", {"name": "Giant, Hill", "hp": 9}),
        ("[Devil, Imp]", DEVIL),
        ("[[Devil, Imp], 9, 13, -1]", DEVIL | STATS),
        ("2:\n    - [Devil, Imp]\n    - 9", DEVIL | {"count": 2, "hp": 9}),
        ("2: {creature: Devil, name: Imp, hp: 9, ac: 13, mod: -1}", DEVIL | STATS | {"count": 2}),
        ("2:\n    Creature: Imp\n    hidden: true", IMP | {"count": 2, "hidden": True}),
        ("creature: Imp\n    hp: 9", IMP | {"hp": 9}),
        ("1: [[Bestiary/Imp]], 9", IMP | {"hp": 9}),
        ("[[imp-mm|Imp]]", IMP),
        ("!!python/name:os.getcwd Imp", IMP),
    ],
)
def test_each_form_of_creature(item, right):
    assert entries(note(f"creatures:\n  - {item}"), "a.md") == [right]


@pytest.mark.parametrize(
    ("players", "right", "noted"),
    [
        ("[Kit, Zoë]", ["Kit", "Zoë"], False),
        ("Kit", ["Kit"], False),
        ("none", [], False),
        ("false", [], False),
        ("true", [], True),
    ],
)
def test_players(players, right, noted):
    found = read(note(f"players: {players}\ncreatures: [Imp]"), "a.md")
    assert found.encounter["combatant"] == [*({"name": who, "side": "pc"} for who in right), IMP]
    assert any("the party is kept" in text for text in found.notes) == noted


@pytest.mark.parametrize(
    "text",
    [
        "> [!note]\n> ```encounter\n> creatures:\n>   - Imp\n> ```\n",
        "- first\n  ```encounter\n  creatures:\n  - Imp\n  ```",
        "---\ntags: a\n---\n```yaml\nname: no\n```\n~~~Encounter-Table\n---\nCreatures: Imp\n~~~",
        "```encounter\ncreatures:\n\t- Imp\n\t-\n",
        "Write ```encounter\n\n```encounter\n# soon\n---\ncreatures:\n  1: Imp\n```",
    ],
)
def test_wherever_the_block_stands(text):
    found = read(text, "Day one.md")
    assert (found.name, found.encounter["combatant"]) == ("Day one", [IMP])


def test_repeats_are_one_group_and_a_modest_alias_works():
    found = read(note("creatures:\n- &a Imp, 4\n- Rat\n- 2: *a\nxp: 50"), "a.md")
    assert names(found) == ["Imp 1", "Imp 2", "Imp 3", "Rat"]
    assert found.notes[0] == "ignored fields: 'xp'"


def test_a_broken_encounter_spoils_no_other():
    text = note("name: A\ncreatures: [Imp]\n---\nname: B\ncreatures: [Imp") + note("creatures: Rat")
    assert refusal(text, "n.md").endswith("1 A, 2 B, 3 n 3")
    first, last = files.read_all(text.encode(), "n.md")
    assert (names(first), names(last)) == (["Imp"], ["Rat"])
    assert first.notes[-1].startswith("left out encounter 2 ('B'): line 8: not valid YAML")


@pytest.mark.parametrize(
    ("yaml", "said"),
    [
        ("creatures:\n- Rat\n- Imp, 4x", "line 6: hp of 'Imp' must be a whole number, not '4x'"),
        ("creatures:\n- 0: Imp", "line 5 ('Imp'): count must be at least 1"),
        ("creatures:\n- few: Imp", "line 5: 'few' is not a count"),
        ("creatures:\n- 3:", "line 5: a creature's name is missing"),
        ("creatures:\n- Imp, hiden", "line 5: unknown word 'hiden'; did you mean 'hidden'?"),
        ("name: A\ncreature:\n- Imp", "line 5: unknown field 'creature'; did you mean 'creatures'"),
        ("just words", "line 4: expected name: or creatures:"),
        ("", "no ```encounter block"),
    ],
)
def test_refusals(yaml, said):
    assert said in refusal(note(yaml), "a.md")
