"""Camera set-up, the table's switches, phones joining, and a browser as the camera."""

import math

import segno
from flask import Blueprint, abort, flash, render_template, request, url_for
from werkzeug import Response

from scorer.errors import Illegal, Malformed
from scorer.text import parse_number
from vision.images import load_image
from vision.sources.capture import PushedCamera, is_live, webcams
from vision.sources.video import Frame
from web import limits
from web.live.dashboard import house
from web.pages.forms import go_back
from web.serving.access import on_host, require_host
from web.serving.lan import own_addresses

pages = Blueprint("camera", __name__)
_SWITCHES = ("paused", "keep_pictures", "show_odds", "offer_advice")
_MOST_FRAME_PIXELS = 10_000_000


@pages.get("/camera")
def setup() -> str:
    return render_template("camera.html", room=house().room, webcams=webcams() if on_host() else {})


@pages.post("/camera/source")
def choose() -> Response:
    require_host()
    source = request.form.get("source", "").strip()
    if not (source in ("none", "browser") or (is_live(source) and source.isprintable())):
        raise Malformed("A stream's address starts with rtsp://, http:// or https://.")
    house().room.preferences.change(camera=source, paused=False, area=(0, 0, 1, 1))
    house().room.table.use(source)
    return go_back()


@pages.post("/camera/area")
def area() -> Response:
    require_host()  # widening it would show more of the room
    edges = ("left", "top", "right", "bottom")
    left, top, right, bottom = (
        parse_number(request.form.get(edge, ""), f"The {edge} edge") for edge in edges
    )
    if not (0 <= left <= right - 10 <= 90 and 0 <= top <= bottom - 10 <= 90):
        raise Malformed("The area must lie inside the picture, and be at least a tenth of it each way.")
    house().room.preferences.change(area=[edge / 100 for edge in (left, top, right, bottom)])
    return go_back()


@pages.post("/camera/test")
def test() -> Response:
    house().room.table.start_test()
    return go_back()


@pages.post("/settings")
def switch() -> Response:
    room = house().room
    changes = {name: request.form[name] == "on" for name in _SWITCHES if name in request.form}
    if "keep_pictures" in changes:
        require_host()
    room.preferences.change(**changes)
    return go_back()


@pages.post("/camera/forget-pictures")
def forget_pictures() -> Response:
    require_host()
    house().room.store.delete_pictures()
    flash("Every throw's picture is deleted.")
    return go_back()


@pages.get("/camera/preview.jpg")
def preview() -> Response:
    table = house().room_of(request.args.get("game", "")).table
    jpeg = table.whole_preview() if "whole" in request.args and on_host() else table.preview()
    return Response(jpeg, 200 if jpeg else 204, mimetype="image/jpeg")


@pages.get("/camera/advice")
def advice() -> dict[str, list[str]]:
    return {"advice": house().room.table.advice()}


@pages.get("/phone")
def phone() -> str:
    return render_template("phone.html", room=house().room)


@pages.post("/camera/frame")
def frame() -> tuple[str, int]:
    request.max_content_length = limits.FRAME_BYTES
    table = house().room.table
    camera, t = table.camera, request.args.get("t", math.nan, float)
    if table.source != "browser" or not isinstance(camera, PushedCamera):
        raise Illegal("On the computer that runs Zonkcam, open Camera and choose “A phone or browser”.")
    if not math.isfinite(t):
        raise Malformed("A frame needs its time in seconds, as t.")
    picture = load_image(request.get_data(), _MOST_FRAME_PIXELS)
    if not camera.admits(request.args.get("sender", "")):
        raise Illegal("Another phone is already the camera. Stop it there first.")
    camera.push(Frame(t, picture))
    return "", 204


@pages.get("/phones")
def share() -> str:
    return render_template("phones.html", addresses=own_addresses(), chosen=_address(), link=_link)


def _address() -> str:
    addresses, chosen = own_addresses(), request.args.get("address", "")
    return chosen if chosen in addresses else addresses[0]


def _link(purpose: str) -> str:
    running = house()
    id = running.room.games.at_table
    page = url_for(".phone") if purpose == "camera" else url_for("table.show", id=id) if id else "/"
    return f"https://{_address()}:{running.lan_port}{page}?key={running.room.preferences.now.key}"


@pages.get("/phones/<any(camera, screen):purpose>.svg")
def code(purpose: str) -> Response:
    require_host()
    if not house().lan_port:
        abort(404)
    drawing = segno.make(_link(purpose)).svg_inline(light="#fff", omitsize=True)
    return Response(
        drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), mimetype="image/svg+xml"
    )


@pages.post("/phones/key")
def replace_key() -> Response:
    require_host()
    house().replace_key()
    flash("The key is replaced. Every phone must scan the new code.")
    return go_back()
