"""Between presses the table works ahead. Nobody must be able to tell, but by the speed."""

import random
from math import inf

import pytest

from tests.device.rig import Rig, demo, fight
from tests.soak.fights import lit_press
from turnlight_rules.systems import SYSTEMS
from turnlight_rules.systems.classic.system import Classic


def counted_steps(monkeypatch):
    steps, step = [], Classic.step
    monkeypatch.setattr(Classic, "step", lambda *args: steps.append(1) or step(*args))
    return steps


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_goes_the_same_with_and_without_it(tmp_path, system):
    ahead, plain = (Rig(tmp_path / name, demo(system)) for name in ("ahead", "plain"))
    plain.loop.lull = inf
    rng = random.Random(system)
    for _ in range(150):
        seat, key = lit_press(rng, plain.loop.lamps, plain.screen.buttons)
        line = f"press {f'seat{seat}' if seat else 'gm'} {key}"
        line = rng.choices([line, "press gm undo", "turn 1"], (12, 1, 2))[0]
        for rig in (ahead, plain):
            rig.do(line)
        assert (ahead.screen, ahead.loop.lamps) == (plain.screen, plain.loop.lamps)
        assert ahead.game.head == plain.game.head  # The saved bytes, too.
    assert ahead.ears.heard == plain.ears.heard and plain.game.head.id > 30


def test_a_likely_press_runs_no_rule_unless_it_comes_before_the_lull(tmp_path, monkeypatch):
    rig = Rig(tmp_path, demo("classic")).do("wait 1")
    steps = counted_steps(monkeypatch)
    assert rig.press("done").table["active"] == "Ælin" and not steps
    rig.do("wait 0.01", "next")
    assert steps and rig.table["active"] != "Ælin"


def test_a_correction_comes_before_what_was_foreseen(tmp_path):
    rig = Rig(tmp_path, demo("classic")).do("wait 1", "remove Ælin", "wait 0", "next")
    assert "Ælin" not in rig.table["order"] and rig.table["active"] == rig.table["order"][1]


def test_a_rule_that_would_fail_is_not_reported_until_it_is_played(tmp_path, monkeypatch):
    rig = Rig(tmp_path, demo("classic"), forgiving=True)
    monkeypatch.setattr(Classic, "turn_began", lambda *_: 1 / 0)
    before = rig.screen
    assert rig.do("wait 5").screen == before and not rig.ears.heard
    assert "A rule failed" in rig.press("done").screen.news


def test_a_page_that_answers_yes_is_not_taken_for_the_number_one(tmp_path):
    lurker, bo = {"name": "Lurk", "hidden": True}, {"name": "Bo", "seat": 1, "initiative": 5}
    rig = Rig(tmp_path, fight(lurker, bo, system="openrpg"))
    assert rig.press("a").screen.buttons[0] == "Show" and rig.game.now.frame.prompts[0].low <= 1
    before = rig.do("answer 1").gm
    assert rig.reopened().gm == before


def test_a_slow_press_is_shown_before_any_work_ahead(tmp_path, monkeypatch):
    rig, done = Rig(tmp_path, demo("classic")).do("wait 1"), []
    controls, settle = rig.loop.controls, rig.loop.controls.settle

    def slowly():
        settle()
        rig.script.now += 0.1

    monkeypatch.setattr(controls, "settle", slowly)
    monkeypatch.setattr(controls, "get_ready", lambda: done.append("ahead"))
    monkeypatch.setattr(rig.loop.panel, "show", lambda screen: done.append("shown"))
    rig.do("next", "wait 1")
    assert done == ["shown", "ahead"]
