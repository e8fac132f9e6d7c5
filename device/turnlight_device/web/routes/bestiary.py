"""The bestiary: searching it, reading a stat block, importing and deleting."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct

from turnlight_device.campaign.model import entries_of
from turnlight_device.campaign.mustering import system_of
from turnlight_device.files.bestiary import Bestiary
from turnlight_device.files.canonical import canonical_entry
from turnlight_device.files.columns import Columns
from turnlight_device.files.monsters.monster import LINK, find
from turnlight_device.files.quick import quick_fields
from turnlight_device.operations import bestiary, fight_edits
from turnlight_device.web import jobs
from turnlight_device.web.routes.common import body, done, moment, reply, site, upload
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.systems import load_system

routes = Blueprint("bestiary", __name__, url_prefix="/api/bestiary")
_SHOWN = 30


class Deleting(Struct):
    name: str  # Of a monster, or of the file that several came from.
    system: str = "classic"


class Draft(Struct):
    encounter: dict[str, Any]


@routes.get("")
def search() -> Response:
    """The words may be a line of quick entry; each monster then comes with that line's fields."""
    kept, words = _asked_for(), request.args.get("words", "")
    entry = {"name": words}
    if "entry" in request.args:
        with suppress(Refused):  # It is half typed.
            entry = quick_fields(words, Columns(kept.system))
    found = kept.search(entry["name"])
    found = found or kept.search(entry["name"].removesuffix("s"))
    shown = [one._asdict() | {"entry": entry | {"name": one.name}} for one in found[:_SHOWN]]
    return reply({"monsters": shown, "count": len(found)})


@routes.get("/monster")
def monster() -> Response:
    name = request.args.get("name", "")
    if not (found := find(name, _asked_for().get)):
        raise Refused(f"the bestiary has no {quoted(name)}")
    return reply({"text": found.text})


@routes.get("/of/<int:id>")
def of_combatant(id: int) -> Response:
    now = moment()
    who = fight_edits.present(now, id)
    parts = (
        getattr(who.sheet, "notes", ""),
        bestiary.stat_block(site().desk.data, now.system.id, who),
    )
    return reply({"text": "\n\n".join(filter(None, parts))})


@routes.post("/sheets")
def sheets() -> Response:
    """For each line of a draft: what it gets from the bestiary."""
    encounter, data = body(Draft).encounter, site().desk.data
    system = load_system(system_of(encounter))
    lines = []
    for entry in entries_of(encounter):
        full = bestiary.with_sheet(data, system.id, entry, None)
        gained = {key: full[key] for key in full if key not in (*entry, LINK)}
        lines.append(canonical_entry(system, gained | {"name": full["name"]}) if gained else None)
    return reply(lines)


@routes.post("/import")
def store() -> Response:
    given = request.args
    told = jobs.run(
        "monsters",
        upload(),
        data=str(site().desk.data),
        filename=given.get("name", "upload")[-200:],
        system=_asked_for().system,
        overwrite=given.get("replace") == "true",
    )
    site().prepared()
    return done(told.decode())


@routes.post("/delete")
def delete() -> Response:
    given = body(Deleting)
    told = bestiary.delete(site().desk.data, load_system(given.system).id, given.name)
    site().prepared()
    return done(told)


def _asked_for() -> Bestiary:
    return Bestiary(site().desk.data, load_system(request.args.get("system") or "classic").id)
