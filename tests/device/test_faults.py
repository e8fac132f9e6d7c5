"""Faults don't stop play. Those of the disk are in saves/."""

import pytest

from tests.device.rig import Rig, demo
from turnlight_device.run.logbook import FILE, Logbook
from turnlight_device.run.script import Unseen
from turnlight_rules.errors import Refused
from turnlight_rules.systems.classic.system import Classic


def boom(*_):
    raise ZeroDivisionError("Cellar ooze")


@pytest.fixture
def rig(tmp_path):
    with Logbook(tmp_path):
        yield Rig(tmp_path, demo("classic"), forgiving=True)


def test_an_error_in_a_rule_is_shown_and_logged_and_the_frame_stands(rig, monkeypatch):
    before = rig.gm
    with monkeypatch.context() as patch:
        patch.setattr(Classic, "turn_began", boom)
        rig.press("done", seat=1)
        assert "A rule failed (ZeroDivisionError)" in rig.screen.news and "ooze" not in rig.text
        with pytest.raises(Refused, match="a rule failed"):
            rig.do("next")
    assert rig.gm == before
    assert "in boom" in (rig.data / FILE).read_text()
    assert rig.press("done", seat=1).table["active"] == "Ælin"


def test_an_error_in_a_view_leaves_undo_and_menu_working(rig, monkeypatch):
    rig.do("next")
    headline = Classic.headline

    def faulty(self, fight, who, *rest):
        return boom() if fight.state.active == 3 else headline(self, fight, who, *rest)

    monkeypatch.setattr(Classic, "headline", faulty)
    assert "Other fights" in rig.press("menu").items
    assert rig.press("menu").screen.title == "Error"
    assert rig.press("undo").screen.title == "Tamsin"


class Dead(Unseen):
    why = ""

    def showing(self):
        return None if self.why else super().showing()

    def fault(self):
        return self.why


def test_lamps_and_buttons_go_on_while_the_panel_is_dead(tmp_path):
    panel = Dead()
    rig = Rig(tmp_path, demo("classic"), panel=panel)
    panel.why = "BUSY never ended"
    rig.press("done", seat=1).press("a", seat=3)
    assert rig.lamps(3) == ["blink"] * 4 and rig.table["prompt"]["text"] == "Attack whom?"
    panel.why = ""
    rig.do("wait 1")
    assert panel.showing() == rig.screen and "failed" not in rig.screen.news


def test_the_date_may_jump(tmp_path, monkeypatch):
    """Only the label on a fight uses the calendar; which is newest never depends on it."""
    rig = Rig(tmp_path, demo("classic"))
    monkeypatch.setattr("time.time", lambda: 0)
    rig.game.start(demo("openrpg") | {"timer": 30})
    assert rig.reopened().table["system"] == "openrpg"
