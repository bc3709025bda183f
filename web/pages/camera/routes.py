import time
from functools import partial

from flask import Blueprint, abort, flash, render_template, request
from werkzeug import Response

from scorer.errors import Malformed
from scorer.text import parse_number
from vision.sources.kinds import NO_SUCH_STREAM, cameras_on_offer, is_live, open_camera
from vision.sources.stream import Stream
from web.formats.minutes import minute_file
from web.live.dashboard import dashboard
from web.pages.films.routes import listed_films
from web.pages.shared.files import attachment
from web.pages.shared.navigation import redirect_back
from web.serving.access import on_host, require_host

blueprint = Blueprint("camera", __name__)
blueprint.add_app_template_global(cameras_on_offer)
_SMALLEST_AREA_PERCENT = 10  # of the picture each way. Less is a slip of the mouse


def use_camera(source: str) -> None:
    """Switches to a camera, and remembers it.

    An address may be mistyped, so it replaces nothing until it has given a picture.
    """
    preferences, watcher = dashboard().table.preferences, dashboard().table.watcher
    remember = partial(watcher.area.choose_camera, source)
    preferences.change(paused=False)
    if Stream.takes(source):
        watcher.use(open_camera(source), once_it_works=remember)
    else:
        remember()
        watcher.use(open_camera(source))


@blueprint.get("/camera")
def setup() -> str:
    table = dashboard().table
    return render_template("camera/camera.html", table=table, films=listed_films(table))


@blueprint.post("/camera/source")
def choose() -> Response:
    require_host()
    source = request.form.get("source", "").strip()
    if not is_live(source):
        raise Malformed(NO_SUCH_STREAM)
    use_camera(source)
    return redirect_back()


def _is_span(start: int, end: int) -> bool:
    return start >= 0 and end <= 100 and end - start >= _SMALLEST_AREA_PERCENT


@blueprint.post("/camera/area")
def area() -> Response:
    """Sets the area to watch, from its edges in percent of the picture."""
    require_host()  # widening it would show more of the room
    edges = ("left", "top", "right", "bottom")
    left, top, right, bottom = (
        parse_number(request.form.get(edge, ""), f"The {edge} edge") for edge in edges
    )
    if not (_is_span(left, right) and _is_span(top, bottom)):
        raise Malformed("The area must lie inside the picture, and be at least a tenth of it each way.")
    dashboard().table.watcher.area.choose((left / 100, top / 100, right / 100, bottom / 100))
    return redirect_back()


@blueprint.post("/camera/test")
def test() -> Response:
    """Starts a test: the next throw is read, but not scored."""
    dashboard().table.pad.start_test()
    return redirect_back()


@blueprint.post("/camera/test/cancel")
def cancel_test() -> Response:
    dashboard().table.pad.stop_test()
    return redirect_back()


@blueprint.post("/camera/forget-pictures")
def forget_pictures() -> Response:
    require_host()
    dashboard().table.pictures.delete_all()
    dashboard().table.recorder.delete_all()
    flash("Every throw's picture and every film is deleted.")
    return redirect_back()


@blueprint.get("/camera/preview.jpg")
def preview() -> Response:
    """Returns the latest picture of the watched area. Only the host may see the whole picture."""
    previews = dashboard().table_of(request.args.get("game", "")).previews
    jpeg = previews.whole() if "whole" in request.args and on_host() else previews.watched_part()
    return Response(jpeg, 200 if jpeg else 204, mimetype="image/jpeg")


@blueprint.get("/camera/advice")
def advice() -> dict[str, object]:
    """Returns the dice that are read, and what to change about the camera's place."""
    words, dice, well_placed = dashboard().table.previews.advice
    return {"advice": words, "dice": dice, "well_placed": well_placed}


@blueprint.get("/camera/minute.json")
def minute() -> Response:
    """Returns the last minute's observations, without pictures, as a file for a bug report."""
    require_host()
    keeper = dashboard().table.watcher.keeper
    if not (observations := keeper.minute.copy() if keeper else None):
        abort(404, "The camera has seen nothing yet.")
    name = f"zonkcam-minute-{time.strftime('%Y-%m-%d-%H%M')}.json"
    return attachment(minute_file(observations), name, "application/json")
