import math
import shutil
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

from hardware.kit import KitError, fit, models
from hardware.kit.__main__ import main, make_stl


@pytest.mark.parametrize("name", models.MODELS)
def test_pieces_print_and_clear_their_parts(built, name):
    model, meshes = built(name)
    assert model.bed == 220
    assert fit.faults(model, meshes) == []


def test_every_model_is_rendered():
    assert {path.stem for path in models.FOLDER.glob("*.scad")} == {*models.MODELS, "settings"}


def test_the_stand_follows_the_screen(built):
    model, meshes = built("stand", screen="4.2")
    assert fit.faults(model, meshes) == []
    assert meshes["stand-frame"].extents[0] < 120


def test_the_small_frame_is_caught_on_the_large_glass(built):
    model, meshes = built("stand")
    wrong = meshes | {"stand-frame": built("stand", screen="4.2")[1]["stand-frame"]}
    assert any("e-paper runs into stand-frame" in fault for fault in fit.faults(model, wrong))


def test_the_pod_grows_round_a_dome(built):
    model, meshes = built("pod", done_button="dome")
    assert fit.faults(model, meshes) == []
    assert meshes["pod-shell"].extents[2] > 68


def test_a_pod_with_no_knob_has_no_hole_for_one_and_the_same_base(built):
    (fitted, meshes), (bare, bare_meshes) = built("pod"), built("pod", pod_knob=False)
    assert [hole[0] for hole in fitted.face.holes] == ["A", "B", "C", "DONE", "knob"]
    assert bare.face.holes == fitted.face.holes[:4]
    assert bare_meshes["pod-shell"].volume > meshes["pod-shell"].volume
    assert bare.face.size == fitted.face.size == [160, 90, 50]  # Pods are built to it already.


@pytest.mark.parametrize(
    ("part", "by", "fault"),
    [
        ("A", (0.5, 0, 0), "A runs into console-shell"),
        ("A", (0, 0, 2), "A runs into console-shell"),
        ("Pi", (0, 0, 1), "nothing holds Pi"),
        ("driver board", (-40, 0, 0), "Pi runs into driver board"),
        ("cable", (10, 0, 0), "console-shell leaves no room for cable"),
    ],
)
def test_a_misplaced_part_is_caught(built, part, by, fault):
    model, meshes = built("console")
    shift = trimesh.transformations.translation_matrix(by)
    parts = [p._replace(matrix=shift @ p.matrix) if p.name == part else p for p in model.parts]
    moved = replace(model, parts=parts)
    assert any(found.startswith(fault) for found in fit.faults(moved, meshes))


def block(size, corner=(0, 0, 0)):
    return trimesh.creation.box(bounds=[corner, np.add(corner, size)])


def test_an_unprintable_piece_is_caught():
    cube = block((10, 10, 10))
    mushroom = trimesh.boolean.union([cube, block((20, 10, 2), (0, 0, 8))])
    for mesh, faults in [
        (cube, []),
        (trimesh.Trimesh(cube.vertices, cube.faces[1:]), ["is not watertight"]),
        (cube + block((5, 5, 5), (20, 0, 0)), ["falls into 2 parts"]),
        (block((221, 10, 10)), ["is 221 × 10 × 10 mm, on a 220 mm bed"]),
        (block((5, 5, 5), (0, 0, -1)), ["does not lie on the bed"]),
        (mushroom, ["needs supports under 100 mm²"]),
    ]:
        assert list(fit.print_faults(mesh, 220)) == faults


def test_the_shield_hides_a_choice_from_all_but_its_player(built):
    model, meshes = built("pod")
    shield = fit.placed(fit.as_body(meshes["pod-shield"]), dict(model.pieces)["pod-shield"])
    tops = {label: (x, y, model.face.size[2] + 7) for label, x, y, _ in model.face.holes}

    def seen(button, bearing, height):
        """From a bearing of 0 at the player's right, 90 opposite and 270 at the player."""
        ray = Manifold.cylinder(400, 0.5).rotate((0, 90 - height, bearing))
        return not fit.overlap(ray.translate(tops[button]), shield)

    views = [(bearing, height) for bearing in range(0, 181, 15) for height in (5, 15, 30, 45)]
    assert [(button, *view) for button in "ABC" for view in views if seen(button, *view)] == []
    assert all(seen(button, 270, height) for button in tops for height in (30, 45, 60))


def widest_rod(outline):
    """Twice the distance from a hole's middle to its nearest side."""
    points = outline - (outline.min(axis=0) + outline.max(axis=0)) / 2
    sides = zip(points, np.roll(points, 1, axis=0), strict=True)
    return 2 * min(abs(np.linalg.det([p, q])) / math.dist(p, q) for p, q in sides)


def test_the_coupon_has_each_hole_and_a_step_either_side(built):
    _, meshes = built("coupon", hole_24=24.4)
    outlines = fit.as_body(meshes["coupon"]).slice(1.5).to_polygons()
    across = [widest_rod(outline) for outline in outlines]
    for size in (24.1, 24.4, 24.7, 29.9, 30.2, 30.5, 7.3, 5.2, 2.6, 2.2, 1.8):
        assert min(abs(size - found) for found in across) < 0.01


def test_stl_files_are_written_only_if_all_fit(store, tmp_path):
    shutil.copytree(store, tmp_path / ".kept")
    with pytest.raises(KitError, match="stand-frame is 192 × 133 × 4 mm, on a 180 mm bed"):
        make_stl([models.read_model("stand", {"bed": 180})], tmp_path)
    assert not list(tmp_path.glob("*.stl"))
    make_stl([models.read_model("stand", {})], tmp_path)
    assert len(list(tmp_path.glob("stand-*.stl"))) == 3


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("stand", {"screen": "5.83"}, "no such screen: 5.83"),
        ("pod", {"done_button": "huge"}, "no such button: huge"),
        ("pod", {"wall": "thick"}, "pod.scad: WARNING"),
    ],
)
def test_a_wrong_setting_is_named(store, name, settings, message):
    with pytest.raises(KitError, match=message):
        models.read_model(name, settings)


def test_a_missing_tool_is_named(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["--stl-only", "--out", str(tmp_path)]) == 1
    assert capsys.readouterr().err == "kit: openscad is not on the PATH: install openscad\n"
