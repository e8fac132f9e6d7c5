"""The recap, the full log and the sheets."""

from html.parser import HTMLParser

import pypdfium2
import pytest

from tests.device.rig import Rig, demo, fight
from tests.rules.playing import npc, pc
from turnlight_device.operations.reporting import party_sheet
from turnlight_device.reports.document import FORMATS
from turnlight_device.reports.rendering import render
from turnlight_device.reports.write_ups import full_log, recap, state_sheet
from turnlight_rules.systems import SYSTEMS

AWKWARD = "<b>O'Hara</b> & *Sons* | [x](y) <img src=a>"


def text(document, format="txt"):
    content = render(document, format)
    if format != "pdf":
        return content.decode()
    pages = pypdfium2.PdfDocument(content)
    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pages)


@pytest.fixture
def rig(tmp_path):
    everyone = (
        pc("Ann", seat=1, initiative=20, hp=20),
        npc("Ogre", initiative=10, hp=371, ac=153),
        npc("Lurker", initiative=5, hp=9, hidden=True),
        npc("Spy", initiative=1, hidden=True),
    )
    rig = Rig(tmp_path, fight(*everyone, name="The bridge"))
    rig.choose("Attack", "Ogre").dial(4)
    return rig.do("hurt Lurker 2", "remove Spy", "set Ogre ac 154", "hurt Ann 11", "undo")


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_shared_has_no_secret_and_the_gms_has_them_all(rig, format):
    secrets = ["Lurker", "Spy", "367", "154"]
    shared = text(recap(rig.saves), format) + text(state_sheet(rig.saves, gm=False), format)
    assert "Ann hits Ogre for 4" in shared
    assert [secret for secret in secrets if secret in shared] == []
    assert [secret for secret in secrets if secret not in text(full_log(rig.saves), format)] == []


def test_the_log_marks_rulings_and_leaves_out_what_was_undone(rig):
    assert text(full_log(rig.saves)).split("\n\n")[1].splitlines() == [
        "Round 1",
        "  Ann hits Ogre for 4",
        "  [Ruling, Unseen] Lurker takes 2",
        "  [Ruling, Unseen] Spy leaves",
        "  [Ruling, Unseen] Ogre: ac is now 154",
    ]


def test_a_sealed_choice_changes_nothing_that_is_shared(tmp_path):
    shared = set()
    for choice in (0, 1):
        rig = Rig(tmp_path / str(choice), demo("qard"))
        while (prompt := rig.game.now.frame.prompts[0]).kind != "sealed":
            rig.game.answer(prompt, prompt.choices[0].key)
        rig.game.answer(prompt, prompt.options[choice].key)
        assert rig.game.now.frame.prompts[0].kind == "sealed"
        shared.add(text(recap(rig.saves)) + text(state_sheet(rig.saves, gm=False)))
    assert len(shared) == 1


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_names_stay_text(tmp_path):
    rig = Rig(tmp_path, fight(pc(AWKWARD, initiative=1, hp=9), name=f"../{AWKWARD}"))
    document = recap(rig.do("hurt 1 2").saves)
    page = Page(text(document, "html"))
    assert not page.tags & {"b", "img"} and page.text.count(AWKWARD) == 4
    assert f"{AWKWARD} takes 2" in text(document, "pdf")
    escaped = r"- \<b\>O'Hara\</b\> \& \*Sons\* \| \[x\](y) \<img src=a\> takes 2"
    assert escaped in text(document, "md")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_state_sheet_prints_everyone(tmp_path, system):
    rig = Rig(tmp_path, demo(system))
    printed = text(state_sheet(rig.saves), "pdf")
    assert [who for who in rig.game.now.fight.combatants if who.name not in printed] == []


def test_the_state_sheet_says_when_a_tag_ends_unless_that_is_a_secret(rig):
    rig.do("tag Ann dazed until end Ogre", "tag Ann cursed until start Lurker")
    shared = text(state_sheet(rig.saves, gm=False))
    assert "dazed (until Ogre’s turn ends), cursed ·" in shared
    assert "cursed (until Lurker’s turn starts)" in text(state_sheet(rig.saves))


def test_a_crowd_and_an_endless_sheet_run_over_pages(tmp_path):
    weapons = [{"name": f"Blade {n}"} for n in range(120)]
    everyone = pc("Ж" * 80, weapons=weapons), npc("龍 Rat", count=199)
    printed = text(state_sheet(Rig(tmp_path, fight(*everyone, system="openrpg")).saves), "pdf")
    assert "Blade 119" in printed and "Rat 199" in printed


def test_the_party_sheet_shows_monsters_only_if_asked(campaigns):
    shared = text(party_sheet(campaigns.load()))
    assert "Zoë O'Neil (seat 2) · 7/20 · limp (lasting)" in shared and "wight" not in shared
    assert "Marsh wight" in text(party_sheet(campaigns.load(), monsters=True))
