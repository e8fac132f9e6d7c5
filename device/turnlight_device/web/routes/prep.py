"""Preparing: the library, uploads and quick entry, and putting a fight on the table."""

from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct

from turnlight_device.files import quick_entry
from turnlight_device.files.canonical import canonical, canonical_entry
from turnlight_device.files.demos import demo
from turnlight_device.files.found import Draft, checked
from turnlight_device.operations import importing
from turnlight_device.operations.errors import Stale
from turnlight_device.operations.starting import prepare
from turnlight_device.web import forms, jobs
from turnlight_device.web.routes.common import body, done, reply, site, upload
from turnlight_rules.encounter import Encounter
from turnlight_rules.systems import SYSTEMS, load_system

routes = Blueprint("prep", __name__, url_prefix="/api")
Json = dict[str, Any]


class Named(Struct):
    name: str


class Saving(Struct):
    encounter: Json
    was: str | None = None  # The name that it was opened under.


class Arrival(Struct):
    """A line of quick entry, or a filled-in form."""

    system: str
    entry: str | Json


class Start(Struct):
    """Give a name, a demo or a fight to resume."""

    fight: int  # What the browser thinks is on the table, so that a double tap starts one fight.
    name: str = ""
    demo: str = ""
    resume: int | None = None
    unreviewed: bool = False  # Start even though the last fight's wounds have not been carried.


@routes.get("/library")
def library() -> Response:
    desk = site().desk
    shelved = site().on_loop(desk.game.shelved)
    return reply(
        {
            "encounters": desk.library.names(),
            "problems": desk.library.problems(),
            "fights": [fight_row._asdict() for fight_row in shelved],
            "systems": {id: blurb for id, (_, blurb) in SYSTEMS.items()},
        }
    )


@routes.get("/forms/<system>")
def system_forms(system: str) -> Response:
    return reply(forms.forms(load_system(system)))


@routes.get("/encounter")
def encounter() -> Response:
    if system := request.args.get("demo"):
        return reply(canonical(demo(load_system(system).id)))
    return reply(canonical(site().desk.library.load(request.args.get("name", ""))))


@routes.post("/entry")
def entry() -> Response:
    given = body(Arrival)
    system = load_system(given.system)
    fields = quick_entry(given.entry, system.id) if isinstance(given.entry, str) else given.entry
    return reply(canonical_entry(system, fields))


@routes.post("/encounter/save")
def save() -> Response:
    given = body(Saving)
    tidied = _tidied(given.encounter)
    importing.save_edited(site().desk.library, tidied, given.was)
    site().prepared()
    return reply({"told": f"Saved {tidied['name']}", "name": tidied["name"]})


@routes.post("/encounter/store")
def store() -> Response:
    told = importing.store(site().desk.library, _tidied(body(Saving).encounter)).told
    site().prepared()
    return done(told)


@routes.post("/encounter/delete")
def delete() -> Response:
    name = body(Named).name
    site().desk.library.delete(name)
    site().prepared()
    return done(f"Deleted {name}")


@routes.post("/upload")
def read_upload() -> Response:
    """Stores nothing: the GM chooses first."""
    name, system = request.args.get("name", "upload")[-200:], request.args.get("system")
    found = jobs.run(
        "read", upload(), filename=name, system=load_system(system).id if system else None
    )
    return Response(found, mimetype="application/json")


@routes.post("/start")
def start() -> Response:
    given, desk = body(Start), site().desk
    fresh: Encounter | None = None
    told = ""
    if given.demo:
        fresh = demo(load_system(given.demo).id)
    elif given.resume is None:
        ready = prepare(desk.data, desk.library.load(given.name))
        if ready.unreviewed and not given.unreviewed:
            return reply({"review": ready.unreviewed[0].name})
        fresh, told = ready.encounter, ready.warning

    def work() -> None:
        if given.fight != (desk.game.head.fight if desk.game.moment else 0):
            raise Stale("another fight has just been put on the table")
        if fresh is None:
            desk.game.resume(given.resume or 0)
        else:
            desk.game.start(fresh)

    site().play(work)
    return done(told)


def _tidied(encounter: Json) -> Json:
    return canonical(checked(Draft(encounter, []), "Fight").encounter)
