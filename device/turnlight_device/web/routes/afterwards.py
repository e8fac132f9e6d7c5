"""Files to take away and bring back: recaps, sheets and backups."""

from datetime import date
from io import BytesIO
from typing import Literal

from flask import Blueprint, Response, send_file
from msgspec import Struct

from turnlight_device.backup.archive import read_backup
from turnlight_device.names import file_stem
from turnlight_device.operations.reporting import ReportKind
from turnlight_device.operations.restoring import restore
from turnlight_device.reports.document import FORMATS
from turnlight_device.web import jobs
from turnlight_device.web.routes.common import body, reply, site, upload
from turnlight_rules.errors import Refused

routes = Blueprint("afterwards", __name__, url_prefix="/api")


class Report(Struct):
    kind: ReportKind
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
    content = jobs.run("report", data=str(site().desk.data), paper=given.paper, **options)
    name = f"{file_stem(given.title, 'turnlight')}-{given.kind}.{given.format}"
    return _file(content, name, FORMATS[given.format])


@routes.post("/backup")
def backup() -> Response:
    content = jobs.run("backup", data=str(site().desk.data), fights=body(Scope).fights)
    return _file(content, f"turnlight-{date.today()}.zip", "application/zip")


@routes.post("/restore")
def bring_back() -> Response:
    found, desk = read_backup(upload()), site().desk
    try:
        return reply({"lines": restore(found, desk.data, desk.game.saves, site().on_loop)})
    finally:
        site().prepared()


def _file(content: bytes, name: str, media_type: str) -> Response:
    return send_file(BytesIO(content), media_type.split(";")[0], True, name, conditional=False)
