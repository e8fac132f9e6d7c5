"""Files to take away and bring back: recaps, sheets and backups."""

from datetime import date
from functools import partial
from io import BytesIO
from typing import Literal

from flask import Blueprint, Response, send_file
from msgspec import Struct

from turnlight_device.campaign import FORMATS, Backup, read_backup, restore
from turnlight_device.files.naming import file_stem
from turnlight_device.web import apart
from turnlight_device.web.routes.common import body, reply, site, upload
from turnlight_rules.errors import Refused
from turnlight_rules.text import counted

routes = Blueprint("afterwards", __name__, url_prefix="/api")


class Report(Struct):
    kind: Literal["recap", "gm-log", "sheet", "gm-sheet", "party", "gm-party"]
    format: Literal["txt", "md", "html", "pdf"]
    title: str = ""
    fight: int | None = None
    paper: Literal["a4", "letter"] = "a4"


class Scope(Struct):
    fights: bool


@routes.post("/report")
def report() -> Response:
    given = body(Report)
    if fault := site().board.snapshot.fault:
        raise Refused(f"the latest moves are not on the disk, so it would lack them: {fault}")
    options = {"kind": given.kind, "fight": given.fight, "format": given.format}
    content = apart.run("report", data=str(site().desk.data), paper=given.paper, **options)
    name = f"{file_stem(given.title, 'turnlight')}-{given.kind}.{given.format}"
    return _file(content, name, FORMATS[given.format])


@routes.post("/backup")
def backup() -> Response:
    content = apart.run("backup", data=str(site().desk.data), fights=body(Scope).fights)
    return _file(content, f"turnlight-{date.today()}.zip", "application/zip")


@routes.post("/restore")
def bring_back() -> Response:
    found, desk = read_backup(upload()), site().desk
    saves = desk.game.saves

    def shelve(one: Backup) -> int:
        before = len(saves.fights)
        restore(one, desk.data, saves)
        return len(saves.fights) - before

    try:
        lines = restore(found._replace(fights=[], notes=[]), desk.data)
        # Only the loop may write the save. One fight at a time, so that presses get in between.
        singly = (Backup({}, {}, "", {}, [fight], []) for fight in reversed(found.fights))
        added = sum(site().on_loop(partial(shelve, one)) for one in singly)
    finally:
        site().prepared()
    if added:
        lines = [line for line in lines if not line.startswith("Everything")]
        lines.append(f"Added {counted(added, 'fight')}")
    return reply({"lines": lines + found.notes})


def _file(content: bytes, name: str, media_type: str) -> Response:
    return send_file(BytesIO(content), media_type.split(";")[0], True, name, conditional=False)
