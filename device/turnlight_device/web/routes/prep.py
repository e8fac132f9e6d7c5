"""Preparing: the library, uploads and quick entry, and putting a fight on the table."""

from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct

from turnlight_device.campaign import Campaigns, muster, waiting
from turnlight_device.demos import demo
from turnlight_device.files import quick_entry
from turnlight_device.files.found import Draft, checked, name_key
from turnlight_device.files.naming import numbered
from turnlight_device.web import apart, forms
from turnlight_device.web.routes.common import Stale, body, done, guest, reply, site, upload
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
            "fights": [shelf._asdict() for shelf in shelved],
            "systems": {id: blurb for id, (_, blurb) in SYSTEMS.items()},
        }
    )


@routes.get("/forms/<system>")
def system_forms(system: str) -> Response:
    return reply(forms.forms(load_system(system)))


@routes.get("/encounter")
def encounter() -> Response:
    if system := request.args.get("demo"):
        return reply(forms.tidy(demo(load_system(system).id)))
    return reply(forms.tidy(site().desk.library.load(request.args.get("name", ""))))


@routes.post("/entry")
def entry() -> Response:
    given = body(Arrival)
    system = load_system(given.system)
    fields = quick_entry(given.entry, system.id) if isinstance(given.entry, str) else given.entry
    return reply(forms.tidy_entry(system, fields))


@routes.post("/encounter/save")
def save() -> Response:
    given, library = body(Saving), site().desk.library
    tidied = _tidied(given.encounter)
    same = given.was is not None and name_key(given.was) == name_key(tidied["name"])
    library.save(tidied, replace=same)
    if given.was is not None and not same and given.was in library:
        library.delete(given.was)
    site().prepared()
    return reply({"told": f"Saved {tidied['name']}", "name": tidied["name"]})


@routes.post("/encounter/store")
def store() -> Response:
    """An uploaded encounter, under the first name that costs nobody another."""
    library = site().desk.library
    tidied = _tidied(body(Saving).encounter)
    for name in numbered(tidied["name"]):
        tidied["name"] = name
        if name not in library:
            break
        if forms.tidy(library.load(name)) == tidied:
            return done(f"Already stored: {name}")
    library.save(tidied)
    site().prepared()
    return done(f"Stored {name}")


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
    found = apart.run(
        "read", upload(), filename=name, system=load_system(system).id if system else None
    )
    return Response(found, mimetype="application/json")


@routes.post("/start")
def start() -> Response:
    given, desk = body(Start), site().desk
    fresh: Encounter | None = None
    if given.demo:
        fresh = demo(load_system(given.demo).id)
    elif given.resume is None:
        campaigns = Campaigns(desk.data)
        fresh = muster(campaigns, desk.library.load(given.name))
        if fresh.get("campaign") and not given.unreviewed:
            with guest() as saves:
                if due := waiting(campaigns, saves, fresh["campaign"]):
                    return reply({"review": due[0].name})

    def work() -> None:
        if given.fight != (desk.game.head.fight if desk.game.moment else 0):
            raise Stale("another fight has just been put on the table")
        if fresh is None:
            desk.game.resume(given.resume or 0)
        else:
            desk.game.start(fresh)

    site().play(work)
    return done()


def _tidied(encounter: Json) -> Json:
    return forms.tidy(checked(Draft(encounter, []), "Fight").encounter)
