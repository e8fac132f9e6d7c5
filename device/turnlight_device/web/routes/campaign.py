"""The campaign: its party and monsters, the review after a fight, and rest."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from turnlight_device.campaign import stock
from turnlight_device.campaign.condition import standing
from turnlight_device.campaign.model import MEMBER, MONSTER, Campaign, is_absent, is_dead
from turnlight_device.campaign.resting import minutes_in, spell
from turnlight_device.campaign.reviewing import Review
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import listed
from turnlight_device.operations import between_fights, roster
from turnlight_device.operations.roster import RosterPart
from turnlight_device.web.routes.common import body, done, guest, reply, site
from turnlight_rules.state import Level, Pace
from turnlight_rules.systems import load_system

routes = Blueprint("campaign", __name__, url_prefix="/api/campaign")
Json = dict[str, Any]


class Named(Struct):
    """Every change names its campaign, for the console may have chosen another meanwhile."""

    campaign: str


class New(Named):
    system: str


class Adding(Named):
    kind: RosterPart
    entries: list[Json]


class Changing(Named):
    kind: RosterPart
    name: str
    changes: Json | None  # None removes them.
    was: Json | None = None  # What the form showed.


class Rules(Named):
    level: Level
    timer: int
    house: Json
    pace: Pace | None = None
    condition: list[Json] | None = None
    was: Json | None = None  # What the form showed.


class Rest(Named):
    time: str
    rested: int | None = None  # The total that the preview gave; without it, this is a preview.


class Keeping(Struct):
    fight: int


def campaigns() -> Campaigns:
    return Campaigns(site().desk.data)


@routes.get("")
def overview() -> Response:
    every = campaigns()
    name = request.args.get("name")
    shown = every.load(name) if name else every.chosen()
    return reply(
        {
            "all": [[one, every.load(one).system] for one in every.names()],
            "problems": every.problems(),
            "campaign": shown and _campaign(shown),
        }
    )


@routes.get("/reviews")
def reviews() -> Response:
    with guest() as saves:
        return reply([_review(one) for one in between_fights.pending(campaigns(), saves)])


@routes.post("/review")
def accept() -> Response:
    decided = body(Review)
    with guest() as saves:
        return _changed(between_fights.carry_over(campaigns(), saves, decided))


@routes.post("/new")
def new() -> Response:
    given = body(New)
    campaigns().create(Campaign(given.campaign, given.system))
    return _changed()


@routes.post("/keep")
def keep() -> Response:
    fight = body(Keeping).fight
    with guest() as saves:
        return _changed(between_fights.keep(campaigns(), saves, fight))


@routes.post("/choose")
def choose() -> Response:
    campaigns().choose(body(Named).campaign or None)
    return _changed()


@routes.post("/delete")
def delete() -> Response:
    campaigns().delete(name := body(Named).campaign)
    return _changed(f"Set {name} aside")


@routes.post("/rules")
def rules() -> Response:
    given = body(Rules)
    wanted: Json = {"level": given.level, "timer": given.timer, "house": given.house}
    wanted |= {"pace": given.pace, "condition": given.condition}
    roster.change_rules(campaigns(), given.campaign, wanted, given.was)
    return _changed()


@routes.post("/add")
def add() -> Response:
    given = body(Adding)
    there = roster.add(campaigns(), given.campaign, given.kind, given.entries)
    return _changed(f"Left as they were: {listed(there)}" if there else "")


@routes.post("/candidates")
def candidates() -> Response:
    """An uploaded file's combatants, as they would be stored. It stores nothing."""
    given = body(Adding)
    kind = MEMBER if given.kind == "party" else MONSTER
    found = stock.candidates(campaigns().load(given.campaign), kind, given.entries)
    return reply([one._asdict() for one in found])


@routes.post("/change")
def change() -> Response:
    given = body(Changing)
    if given.changes is None:
        return _changed(roster.remove(campaigns(), given.campaign, given.kind, given.name))
    roster.change(campaigns(), given.campaign, given.kind, given.name, given.changes, given.was)
    return _changed()


@routes.post("/rest")
def rest() -> Response:
    given = body(Rest)
    minutes, preview = minutes_in(given.time), given.rested is None
    with guest() as saves:
        rested = between_fights.take_rest(
            campaigns(), saves, given.campaign, minutes, preview=preview, previewed=given.rested
        )
    if preview:
        lines = [str(one) for one in rested.changed]
        return reply({"rested": rested.before, "spell": spell(minutes), "lines": lines})
    return _changed(rested.told)


def _changed(told: str = "") -> Response:
    site().prepared()
    return done(told)


def _campaign(campaign: Campaign) -> Json:
    system = load_system(campaign.system)
    party = []
    for member in campaign.party:
        who = standing(campaign, member)
        party.append(
            {
                "entry": roster.shown(campaign, member),
                "health": "/".join(map(str, system.health(who) or ())),
                "tags": [tag.label for tag in who.tags],
                "absent": is_absent(member),
                "dead": is_dead(member),
            }
        )
    return {
        "name": campaign.name,
        "system": system.id,
        **roster.rules_of(campaign),
        "party": party,
        "monsters": [roster.shown(campaign, one) for one in campaign.monsters],
    }


def _review(review: Review) -> Json:
    """It comes back as it is, with `carried` and `after` as the GM left them."""
    fields: Json = msgspec.to_builtins(review)
    for character, shown in zip(review.characters, fields["characters"], strict=True):
        for change, told in zip(character.changes, shown["changes"], strict=True):
            told |= {"label": change.label, "detail": change.detail}
    return fields
