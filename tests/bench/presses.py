"""Press to saved frame and finished picture. Whatever is compared is measured in turn, so that
a slow spell of the disk falls on both sides alike."""

from statistics import median, quantiles

from tests.bench.table import Endless, Floor
from turnlight_device.saves import FILE

PRESSES, WARM_UP = 1500, 300
SHORT, LONG = 200, 20_000


def crowds(folder, system):
    floor = Floor(folder)
    tables = {count: Endless(folder / str(count), system, count) for count in (10, 50, 200)}
    times = {"floor": [], **{count: [] for count in tables}}
    for _ in range((WARM_UP + PRESSES) // 50):
        # In runs, as in play: a table that took turns with the others would find its caches cold.
        times["floor"] += [floor.time() for _ in range(50)]
        for count, table in tables.items():
            times[count] += [table.press() for _ in range(50)]
    times = {name: taken[WARM_UP:] for name, taken in times.items()}
    base, ten = median(times["floor"]), median(times[10])
    yield "press, 10 combatants, median", ten, base, 2.5
    yield "press, 10 combatants, p99", quantiles(times[10], n=100)[98], base, 4
    yield "(the floor's own p99)", quantiles(times["floor"], n=100)[98], base, None
    yield "press, 50 against 10", median(times[50]), ten, 1.5
    yield "press, 200 against 10", median(times[200]), ten, 4
    for table in tables.values():
        table.close()


def long_fight(folder, system):
    old = Endless(folder / "long", system, 10)
    while old.game.head.id < LONG:
        old.press()
    old.close()
    size = (old.data / FILE).stat().st_size / old.game.head.id
    times = {(name, age): [] for name in ("press", "undo", "reopening") for age in (SHORT, LONG)}
    for seed in range(8):
        young = Endless(folder / f"short{seed}", system, 10, seed)
        while young.game.head.id < SHORT:
            young.press()
        for age, table in ((SHORT, young), (LONG, old)):
            times["reopening", age] += [table.reopen() for _ in range(5)]
            for _ in range(50):
                times["press", age].append(table.press())
                times["undo", age].append(table.undo())
        young.close()
    old.close()
    for name in ("press", "undo", "reopening"):
        after, before = (median(times[name, age]) for age in (LONG, SHORT))
        yield f"{name} after 20,000 against 200", after, before, 1.2
    yield "save, bytes an input", size, 1024, 1
