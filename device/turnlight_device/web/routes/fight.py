"""Playing from the page: answers, corrections, sheets and typed commands."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import msgspec
from flask import Blueprint, Response
from msgspec import Struct
from werkzeug.exceptions import BadRequest

from turnlight_device.controls.desk import Desk
from turnlight_device.files import quick_entry
from turnlight_device.operations import fight_edits, playing
from turnlight_device.operations.errors import Stale
from turnlight_device.table import language
from turnlight_device.web.routes.common import body, done, moment, reply, site
from turnlight_rules import commands
from turnlight_rules import corrections as gm
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import plain, quoted
from turnlight_rules.pace.chain import Choice
from turnlight_rules.prompts import Value
from turnlight_rules.text import for_gm
from turnlight_rules.view import View

routes = Blueprint("fight", __name__, url_prefix="/api")
_CORRECTIONS: dict[str, type[gm.Correction]] = {
    "hurt": gm.Hurt,
    "heal": gm.Heal,
    "area": gm.Area,
    "tag": gm.AddTag,
    "untag": gm.RemoveTag,
    "add": gm.Add,
    "remove": gm.Remove,
    "hide": gm.Hide,
    "reveal": gm.Reveal,
    "move": gm.Move,
    "call": gm.Send,
    "scene": gm.SetScene,
    "end": gm.End,
}


class Answer(Struct):
    frame: int
    prompt: int
    value: Value
    overrule: bool = False
    then: tuple[tuple[str, Value | None], ...] = ()
    usual: bool = False


class Passed(Struct):
    frame: int
    index: int


class Amendment(Struct):
    fight: int
    wound: int
    amount: int


class Step(Struct):
    frame: int
    way: Literal["undo", "redo"]


class Change(Struct):
    """It names the fight, not the frame: players needn't sit still while the GM types."""

    fight: int
    do: str
    fields: dict[str, Any] = {}


class Edit(Struct):
    fight: int
    who: int | None  # None is the house rules.
    changes: dict[str, Any]
    was: dict[str, Any]


class Typed(Struct):
    fight: int
    line: str
    frame: int = 0


@routes.post("/answer")
def answer() -> Response:
    given = body(Answer)

    def work(desk: Desk) -> None:
        _check_frame(desk, given.frame)
        prompts = desk.game.now.frame.prompts
        if not 0 <= given.prompt < len(prompts):
            raise Stale("that question is no longer being asked")
        choice = Choice(given.value, given.then, given.usual, overrule=given.overrule)
        desk.game.choose(prompts[given.prompt], choice)

    return _play(work)


@routes.post("/step")
def step() -> Response:
    given = body(Step)
    return _play(lambda desk: _step(desk, given.frame, given.way))


@routes.post("/passed")
def passed() -> Response:
    """Go back to a rare question that the last press passed over."""
    given = body(Passed)

    def work(desk: Desk) -> None:
        _check_frame(desk, given.frame)
        if not 0 <= given.index < len(desk.game.now.passed):
            raise Stale("that is no longer on offer")
        desk.game.go_back_to(desk.game.now.passed[given.index][1])

    return _play(work)


@routes.post("/correct")
def correct() -> Response:
    given = body(Change)
    if given.do not in _CORRECTIONS or given.fields.get("who") == []:
        raise BadRequest("There is no such correction.")
    try:
        correction = msgspec.convert(given.fields, _CORRECTIONS[given.do])
    except msgspec.ValidationError as error:
        raise BadRequest(f"The request makes no sense: {error}") from None
    return _play(lambda desk: _correct(desk, given.fight, correction))


@routes.get("/wounds")
def wounds() -> Response:
    """The damage and healing that can be amended, the latest first."""
    game = site().desk.game
    found = site().on_loop(lambda: playing.amendable(game, View(game.now, gm=True)))
    return reply([one._asdict() | {"who": one.who.id} for one in found])


@routes.post("/amend")
def amend() -> Response:
    given = body(Amendment)

    def work(desk: Desk) -> None:
        _check_fight(desk, given.fight)
        playing.amend(desk.game, given.wound, given.amount)

    return _play(work)


@routes.post("/arrive")
def arrive() -> Response:
    given = body(Typed)
    correction = gm.Add(quick_entry(given.line, moment().system.id))
    return _play(lambda desk: _correct(desk, given.fight, correction))


@routes.get("/sheet/<int:id>")
def sheet(id: int) -> Response:
    now = moment()
    who = fight_edits.present(now, id)
    stats = now.system.stats(who, plain(who.sheet), True)
    return reply({"values": fight_edits.values(now, id), "stats": stats})


@routes.get("/house")
def house() -> Response:
    return reply({"values": fight_edits.values(moment(), None)})


@routes.post("/edit")
def edit() -> Response:
    given = body(Edit)

    def work(desk: Desk) -> None:
        _check_fight(desk, given.fight)
        fight_edits.edit(desk.game, given.who, given.changes, given.was)

    return _play(work)


@routes.post("/command")
def command() -> Response:
    given = body(Typed)
    words = language.split(given.line)
    verb = words[0].casefold() if words else ""
    known = (*commands.USAGE, "undo", "redo")
    if verb not in known:
        if verb in language.USAGE:
            raise Refused(f"{verb} stands for the table's own hardware, which the page can't work")
        raise Refused(f"unknown command {quoted(verb)}{near_miss(verb, known)}")

    def work(desk: Desk) -> str | None:
        if verb not in commands.USAGE:
            if words[1:]:
                raise Refused(f"usage: {verb}")
            return _step(desk, given.frame, verb)
        _check_fight(desk, given.fight)
        if verb in commands.ANSWERS:
            _check_frame(desk, given.frame)
        playing.command(desk.game, words)
        return None

    return _play(work)


def _play(work: Callable[[Desk], str | None]) -> Response:
    return done(site().play(partial(work, site().desk)) or "")


def _step(desk: Desk, frame: int, way: str) -> str:
    _check_frame(desk, frame)
    before = desk.game.now
    (desk.undo if way == "undo" else desk.redo)()
    did, verb = (before if way == "undo" else desk.game.now).frame.did, f"{way.capitalize()}ne"
    return f"{verb}: {for_gm(did.text)}" if did else verb


def _correct(desk: Desk, fight: int, correction: gm.Correction) -> None:
    _check_fight(desk, fight)
    playing.correct(desk.game, correction)
    if isinstance(correction, gm.Send) and (who := desk.game.now.fight.get(correction.who)):
        desk.lower_hand(who.seat)


def _check_frame(desk: Desk, frame: int) -> None:
    if desk.game.head.id != frame:
        raise Stale("the fight has moved on, so that was not taken")


def _check_fight(desk: Desk, fight: int) -> None:
    if desk.game.head.fight != fight:
        raise Stale("another fight is on the table now")
