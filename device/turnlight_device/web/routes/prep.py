"""Preparing: the library, uploads and quick entry, and putting a fight on the table."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from turnlight_device.campaign.model import MONSTER
from turnlight_device.files import bestiary, quick_entry
from turnlight_device.files.canonical import canonical, canonical_entry
from turnlight_device.files.demos import demo
from turnlight_device.files.found import Draft, checked
from turnlight_device.operations import importing, roster
from turnlight_device.operations.errors import Stale
from turnlight_device.operations.starting import prepare, setting
from turnlight_device.saves.listing import other_copies, started_on
from turnlight_device.web import forms, jobs
from turnlight_device.web.routes.afterwards import replaced_files
from turnlight_device.web.routes.common import body, done, reply, site, upload
from turnlight_rules.encounter import Encounter, set_up
from turnlight_rules.errors import Refused
from turnlight_rules.systems import SYSTEMS, load_system

routes = Blueprint("prep", __name__, url_prefix="/api")
Json = dict[str, Any]


class Named(Struct):
    name: str


class Saving(Struct):
    encounter: Json
    was: str | None = None  # The name that it was opened under,
    opened: Json | None = None  # and what it then held.


class Arrival(Struct):
    """A line of quick entry, or a filled-in form."""

    system: str
    entry: str | Json


class Deleting(Struct):
    fight: int
    uid: str  # Its number may have gone to another fight since the list was drawn.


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
    shelved, every = site().on_loop(
        lambda: (desk.game.shelved(), [*desk.game.saves.fights.values()])
    )
    listing, copies = desk.library.listing(), other_copies(every)
    try:
        monsters = bestiary.sizes(desk.data)
    except Refused:  # A search then says why.
        monsters = {"classic": 0}
    return reply(
        {
            "monsters": monsters,
            "encounters": [one.name for one in listing if not one.problem],
            "problems": {one.name: one.problem for one in listing if one.problem},
            "fights": [
                one._asdict() | {"date": started_on(one), "copy": one.id in copies}
                for one in shelved
            ],
            "replaced": replaced_files(),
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
    importing.save_edited(site().desk.library, tidied, given.was, given.opened)
    site().prepared()
    return reply({"told": f"Saved {tidied['name']}", "name": tidied["name"]})


@routes.post("/encounter/setting")
def encounter_setting() -> Response:
    """What the editor shows of the campaign behind a draft."""
    campaign, lines = setting(site().desk.data, body(Saving).encounter)
    if campaign is None:
        return reply(None)
    system = load_system(campaign.system)
    linked = [
        {
            "kind": link.kind,
            "inherited": canonical_entry(system, link.inherited) if link.kind == MONSTER else {},
            "doubt": doubt,
        }
        for link, doubt in lines
    ]
    monsters = [roster.shown(campaign, one) for one in campaign.monsters]
    party = [one["name"] for one in campaign.present()]
    about = {"name": campaign.name, "party": party, "monsters": monsters, "lines": linked}
    return reply(about | roster.rules_of(campaign))


@routes.post("/encounter/odds")
def encounter_odds() -> Response:
    """Null until it has both sides."""
    ready = prepare(site().desk.data, _tidied(body(Saving).encounter)).encounter
    if len({who.side for who in set_up(ready).fight.combatants}) < 2:
        return reply(None)
    return Response(jobs.run("odds", msgspec.json.encode(ready)), mimetype="application/json")


@routes.post("/fight/delete")
def delete_fight() -> Response:
    given, game = body(Deleting), site().desk.game

    def work() -> str:
        if (fight_row := game.deletable(given.fight)).uid != given.uid:
            raise Stale("that fight has been deleted already")
        game.delete(fight_row.id)
        return f"Deleted {fight_row.name}"

    told = site().on_loop(work)
    site().prepared()
    return done(told)


@routes.post("/encounter/store")
def store() -> Response:
    name, told, _ = importing.store(site().desk.library, _tidied(body(Saving).encounter))
    site().prepared()
    return reply({"told": told, "name": name})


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
    options = {"filename": name, "system": load_system(system).id if system else None}
    if "monsters" in request.args:  # These too, and not only its encounters.
        found = jobs.run("contents", upload(), data=str(site().desk.data), **options)
    else:
        found = jobs.run("read", upload(), **options)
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
        fresh, told = ready.encounter, ready.warning or " · ".join(ready.doubts[:3])

    def work() -> None:
        if given.fight != (desk.game.head.fight if desk.game.moment else 0):
            raise Stale("another fight has just been put on the table")
        if fresh is None:
            desk.game.resume(given.resume or 0)
            desk.tell(desk.game.trouble)
        else:
            desk.game.start(fresh)

    site().play(work)
    return done(told)


def _tidied(encounter: Json) -> Json:
    return canonical(checked(Draft(encounter, []), "Fight").encounter)
