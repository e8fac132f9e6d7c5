"""The parts list: its sums, and its quantities against the diagrams and the enclosures."""

import re
from collections import Counter

import pytest

from hardware.kit import HARDWARE, wiring

TEXT = (HARDWARE / "parts.md").read_text(encoding="utf-8")
PETG = 1.27  # g/cm³


def rows(section):
    lines = [line for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines[2:]]


TABLES = {s.partition("\n")[0]: rows(s) for s in re.split(r"^#+ ", TEXT, flags=re.M) if rows(s)}
BUILDS = TABLES.pop("Parts and power")


def ordered(lists, part):
    return sum(int(row[2]) for name in lists for row in TABLES[name] if row[0].startswith(part))


@pytest.mark.parametrize("name", TABLES)
def test_a_table_adds_up_and_keeps_to_its_limit(name):
    *items, (_, limit, _, _, total) = TABLES[name]
    for part, _, quantity, each, cost in items:
        assert int(quantity) * float(each) == pytest.approx(float(cost)), part
    assert sum(float(item[4]) for item in items) == pytest.approx(float(total))
    if limit:
        assert float(total) <= int(re.search(r"\d+", limit)[0])


@pytest.mark.parametrize(("build", "lists", "price"), BUILDS)
def test_a_build_costs_the_sum_of_its_lists(build, lists, price):
    terms = [term.rpartition(" × ") for term in lists.split(" + ")]
    total = sum(int(times or 1) * float(TABLES[name][-1][4]) for times, _, name in terms)
    assert price == f"${total:.0f}"


@pytest.mark.parametrize(
    ("lists", "sheets"),
    [
        (["Every build", "No-solder"], ["no-solder"]),
        (["Every build", "Console"], wiring.CONSOLE),
        (["Pod"], ["pod"]),
        (["Reader"], ["reader"]),
    ],
)
def test_it_orders_what_the_diagrams_draw(lists, sheets):
    stops = [stop for sheet in sheets for run in wiring.runs(sheet) for stop in run.stops]
    drawn = {stop.part: stop.label for stop in stops}
    labels = Counter(drawn.values())
    assert ordered(lists, "Button") == sum(label.startswith("Button") for label in labels)
    for value in ("150 Ω", "1 kΩ"):
        assert ordered(lists, f"Resistor, {value}") == labels[value]
    knobs = sum(stop.label == "middle leg" for stop in stops)
    assert ordered(lists, "Rotary encoder") == ordered(lists, "Knob") == knobs
    for part, name in [
        ("DRIVER", "ULN2803A"),
        ("PICO", "Raspberry Pi Pico"),
        ("PN532", "PN532"),
        ("HAT", "E-paper"),
        ("BUZZER", "Buzzer"),
        ("HEARTBEAT", "LED"),
        ("ENCODER", "USB arcade encoder"),
    ]:
        assert ordered(lists, name) == (part in drawn), name


@pytest.mark.parametrize(
    ("lists", "names"),
    [
        (["Every build", "No-solder"], ["coupon", "no-solder"]),
        (["Every build", "Console"], ["coupon", "console", "stand"]),
        (["Pod"], ["pod"]),
        (["Reader"], ["reader"]),
    ],
)
def test_it_orders_what_the_enclosures_take(built, lists, names):
    cases = [built(name) for name in names]
    parts = [part.name for model, _ in cases for part in model.parts]
    holes = [round(hole[3]) for model, _ in cases if model.face for hole in model.face.holes]
    assert ordered(lists, "Screw, M3") == sum(name.startswith("screw") for name in parts)
    assert ordered(lists, "Screw, M2.5") == 4 * (parts.count("Pi") + parts.count("HAT"))
    assert ordered(lists, "Screw, M2 ") == 4 * parts.count("Pico")
    for size in (24, 30):
        assert ordered(lists, f"Button, {size} mm") == holes.count(size)

    printed = [(name, meshes[name].volume) for model, meshes in cases for name, _ in model.pieces]
    notes = " ".join(row[1] for name in lists for row in TABLES[name] if "Filament" in row[0])
    assert sorted(re.findall("`(.*?)`", notes)) == sorted(name for name, _ in printed)
    assert 100 * ordered(lists, "Filament") >= sum(volume for _, volume in printed) / 1000 * PETG
