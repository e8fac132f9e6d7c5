"""A phone's number pad: what it asks for, and where its number goes."""

from tests.bench.standard_fights import encounter
from tests.device.phones import Phones
from tests.device.rig import Rig


def seated(tmp_path, row, column="books"):
    rig = Rig(tmp_path, encounter(row, column), pace="brisk")
    return rig, Phones(rig, 1)


def test_a_margin_below_zero_is_a_miss(tmp_path):
    rig, phones = seated(tmp_path, "timebar")
    assert phones[1].signed
    phones.touch(1, number=-3)
    assert rig["Chief"].sheet.hp == 40 and not phones[1].asked


def test_damage_below_zero_is_refused(tmp_path):
    rig, phones = seated(tmp_path, "classic")
    assert not phones[1].signed
    phones.touch(1, number=-3)
    assert rig["Chief"].sheet.hp == 40 and "from 0" in phones[1].notice


def test_a_pad_that_is_not_for_the_roll_in_the_question_says_so(tmp_path):
    _, phones = seated(tmp_path, "energy")
    assert "2d20" in phones[1].question and phones[1].pad
    assert "damage" in phones[1].lines[0].lower()


def test_a_hidden_character_has_the_pad_too(tmp_path):
    rig, phones = seated(tmp_path, "classic")
    assert rig.do("hide Brann") and phones[1].pad
    phones.touch(1, number=7)
    assert (rig["Chief"].sheet.hp, rig.gm["active"]) == (33, "Chief")
    assert not any(screen.private or screen.alert for screen in rig.screens)
