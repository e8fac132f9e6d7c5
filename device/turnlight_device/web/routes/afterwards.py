"""Files to take away and bring back: recaps, sheets and backups."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, Literal

from flask import Blueprint, Response, request, send_file
from msgspec import Struct

from turnlight_device.backup.archive import BACKUP_BYTES
from turnlight_device.backup.stored_fights import Standing
from turnlight_device.campaign.changes import Difference
from turnlight_device.folders import scratch
from turnlight_device.names import file_stem
from turnlight_device.operations import restoring
from turnlight_device.operations.backing_up import room_for
from turnlight_device.operations.errors import Stale
from turnlight_device.operations.reporting import ReportKind
from turnlight_device.operations.restore_writes import REPLACED
from turnlight_device.reports.document import FORMATS
from turnlight_device.web import jobs
from turnlight_device.web.routes.common import body, done, reply, site, upload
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


class Restoring(Struct):
    """`replaced` may name a file that an earlier restore set aside, in place of the upload."""

    upload: int
    replaced: str = ""
    answers: list[tuple[Difference, bool]] = []


@routes.post("/report")
def report() -> Response:
    given = body(Report)
    options = {"kind": given.kind, "fight": given.fight, "format": given.format}
    with _latest_fights() as folder:
        data = site().desk.data if given.kind.endswith("party") else folder
        content = jobs.run("report", data=str(data), paper=given.paper, **options)
    name = f"{file_stem(given.title, 'turnlight')}-{given.kind}.{given.format}"
    return _file(BytesIO(content), name, FORMATS[given.format])


@routes.post("/backup")
def backup() -> Response:
    data, wanted = site().desk.data, body(Scope).fights
    with scratch(data, room_for(data) if wanted else 0) as folder, _latest_fights(wanted) as fights:
        path = Path(folder, "backup.zip")
        jobs.run("backup", data=str(data), out=str(path), fights=str(fights) if wanted else None)
        # It is sent from the open file, after its folder has gone.
        response = _file(path.open("rb"), f"turnlight-{date.today()}.zip", "application/zip")
        response.content_length = path.stat().st_size
    return response


@routes.post("/restore")
def bring_back() -> Response:
    """In one request, with nobody to ask."""
    return _restore(BytesIO(upload()), {})


@routes.post("/restore/piece")
def take_piece() -> Response:
    """The server keeps a request's body in the temporary folder, which on a Pi is memory."""
    id, at = (request.args.get(name, -1, int) for name in ("upload", "at"))
    if min(id, at) < 0:
        raise Refused("a piece needs its upload's id, and its place in the file")
    path, piece = _uploaded(id), upload()
    if at + len(piece) > BACKUP_BYTES:
        raise Refused(f"its size is over the limit of {BACKUP_BYTES >> 20} MB")
    if not at:
        for earlier in path.parent.glob("upload-*.zip.part"):
            earlier.unlink(missing_ok=True)
    elif not path.exists() or path.stat().st_size != at:
        raise Stale("another backup has been uploaded meanwhile; choose the file again")
    try:
        with path.open("ab") as file:
            file.write(piece)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise Refused(f"the backup can't be stored here: {error.strerror}") from None
    return done()


@routes.post("/restore/preview")
def preview() -> Response:
    data = site().desk.data
    with _source(body(Restoring)) as file, restoring.opened(file, data) as found:
        return reply({"differences": restoring.preview(found, data), "notes": found.notes})


@routes.post("/restore/apply")
def apply() -> Response:
    given = body(Restoring)
    with _source(given) as file:
        return _restore(file, dict(given.answers))


@routes.post("/restore/forget")
def forget() -> Response:
    _uploaded(body(Restoring).upload).unlink(missing_ok=True)
    return done()


def replaced_files() -> list[str]:
    """The latest first."""
    files = (site().desk.data / REPLACED).glob("*.zip")
    return [path.name for path in sorted(files, key=lambda path: -path.stat().st_mtime_ns)]


def _restore(file: BinaryIO, answers: restoring.Answers) -> Response:
    page = site()
    desk = page.desk

    def on_loop(work: Callable[[], Standing]) -> Standing:
        def shelve() -> Standing:
            standing = work()
            desk.game.follow_save()
            return standing

        return page.on_loop(shelve)

    try:
        with restoring.opened(file, desk.data) as found:
            lines = restoring.restore(found, desk.data, answers, desk.game.saves, on_loop)
    finally:
        page.prepared()
    return reply({"lines": lines})


def _uploaded(id: int) -> Path:
    return site().desk.data / f"upload-{id % 10**16}.zip.part"


def _source(given: Restoring) -> BinaryIO:
    kept = given.replaced in replaced_files()
    path = site().desk.data / REPLACED / given.replaced if kept else _uploaded(given.upload)
    try:
        return path.open("rb")
    except OSError:
        raise Stale("that backup is no longer here; choose the file again") from None


@contextmanager
def _latest_fights(wanted: bool = True) -> Iterator[Path]:
    """A folder whose save has every move, even while the disk takes none."""
    desk = site().desk
    if not (wanted and site().board.snapshot.fault):
        yield desk.data
        return
    with scratch(desk.data, room_for(desk.data)) as folder:
        site().on_loop(lambda: desk.game.saves.copy_to(Path(folder)))
        yield Path(folder)


def _file(file: BinaryIO, name: str, media_type: str) -> Response:
    return send_file(file, media_type.split(";")[0], True, name, conditional=False)
