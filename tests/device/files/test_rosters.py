"""CSV, TSV and xlsx."""

from datetime import datetime

import pytest

from tests.device.files.making import altered, entries, names, read, refusal, workbook
from turnlight_device import files
from turnlight_rules.errors import BadFile

ROWS = [
    ["Name", "Side", "HP", "Max HP", "Init Bonus"],
    ["Zoë", "PC", "21", "27", "+3"],
    ["O’Rourke", "pc", "", "16", "-1"],
    ["Boar", "NPC", "11", "11", "0"],
]
RIGHT = [
    {"name": "Zoë", "side": "pc", "hp": 21, "max_hp": 27, "initiative_bonus": 3},
    {"name": "O’Rourke", "side": "pc", "max_hp": 16, "initiative_bonus": -1},
    {"name": "Boar", "side": "npc", "hp": 11, "max_hp": 11, "initiative_bonus": 0},
]
LAYOUTS = {
    "clean": ROWS,
    "title": [["Monday, late; with Sam"], [], ["Party", "5"], *ROWS],
    "blanks": [ROWS[0], [], ROWS[1], [""] * 5, *ROWS[2:], [], [""] * 9],
    "capitals": [[cell.upper() for cell in ROWS[0]], *ROWS[1:]],
    "other words": [["Character", "Type", "hit_points", "HP (max)", "Init. mod"], *ROWS[1:]],
    "indented": [["", "", *row] for row in ROWS],
    "reversed": [row[::-1] for row in ROWS],
    "numbered": [[str(n or "#"), *row] for n, row in enumerate([*ROWS, [], ["", "", "0"]])],
    "repeated header": [*ROWS[:2], ROWS[0], *ROWS[2:]],
    "totals": [*ROWS, ["Total", "", "32", "54", "2"]],
    "fenced": [["```csv"], *ROWS, ["# the end"], ["```"]],
    "padded": [[f" {cell}\xa0" for cell in row] for row in ROWS],
}


def joined(rows, separator=","):
    cells = ([f'"{cell}"' if separator in cell else cell for cell in row] for row in rows)
    return "".join(separator.join(row) + "\r\n" for row in cells)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_in_each_form(layout):
    rows = LAYOUTS[layout]
    for separator in ",;\t|":
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"):
            assert entries(joined(rows, separator).encode(encoding), "a.csv") == RIGHT
    assert read(workbook(Sheet1=rows), "a.xlsx").encounter == read(joined(ROWS), "a.tsv").encounter


def test_excels_own_separator_line():
    assert entries("sep=:\n" + joined(ROWS, ":"), "a.csv") == RIGHT


@pytest.mark.parametrize(
    ("heading", "cell", "right"),
    [
        ("HP", "9/12", {"hp": 9, "max_hp": 12}),
        ("HP", "11 (2d8+2)", {"hp": 11}),
        ("HP", "1,250", {"hp": 1250}),
        ("HP", "12 000", {"hp": 12000}),
        ("HP", "7.00", {"hp": 7}),
        ("HP", "—", {}),
        ("AC", "15 (chain shirt)", {"ac": 15}),
        ("Init", "12,5", {"initiative": 12.5}),
        ("Init", "-1", {"initiative": -1}),
        ("Init", "+2", {"initiative_bonus": 2}),
        ("Mod", "−2", {"initiative_bonus": -2}),
        ("Mod", "'+2", {"initiative_bonus": 2}),
        ("Hidden", "x", {"hidden": True}),
        ("Hidden", "FALSE", {"hidden": False}),
        ("Team", "Enemy", {"side": "npc"}),
        ("Conditions", "prone, on fire", {"tags": ["prone", "on fire"]}),
        ("Qty", "3", {"count": 3}),
        ("Type", "undead", {}),
    ],
)
def test_cells(heading, cell, right):
    assert entries(f"Name;{heading}\nImp;{cell}", "a.csv") == [{"name": "Imp"} | right]


def test_names_stay_text():
    odd = ["007", "None", "=1+1", "#1 fan", "Monster", 'The "Eel"', "-"]
    found = read("Name,HP\n" + "".join(f"{name},1\n" for name in odd), "a.csv")
    assert names(found) == odd


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Qty\nA,1\n\nB,lots", "line 4 ('B'): count must be a whole number, not 'lots'"),
        ('Name,Hidden\n"A\nB",1\nC,maybe', "line 4 ('C'): hidden must be true or false"),
        ("Name,HP\nA,1e9", "over the limit of 1000000"),
        ("Name,HP\n#REF!,3", "name is the spreadsheet error #REF!"),
        ("Name,HP\n,3", "line 2: name is missing"),
        ("Name,HP\nRat, giant,3", "line 2 ('Rat'): it has more cells than the header"),
        ('Name,HP\n"A,1\nB,2', "line 2: a closing quote is missing"),
        ("Name,HP,Health\nA,1,2", "line 1: 'HP' and 'Health' both give hp"),
        ("Nmae,HP,AC\nA,1,2", "line 1: no column is headed Name; did you mean 'name'?"),
        ("A,12,15\nB,9,13", "line 1: no column is headed Name; add a header row"),
        ("A,1\nB,fast", "line 2: 'fast' is not an initiative bonus"),
        ("Monday\nA,1", "line 1: 'Monday' may be a title or a name"),
        ("Name,HP\n", "it lists no combatants"),
    ],
)
def test_what_is_unclear_is_named(text, said):
    assert said in refusal(text, "a.csv")


