"""MENU's Cards."""

import pytest

from tests.device.cards.tapping import tap
from tests.device.rig import Rig, demo
from turnlight_device.cards.book import Book
from turnlight_device.cards.codes import Card
from turnlight_device.files.library import Library
from turnlight_rules.systems.qard.deck import DECK

TAGS = [f"04{n:012X}" for n in range(100)]


def cards(rig, *path):
    return rig.press("menu").choose("Cards", *path)


def enrolled(rig):
    return {tag: card.name for tag, card in Book(rig.data).cards().items()}


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, demo("qard"))


def test_a_whole_deck_takes_one_tap_a_card_and_survives_a_restart(rig):
    before = rig.gm
    rig = tap(cards(rig, "Enrol the deck"), *TAGS[:40]).reopened()
    assert cards(rig).screen.body.items[0].detail == "40 of 96"
    rig.choose("Enrol the deck")
    assert (rig.screen.title, rig.screen.body.lines[1]) == ("1 Intellect", "An odd detail · Healer")
    assert tap(rig, *TAGS[40:97]).screen.body.lines == ("All enrolled.",)
    assert enrolled(rig) == {tag: card.id for tag, card in zip(TAGS, DECK, strict=False)}
    assert rig.gm == before
    tap(rig.press("menu"), TAGS[95])
    assert rig.game.now.fight.state.narrator == ["doom-10"]


def test_undo_steps_back_through_taps_and_skips_then_closes(tmp_path):
    rig = tap(cards(Rig(tmp_path), "Enrol the deck"), TAGS[0]).choose("Skip")
    tap(rig, TAGS[1])
    assert enrolled(rig) == {TAGS[0]: "strength-1", TAGS[1]: "strength-3"}
    assert rig.press("undo").choose("Undo").screen.title == "2+ Strength"
    assert enrolled(rig) == {TAGS[0]: "strength-1"}
    assert rig.press("undo").desk.dialogs and enrolled(rig) == {}
    assert not rig.press("undo").desk.dialogs


def test_a_tag_used_twice_is_caught_and_may_be_moved(rig):
    tap(cards(rig, "Enrol the deck"), TAGS[0], TAGS[0])
    assert rig.screen.news == "That tag is already 1 Strength (deck)"
    assert (rig.screen.title, rig.ears.heard[-1]) == ("2+ Strength", "refused")
    assert enrolled(rig.choose("Move it here")) == {TAGS[0]: "strength-2"}
    assert enrolled(rig.press("undo")) == {TAGS[0]: "strength-1"}


def test_a_card_that_lost_its_tag_to_another_is_asked_for_again(rig):
    tap(cards(rig, "Enrol the deck"), TAGS[0], TAGS[0]).choose("Move it here")
    assert rig.screen.title == "1 Strength"


def test_a_printed_code_is_neither_enrolled_nor_played(rig):
    before = rig.gm
    tap(cards(rig, "Enrol the deck"), "deck:doom-9")
    assert (enrolled(rig), rig.gm, rig.screen.title) == ({}, before, "1 Strength")


def test_a_lost_card_is_replaced_and_its_old_tag_forgotten(rig):
    tap(cards(rig, "Enrol the deck"), *TAGS[:3]).choose("Stop", "Replace a lost card")
    assert rig.items == ["1 Strength", "2+ Strength", "3− Strength"]
    tap(rig.choose("2+ Strength"), TAGS[0], TAGS[9])
    assert enrolled(rig) == {TAGS[0]: "strength-1", TAGS[9]: "strength-2", TAGS[2]: "strength-3"}
    assert TAGS[1] in enrolled(rig.press("undo"))


def test_a_seats_stances_and_a_systems_conditions(rig):
    tap(cards(rig, "Enrol stances", "qard", "Seat 2"), *TAGS[:4]).choose("Done")
    tap(rig.choose("Enrol conditions", "qard"), TAGS[4]).press("menu").choose("Foes attack")
    assert tap(rig, TAGS[1]).table["waiting"] == ["Bastion", "Ysolde", "Flicker"]
    assert tap(rig, "character:Quill", TAGS[4]).tags("Quill") == ["off balance"]


@pytest.mark.parametrize(
    "path, card",
    [
        (["Deck card", "10− Doom"], Card("deck", "doom-10")),
        (["Stance card", "energy", "No seat", "Cover fire"], Card("stance", "cover")),
        (["Character card", "Tin guard 2"], Card("character", "Tin guard 2")),
        (["Monster card", "Tin guard"], Card("monster", "Tin guard")),
        (["Condition card", "classic", "Blessed"], Card("condition", "blessed")),
        (["Encounter card", "Later"], Card("encounter", "Later")),
    ],
)
def test_one_card_of_each_kind(rig, path, card):
    Library(rig.data).save(demo("qard") | {"name": "Later"})
    tap(cards(rig, "One card"), TAGS[0]).choose(*path)
    assert Book(rig.data).cards() == {TAGS[0]: card}
    assert "sniper" not in repr(rig.screens)


def test_one_card_is_checked_changed_and_forgotten(rig):
    tap(cards(rig, "Enrol the deck"), TAGS[0]).choose("Stop", "One card")
    assert tap(rig, TAGS[0]).screen.body.lines[0] == "That tag is 1 Strength (deck)."
    assert enrolled(rig.choose("Change", "Monster card", "The Regent")) == {TAGS[0]: "The Regent"}
    assert enrolled(rig.choose("Forget")) == {}


def test_a_failing_disk_keeps_the_place_and_the_file(rig):
    tap(cards(rig, "Enrol the deck"), TAGS[0])
    (rig.data / "cards.json.new").mkdir()
    assert "can't be saved" in tap(rig, TAGS[1]).screen.news and len(enrolled(rig)) == 1
    (rig.data / "cards.json.new").rmdir()
    assert enrolled(tap(rig, TAGS[1]))[TAGS[1]] == "strength-2"


@pytest.mark.parametrize("content", [b'{"version": 1, "car', b'{"version": 2, "cards": []}'])
def test_a_file_that_cannot_be_read_is_never_overwritten(rig, content):
    tap(rig, TAGS[0])
    (path := rig.data / "cards.json").write_bytes(content)
    rig.press("menu").choose("Enrol that card", "Deck card")
    assert "cards.json is" in rig.screen.news.casefold()
    assert "cards.json is" in tap(rig, TAGS[0]).screen.news.casefold()
    assert tap(rig, "monster:Wolf")["Wolf"] and path.read_bytes() == content
    tap(cards(rig, "Start afresh", "Enrol the deck"), TAGS[0])
    assert (rig.data / "cards-old-1.json").read_bytes() == content and len(enrolled(rig)) == 1


def test_a_name_that_is_a_number_is_listed(tmp_path):
    Library(tmp_path).save({"name": "Robots", "combatant": [{"name": 13}]})
    rig = Rig(tmp_path).do(f"tap {TAGS[0]}").press("menu")
    assert enrolled(rig.choose("Enrol that card", "Monster card", "13")) == {TAGS[0]: "13"}
