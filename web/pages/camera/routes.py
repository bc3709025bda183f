"""Camera set-up: which camera, the area to watch, a test throw, and previews."""

import time

from flask import Blueprint, abort, flash, render_template, request
from werkzeug import Response

from scorer.errors import Malformed
from scorer.text import parse_number
from vision.framing import WHOLE
from vision.sources.kinds import NO_SUCH_STREAM, cameras_on_offer, is_live, open_camera
from vision.sources.stream import Stream
from web.formats.minutes import minute_file
from web.live.dashboard import dashboard
from web.pages.films.routes import listed_films
from web.pages.shared.forms import go_back
from web.serving.access import on_host, require_host

blueprint = Blueprint("camera", __name__)
blueprint.add_app_template_global(cameras_on_offer)


def use_camera(source: str) -> None:
    """Switches to a camera, and remembers it. The area to watch is kept only if it is the same one.

    An address may be mistyped, so it replaces nothing until it has given a picture.
    """
    preferences, watcher = dashboard().table.preferences, dashboard().table.watcher
    is_same = source == (watcher.last_source or preferences.now.camera)

    def remember() -> None:
        preferences.change(camera=source, area=preferences.now.area if is_same else WHOLE)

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
    return go_back()


@blueprint.post("/camera/area")
def area() -> Response:
    require_host()  # widening it would show more of the room
    edges = ("left", "top", "right", "bottom")
    left, top, right, bottom = (
        parse_number(request.form.get(edge, ""), f"The {edge} edge") for edge in edges
    )
    if not (0 <= left <= right - 10 <= 90 and 0 <= top <= bottom - 10 <= 90):
        raise Malformed("The area must lie inside the picture, and be at least a tenth of it each way.")
    shares = [edge / 100 for edge in (left, top, right, bottom)]
    dashboard().table.preferences.change(area=shares, area_aspect=0.0)  # the next frame's is noted
    return go_back()


@blueprint.post("/camera/test")
def test() -> Response:
    dashboard().table.pad.start_test()
    return go_back()


@blueprint.post("/camera/test/cancel")
def cancel_test() -> Response:
    dashboard().table.pad.stop_test()
    return go_back()


@blueprint.post("/camera/forget-pictures")
def forget_pictures() -> Response:
    require_host()
    dashboard().table.pictures.delete_all()
    dashboard().table.recorder.delete_all()
    flash("Every throw's picture and every film is deleted.")
    return go_back()


@blueprint.get("/camera/preview.jpg")
def preview() -> Response:
    previews = dashboard().table_of(request.args.get("game", "")).previews
    jpeg = previews.whole() if "whole" in request.args and on_host() else previews.watched_part()
    return Response(jpeg, 200 if jpeg else 204, mimetype="image/jpeg")


@blueprint.get("/camera/advice")
def advice() -> dict[str, object]:
    words, dice, well_placed = dashboard().table.previews.advice
    return {"advice": words, "dice": dice, "well_placed": well_placed}


@blueprint.get("/camera/minute.json")
def minute() -> Response:
    require_host()
    keeper = dashboard().table.watcher.keeper
    if not (observations := keeper.minute.copy() if keeper else None):
        abort(404, "The camera has seen nothing yet.")
    disposition = f'attachment; filename="zonkcam-minute-{time.strftime("%Y-%m-%d-%H%M")}.json"'
    return Response(
        minute_file(observations), mimetype="application/json", headers={"Content-Disposition": disposition}
    )