@pytest.mark.parametrize(
    ("heading", "cell", "right", "said"),
    [
        ("HP", "lots", {}, "hp must be a whole number, not 'lots'; left it out"),
        ("HP", "1.000", {}, "hp '1.000' could be 1000 or 1"),
        ("HP", "12-Sep", {}, "hp has become the date '12-Sep'"),
        ("HP", "#REF!", {}, "hp is the spreadsheet error #REF!"),
        ("HP", "over the limit", {}, "not 'over the limit'; left it out"),
        ("HP", "2d8+2", {}, "not '2d8+2'; left it out"),
        ("AC", "14 (scales), 16 with a shield", {"ac": 14}, "with a shield' as 14"),
        ("AC", "12 or 15", {"ac": 12}, "read ac '12 or 15' as 12"),
        ("To Hit", "+5 (bite), +3 (claw)", {"attack_bonus": 5}, "as +5"),
        ("Damage", "9 (2d6 + 2) piercing", {"damage": "2d6+2"}, "as 2d6+2"),
        ("Damage", "1d4 − 1 cold", {"damage": "1d4-1"}, "as 1d4-1"),
        ("Damage", "by weapon", {}, "'by weapon' is not dice"),
        ("Notes", "x" * 2001, {}, "over the limit of 2000; left it out"),
        ("Lasts", "3", {}, "lasts is for a summons"),
        ("Team", "House Vey", {}, "ignored the column 'Team', since it names no sides"),
        ("Summoned by", "Sam", {}, "it names people who are not in the fight"),
        ("Owner", "Imp", {}, "for the field, head it 'Summoned by'"),
        ("Event", "yes", {}, "for the field, head it 'Is event'"),
        ("Rounds", "30", {}, "ignored the column 'Rounds'"),
        ("Attacks", "2", {}, "ignored the column 'Attacks'"),
        ("Counters", "3", {}, "ignored the column 'Counters'"),
        ("Count (arrows)", "20", {}, "ignored columns"),
        ("Condition (last week)", "dead", {}, "ignored columns"),
        ("Initiative (last time)", "17", {}, "ignored columns"),
        ("Notes;Notes", "sly;old", {"notes": "sly"}, "'Notes' gives notes already"),
        ("Weaknesses", "x" * 3000, {}, "left it out"),
        ("Init", "0", {}, "a column of zeros was never rolled"),
        ("Armor Class (AC)", "13", {"ac": 13}, "read 'Armor Class (AC)' as ac"),
        ("Average HP", "13", {"hp": 13}, "read 'Average HP' as hp"),
        ("Life (HP)", "13", {"hp": 13}, "read 'Life (HP)' as hp"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_a_roster_can_do_without_is_a_note(heading, cell, right, said):
    found = read(f"Name;{heading}\nImp;{cell}", "a.csv")
    assert found.encounter["combatant"] == [{"name": "Imp"} | right]
    assert said in found.notes[0]


@pytest.mark.parametrize("heading", ["Unit name", "Token's Name", "Name of foe", "Name (full)"])
def test_a_wordy_heading_of_names(heading):
    assert entries(f"{heading},Luck\nImp,16", "a.csv") == [{"name": "Imp"}]


def test_a_guess_never_displaces_what_is_plain():
    top = "Weapon name,Name,HP (max),HP,HP (rolled),Team,Side,Init"
    assert entries(f"{top}\nAxe,Kit,9,4,7,Reds,pc,0\n,Imp,,,,,,3", "a.csv") == [
        {"name": "Kit", "max_hp": 9, "hp": 4, "side": "pc", "initiative": 0},
        {"name": "Imp", "initiative": 3},
    ]
    assert names(read("No Name,3\nKit,1", "a.csv")) == ["No Name", "Kit"]


def test_ignored_columns_are_listed():
    found = read("Player,Character,Side,Initative,Loot,\nSam,Zoë,pc,3,,late", "a.csv")
    assert found.encounter["combatant"] == [{"name": "Zoë", "side": "pc"}]
    assert found.notes == [
        "ignored columns: 'Player', 'Initative', 'Loot', 'column 6'",
        "'Initative' is no field of classic; did you mean 'initiative'?",
    ]


@pytest.mark.parametrize("top", ["", "# who, how quick\n", "# name, modifier\n", "Monday\n\n"])
def test_no_header(top):
    assert entries(f"{top}Kit, 4\n\n# later\nMonster,-2\nImp\n3x Rat hp 2", "a.csv") == [
        {"name": "Kit", "initiative_bonus": 4},
        {"name": "Monster", "initiative_bonus": -2},
        {"name": "Imp"},
        {"name": "Rat", "count": 3, "hp": 2},
    ]


def test_a_header_in_a_comment_is_believed():
    assert entries("# name, hp\nKit, 14", "a.csv") == [{"name": "Kit", "hp": 14}]


def test_tables_one_above_the_other():
    assert entries("Heroes\nName,HP\nKit,9\n\nMonsters\nName,AC,HP\nImp,13,4", "a.csv") == [
        {"name": "Kit", "hp": 9, "side": "pc"},
        {"name": "Imp", "ac": 13, "hp": 4, "side": "npc"},
    ]
    assert entries("Party\nName\nKit", "a.csv") == [{"name": "Kit"}]


def test_an_encounter_column_makes_several():
    text = "Encounter,Name\nGate,Guard\n,Dog\nCrypt,Ghoul\ngate,Archer"
    assert "choose with --encounter NAME or N: 1 Gate, 2 Crypt" in refusal(text, "a.csv")
    assert names(read(text, "a.csv", choice="GATE")) == ["Guard", "Dog", "Archer"]
    assert names(read(text, "a.csv", choice="2")) == ["Ghoul"]
    assert "no encounters in it are called '3'" in refusal(text, "a.csv", choice="3")


def test_another_systems_fields_and_places_inside_them():
    text = "Name,Wits,Skills.Sword,Weapons.Bow.Ammo,Weapons,Armor,AC\nKit,4,55,12,Axe;Bow,2,15"
    found = read(text, "a.csv", system="openrpg")
    weapons = [{"name": "Axe"}, {"name": "Bow", "ammo": 12}]
    assert found.encounter["combatant"] == [
        {"name": "Kit", "wits": 4, "skills": {"sword": 55}, "weapons": weapons, "armour": 2}
    ]
    assert "ignored columns: 'AC'" in found.notes


def test_a_workbooks_own_types():
    rows = [["Name", "HP", "Init", "Hidden"], [7, 12.0, 1.125, True]]
    assert entries(workbook(S=rows), "a.xlsx") == [
        {"name": "7", "hp": 12, "initiative": 1.125, "hidden": True}
    ]
    dated = workbook(S=[["Name", "HP"], [], ["A", datetime(2020, 9, 12)]])
    assert "row 3 ('A'): hp has become the date" in read(dated, "a.xlsx").notes[0]


def test_formulas_give_their_results_and_are_never_blank():
    book = workbook(S=[["Name", "HP"], ["A", "=3*4"]])
    assert "row 2 ('A'): hp is a formula with no result" in read(book, "a.xlsx").notes[0]
    worked = altered(book, "sheet1", rb"<v ?/>|<v></v>", b"<v>12</v>")
    assert entries(worked, "a.xlsx") == [{"name": "A", "hp": 12}]
    blank = altered(book, "sheet1", rb'<c r="B2"', b'<c t="str" r="B2"')
    assert entries(blank, "a.xlsx") == [{"name": "A"}]


def test_a_workbook_that_understates_its_size():
    book = altered(workbook(S=ROWS), "sheet1", rb'ref="A1:E4"', b'ref="A1:A1"')
    assert entries(book, "a.xlsx") == RIGHT


def test_sheets():
    broken = [["Name", "Qty"], ["A", "x"]]
    book = workbook(["Old"], Notes=[["Buy dice"]], Gate=ROWS, Old=ROWS, Bad=broken, Empty=[])
    assert refusal(book, "a.xlsx").endswith(": 1 Gate, 2 Bad")
    [gate] = files.read_all(book, "a.xlsx")
    assert (gate.name, gate.encounter["combatant"]) == ("Gate", RIGHT)
    assert gate.notes[0] == "ignored sheets: 'Notes'"
    assert gate.notes[1].startswith("left out encounter 2 ('Bad'): row 2 ('A'): count must be")


def test_what_only_looks_like_a_workbook():
    assert "damaged" in refusal(workbook(S=ROWS)[:-99], "a.xlsx")
    assert "password-protected" in refusal(b"\xd0\xcf\x11\xe0" + bytes(99), "a.xls")
    assert "not an xlsx workbook" in refusal(b"PK\x05\x06" + bytes(18), "a.ods")
    assert entries(joined(ROWS, "\t"), "a.xls") == RIGHT


def test_fuller_headings_make_summons_and_events():
    top = "Name,Summoned by,Is event,Event rounds,Attack names,attacks.bite.bonus"
    assert entries(f"{top}\nKit\nWolf,Kit,,,bite,4\nBomb,,x,3", "a.csv")[1:] == [
        {"name": "Wolf", "owner": "Kit", "attacks": [{"name": "bite", "bonus": 4}]},
        {"name": "Bomb", "event": True, "rounds": ["3"]},
    ]


def test_a_name_that_ends_in_a_question_mark_is_not_taken_for_a_near_miss(tmp_path):
    (tmp_path / "why.csv?").touch()
    with pytest.raises(BadFile, match=r"no such file$"):
        files.read_encounter(tmp_path / "battlements.toml")
