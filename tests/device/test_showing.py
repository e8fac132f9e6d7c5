"""What the controls put on the screen and the lamps."""

import pygame

from tests.device.rig import Rig, fight
from turnlight_device.cli import main
from turnlight_device.table import language

ANN = {"name": "Ann", "seat": 1, "initiative": 20, "hp": 90}
BO = {"name": "Bo", "seat": 2, "initiative": 10, "hp": 90}
ORC = {"name": "Orc", "initiative": 5, "hp": 900}
LURKER = {"name": "Lurker", "initiative": 15, "hidden": True}


def order(rig):
    return language.state(rig.loop, gm=False)["screen"]["order"]


def told(rig, kind):
    return [line.text for line in rig.screen.story if line.kind == kind]


def test_the_next_players_done_glows_whoever_hides_between(tmp_path):
    rig = Rig(tmp_path, fight(ANN, LURKER, BO, ORC))
    for _ in range(2):  # Ann's turn, and the lurker's.
        assert rig.lamps(2) == ["on", "off", "off", "next"]
        assert [row.name for row in rig.screen.order.rows if row.next] == ["Bo"]
        rig.do("next")
    assert (rig.lamps(1)[3], rig.lamps(2)[3]) == ("off", "blink")
    assert rig.do("next").lamps(1)[3] == "next"
    assert rig.press("done", seat=1).screen.title == "Orc"
    assert rig.do("end").lamps(1) == ["off"] * 4


def test_the_order_stays_through_a_list_a_number_and_the_menu(tmp_path):
    rig = Rig(tmp_path, fight(ANN, BO, ORC))
    before = rig.screen.order
    for key in ("a", "a", "menu"):
        assert (rig.press(key).screen.order.rows[1:], order(rig)) == (
            before.rows[1:],
            ["Ann", "Bo", "Orc"],
        )


def test_the_json_has_the_order_as_the_panel_folds_it(tmp_path):
    rig = Rig(tmp_path, fight(ANN, ORC | {"count": 40, "initiative": 15}, BO))
    assert order(rig) == ["Ann", "Orc ×40", "Bo"]


def test_history_follows_play_undo_and_a_restart_and_keeps_secrets(tmp_path):
    rig = Rig(tmp_path, fight(ANN, LURKER, ORC))
    rig.do(*(f"hurt Orc {n}" for n in range(1, 30)), "hurt Lurker 1", "hurt Ann 2")
    earlier = [f"Orc takes {n}" for n in range(7, 30)]
    assert (told(rig, "earlier"), told(rig, "result")) == (earlier, ["Ann takes 2"])
    story = rig.screen.story
    assert "Ann takes 2" not in repr(rig.do("undo").screen.story)
    assert rig.screen.results == ("Undone: Ann takes 2",)
    assert rig.do("redo").reopened().screen.story == story


def test_a_foe_is_called_by_the_number_in_its_name_and_still_answers_to_its_base(tmp_path):
    rig = Rig(tmp_path, fight(ANN, BO, ORC | {"count": 2})).do("hurt 4 7")
    assert rig["Orc 2"].sheet.hp == 893
    assert rig.press("a").text.count("[O] Orc 2") == 2 and "[4]" not in rig.text


def test_tv_takes_a_tvs_picture_and_refuses_other_screens(tmp_path, capsys):
    (script := tmp_path / "script").write_text("next")
    play = ["play", "--demo", "classic", "--tv", "--data", str(tmp_path / "data")]
    assert main([*play, "--script", str(script), "--shot", str(tmp_path / "tv.png")]) == 0
    assert pygame.image.load(tmp_path / "tv.png").get_size() == (1920, 1080)
    assert main([*play, "--eink"]) != 0 and "--tv is" in capsys.readouterr().err
