"""The PDF, rendered by poppler and read by zxing: neither shares code with what made it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.device.cards.tapping import tap
from tests.device.rig import Rig, demo, fight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.codes import Card, read_code
from turnlight_device.cli import main
from turnlight_rules.systems.qard.deck import DECK

zxingcpp = pytest.importorskip("zxingcpp")
Image = pytest.importorskip("PIL.Image")
pytestmark = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler-utils")
WIDTH, HEIGHT = 2.5, 3.5  # A poker card, in inches.
PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*words, dpi=100):
    assert main(["cards", "print", *words]) == 0
    for old in Path().glob("page-*"):
        old.unlink()
    subprocess.run(["pdftoppm", "-gray", "-r", str(dpi), "cards.pdf", "page"], check=True)
    return [Image.open(path).copy() for path in sorted(Path().glob("page-*"))]


def corner(page, column, row, dpi):
    return page.width / 2 + (column - 1.5) * WIDTH * dpi, page.height / 2 + (
        row - 1.5
    ) * HEIGHT * dpi


def codes(pages, dpi=100):
    """Cuts each page into poker cards, and scans them one by one."""
    found = []
    for page in pages:
        for row, column in (divmod(at, 3) for at in range(9)):
            card = page.crop(
                (*corner(page, column, row, dpi), *corner(page, column + 1, row + 1, dpi))
            )
            scanned = zxingcpp.read_barcodes(card, formats=zxingcpp.BarcodeFormat.QRCode)
            assert len(scanned) == (min(card.crop((30, 30, 200, 300)).tobytes()) < 128)
            found += [one.text for one in scanned]
    return found


def words_on(page, *box):
    x, y, w, h = map(str, map(round, box))
    command = ["pdftotext", "-f", page, "-l", page, "-x", x, "-y", y, "-W", w, "-H", h]
    return " ".join(subprocess.check_output([*command, "cards.pdf", "-"], text=True).split())


@pytest.mark.parametrize("paper", PAPERS)
def test_every_code_decodes_on_poker_cards_between_cut_marks(paper):
    pages = printed("--paper", paper)
    assert pages[0].size == pytest.approx([100 * inches for inches in PAPERS[paper]], abs=1)
    found = codes(pages)
    assert found[:96] == [f"TL1:deck:{card.id}" for card in DECK]
    assert len(set(found)) == len(found) == 96 + 5 * 4 + 4 + 3 + 10 + 1
    assert {"TL1:character:Quill", "TL1:condition:off%20balance", "TL1:stance:dodge:4"} < {*found}
    for column, row in (divmod(at, 4) for at in range(16)):
        x, y = corner(pages[0], column, row, 100)
        assert min(pages[0].crop((x - 2, y - 2, x + 2, y + 2)).tobytes()) < 200


def test_a_face_says_what_its_code_means_and_the_code_plays(tmp_path):
    found = codes(printed("--only", "deck", "--paper", "letter")[-1:])
    assert len(found) == 6
    face = words_on("11", 36 + 360, 18 + 252, 180, 252)
    assert all(
        word in face for word in ("10−", "DOOM", "The worst happens", "Penitent", "Negative")
    )
    assert tap(Rig(tmp_path, demo("qard")), found[5]).screen.headline.card == "10−"


def test_awkward_names_decode_and_stay_on_their_cards():
    names = ["O'Neil <b>& 100%", "Ælin", "Ж" * 80, "W" * 80, "竜の王", "דרקון", "a " * 39 + "z"]
    pages = printed(*(f"--card=monster:{name}" for name in names), "--paper=letter", dpi=200)
    assert [read_code(code) for code in codes(pages, 200)] == [Card("monster", n) for n in names]
    assert "O'Neil <b>& 100%" in words_on("1", 36, 18, 180, 252)
    for column in (1, 2, 3):
        x, y = corner(pages[0], column, 0, 200)
        for top in (y + 20, y + 720):
            assert min(pages[0].crop((x - 18, top, x + 18, top + 660)).tobytes()) > 200


def test_cards_come_from_the_table_a_file_or_a_campaign(tmp_path):
    def cards(*words):
        return [code[4:] for code in codes(printed("--only", "Characters,monster", *words))]

    running = Rig(tmp_path / "data", fight({"name": "Ann", "seat": 1}))
    assert cards() == ["character:Ann"]
    running.close()
    party = [{"name": "Bo", "absent": True}, {"name": "Cy"}]
    Campaigns(tmp_path / "data").create(Campaign("Salt", party=party, monsters=[{"name": "Elk"}]))
    assert cards("--campaign", "salt") == ["character:Bo", "character:Cy", "monster:Elk"]
    Path("rats.toml").write_text('[[combatant]]\nname = "Rat"\ncount = 3')
    assert cards("rats.toml") == ["character:Cy", "monster:Rat"]


@pytest.mark.parametrize(
    "words, why",
    [
        (["--only", "dekc"], "did you mean 'deck'"),
        (["--only", "stance", "--demo", "classic"], "no such cards"),
        (["--card", "Ogre"], "KIND:NAME"),
        (["--card", "monster:" + "🐉" * 80], "too long for a scanner"),
        (["--card", "monster:Elk", "-o", "no/where.pdf"], "can't write"),
        (["deck.pdf"], "-o deck.pdf"),
        (["-o", "notes.txt"], "no PDF"),
    ],
)
def test_mistakes_get_one_line_and_write_nothing(capsys, words, why):
    Path("notes.txt").write_text("mine")
    assert main(["cards", "print", *words]) == 2
    assert re.fullmatch(f".*{why}.*\n", capsys.readouterr().err)
    assert not Path("cards.pdf").exists() and Path("notes.txt").read_text() == "mine"


def test_a_campaign_may_have_more_monsters_than_one_fight_holds(tmp_path, capsys):
    monsters = [{"name": f"Beast {n}"} for n in range(201)]
    Campaigns(tmp_path).create(Campaign("Zoo", party=[{"name": "Tam"}], monsters=monsters))
    assert main(f"cards print --campaign Zoo --only character --data {tmp_path}".split()) == 0
    assert "1 card (1 character)" in capsys.readouterr().out
