"""A pinned script: each command, with what it changed in the JSON. Wording is left out."""

import io
import json
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path

from turnlight_device.cli import main

HERE = Path(__file__).parent
GONE = "(gone)"
_WORDING = ("error", "log", "prompt.text", "prompt.hint", "prompt.options", "prompt.blocked")


def turnlight(*args):
    """What the command prints."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([str(arg) for arg in args])
    assert status < 2, err.getvalue()
    return out.getvalue()


def play(data, args, lines):
    """The facts at the start, and after each line."""
    script = data.with_name(f"{data.name}.txt")
    script.write_text("\n".join(lines), "utf-8")
    printed = turnlight("play", "--data", data, "--json", "--gm", "--script", script, *args)
    return [facts(json.loads(line)) for line in printed.splitlines()]


def facts(state):
    everyone = {who["name"]: who for who in state["combatants"]}
    return dict(_flat(state | {"combatants": list(everyone), "of": everyone}, ""))


def _flat(fields, inside):
    for key, value in fields.items():
        path = inside + key
        if path in _WORDING:
            yield path, type(value).__name__
        elif isinstance(value, dict):
            yield from _flat(value, f"{path}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield from _flat({str(at): one for at, one in enumerate(value)}, f"{path}.")
        else:
            yield path, value


def write(path, args, lines, states):
    rows, before = [], {}
    for line, state in zip([args, *lines], states, strict=True):
        changed = {key: value for key, value in state.items() if before.get(key, GONE) != value}
        changed |= dict.fromkeys(sorted(before.keys() - state.keys()), GONE)
        rows.append(json.dumps([line, changed], ensure_ascii=False) + "\n")
        before = state
    path.write_text("".join(rows), "utf-8")


def read(path):
    """The arguments, the lines, and the facts at the start and after each line."""
    rows = [json.loads(row) for row in path.read_text("utf-8").splitlines()]
    states = [{}]
    for _, changed in rows:
        states.append({k: v for k, v in (states[-1] | changed).items() if v != GONE})
    return rows[0][0], [line for line, _ in rows[1:]], states[1:]


def put_on_the_table(data, fight):
    with closing(sqlite3.connect(data / "fights.db")) as db, db:
        db.execute("UPDATE fights SET opened = 1000 WHERE id = ?", [fight])
